package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/eval"
)

// A suiteReport points to an [eval.Report], or to a struct that embeds one and adds to its JSON.
type suiteReport[R any] interface {
	*R
	Common() *eval.Report
}

// reporting makes command run a suite, with the flags, the output and the exit status that all suites share.
// If run ends early, it returns the attempts that it finished along with its error, and they are reported as partial.
func reporting[R any, P suiteReport[R]](command *cobra.Command, run func(context.Context) (R, error)) *cobra.Command {
	out := outputFlags(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := out.check(); err != nil { // before a long run
			return classify(err)
		}
		ctx, release := outlastingSignals(command.Context())
		defer release()
		started := time.Now()
		whole, err := run(ctx)
		clearStep()
		report := P(&whole).Common()
		switch {
		case err != nil && len(report.Attempts) == 0:
			return classify(err)
		case err != nil && ctx.Err() != nil:
			report.Run.Partial, err = "The run was interrupted.", context.Canceled
		case err != nil:
			report.Run.Partial = "The run ended early: " + err.Error()
		case report.Faults() > 0:
			err = fmt.Errorf("%d of the runs failed.", report.Faults())
		}
		report.Run.Version, report.Run.System = engine.Version, runtime.GOOS+"/"+runtime.GOARCH
		report.Run.Date = started.UTC().Truncate(time.Second)
		return classify(cmp.Or(out.deliver(whole, report), err))
	}
	return command
}

// outlastingSignals leaves time to save a report when the terminal goes, or when SIGTERM comes twice, as timeout(1) sends it.
func outlastingSignals(ctx context.Context) (context.Context, context.CancelFunc) {
	signals := []os.Signal{syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // under nohup, the run goes on
		signals = append(signals, syscall.SIGHUP)
	}
	return signal.NotifyContext(ctx, signals...)
}
