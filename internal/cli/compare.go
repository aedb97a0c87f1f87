package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"steward/internal/eval"
	"steward/internal/phrase"
	"steward/protocol"
)

// regressions are what --fail-if takes. Each returns an error if it holds of a comparison whose cases were paired.
var regressions = map[string]func(eval.Comparison) error{
	"broken": func(c eval.Comparison) error {
		if lost := len(c.Lost()); lost > 0 {
			return fmt.Errorf("%s did better in A, or passed there and had no verdict in B.", phrase.English.Count(lost, "case"))
		}
		return nil
	},
	"worse": func(c eval.Comparison) error {
		if c.Overall.Verdict == eval.Worse {
			return errors.New("B is worse, by more than chance would explain.")
		}
		return nil
	},
}

func compareCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "compare FILE FILE", Short: "Show what changed between two saved reports of a suite, and whether it could be chance",
		Example: "  steward eval compare before.json after.json --fail-if broken --out change.html", Args: cobra.ExactArgs(2),
	}
	out := outputFlags(command)
	failIf := command.Flags().String("fail-if", "", "exit with 1 on a `REGRESSION`: broken (any case did worse) or worse (the whole did, beyond chance)")
	_ = command.RegisterFlagCompletionFunc("fail-if", cobra.FixedCompletions([]string{"broken", "worse"}, cobra.ShellCompDirectiveNoFileComp)) // it exists
	command.RunE = func(_ *cobra.Command, files []string) error { return classify(compareReports(files, *failIf, out)) }
	return command
}

func compareReports(files []string, failIf string, out *output) error {
	regression := regressions[failIf]
	if regression == nil && failIf != "" {
		return protocol.Errorf(protocol.CodeInvalid, "--fail-if takes broken or worse.")
	}
	if err := out.check(files...); err != nil {
		return err
	}
	comparison, err := eval.Compare(files[0], files[1])
	if err != nil {
		return err
	}
	if err := out.deliver(comparison, comparison); err != nil || regression == nil {
		return err
	}
	if comparison.Overall == nil {
		return protocol.Errorf(protocol.CodeInvalid, "--fail-if needs the attempts of both reports.")
	}
	return regression(comparison)
}

func showReportCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "show FILE", Short: "Print a saved report, or make its page",
		Example: "  steward eval show report.json --out report.html", Args: cobra.ExactArgs(1),
	}
	out := outputFlags(command)
	command.RunE = func(_ *cobra.Command, files []string) error {
		if err := out.check(files...); err != nil {
			return classify(err)
		}
		report, err := eval.Read(files[0])
		if err != nil {
			return classify(err)
		}
		return classify(out.deliver(report, report))
	}
	return command
}
