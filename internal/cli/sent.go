package cli

import (
	"cmp"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/protocol"
)

func sentCommand() *cobra.Command {
	command := &cobra.Command{Use: "sent", Short: "List what was sent to whom", Args: cobra.NoArgs}
	json := command.Flags().Bool("json", false, "print the result as JSON")
	var query protocol.SentQuery
	command.Flags().IntVar(&query.Limit, "limit", 20, "the most tasks to list")
	command.Flags().StringVar(&query.To, "to", "", "list only the recipients with `TEXT` in their name")
	command.RunE = func(*cobra.Command, []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			sent, err := e.Sent(query)
			return printResult(sent, err, *json, printSent)
		})
	}
	return command
}

func printSent(sent protocol.Sent) {
	for _, sentence := range sent.Ongoing {
		line(os.Stdout, "%s", sentence)
	}
	if len(sent.Tasks) == 0 {
		line(os.Stdout, "There is no task that sent anything.")
	}
	for _, task := range sent.Tasks {
		line(os.Stdout, "%s  %s  %s", task.Task, phrase.Time(task.At), phrase.Clip(task.Request, 80))
		for _, recipient := range task.Recipients {
			printRecipient(os.Stdout, recipient)
		}
	}
	if sent.More {
		line(os.Stdout, "There are earlier ones. Raise --limit to see them.")
	}
}

func printRecipient(w io.Writer, recipient protocol.Recipient) {
	line(w, "  %s: %s", cmp.Or(recipient.Name, "Unknown"), recipient.Summary)
	for _, source := range recipient.Read {
		line(w, "    Read: %s", source)
	}
	for _, item := range recipient.Items {
		if item.Failed {
			item.Summary += " (it failed, and may have arrived all the same)"
		}
		line(w, "    • %s", item.Summary)
		if !strings.Contains(item.Summary, item.Address) { // a long one is cut short there
			line(w, "      %s", item.Address)
		}
		for text := range strings.Lines(item.Payload) {
			line(w, "      > %s", strings.TrimSuffix(text, "\n"))
		}
	}
}
