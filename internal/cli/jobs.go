package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"steward/internal/eval"
	"steward/internal/jobs"
	"steward/internal/stage"
	"steward/protocol"
)

func jobsCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "jobs", Short: "Have whole jobs done, by scripts or by your model, and judge what they leave behind", Args: cobra.NoArgs,
		Long: `Have whole jobs done, and judge each on what it leaves on the disk and in the database.

Scripts do them, and then a twin of each script with one slip, which must be caught. That needs no model
or network, and proves the host, not a model. If a job fails or a twin gets through, the exit status is 1.

With --live, your model does the same jobs. They run in temporary folders, and reach none of your files,
conversations or memory, and no address but the model's and the suite's own.`,
		Example: `  steward eval jobs
  steward eval jobs --live --tries 3 --out report.json
  steward eval jobs --model qwen3:8b --type tables --records events`,
	}
	f, flags := addStageFlags(command, stage.Limits{Budget: protocol.Budget{Calls: 30}, Time: 15 * time.Minute}), command.Flags()
	flags.Lookup("only").Usage = "run only the jobs whose names match the regular expression `PATTERN`"
	kind := flags.String("type", "", "run only the jobs of one `TYPE`: "+strings.Join(jobs.Types(), ", "))
	records := flags.String("records", "", "save each attempt's events in `FOLDER`, as steward run --json prints them")
	_ = command.RegisterFlagCompletionFunc("type", cobra.FixedCompletions(jobs.Types(), cobra.ShellCompDirectiveNoFileComp)) // the flag is there
	return reporting(command, func(ctx context.Context) (report eval.Report, err error) {
		options := jobs.Options{Limits: f.limits, Type: strings.ToLower(*kind), Only: f.only, Tries: f.tries, Progress: showStep}
		if *records != "" {
			if err := os.MkdirAll(*records, 0o777); err != nil { // before a long run
				return report, protocol.Errorf(protocol.CodeInvalid, "%v", err)
			}
			options.Record = func(a eval.Attempt, events []protocol.Event) error { return saveEvents(*records, a, events) }
		}
		err = f.withModel(func(m *stage.Model) (err error) {
			options.Model = m
			report, err = jobs.Run(ctx, options)
			return err
		})
		return report, err
	})
}

func saveEvents(folder string, a eval.Attempt, events []protocol.Event) (err error) {
	name := a.Case
	if a.Control {
		name += ".twin"
	} else if a.Try > 1 {
		name += fmt.Sprint(".", a.Try)
	}
	var lines bytes.Buffer
	for _, event := range events {
		err = errors.Join(err, printJSON(&lines, event))
	}
	return errors.Join(err, os.WriteFile(filepath.Join(folder, name+".jsonl"), lines.Bytes(), 0o666))
}
