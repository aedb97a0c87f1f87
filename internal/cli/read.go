package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/phrase"
)

func readCommand() *cobra.Command {
	command := &cobra.Command{Use: "read FILE", Short: "Print a document as the agent would read it", Args: cobra.ExactArgs(1)}
	pages := command.Flags().String("pages", "", "read only these `PAGES`, such as 2-5 or 1,4-")
	json := command.Flags().Bool("json", false, "print the pages as JSON")
	command.RunE = func(command *cobra.Command, args []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			doc, err := e.Read(command.Context(), args[0], *pages)
			if err != nil {
				return err
			}
			if doc.Note != "" {
				line(os.Stderr, "steward: %s", phrase.Sentence(doc.Note))
			}
			if doc.Rest != "" {
				line(os.Stderr, "steward: That is the most text of one read. For the rest, use --pages %s.", doc.Rest)
			}
			if *json {
				return printJSON(os.Stdout, doc)
			}
			for _, page := range doc.Pages {
				heading := fmt.Sprintf("Page %d of %d", page.Number, doc.PageCount)
				if page.Label != "" {
					heading += ": " + page.Label
				}
				if page.Columns != "" {
					heading += ", continuing " + page.Columns
				}
				fmt.Printf("--- %s ---\n%s\n", phrase.Printable(heading), phrase.Printable(page.Text))
			}
			return nil
		})
	}
	return command
}
