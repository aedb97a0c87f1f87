package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/protocol"
)

func backupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "backup FILE",
		Short: "Write all of Steward's data to one archive",
		Long: "Write the conversations, history, reminders, settings and vault to one archive, a .tar.gz. API keys are left out.\n" +
			"FILE must not exist. If it is a folder, the archive goes there under a dated name. Steward may be running meanwhile.",
		Args: cobra.ExactArgs(1),
	}
	json := command.Flags().Bool("json", false, "print the result as JSON")
	command.RunE = func(command *cobra.Command, args []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			made, err := e.BackUp(command.Context(), args[0], showProgress)
			clearProgress()
			return printResult(made, err, *json, printBackup)
		})
	}
	return command
}

func printBackup(made protocol.Backup) {
	line(os.Stdout, "Backed up to %s (%s).", made.Path, phrase.Bytes(made.Bytes))
	for _, note := range made.Notes {
		line(os.Stdout, "  Note: %s", note)
	}
}

func restoreCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Put a backup in place of Steward's data",
		Long: "Put a backup in place of Steward's data. The present data is set aside, and API keys stay as they are.\n" +
			"No other Steward may be running: with the window open, restore from its Settings.",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			notice, err := engine.Restore(command.Context(), args[0], showProgress)
			clearProgress()
			if err == nil {
				line(os.Stdout, "%s", notice.Text)
			}
			return classify(err)
		},
	}
}

func showProgress(p protocol.Progress) {
	if isTerminal(os.Stderr) {
		fmt.Fprintf(os.Stderr, "\r%-24s", phrase.Bytes(p.Done)+" of "+phrase.Bytes(p.Total))
	}
}

func clearProgress() {
	if isTerminal(os.Stderr) {
		fmt.Fprintf(os.Stderr, "\r%24s\r", "")
	}
}
