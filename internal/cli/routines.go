package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/protocol"
)

// shownRuns is how many of a routine's runs the command line lists.
const shownRuns = 10

func routinesCommand() *cobra.Command {
	command := listRoutinesCommand(&cobra.Command{
		Use: "routines", Short: "List and manage the jobs that Steward does again by itself", Args: cobra.NoArgs,
		Long: "A ROUTINE is named by its id or its name. Triggers fire while the window or steward chat is open.",
	})
	command.AddCommand(
		listRoutinesCommand(&cobra.Command{Use: "list", Short: "List the routines", Args: cobra.NoArgs}),
		routineCommand("show", "Show a routine, its grant and its latest runs", func(*engine.Engine, protocol.Routine) error { return nil }),
		addRoutineCommand(), editRoutineCommand(), narrowRoutineCommand(), runRoutineCommand(),
		routineCommand("revoke", "Empty a routine's grant, so that each change asks", func(e *engine.Engine, r protocol.Routine) error {
			return e.RevokeRoutine(r.ID)
		}),
		routineCommand("pause", "Pause a routine, and stop its run", func(e *engine.Engine, r protocol.Routine) error {
			return e.PauseRoutine(r.ID, true)
		}),
		routineCommand("resume", "Let a paused routine run again", func(e *engine.Engine, r protocol.Routine) error {
			return e.PauseRoutine(r.ID, false)
		}),
		removeRoutineCommand(),
	)
	return command
}

func listRoutinesCommand(command *cobra.Command) *cobra.Command {
	json := command.Flags().Bool("json", false, "print the result as JSON")
	command.RunE = func(*cobra.Command, []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			routines, err := e.Routines()
			return printResult(routines, err, *json, func(routines []protocol.Routine) {
				if len(routines) == 0 {
					line(os.Stdout, "There are no routines. To make one of the last task, see: steward routines add --help")
				}
				for _, r := range routines {
					line(os.Stdout, "%s  %s: %s", r.ID, routineTitle(r), r.When)
				}
			})
		})
	}
	return command
}

// routineCommand returns a command that does something to one routine, and then shows it.
func routineCommand(name, short string, do func(*engine.Engine, protocol.Routine) error) *cobra.Command {
	command := &cobra.Command{Use: name + " ROUTINE", Short: short, Args: cobra.ExactArgs(1)}
	json := command.Flags().Bool("json", false, "print the routine as JSON")
	command.RunE = func(_ *cobra.Command, args []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			r, err := findRoutine(e, args[0])
			if err == nil {
				err = do(e, r)
			}
			if err == nil {
				r, err = e.Routine(r.ID)
			}
			if err != nil {
				return err
			}
			return showRoutine(e, r, *json)
		})
	}
	return command
}

func removeRoutineCommand() *cobra.Command {
	command := &cobra.Command{Use: "remove ROUTINE", Short: "Delete a routine; what its runs did can still be undone", Args: cobra.ExactArgs(1)}
	json := command.Flags().Bool("json", false, "print the deleted routine as JSON")
	command.RunE = func(_ *cobra.Command, args []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			r, err := findRoutine(e, args[0])
			if err == nil {
				err = e.DeleteRoutine(r.ID)
			}
			return printResult(r, err, *json, func(r protocol.Routine) { line(os.Stdout, "Deleted the routine “%s”.", r.Name) })
		})
	}
	return command
}

func runRoutineCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "run ROUTINE [FILE...]", Short: "Run a routine now, as if these files had arrived", Args: cobra.MinimumNArgs(1),
		Long: `Run a routine now, as if these files had arrived. Its grant approves what it covers.

For anything else, --approve ask puts a card to you. With any other mode the card is rejected: none widens a grant.
The exit status is that of steward run.`,
	}
	var options engine.Options
	flags := command.Flags()
	json := flags.Bool("json", false, "print one event a line")
	approve := flags.String("approve", "ask", "who answers cards: `MODE` is ask or none")
	flags.StringVar(&options.Script, "script", "", "replay the model turns in `FILE` in place of a model")
	flags.StringArrayVar(&options.AllowedHosts, "allow-host", nil, "let tools reach the private address `HOST:PORT`; repeatable")
	command.RunE = func(command *cobra.Command, args []string) error {
		options.Mode = protocol.Mode(*approve)
		if !slices.Contains([]protocol.Mode{protocol.ModeAsk, protocol.ModeNone, protocol.ModeSafe, protocol.ModeAll}, options.Mode) {
			return classify(protocol.Errorf(protocol.CodeInvalid, "--approve takes ask or none, not %q.", *approve))
		}
		return withEngine(options, func(e *engine.Engine) error {
			r, err := findRoutine(e, args[0])
			if err != nil {
				return err
			}
			files, err := existing(args[1:])
			if err != nil {
				return err
			}
			s := session{engine: e, json: *json, asks: options.Mode == protocol.ModeAsk}
			return s.follow(command.Context(), func() (protocol.Started, error) {
				return e.RunRoutine(r.ID, protocol.Cause{Kind: protocol.CauseUser, Files: files})
			})
		})
	}
	return command
}

// findRoutine goes by id or by name, in any letter case.
func findRoutine(e *engine.Engine, name string) (protocol.Routine, error) {
	routines, err := e.Routines()
	found := slices.DeleteFunc(routines, func(r protocol.Routine) bool {
		return !strings.EqualFold(r.ID, strings.TrimSpace(name)) && !strings.EqualFold(r.Name, strings.TrimSpace(name))
	})
	switch {
	case err != nil:
		return protocol.Routine{}, err
	case len(found) == 0:
		return protocol.Routine{}, protocol.Errorf(protocol.CodeNotFound, "There is no routine %.100q. See steward routines.", name)
	case len(found) > 1:
		return protocol.Routine{}, protocol.Errorf(protocol.CodeInvalid, "%d routines are called %q. Give the id of one.", len(found), name)
	}
	return found[0], nil
}

func showRoutine(e *engine.Engine, r protocol.Routine, json bool) error {
	runs, err := e.RoutineRuns(r.ID, shownRuns)
	return printResult(r, err, json, func(r protocol.Routine) {
		line(os.Stdout, "%s", strings.TrimSpace(r.ID+"  "+routineTitle(r)))
		for _, term := range slices.Concat(phrase.RoutineTerms(r), []string{r.PausedBecause, r.Problem}) {
			if term != "" {
				line(os.Stdout, "  %s", term)
			}
		}
		if !r.Next.IsZero() {
			line(os.Stdout, "  Next run: %s", phrase.Time(r.Next))
		}
		for _, run := range runs {
			line(os.Stdout, "  %s  %s  %s  %s", run.Task, phrase.Time(run.At), run.State, run.Summary)
		}
	})
}

func routineTitle(r protocol.Routine) string {
	if r.Paused {
		return r.Name + " (paused)"
	}
	return r.Name
}
