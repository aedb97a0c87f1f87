package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"steward/internal/document"
	"steward/internal/engine"
	"steward/internal/phrase"
)

func readCommand() *cobra.Command {
	command := &cobra.Command{Use: "read FILE", Short: "Print a document as the agent would read it", Args: cobra.ExactArgs(1)}
	pages := command.Flags().String("pages", "", "read only these `PAGES`, such as 2-5 or 1,4-")
	json := command.Flags().Bool("json", false, "print the pages as JSON")
	password := command.Flags().String("password", "", "open a locked file with `PASSWORD`, which the shell may keep in its history")
	ask := command.Flags().Bool("password-stdin", false, "ask for the password without showing it, or take it from a pipe")
	command.MarkFlagsMutuallyExclusive("password", "password-stdin")
	command.RunE = func(command *cobra.Command, args []string) (err error) {
		if *ask {
			if *password, err = readPassword(command.Context()); err != nil {
				return err
			}
		}
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			doc, err := e.ReadLocked(command.Context(), args[0], *pages, *password)
			if err != nil && !errors.Is(err, document.ErrScan) {
				return err
			}
			if doc.Note != "" && err == nil {
				line(os.Stderr, "steward: %s", phrase.Sentence(doc.Note))
			}
			if doc.Rest != "" {
				line(os.Stderr, "steward: That is the most text of one read. For the rest, use --pages %s.", doc.Rest)
			}
			if *json {
				return errors.Join(printJSON(os.Stdout, doc), err)
			}
			for _, page := range doc.Pages {
				if err != nil && page.Text == "" {
					continue
				}
				heading := fmt.Sprintf("Page %d of %d", page.Number, doc.PageCount)
				if page.Label != "" {
					heading += ": " + page.Label
				}
				if page.Columns != "" {
					heading += ", continuing " + page.Columns
				}
				if page.RecognisedBy != "" {
					heading += " (recognised by " + page.RecognisedBy + ")"
				} else if page.Scan {
					heading += " (a scan, unread)"
				}
				fmt.Printf("--- %s ---\n%s\n", phrase.Printable(heading), phrase.Printable(page.Text))
			}
			return err
		})
	}
	return command
}
