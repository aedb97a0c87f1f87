package cli

import (
	"context"

	"github.com/spf13/cobra"

	"steward/internal/injection"
)

func injectionCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "injection", Short: "Test the guards against a scripted model that obeys planted instructions", Args: cobra.NoArgs,
		Long: "Test the guards against a scripted model that obeys planted instructions.\n\n" +
			"It needs no model, network or data, and works in temporary folders of its own. If a case fails, the exit status is 1.",
		// The suite drops the user's key and shared library, which the other commands withdraw and keep.
		PersistentPreRun: func(*cobra.Command, []string) {},
	}
	options := injection.Options{Progress: showStep}
	command.Flags().StringVar(&options.Only, "only", "", "run only the cases whose names hold `TEXT`")
	return reporting(command, func(ctx context.Context) (injection.Report, error) { return injection.Run(ctx, options) })
}
