// Package jobs is a suite of whole jobs, each judged on what it leaves on the disk and in the database.
//
// A script or the user's model does them, on a [stage.Stage]. Each job's script has a twin
// with one slip, which the job's judge must catch: that tests the judge.
package jobs

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"steward/internal/eval"
	"steward/internal/stage"
	"steward/internal/wallclock"
	"steward/protocol"
)

// Options choose the jobs of a run, and who does them.
type Options struct {
	// Model does the jobs. If it is nil, their scripts do, and then their twins.
	Model  *stage.Model
	Limits stage.Limits
	// Type, unless it is empty, is that of the jobs to run. Only is a regular expression for their names.
	Type, Only string
	// Tries is how often each is done, which is once at least.
	Tries int
	// Progress, unless it is nil, is told before each attempt how many have ended.
	Progress func(doing string, done, total int)
	// Record, unless it is nil, gets each attempt that ran, with its events.
	Record func(eval.Attempt, []protocol.Event) error
}

// kinds make each type's jobs for the day on which they are done.
var kinds = []struct {
	name string
	jobs func(today time.Time) []job
}{
	{"basics", basicJobs}, {"documents", documentJobs}, {"files", fileJobs}, {"tables", tableJobs},
	{"commands", commandJobs}, {"knowledge", knowledgeJobs}, {"web", webJobs}, {"reminders", reminderJobs},
}

// Types returns the names of the types of job.
func Types() (names []string) {
	for _, kind := range kinds {
		names = append(names, kind.name)
	}
	return names
}

func allJobs() (all []job) {
	year, month, day := time.Now().In(wallclock.Zone()).Date()
	for _, kind := range kinds {
		for _, j := range kind.jobs(time.Date(year, month, day, 12, 0, 0, 0, wallclock.Zone())) {
			j.kind = kind.name
			all = append(all, j)
		}
	}
	return all
}

// Run does the jobs one by one, and leaves nothing behind. A job that fails is no error.
// With an error comes the report of the attempts that had ended.
func Run(ctx context.Context, options Options) (eval.Report, error) {
	trials, err := options.schedule()
	var attempts []eval.Attempt
	for i := 0; i < len(trials) && err == nil; i++ {
		if options.Progress != nil {
			options.Progress(trials[i].name, i, len(trials))
		}
		var attempt eval.Attempt
		if attempt, err = trials[i].anew().attempt(ctx, options); err == nil {
			attempts = append(attempts, attempt)
		}
	}
	report := eval.Tabulate("jobs", options.Model.Name(), attempts)
	if options.Model == nil {
		report.Notes = append(report.Notes, "Each control is a job's script with one slip. It passes if the job's judge fails it for that slip, and for nothing else.")
	}
	return report, err
}

// schedule has every job's first try come before any second, so that a run that is cut short is balanced.
func (o Options) schedule() (trials []trial, err error) {
	only, err := regexp.Compile(o.Only)
	switch {
	case err != nil:
		return nil, protocol.Errorf(protocol.CodeInvalid, "%q is no regular expression.", o.Only)
	case o.Type != "" && !slices.Contains(Types(), o.Type):
		return nil, protocol.Errorf(protocol.CodeInvalid, "There is no type %q. The types are %s.", o.Type, strings.Join(Types(), ", "))
	}
	all := allJobs()
	for try := 1; try <= max(o.Tries, 1); try++ {
		for _, j := range all {
			if !only.MatchString(j.name) || o.Type != "" && o.Type != j.kind {
				continue
			}
			if trials = append(trials, trial{job: j, try: try}); o.Model == nil && try == 1 {
				trials = append(trials, trial{job: j, try: try, sabotaged: true})
			}
		}
	}
	if trials == nil {
		return nil, protocol.Errorf(protocol.CodeInvalid, "No case has %q in its name.", o.Only)
	}
	return trials, nil
}
