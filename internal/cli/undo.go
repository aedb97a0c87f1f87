package cli

import (
	"os"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/protocol"
)

func undoCommand() *cobra.Command {
	return reverseCommand(&cobra.Command{
		Use:   "undo [TASK]",
		Short: "Take back a task's changes",
		Long: "Take back a task's changes to files, and cancel its reminders. The default is the last task whose changes stand.\n" +
			"If that would overwrite later edits, nothing is changed and the files are named.",
		Args: cobra.MaximumNArgs(1),
	}, (*engine.Engine).Undo, "cancelled")
}

func redoCommand() *cobra.Command {
	return reverseCommand(&cobra.Command{
		Use: "redo TASK", Short: "Take back an undo", Args: cobra.ExactArgs(1),
	}, (*engine.Engine).Redo, "set")
}

func reverseCommand(
	command *cobra.Command, reverse func(*engine.Engine, string) (protocol.Reversal, error), didToReminders string,
) *cobra.Command {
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
			if result.Reversal, err = reverse(e, result.Task); err != nil {
				return err
			}
			if *json {
				return printJSON(os.Stdout, result)
			}
			line(os.Stdout, "The %s of task %s is done. %s", command.Name(), result.Task, result.Summary)
			new(printer).changes(os.Stdout, result.Changes)
			for _, reminder := range result.Reminders {
				line(os.Stdout, "  • %s the reminder %s", didToReminders, phrase.Reminder(reminder))
			}
			for _, note := range result.Notes {
				line(os.Stdout, "  Note: %s", note)
			}
			return nil
		})
	}
	return command
}
