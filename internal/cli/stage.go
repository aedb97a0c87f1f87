package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"steward/internal/config"
	"steward/internal/stage"
)

// stageFlags are those of the evaluations that run tasks.
type stageFlags struct {
	live        bool
	model, only string
	tries       int
	limits      stage.Limits
}

// addStageFlags gives a command the flags, with a suite's limits as their defaults. The command's PreRunE checks them.
func addStageFlags(command *cobra.Command, limits stage.Limits) *stageFlags {
	f, flags := &stageFlags{limits: limits}, command.Flags()
	flags.BoolVar(&f.live, "live", false, "ask the model that steward run would use; its cost counts towards your spending caps")
	flags.StringVar(&f.model, "model", "", "ask the saved, downloaded or served model called `NAME`, or a GGUF file; implies --live")
	flags.IntVar(&f.tries, "tries", 1, "try each case `K` times")
	flags.StringVar(&f.only, "only", "", "run only the cases whose names hold `TEXT`")
	flags.IntVar(&f.limits.Calls, "max-calls", limits.Calls, "the most calls that a task may make")
	flags.Float64Var(&f.limits.Cost, "max-cost", limits.Cost, "the spending cap for a task, in US `DOLLARS` (default: the setting)")
	flags.DurationVar(&f.limits.Time, "timeout", limits.Time, "stop a task after this `TIME`, such as 90s or 10m")
	command.PreRunE = func(*cobra.Command, []string) error {
		const maxTries = 100
		f.live = f.live || flags.Changed("model")
		switch {
		case f.tries < 1 || f.tries > maxTries:
			return errors.New("--tries takes a number from 1 to 100")
		case flags.Changed("max-calls") && f.limits.Calls < 1:
			return errors.New("a budget must be 1 or more")
		case flags.Changed("max-cost") && (f.limits.Cost == 0 || !config.IsDollars(f.limits.Cost)):
			return errors.New("--max-cost takes an amount above zero and up to a million, such as 0.50")
		case flags.Changed("timeout") && f.limits.Time < time.Second:
			return errors.New("--timeout takes a second or more")
		}
		return nil
	}
	return f
}

// withModel calls run with the user's model or, unless the run is live, with nil.
func (f *stageFlags) withModel(run func(*stage.Model) error) error {
	if !f.live {
		return classify(run(nil))
	}
	m, err := stage.Live(f.model)
	if err != nil {
		return classify(err)
	}
	defer m.Close()
	return classify(run(m))
}
