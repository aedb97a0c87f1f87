package cli

import (
	"errors"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/tui"
	"steward/protocol"
)

func chatCommand() *cobra.Command {
	f := runFlags{approve: string(protocol.ModeAsk)}
	command := &cobra.Command{
		Use:   "chat [flags] [REQUEST]",
		Short: "Talk with Steward in the terminal, full screen",
		Long: `Talk with Steward in the terminal, full screen. REQUEST, if given, is sent first.
There, /help lists the commands and /keys the keys. Ctrl+D leaves.`,
		Example: `  steward chat --folder ~/Downloads`,
		RunE: func(command *cobra.Command, args []string) error {
			err := f.check(command, command.Name()) // as for run, but that no request is needed
			if err != nil {
				return err
			}
			f.Mode = "" // the setting, until /mode chooses another
			if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) || os.Getenv("TERM") == "dumb" {
				return &exitError{exitWrongCall, errors.New("steward chat needs a terminal. For a script or a pipe, use steward run.")}
			}
			if f.Here, err = os.Getwd(); err != nil && len(f.Folders) == 0 {
				return classify(protocol.Errorf(protocol.CodeSetup, "The current folder is gone. Change to another, or give --folder."))
			}
			return withEngine(f.Options, func(e *engine.Engine) error { return f.chat(command, e, strings.Join(args, " ")) })
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&f.Folders, "folder", nil, "grant `DIR`; repeatable, and the first is the workspace (default: the current folder)")
	flags.StringArrayVar(&f.AllowedHosts, "allow-host", nil, "let tools reach the private address `HOST:PORT`; repeatable")
	flags.StringVar(&f.Script, "script", "", "replay the model turns in `FILE` in place of a model")
	flags.StringVar(&f.assistant, "assistant", "", "begin with the assistant called `NAME` (default: the conversation's)")
	flags.BoolVar(&f.continues, "continue", false, "open the last conversation")
	flags.BoolVar(&f.plans, "plan", false, "begin with Plan first on")
	flags.BoolVar(&f.Trust, "trust", false, "use the workspace's AGENTS.md and skills this time, though you have not trusted it")
	flags.IntVar(&f.Budget.Calls, "max-calls", 0, "the most calls that each task may make (default: the setting)")
	flags.IntVar(&f.Budget.Tokens, "max-tokens", 0, "the most tokens that each task may use (default: the setting)")
	flags.Float64Var(&f.MaxCost, "max-cost", 0, "the spending cap for each task, in US `DOLLARS` (default: the setting)")
	return command
}

func (f *runFlags) chat(command *cobra.Command, e *engine.Engine, request string) error {
	stance := protocol.Stance{Assistant: f.assistant}
	if f.plans {
		stance.Strategy = protocol.StrategyPlan
	}
	if f.continues {
		conversations, err := e.Conversations()
		if err != nil {
			return err
		}
		at := slices.IndexFunc(conversations, func(c protocol.Conversation) bool { return c.Routine == "" })
		if at < 0 {
			return protocol.Errorf(protocol.CodeInvalid, "There is no conversation to continue.")
		}
		stance.Conversation, stance.Brainstorm = conversations[at].ID, conversations[at].Brainstorm
	}
	// These flags were given for the user's own requests, and must not reach a routine's run.
	if !slices.ContainsFunc([]string{"script", "trust", "allow-host", "max-calls", "max-tokens", "max-cost"}, command.Flags().Changed) {
		e.FireTriggers()
	}
	// When the terminal closes, a running task must still get its receipt.
	ctx, release := signal.NotifyContext(command.Context(), syscall.SIGHUP)
	defer release()
	conversation, err := tui.Run(ctx, e, stance, strings.TrimSpace(request))
	if err == nil && conversation != "" {
		line(os.Stderr, "To go on with the latest conversation: steward chat --continue")
	}
	return err
}
