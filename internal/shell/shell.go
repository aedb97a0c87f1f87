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
	// Ending is a clause, such as i18n.Sprintf("exit status %d", 0).
	Ending string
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
	exit := Exit{Output: kept.String(), Ending: i18n.Sprintf("exit status %d", 0), OK: err == nil}
	_, exited := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
	case !exited && ctx.Err() != nil:
		exit.Ending, exit.Stopped = i18n.Text("stopped"), true
	case errors.Is(err, context.DeadlineExceeded):
		exit.Ending = i18n.Sprintf("timed out after %s", phrase.Count(command.Seconds, "second"))
	default:
		exit.Ending = i18n.Explain(err)
	}
	return exit, nil
}
