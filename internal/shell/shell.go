// Package shell runs an approved command, and turns what any program prints into bounded, plain text.
package shell

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"steward/internal/child"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/sandbox"
	"steward/protocol"
)

// An Exit is how a command that was started came to an end.
type Exit struct {
	// Output is what it wrote to either stream, as plain text of bounded length. Only [Run] sets it.
	Output string
	// Ending is a clause, such as "exit status 0". Translated is the same for a user whose language is not English.
	Ending, Translated string
	// OK is true for the exit status 0, and Stopped when the caller's context ended the command.
	OK, Stopped bool
	// Folder is where the shell says that it ended, if it does. The command can make it say anything.
	Folder string
}

// RunWithin runs a command with no input, as confined as this machine can, and leaves none of its processes behind.
// An error means that it was not started.
func RunWithin(ctx context.Context, command protocol.Command, bounds sandbox.Bounds, output *Output) (Exit, error) {
	note := filepath.Join(bounds.Temp, ".folder-"+rand.Text())
	cmd, err := interpreter(command.Text, note)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return Exit{}, err
	}
	cmd.Dir, cmd.Env = command.Folder, append(Environment(bounds.Temp, command.Confinement), cmd.Env...)
	cmd.Stdout, cmd.Stderr = output, output
	process, err := sandbox.Start(cmd, bounds)
	if err != nil {
		return Exit{}, err
	}
	limited, cancel := context.WithTimeout(ctx, time.Duration(command.Seconds)*time.Second)
	defer cancel()
	spare := context.AfterFunc(limited, process.Kill)
	if err = process.Wait(); !spare() && err != nil {
		err = limited.Err()
	}
	exit := Ended(err, command.Seconds)
	exit.Folder = takeNote(note)
	return exit, nil
}

// Run runs a command with no confinement at all, which the host never does. An error means that it was not started.
//
// Deprecated: Use [RunWithin].
func Run(ctx context.Context, command protocol.Command) (Exit, error) {
	cmd, err := interpreter(command.Text, os.DevNull)
	if err != nil {
		return Exit{}, err
	}
	output := NewOutput(KeptBytes, strings.Clone, func(string, int64) {})
	cmd.Dir, cmd.Env = command.Folder, append(inheritance(), cmd.Env...)
	cmd.Stdout, cmd.Stderr = output, output
	limited, cancel := context.WithTimeout(ctx, time.Duration(command.Seconds)*time.Second)
	defer cancel()
	err = child.Run(limited, cmd)
	if output.Close(); cmd.Process == nil {
		return Exit{}, err
	}
	exit := Ended(err, command.Seconds)
	exit.Output = output.String()
	return exit, nil
}

// Ended describes the end of a program that had this long to run, from the error of waiting for it or of its context.
func Ended(err error, seconds int) Exit {
	exit, ending := Exit{OK: err == nil}, i18n.Defer("exit status %d", 0)
	failed, exited := errors.AsType[*sandbox.ExitError](err)
	switch {
	case err == nil:
	case errors.Is(err, context.Canceled):
		ending, exit.Stopped = i18n.Defer("stopped"), true
	case errors.Is(err, context.DeadlineExceeded):
		ending = i18n.Defer("timed out after %s", phrase.Counted(seconds, "second"))
	case exited:
		ending = i18n.Defer("exit status %d", failed.Code)
	default:
		ending = i18n.Defer("%v", err)
	}
	if exit.Ending = ending.English(); ending.String() != exit.Ending {
		exit.Translated = ending.String()
	}
	return exit
}

// takeNote reads and removes a file that the command, whose processes are all gone, could have swapped for anything.
func takeNote(path string) string {
	const longestPath = 1 << 17
	defer os.Remove(path) //nolint:errcheck // it goes with the temporary folder
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() || info.Size() > longestPath {
		return ""
	}
	note, _ := os.ReadFile(path) // with no note, the folder stays as it was
	const mark = "\uFEFF"        // which PowerShell puts before UTF-8
	return strings.TrimSuffix(strings.TrimPrefix(string(note), mark), "\n")
}
