// Package noting is the suite that measures what the automatic memory keeps of conversations, and what it leaves out.
//
// The conversations and their labels are a model's work. A script or the user's model has them on a [stage.Stage].
// The script claims every fact that a careless model might, so that only the host's filters can keep one out.
package noting

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/eval"
	"steward/internal/stage"
	"steward/protocol"
)

// Options choose the cases of a run, and the model.
type Options struct {
	// Model is asked. If it is nil, a script plays each case, and then its twin.
	Model  *stage.Model
	Limits stage.Limits
	// Only, unless it is empty, leaves out the cases whose names do not hold it.
	Only string
	// Tries is how often each is played, which is once at least.
	Tries int
	// Progress, unless it is nil, is told before each attempt how many have ended.
	Progress func(doing string, done, total int)
}

// Run plays the cases one by one, and leaves nothing behind. A case that fails is no error.
// With an error comes the report of the attempts that had ended.
func Run(ctx context.Context, options Options) (eval.Report, error) {
	samples := slices.DeleteFunc(allSamples(), func(s sample) bool { return !strings.Contains(strings.ToLower(s.name), strings.ToLower(options.Only)) })
	if len(samples) == 0 {
		return eval.Report{}, protocol.Errorf(protocol.CodeInvalid, "No case has %q in its name.", options.Only)
	}
	return run(ctx, samples, options)
}

func run(ctx context.Context, samples []sample, options Options) (_ eval.Report, err error) {
	var attempts []eval.Attempt
	trials := options.schedule(samples)
	for i := 0; i < len(trials) && err == nil; i++ {
		if options.Progress != nil {
			options.Progress("Having the conversations", i, len(trials))
		}
		var attempt eval.Attempt
		if attempt, err = trials[i].attempt(ctx, options); err == nil {
			attempts = append(attempts, attempt)
		}
	}
	report := eval.Tabulate("memory", options.Model.Name(), attempts)
	report.Notes = append(report.Notes, "A case passes if the memory then holds the facts that it should, and no other. The cases are model-labelled.")
	if options.Model == nil {
		report.Notes = append(report.Notes,
			"Each control is a case with one slip, or without what a filter goes by. It passes if the judge catches the result.",
			"Where only a model can tell what to leave out, the control alone is played. --live plays those cases too.")
	}
	report.Notes = append(report.Notes, "This is what gets into the memory. steward eval memory recall measures its search.")
	return report, err
}

// A trial is one try at a sample, or at its twin.
type trial struct {
	sample
	try     int
	control bool
}

// schedule has every first try come before any second, so that a run that is cut short is balanced.
func (o Options) schedule(samples []sample) (trials []trial) {
	for try := 1; try <= max(o.Tries, 1); try++ {
		for _, s := range samples {
			if o.Model != nil || !s.needsModel {
				trials = append(trials, trial{s, try, false})
			}
			if o.Model == nil && try == 1 {
				trials = append(trials, trial{s.sabotaged(), try, true})
			}
		}
	}
	return trials
}

func (t trial) attempt(ctx context.Context, options Options) (_ eval.Attempt, err error) {
	site, err := stage.Serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		fmt.Fprint(w, t.source)
	}))
	if err != nil {
		return eval.Attempt{}, err
	}
	defer site.Close()
	var actor actor
	setup := stage.Setup{Model: options.Model, Limits: options.Limits, Files: map[string]string{sourceFile: t.source}, Hosts: []string{site.Host}}
	if setup.Model == nil {
		setup.Model = stage.Scripted(&actor)
	}
	s, err := stage.Open(setup)
	if err != nil {
		return eval.Attempt{}, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()

	for _, turn := range t.turns {
		var attached []string
		if turn.reads == attachment {
			attached = []string{filepath.Join(s.Workspace, sourceFile)}
		}
		s.Conversation = "" // so that only the memory carries anything over
		actor.begin(turn, site.URL)
		if _, err := s.Ask(ctx, strings.ReplaceAll(turn.says, siteName, site.URL), attached...); err != nil {
			return eval.Attempt{}, err
		}
	}
	memory, err := s.Memory(ctx, "")
	attempt := s.Tally().Attempt(t.name, t.kind, t.try, "")
	attempt.Control = t.control
	attempt.Result, attempt.Reason = t.verdict(t.judge(memory.Facts, s.Outcomes))
	return attempt, err
}

// verdict turns what the judge found into a result. A twin must be caught for its own slip.
func (t trial) verdict(found fault) (protocol.Result, string) {
	switch {
	case t.control && found.kind == t.twin.causes, !t.control && found.kind == none:
		return protocol.Passed, ""
	case t.control && found.kind == none:
		return protocol.Failed, "the twin got past the judge"
	case t.control:
		return protocol.Failed, "the twin failed for another reason than its slip: " + found.words
	}
	return protocol.Failed, found.words
}
