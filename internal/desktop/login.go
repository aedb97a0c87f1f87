package desktop

import (
	"errors"
	"io/fs"

	"steward/protocol"
)

// AtLogin asks the system whether it starts command, a program with its arguments, at login.
// With no command, any copy of Steward will do.
func AtLogin(command []string) (protocol.Login, error) { return atLogin(command) }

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
