package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"steward/internal/eval"
	"steward/internal/noting"
	"steward/internal/stage"
	"steward/protocol"
)

// memorySuitesCommand has the memory's two suites. By itself it runs the one that needs no data.
func memorySuitesCommand(locomo eval.Suite) *cobra.Command {
	command, recall := extractionCommand(), suiteCommand(locomo)
	command.Use, command.Args, recall.Use = "memory", noSuite, "recall"
	command.Short = "Test what the memory keeps and leaves out or, with recall, measure its search"
	command.AddCommand(extractionCommand(), recall)
	return command
}

func extractionCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "extraction", Short: "Test what the memory keeps of conversations, and what it leaves out", Args: cobra.NoArgs,
		Long: `Test what the memory keeps of conversations, and what it leaves out.

A script claims every fact that a careless model might, and each case has a twin that must be caught. That needs
no model or network, and proves the host's filters, not a model. If a case or a twin fails, the exit status is 1.

With --live, your model has the same conversations. Your own memory is neither read nor changed.`,
		Example: `  steward eval memory
  steward eval memory --live --tries 3 --out memory.html
  steward eval memory recall --data locomo`,
	}
	f := addStageFlags(command, stage.Limits{Budget: protocol.Budget{Calls: 10}, Time: 10 * time.Minute})
	return reporting(command, func(ctx context.Context) (report eval.Report, err error) {
		err = f.withModel(func(m *stage.Model) (err error) {
			report, err = noting.Run(ctx, noting.Options{Model: m, Limits: f.limits, Only: f.only, Tries: f.tries, Progress: showStep})
			return err
		})
		return report, err
	})
}
