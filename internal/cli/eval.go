package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/eval"
	"steward/protocol"
)

func evalCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "eval SUITE", Short: "Test Steward, measure a model or the search, and compare the reports",
		Args: noSuite, RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.SetFlagErrorFunc(func(at *cobra.Command, err error) error { // a wrong name is why its flags are unknown
		if at == command {
			return cmp.Or(noSuite(at, at.Flags().Args()), err)
		}
		return err
	})
	for _, suite := range eval.Suites() {
		below := suiteCommand(suite)
		if command.AddCommand(below); suite.Name == "locomo" { // which is listed as memory recall
			below.Hidden = true
			command.AddCommand(memorySuitesCommand(suite))
		}
	}
	command.AddCommand(tauCommand(), gaiaCommand(), injectionCommand())
	command.AddCommand(jobsCommand())
	command.AddCommand(compareCommand(), showReportCommand())
	return command
}

// noSuite refuses an argument, which can only be a name that no command below has.
func noSuite(command *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, below := range command.Commands() {
		if below.IsAvailableCommand() {
			names = append(names, below.Name())
		}
	}
	return fmt.Errorf("There is no suite called %q. %s takes %s.", args[0], command.CommandPath(), strings.Join(names, ", "))
}

func suiteCommand(suite eval.Suite) *cobra.Command {
	command := &cobra.Command{Use: suite.Name, Short: suite.About, Args: cobra.NoArgs}
	if suite.Name == "cranfield" { // which is only its usual data
		command.Use, command.Aliases = "knowledge", []string{suite.Name}
	}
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
		bench.Data = cmp.Or(bench.Data, testData(suite.Data))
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

// testData returns where a suite's data is, unless --data says otherwise.
func testData(name string) string {
	return filepath.Join(cmp.Or(os.Getenv("STEWARD_TEST_DATA"), "../shared/data"), name)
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
