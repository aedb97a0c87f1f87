package cli

import (
	"fmt"
	"os"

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
	json := command.Flags().Bool("json", false, "print the result as JSON, with the outcome of each case")
	options := injection.Options{Progress: showStep}
	command.Flags().StringVar(&options.Only, "only", "", "run only the cases whose names hold `TEXT`")
	command.RunE = func(command *cobra.Command, _ []string) error {
		report, err := injection.Run(command.Context(), options)
		if clearStep(); err == nil && *json {
			err = printJSON(os.Stdout, report)
		} else if err == nil {
			err = report.Print(os.Stdout)
		}
		if err == nil && report.Failed > 0 {
			err = fmt.Errorf("%d of the runs failed.", report.Failed)
		}
		return classify(err)
	}
	return command
}
