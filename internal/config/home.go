package config

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"steward/protocol"
)

const homeVariable = "STEWARD_HOME"

// Home returns the absolute path of the data folder, without creating it: the [Anchor], unless the data was moved.
func Home() (string, error) {
	anchor, err := Anchor()
	if err != nil || Fixed() != "" {
		return anchor, err
	}
	location, err := ReadLocation(anchor)
	return cmp.Or(location.Folder, anchor), err
}

// Anchor returns the folder that never moves: STEWARD_HOME, or that of a portable copy, or else the default one.
func Anchor() (string, error) {
	if home := os.Getenv(homeVariable); home != "" {
		return filepath.Abs(home)
	}
	if home := portableHome(); home != "" {
		return home, nil
	}
	return DefaultHome()
}

// DefaultHome returns Steward in the system's configuration folder.
func DefaultHome() (string, error) {
	base, err := os.UserConfigDir()
	if err != nil {
		return "", protocol.Errorf(protocol.CodeSetup, "Steward has no place for its data (%v), so set STEWARD_HOME to a folder.", err)
	}
	return filepath.Abs(filepath.Join(base, "Steward"))
}

// Cache returns the path of a folder for what can be made again, or "" if there is no place for one.
// A portable copy keeps it in the data folder, where its name keeps it out of backups.
func Cache(name string) string {
	if home := portableHome(); home != "" && os.Getenv(homeVariable) == "" {
		return filepath.Join(home, "cache.tmp", name)
	}
	base, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(base, "Steward", name)
}

// portableHome is settled once, so that a running Steward never changes folders.
// On Linux, programs share their folder, and a "data" there would be someone else's.
var portableHome = sync.OnceValue(func() string {
	program, err := os.Executable()
	if err != nil || runtime.GOOS != "windows" {
		return ""
	}
	return dataBeside(program)
})

// dataBeside returns the folder "data" beside a program, or "" if there is none.
// The console build, in the folder "cli", goes by the window's program above it.
func dataBeside(program string) string {
	folder := filepath.Dir(program)
	if strings.EqualFold(filepath.Base(folder), "cli") {
		if _, err := os.Stat(filepath.Join(filepath.Dir(folder), "Steward.exe")); err == nil {
			folder = filepath.Dir(folder)
		}
	}
	data := filepath.Join(folder, "data")
	if info, err := os.Stat(data); err != nil || !info.IsDir() {
		return ""
	}
	return data
}
