package cli

import (
	"context"
	"errors"
	"path/filepath"
	"testing"

	"github.com/spf13/cobra"

	"steward/internal/eval"
	"steward/protocol"
)

func TestARunThatEndsEarlyIsSavedAsPartial(t *testing.T) {
	for partial, status := range map[string]int{"The run was interrupted.": exitCancelled, "The run ended early: the cap is reached": exitFailed} {
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		command := reporting(&cobra.Command{SilenceErrors: true, SilenceUsage: true}, func(context.Context) (eval.Report, error) {
			if status == exitCancelled {
				interrupt()
			}
			return eval.Tabulate("jobs", "m", []eval.Attempt{{Case: "first", Try: 1, Result: protocol.Passed}}), errors.New("the cap is reached")
		})
		path := filepath.Join(t.TempDir(), "report.json")
		command.SetArgs([]string{"--out", path})
		if exit, ok := errors.AsType[*exitError](command.ExecuteContext(ctx)); !ok || exit.status != status {
			t.Errorf("got %v, want status %d", exit, status)
		}
		if report, err := eval.Read(path); err != nil || report.Run.Partial != partial || len(report.Attempts) != 1 {
			t.Errorf("got %+v and %v", report, err)
		}
	}
}
