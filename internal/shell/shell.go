// Package shell runs a command that a person approved. It confines nothing:
// the command can do all that the user can.
package shell

import (
	"context"
	"errors"
	"os/exec"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"steward/internal/child"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

// An Exit is how a command that was started came to an end.
type Exit struct {
	// Output is what it wrote to either stream, as plain text of bounded length.
	Output string
	// Ending is a clause, such as "exit status 0". Translated is the same for a user whose language is not English.
	Ending, Translated string
	// OK is true for the exit status 0, and Stopped when the caller's context ended the command.
	OK, Stopped bool
}

// Run runs a command with no input, and leaves none of its processes behind.
// An error means that it was not started.
func Run(ctx context.Context, command protocol.Command) (Exit, error) {
	cmd, err := interpreter(command.Text)
	if err != nil {
		return Exit{}, err
	}
	var kept output
	text := transform.NewWriter(&kept, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	cmd.Dir, cmd.Env = command.Folder, append(environment(), cmd.Env...)
	cmd.Stdout, cmd.Stderr = text, text

	limited, cancel := context.WithTimeout(ctx, time.Duration(command.Seconds)*time.Second)
	defer cancel()
	err = child.Run(limited, cmd)
	if cmd.Process == nil {
		return Exit{}, err
	}
	_ = text.Close() // kept never fails
	exit, ending := Exit{Output: kept.String(), OK: err == nil}, i18n.Defer("exit status %d", 0)
	_, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
	case !exited && ctx.Err() != nil:
		ending, exit.Stopped = i18n.Defer("stopped"), true
	case errors.Is(err, context.DeadlineExceeded):
		ending = i18n.Defer("timed out after %s", phrase.Counted(command.Seconds, "second"))
	default:
		ending = i18n.Defer("%v", err)
	}
	if exit.Ending = ending.English(); ending.String() != exit.Ending {
		exit.Translated = ending.String()
	}
	return exit, nil
}
