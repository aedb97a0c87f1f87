package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/protocol"
)

func dataCommand() *cobra.Command {
	command := &cobra.Command{Use: "data", Short: "Print where Steward's data is", Args: cobra.NoArgs}
	json := command.Flags().Bool("json", false, "print the result as JSON")
	command.RunE = func(*cobra.Command, []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			data, err := e.Data()
			return printResult(data, err, *json, func(data protocol.Data) { line(os.Stdout, "%s", data.Folder) })
		})
	}
	command.AddCommand(
		folderCommand("move", "Move the data to another folder, while no other Steward is running", moveData),
		folderCommand("use", "Take a folder as it is, in place of a data folder that is missing",
			func(_ context.Context, folder string) error { return engine.AdoptData(folder) }),
	)
	return command
}

// folderCommand gives run its one folder or, for --default, "".
func folderCommand(name, short string, run func(ctx context.Context, folder string) error) *cobra.Command {
	command := &cobra.Command{Use: name + " {FOLDER | --default}", Short: short, Args: cobra.MaximumNArgs(1)}
	toDefault := command.Flags().Bool("default", false, "mean the default data folder")
	command.RunE = func(command *cobra.Command, args []string) error {
		folder := append(args, "")[0]
		if *toDefault != (folder == "") {
			return errors.New("give either a folder or --default")
		}
		return classify(run(command.Context(), folder))
	}
	return command
}

func moveData(ctx context.Context, folder string) error {
	e, err := engine.Open(engine.Options{})
	if err != nil {
		return err
	}
	e, err = e.MoveData(ctx, folder, showProgress)
	if clearProgress(); e == nil {
		return err
	}
	defer e.Close()
	if err != nil {
		return err
	}
	data, err := e.Data()
	line(os.Stdout, "Steward's data is now in %s.", data.Folder)
	return err
}
