package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"steward/internal/config"
	"steward/internal/engine"
	"steward/protocol"
)

type runFlags struct {
	engine.Options
	approve, assistant             string
	images                         []string
	json, continues, sample, waits bool
	plans, resumes, answerOnly     bool
}

func runCommand() *cobra.Command {
	var f runFlags
	command := &cobra.Command{
		Use:   "run [flags] REQUEST",
		Short: "Do one task",
		Long: `Do one task. Text that is piped in is attached to the request, unless standard input answers cards.
With - as the request, the piped text is the request itself.

--approve says who answers cards:
  ask    you do: on the terminal or, with --json, on standard input; at its end, they are rejected
  none   all are rejected
  safe   undoable changes in granted folders, reminders and ordinary confined commands are approved, the rest rejected
  all    everything is approved except what needs a person, which is rejected

Exit status: 0 completed, 1 failed, 2 wrong call or set-up, 3 cancelled.`,
		Example: `  steward run --folder ~/Downloads "Sort the PDFs into folders by year"
  git diff | steward run --answer-only "Write a commit message for this" >message.txt`,
		RunE: func(command *cobra.Command, args []string) error {
			if f.sample && !command.Flags().Changed("approve") && !f.json && !isTerminal(os.Stdin) {
				f.approve = string(protocol.ModeSafe) // no one is there to ask, and the files are the sample's own
			}
			request := strings.Join(args, " ")
			if err := f.check(command, request); err != nil {
				return err
			}
			return classify(f.run(command.Context(), request))
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&f.Folders, "folder", nil, "grant `DIR`; repeatable, and the first is the workspace (default: the current folder)")
	flags.StringVar(&f.approve, "approve", "ask", "who answers cards: `MODE` is ask, none, safe or all")
	flags.StringArrayVar(&f.AllowedHosts, "allow-host", nil, "let tools reach the private address `HOST:PORT`; repeatable")
	flags.StringVar(&f.Script, "script", "", "replay the model turns in `FILE` in place of a model")
	flags.StringVar(&f.assistant, "assistant", "", "have the assistant called `NAME` do the task (default: the conversation's)")
	flags.BoolVar(&f.continues, "continue", false, "continue the last conversation")
	flags.BoolVar(&f.json, "json", false, "print one event a line")
	flags.BoolVar(&f.answerOnly, "answer-only", false, "print only the answer on standard output, and the receipt on standard error")
	flags.IntVar(&f.Budget.Calls, "max-calls", 0, "the most calls that the task may make (default: the setting)")
	flags.IntVar(&f.Budget.Tokens, "max-tokens", 0, "the most tokens that the task may use (default: the setting)")
	flags.Float64Var(&f.MaxCost, "max-cost", 0, "the spending cap for the task, in US `DOLLARS` (default: the setting)")
	flags.StringArrayVar(&f.images, "image", nil, "attach the image in `FILE`; repeatable")
	flags.BoolVar(&f.waits, "wait", false, "stay until the task's reminders have fired")
	flags.BoolVar(&f.sample, "sample", false, "run the sample job, which needs no model and no request")
	flags.BoolVar(&f.Trust, "trust", false, "use the workspace's AGENTS.md and skills this time, though you have not trusted it")
	flags.BoolVar(&f.plans, "plan", false, "have the model plan its steps first")
	flags.BoolVar(&f.resumes, "resume", false, "carry on the last task, if it is unfinished, with a fresh budget; it needs no request")
	for _, other := range []string{"folder", "script", "continue", "image", "plan", "resume", "assistant"} {
		command.MarkFlagsMutuallyExclusive("sample", other)
	}
	command.MarkFlagsMutuallyExclusive("json", "answer-only")
	command.MarkFlagsMutuallyExclusive("resume", "plan")
	command.MarkFlagsMutuallyExclusive("resume", "assistant")
	command.MarkFlagsMutuallyExclusive("resume", "image")
	return command
}

func (f *runFlags) check(command *cobra.Command, request string) error {
	f.Mode = protocol.Mode(f.approve)
	notPositive := func(flag string, value int) bool { return command.Flags().Changed(flag) && value < 1 }
	switch {
	case !slices.Contains([]protocol.Mode{protocol.ModeAsk, protocol.ModeNone, protocol.ModeSafe, protocol.ModeAll}, f.Mode):
		return fmt.Errorf("--approve takes ask, none, safe or all, not %q", f.approve)
	case notPositive("max-calls", f.Budget.Calls) || notPositive("max-tokens", f.Budget.Tokens):
		return errors.New("a budget must be 1 or more")
	case command.Flags().Changed("max-cost") && (f.MaxCost == 0 || !config.IsDollars(f.MaxCost)):
		return errors.New("--max-cost takes an amount above zero and up to a million, such as 0.50")
	case len(f.images) > protocol.MaxImages:
		return fmt.Errorf("a request can have %d images at most", protocol.MaxImages)
	case slices.Contains(f.Folders, ""):
		return errors.New("--folder needs a folder")
	case f.sample && request != "":
		return errors.New("the sample job has a request of its own")
	case f.resumes && request != "":
		return errors.New("a resumed task has its request already; to say more, use --continue")
	case !f.sample && !f.resumes && strings.TrimSpace(request) == "":
		return errors.New("say what Steward should do")
	case request == fromStdin && (!isPiped(os.Stdin) || f.json && f.Mode == protocol.ModeAsk):
		return errors.New("to take the request from standard input, pipe it in, and with --json give --approve too")
	}
	for _, host := range f.AllowedHosts {
		if _, _, err := net.SplitHostPort(host); err != nil {
			return fmt.Errorf("--allow-host takes HOST:PORT, not %q", host)
		}
	}
	return nil
}

func (f *runFlags) run(ctx context.Context, request string) (err error) {
	if f.Here, err = os.Getwd(); err != nil && len(f.Folders) == 0 {
		return protocol.Errorf(protocol.CodeSetup, "The current folder is gone. Change to another, or give --folder.")
	}
	answersOnStdin := f.json && f.Mode == protocol.ModeAsk
	if !answersOnStdin && !f.sample && !f.resumes && isPiped(os.Stdin) {
		if request, err = attach(ctx, request, os.Stdin); err != nil {
			return err
		}
	}
	return withEngine(f.Options, func(e *engine.Engine) error {
		s := session{engine: e, json: f.json, asks: f.Mode == protocol.ModeAsk, waits: f.waits, printer: printer{answerOnly: f.answerOnly}}
		return s.follow(ctx, func() (protocol.Started, error) {
			started, err := f.start(e, request)
			if !f.sample { // the task need not wait for this, and its events are shown only afterwards
				if skills, err := e.Skills(); err == nil { // the task reports the same error
					warnOfSkills(skills)
				}
			}
			return started, err
		})
	})
}

func (f *runFlags) start(e *engine.Engine, request string) (protocol.Started, error) {
	if f.sample {
		return e.RunSample()
	}
	submission := protocol.Submission{Text: request, Assistant: f.assistant}
	for _, path := range f.images {
		image, err := e.AttachFile(path)
		if err != nil {
			return protocol.Started{}, err
		}
		submission.Images = append(submission.Images, image.ID)
	}
	if f.plans {
		submission.Strategy = protocol.StrategyPlan
	}
	if f.continues || f.resumes {
		last, err := e.ToContinue()
		if err != nil {
			return protocol.Started{}, err
		} else if last == "" {
			return protocol.Started{}, protocol.Errorf(protocol.CodeInvalid, "There is no conversation to continue.")
		}
		submission.Conversation = last
	}
	if f.resumes {
		return e.ResumeLatest(submission.Conversation)
	}
	return e.Submit(submission)
}
