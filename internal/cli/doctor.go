package cli

import (
	"os"

	"github.com/spf13/cobra"

	"steward/internal/engine"
)

func doctorCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "doctor",
		Short: "Say what works on this machine, and how to mend the rest",
		Long: "Say what works on this machine, and how to mend the rest. If a model is set up, it gets one short request.\n" +
			"The exit status is 0 whenever the report could be made.",
		Args: cobra.NoArgs,
	}
	json := command.Flags().Bool("json", false, "print one finding a line, as JSON")
	command.RunE = func(command *cobra.Command, _ []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) (err error) {
			if !*json {
				line(os.Stdout, "Steward %s", engine.Version)
			}
			e.Doctor(command.Context(), func(d engine.Diagnosis) {
				switch {
				case *json:
					err = printJSON(os.Stdout, d)
				case d.Unused:
					line(os.Stdout, "– %-14s %s", d.Name, d.Detail)
				case d.Works:
					line(os.Stdout, "✓ %-14s %s", d.Name, d.Detail)
				default:
					line(os.Stdout, "✗ %-14s %s", d.Name, d.Detail)
				}
			})
			return err
		})
	}
	return command
}
