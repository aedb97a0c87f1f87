package cli

import (
	"os"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/narrate"
	"steward/internal/phrase"
	"steward/protocol"
)

var standings = map[protocol.Standing]string{protocol.StandingPartly: " (partly undone)", protocol.StandingUndone: " (undone)"}

func historyCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "history [TASK]", Short: "List the tasks that changed something, or one task's changes", Args: cobra.MaximumNArgs(1),
	}
	json := command.Flags().Bool("json", false, "print the result as JSON")
	limit := command.Flags().Int("limit", 20, "the most tasks to list")
	command.RunE = func(_ *cobra.Command, args []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			if len(args) == 1 {
				changes, err := e.Changes(args[0])
				return printResult(changes, err, *json, printChanges)
			}
			history, err := e.History(0, *limit)
			return printResult(history, err, *json, printHistory)
		})
	}
	return command
}

func printHistory(history protocol.History) {
	if len(history.Entries) == 0 {
		line(os.Stdout, "No task has changed anything yet.")
	}
	for _, entry := range history.Entries {
		line(os.Stdout, "%s  %s  %s", entry.Task, phrase.Time(entry.At), phrase.Clip(entry.Request, 80))
		line(os.Stdout, "  %s%s", entry.Summary, standings[entry.Standing])
	}
	if history.More {
		line(os.Stdout, "There are earlier ones. Raise --limit to see them.")
	}
}

func printChanges(changes []protocol.Effect) {
	if len(changes) == 0 {
		line(os.Stdout, "Nothing was changed.")
	}
	for _, change := range changes {
		line(os.Stdout, "%s", narrate.Workspace("").Change(change))
	}
}
