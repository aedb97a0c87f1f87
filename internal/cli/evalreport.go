package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/eval"
	"steward/protocol"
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
		started := time.Now()
		whole, err := run(command.Context())
		clearStep()
		report := P(&whole).Common()
		switch {
		case err != nil && len(report.Attempts) == 0:
			return classify(err)
		case err != nil && command.Context().Err() != nil:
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

// An output is where a report or a comparison goes.
type output struct {
	json  bool
	files []string
}

// A readable is a result as people read it.
type readable interface {
	Print(io.Writer) error
}

func outputFlags(command *cobra.Command) *output {
	var o output
	command.Flags().BoolVar(&o.json, "json", false, "print the result as JSON")
	command.Flags().StringArrayVar(&o.files, "out", nil, "also save the result in `FILE`, whose name ends in .json or .html; may be repeated")
	return &o
}

func (o *output) check() error {
	for _, path := range o.files {
		if !strings.EqualFold(filepath.Ext(path), ".json") {
			return protocol.Errorf(protocol.CodeInvalid, "--out takes a name that ends in .json, and %s does not.", path)
		}
		if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
			return protocol.Errorf(protocol.CodeInvalid, "%s cannot be saved: %s is no folder.", path, filepath.Dir(path))
		}
	}
	return nil
}

// deliver saves the files first, and prints even if one cannot be saved, so that no fault loses a long run.
func (o *output) deliver(value any, result readable) (err error) {
	for _, path := range o.files {
		var content bytes.Buffer
		err = errors.Join(err, printJSON(&content, value), os.WriteFile(path, content.Bytes(), 0o666))
	}
	if o.json {
		return errors.Join(err, printJSON(os.Stdout, value))
	}
	return errors.Join(err, result.Print(os.Stdout))
}
