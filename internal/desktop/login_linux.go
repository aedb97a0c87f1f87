package desktop

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"steward/protocol"
)

var (
	plainWord = regexp.MustCompile(`^[\w./-]+$`)
	// A desktop entry's command is unescaped twice: as a value, and then as words. It also has % codes.
	asWord  = strings.NewReplacer(`"`, `\"`, "`", "\\`", `$`, `\$`, `\`, `\\`)
	asValue = strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`)
)

// CommandLine writes a program and its arguments as one line, for a shell or a desktop's shortcut.
func CommandLine(command []string) string {
	words := make([]string, len(command))
	for i, word := range command {
		if words[i] = word; !plainWord.MatchString(word) {
			words[i] = `"` + asWord.Replace(word) + `"`
		}
	}
	return strings.Join(words, " ")
}

func execValue(command []string) string {
	return strings.ReplaceAll(asValue.Replace(CommandLine(command)), "%", "%%")
}

func autostartFile() (string, error) {
	base, err := os.UserConfigDir()
	return filepath.Join(base, "autostart", "steward.desktop"), err
}

func atLogin(command []string) (protocol.Login, error) {
	path, err := autostartFile()
	if err != nil {
		return protocol.LoginOff, err
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return protocol.LoginOff, unlessAbsent(err)
	}
	switch entry := desktopEntry(string(text)); {
	case command != nil && entry["Exec"] != "" && entry["Exec"] != execValue(command):
		return protocol.LoginOther, nil
	case entry["Exec"] == "" || strings.EqualFold(entry["Hidden"], "true") || strings.EqualFold(entry["X-GNOME-Autostart-enabled"], "false"):
		return protocol.LoginDisabled, nil
	}
	return protocol.LoginOn, nil
}

// desktopEntry returns the keys of a file's main group, which a desktop's own settings may have rewritten.
func desktopEntry(text string) map[string]string {
	entry, group := map[string]string{}, ""
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "[") {
			group = line
		} else if key, value, found := strings.Cut(line, "="); found && group == "[Desktop Entry]" {
			entry[strings.TrimSpace(key)] = strings.TrimSpace(value)
		}
	}
	return entry
}

// startAtLogin names the program twice: with TryExec, a desktop passes over one that was deleted.
func startAtLogin(command []string) error {
	path, err := autostartFile()
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o700)
	}
	if err != nil {
		return err
	}
	const entry = "[Desktop Entry]\nType=Application\nName=Steward\nIcon=steward\nTryExec=%s\nExec=%s\n"
	return os.WriteFile(path, fmt.Appendf(nil, entry, asValue.Replace(command[0]), execValue(command)), 0o600)
}

func stopAtLogin() error {
	path, err := autostartFile()
	if err != nil {
		return err
	}
	return unlessAbsent(os.Remove(path))
}
