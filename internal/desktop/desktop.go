// Package desktop asks the user's desktop to show a notification, a file or a web page.
// It also keeps a data folder to one window, and sees to the hotkey and the start at login.
// It needs neither cgo nor Wails, so the command line can use it too.
//
// Its errors are single clauses, for the caller to put into a sentence.
package desktop

import (
	"context"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"steward/internal/i18n"
)

const appName = "Steward"

// Notify shows a system notification. The title and the message appear as plain text.
// A nil error means that the system took it, which may still hold it back in quiet hours.
func Notify(ctx context.Context, title, message string) error {
	return notify(ctx, printable(title), printable(message))
}

// CanNotify returns why [Notify] would fail, or nil. It shows nothing.
func CanNotify(ctx context.Context) error { return canNotify(ctx) }

// Reveal shows the file or folder at an absolute path in the file manager.
func Reveal(path string) error {
	if !filepath.IsAbs(path) {
		return i18n.Errorf("%q is not a full path", path)
	}
	if _, err := os.Lstat(path); err != nil {
		return unreachable(path, err)
	}
	return reveal(filepath.Clean(path))
}

// Open hands a web or mail address, or an absolute path, to its default application.
// A model may have chosen the target, so Open refuses other schemes, and files that would run.
func Open(pathOrURL string) error {
	target, err := openable(pathOrURL)
	if err != nil {
		return err
	}
	return open(target)
}

// programs are the extensions whose default action runs the file, or something that it names.
var programs = strings.Fields(`
	.appimage .desktop .flatpakref .jar .jnlp .py .pyc .pyw .pyz .run .sh
	.appinstaller .application .appref-ms .appx .bat .chm .cmd .com .cpl .diagcab .exe .hta .inf
	.js .jse .library-ms .lnk .msc .msi .msix .msp .pif .ps1 .rdp .reg .scf .scr .search-ms
	.settingcontent-ms .url .vb .vbe .vbs .ws .wsc .wsf .wsh .xll`)

// openable returns what to open in place of target: an address, or a path without links.
func openable(target string) (string, error) {
	if !filepath.IsAbs(target) {
		address, err := url.Parse(target)
		if err == nil && (address.Scheme == "mailto" || address.Host != "" && (address.Scheme == "http" || address.Scheme == "https")) {
			return address.String(), nil
		}
		return "", i18n.Errorf("%q is neither a full path nor a web or mail address", target)
	}
	path, err := filepath.EvalSymlinks(target)
	if err != nil {
		return "", unreachable(target, err)
	}
	info, err := os.Stat(path)
	if err != nil {
		return "", unreachable(target, err)
	}
	if !info.IsDir() && slices.Contains(programs, strings.ToLower(filepath.Ext(path))) {
		return "", i18n.Errorf("%s would run as a program", filepath.Base(path))
	}
	return path, nil
}

func unreachable(path string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return i18n.Errorf("%s is no longer there", path)
	}
	return err
}

// printable drops the control characters and broken bytes that D-Bus and XML refuse.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}
