package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/eval"
	"steward/protocol"
)

func evalCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "eval SUITE", Short: "Measure search on public test data, or test the guards against planted instructions", Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	for _, suite := range eval.Suites() {
		command.AddCommand(suiteCommand(suite))
	}
	command.AddCommand(injectionCommand())
	command.AddCommand(jobsCommand())
	return command
}

func suiteCommand(suite eval.Suite) *cobra.Command {
	command := &cobra.Command{Use: suite.Name, Short: suite.About, Args: cobra.NoArgs}
	bench := eval.Bench{Progress: showStep}
	command.Flags().StringVar(&bench.Data, "data", "", "read the data in `FOLDER` (default $STEWARD_TEST_DATA/"+suite.Data+")")
	if suite.Sizes != nil {
		command.Flags().IntSliceVar(&bench.Sizes, "chunks", suite.Sizes, "measure at each of these `SIZES`")
	}
	var database string
	if suite.AnyStore {
		command.Flags().StringVar(&database, "postgres", "", "search in the PostgreSQL database at `URL`, in a schema that is then deleted")
	}
	return reporting(command, func(ctx context.Context) (report eval.Report, err error) {
		const maxChunks = 1_000_000
		bench.Sizes = slices.Compact(slices.Sorted(slices.Values(bench.Sizes)))
		if slices.ContainsFunc(bench.Sizes, func(size int) bool { return size < 1 || size > maxChunks }) {
			return report, protocol.Errorf(protocol.CodeInvalid, "--chunks takes numbers from 1 to %d.", maxChunks)
		}
		bench.Data = cmp.Or(bench.Data, filepath.Join(cmp.Or(os.Getenv("STEWARD_TEST_DATA"), "../shared/data"), suite.Data))
		if info, err := os.Stat(bench.Data); err != nil || !info.IsDir() { // before a long download
			return report, protocol.Errorf(protocol.CodeSetup, "%s is no folder. Name the test data with --data or STEWARD_TEST_DATA.", bench.Data)
		}
		err = withEngine(engine.Options{}, func(e *engine.Engine) (err error) {
			if database != "" {
				if bench.Store, err = e.ScratchIndex(ctx, database); err != nil {
					return err
				}
				defer func() { err = cmp.Or(bench.Store.Close(), err) }()
			}
			report, err = e.Evaluate(ctx, suite, bench, showProgress)
			return err
		})
		return report, err
	})
}

const stepWidth = 48

func clearStep() {
	if isTerminal(os.Stderr) {
		fmt.Fprintf(os.Stderr, "\r%*s\r", stepWidth, "")
	}
}

func showStep(doing string, done, total int) {
	if isTerminal(os.Stderr) {
		fmt.Fprintf(os.Stderr, "\r%-*s", stepWidth, fmt.Sprintf("%s: %d of %d", doing, done, total))
	}
}
