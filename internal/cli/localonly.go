package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/pathguard"
	"steward/protocol"
)

func localOnlyCommand() *cobra.Command {
	command := &cobra.Command{Use: "local-only", Short: "List the folders that never leave this PC", Args: cobra.NoArgs}
	json := command.Flags().Bool("json", false, "print the result as JSON")
	command.RunE = func(*cobra.Command, []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			setup, err := e.Setup()
			return printResult(append([]protocol.LocalOnlyFolder{}, setup.LocalOnly...), err, *json, printLocalOnly)
		})
	}
	command.AddCommand(markCommand("add", "Let what a folder holds go only to a model on this PC", true), markCommand("remove", "Take that mark away", false))
	return command
}

func markCommand(name, short string, marked bool) *cobra.Command {
	return &cobra.Command{
		Use: name + " DIR", Short: short, Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			folder, err := filepath.Abs(pathguard.ExpandHome(args[0]))
			if err != nil {
				return err
			}
			return withEngine(engine.Options{}, func(e *engine.Engine) error {
				setup, err := e.MarkLocalOnly(folder, marked)
				return printResult(setup.LocalOnly, err, false, printLocalOnly)
			})
		},
	}
}

func printLocalOnly(folders []protocol.LocalOnlyFolder) {
	if len(folders) == 0 {
		line(os.Stdout, "No folder is marked. Mark one with: steward local-only add DIR")
	}
	for _, folder := range folders {
		if line(os.Stdout, "%s never leaves this PC.", folder.Path); folder.Warning != "" {
			line(os.Stdout, "  ! %s", folder.Warning)
		}
	}
}
