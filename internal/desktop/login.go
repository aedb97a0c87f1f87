package desktop

import (
	"errors"
	"io/fs"
)

// A Login is what the system does about Steward when the user logs in.
type Login string

// The states of the system's entry for Steward.
const (
	LoginOff Login = "off"
	LoginOn  Login = "on"
	// LoginDisabled is an entry that the user switched off in the system's own list.
	LoginDisabled Login = "disabled"
	// LoginOther is an entry that starts another copy of Steward, or another data folder.
	LoginOther Login = "other"
)

// AtLogin asks the system whether it starts command, a program with its arguments, at login.
func AtLogin(command []string) (Login, error) { return atLogin(command) }

// StartAtLogin makes command the one that the system starts at login, even if the entry was disabled.
func StartAtLogin(command []string) error { return startAtLogin(command) }

// StopAtLogin removes the entry, if there is one.
func StopAtLogin() error { return stopAtLogin() }

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
