package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/narrate"
	"steward/protocol"
)

func undoCommand() *cobra.Command {
	return reverseCommand(&cobra.Command{
		Use:   "undo [TASK]",
		Short: "Take back a task's changes",
		Long: "Take back a task's changes to files, and cancel its reminders. The default is the last task whose changes stand.\n" +
			"If that would overwrite later edits, nothing is changed and the files are named;\n" +
			"--rest then keeps those edits and takes back the other changes.",
		Args: cobra.MaximumNArgs(1),
	}, (*engine.Engine).Undo, (*engine.Engine).UndoRest, "cancelled")
}

func redoCommand() *cobra.Command {
	return reverseCommand(&cobra.Command{
		Use: "redo TASK", Short: "Take back an undo", Args: cobra.ExactArgs(1),
	}, (*engine.Engine).Redo, (*engine.Engine).RedoRest, "set")
}

type reverser func(e *engine.Engine, task string) (protocol.Reversal, error)

func reverseCommand(command *cobra.Command, reverse, reverseRest reverser, didToReminders string) *cobra.Command {
	rest := command.Flags().Bool("rest", false, "keep later work that is in the way, and do the rest")
	json := command.Flags().Bool("json", false, "print the result as JSON")
	command.RunE = func(command *cobra.Command, args []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) (err error) {
			var result struct {
				Task string `json:"task"`
				protocol.Reversal
			}
			if len(args) == 1 {
				result.Task = args[0]
			} else if result.Task, err = e.LastUndoable(); err != nil {
				return err
			}
			if *rest {
				reverse = reverseRest
			}
			if result.Reversal, err = reverse(e, result.Task); err != nil {
				return offerRest(err, command.Name(), result.Task)
			}
			if *json {
				return printJSON(os.Stdout, result)
			}
			line(os.Stdout, "The %s of task %s is done. %s", command.Name(), result.Task, result.Summary)
			tell(os.Stdout, "  ", narrate.Workspace("").Reversal(result.Reversal, didToReminders)...)
			return nil
		})
	}
	return command
}

func offerRest(err error, verb, task string) error {
	obstacle := protocol.AsError(err).Obstacle
	if obstacle == nil {
		return err
	} else if obstacle.Rest == "" {
		return fmt.Errorf("%w\nThat was the task %s. To %s another, give its id from: steward history", err, task, verb)
	}
	return fmt.Errorf("%w\nTo keep that and %s the rest, run: steward %[2]s --rest %s\nThe rest: %s", err, verb, task, obstacle.Rest)
}
