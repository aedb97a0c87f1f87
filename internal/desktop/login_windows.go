package desktop

import (
	"errors"
	"strings"
	"unicode/utf16"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"steward/internal/i18n"
	"steward/protocol"
)

// Tests point these elsewhere.
var (
	runKey = `Software\Microsoft\Windows\CurrentVersion\Run`
	// approvedKey holds the switches of Task Manager's Startup list. One that is off begins with an odd byte.
	approvedKey = `Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\Run`
)

// maxRunLength is the longest command that Windows starts from the Run key.
const maxRunLength = 260

// CommandLine writes a program and its arguments as one line. The program is always quoted.
func CommandLine(command []string) string {
	line := ""
	for i, word := range command {
		if i == 0 {
			line = `"` + word + `"` // no file's name holds a quote
		} else {
			line += " " + windows.EscapeArg(word)
		}
	}
	return line
}

func atLogin(command []string) (protocol.Login, error) {
	line, err := readValue(runKey, registry.Key.GetStringValue)
	if err != nil || line == "" {
		return protocol.LoginOff, err
	}
	if command != nil && !strings.EqualFold(line, CommandLine(command)) {
		return protocol.LoginOther, nil
	}
	approval, err := readValue(approvedKey, registry.Key.GetBinaryValue)
	if len(approval) > 0 && approval[0]%2 == 1 {
		return protocol.LoginDisabled, err
	}
	return protocol.LoginOn, err
}

func startAtLogin(command []string) error {
	line := CommandLine(command)
	if len(utf16.Encode([]rune(line))) > maxRunLength {
		return i18n.New("the path is too long for Windows to start it at login, so move Steward to a shorter one")
	}
	return errors.Join(setString(runKey, appName, line), deleteValue(approvedKey))
}

func stopAtLogin() error { return errors.Join(deleteValue(runKey), deleteValue(approvedKey)) }

// readValue returns Steward's value under one of the user's keys, or the zero value if there is none.
func readValue[T any](path string, get func(registry.Key, string) (T, uint32, error)) (value T, err error) {
	key, err := registry.OpenKey(registry.CURRENT_USER, path, registry.QUERY_VALUE)
	if err == nil {
		defer key.Close()
		value, _, err = get(key, appName)
	}
	return value, unlessAbsent(err)
}

func deleteValue(path string) error {
	key, err := registry.OpenKey(registry.CURRENT_USER, path, registry.SET_VALUE)
	if err == nil {
		defer key.Close()
		err = key.DeleteValue(appName)
	}
	return unlessAbsent(err)
}

func setString(path, name, value string) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, path, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return key.SetStringValue(name, value)
}
