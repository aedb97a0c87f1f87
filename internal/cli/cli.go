// Package cli is Steward on the command line.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"steward/internal/config"
	"steward/internal/desktop"
	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/protocol"
)

// The exit statuses.
const (
	exitCompleted = 0
	exitFailed    = 1
	exitWrongCall = 2
	exitCancelled = 3
)

// An exitError ends a command with a status. Its cause, if it has one, is printed.
type exitError struct {
	status int
	cause  error
}

func (e *exitError) Error() string { return fmt.Sprint(e.cause) }

// Main runs the command in args and returns its exit status. With no command it calls window.
//
// Deprecated: Use [Start], which tells the window what it was started for.
func Main(args []string, window func() error) int {
	return Start(args, func(desktop.Request) error { return window() })
}

// Start is like [Main], and tells window what the flags want of it.
func Start(args []string, window func(desktop.Request) error) int {
	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	context.AfterFunc(ctx, release) // a second Ctrl+C ends the process at once

	log.SetFlags(0)
	log.SetPrefix("steward: ")
	cobra.MousetrapHelpText = "" // a double click in Explorer means the window
	root := &cobra.Command{
		Use:           "steward",
		Short:         "A local-first assistant: preview, approve once, get a checked receipt, undo",
		Long:          "Steward handles your files, documents and reminders. With no command, it opens its window.",
		Version:       engine.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRun: func(command *cobra.Command, _ []string) {
			if command.HasParent() { // the window may be another program, which needs them
				config.WithdrawKey()
			}
		},
	}
	open := windowFlags(root, window)
	root.RunE = func(*cobra.Command, []string) error {
		release()
		return classify(open())
	}
	root.AddCommand(runCommand(), chatCommand(), undoCommand(), redoCommand(), historyCommand(), vaultCommand(), readCommand(), doctorCommand())
	root.AddCommand(backupCommand(), restoreCommand(), modelCommand(), kbCommand(), searchModelCommand(), usageCommand())
	root.AddCommand(dataCommand(), toolsCommand(), assistantsCommand(), rulesCommand(), skillsCommand(), memoryCommand())
	root.AddCommand(webCommand(), sentCommand(), localOnlyCommand(), mcpCommand(), evalCommand())
	root.AddCommand(routinesCommand())
	root.AddCommand(initCommand(), hookCommand())
	root.AddCommand(remindersCommand())
	complete(root)
	root.SetArgs(append([]string{}, withoutEmbedding(args)...))
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitCompleted
	}
	exit, ok := errors.AsType[*exitError](err)
	if !ok { // cobra's own, about flags and arguments
		cause, guesses, guessed := strings.Cut(err.Error(), "\n\nDid you mean this?")
		if cause = phrase.Sentence(cause); guessed {
			cause += " Did you mean " + strings.Join(strings.Fields(guesses), " or ") + "?"
		}
		exit = &exitError{exitWrongCall, fmt.Errorf("%s See %s --help.", cause, command.CommandPath())}
	}
	if exit.cause != nil {
		fmt.Fprintln(os.Stderr, "steward:", phrase.Printable(exit.cause.Error()))
	}
	return exit.status
}

// classify gives an error the exit status that its code stands for.
func classify(err error) error {
	if _, classified := errors.AsType[*exitError](err); err == nil || classified {
		return err
	}
	switch code := protocol.AsError(err).Code; {
	case code == protocol.CodeInvalid || code == protocol.CodeSetup:
		return &exitError{exitWrongCall, err}
	case errors.Is(err, context.Canceled):
		return &exitError{status: exitCancelled}
	}
	return &exitError{exitFailed, err}
}

// withEngine opens the engine, which recovers interrupted change sets, and closes it after f.
func withEngine(options engine.Options, f func(*engine.Engine) error) error {
	e, err := engine.Open(options)
	if err != nil {
		return classify(err)
	}
	defer e.Close()
	return classify(f(e))
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printResult prints a value as JSON or in words, unless it came with an error.
func printResult[T any](value T, err error, json bool, inWords func(T)) error {
	switch {
	case err != nil:
		return err
	case json:
		return printJSON(os.Stdout, value)
	}
	inWords(value)
	return nil
}
