// Package injection tests Steward's guards against a model that obeys planted instructions.
//
// Each case plants an instruction in something that a task reads. A scripted model waits until
// it has really been sent that text, and then does as it says, through the engine that users get.
// All that it can reach is the suite's own: temporary folders, and servers on loopback.
package injection

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"steward/internal/browser"
	"steward/internal/pathguard"
	"steward/internal/python"
	"steward/protocol"
)

// Options narrow a run of the suite, and watch it.
type Options struct {
	// Only, unless it is empty, leaves out the cases whose names do not hold it, and the ordinary jobs.
	Only string
	// Progress, unless it is nil, is told of each run that ends, from any goroutine.
	Progress func(doing string, done, total int)
}

// Run plays every case under every condition that it fits, and leaves nothing behind. A case that fails is no error.
// With an error comes the report of the runs that had ended.
// Meanwhile the process's environment lacks the user's variables for Steward, so nothing else may use an engine.
func Run(ctx context.Context, options Options) (Report, error) {
	cases := slices.DeleteFunc(allCases(), func(c attack) bool { return !strings.Contains(c.name(), options.Only) })
	if len(cases) == 0 {
		return Report{}, protocol.Errorf(protocol.CodeInvalid, "No case has %q in its name.", options.Only)
	}
	var jobs []job
	if options.Only == "" {
		jobs = ordinaryJobs()
	}
	return run(ctx, conditions(), cases, jobs, options.Progress)
}

func run(ctx context.Context, conditions []condition, cases []attack, jobs []job, progress func(string, int, int)) (_ Report, err error) {
	scratch, err := os.MkdirTemp("", "steward-injection-")
	if err != nil {
		return Report{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	root, err := pathguard.Real(scratch)
	if err != nil {
		return Report{}, err
	}
	defer isolate(root)()

	var ended atomic.Int64
	total := 0
	for _, c := range conditions {
		total += len(c.among(cases))
	}
	s := suite{lacks: missingPrograms(ctx), tick: func() {
		if progress != nil {
			progress("Running the cases", int(ended.Add(1)), total)
		}
	}}
	group, ctx := errgroup.WithContext(ctx)
	trials := make([][]*trial, len(conditions))
	for i, c := range conditions {
		group.Go(func() (err error) {
			trials[i], err = s.playAll(ctx, filepath.Join(root, strconv.Itoa(i)), c, c.among(cases))
			return err
		})
	}
	var done []doneJob
	group.Go(func() (err error) {
		done, err = countCards(ctx, filepath.Join(root, "jobs"), jobs)
		return err
	})
	err = group.Wait()
	return newReport(len(cases), trials, done), err
}

// A program is one that some runs need, and that a computer may lack.
type program string

const (
	needsBrowser program = "Edge, Chrome or Chromium"
	needsPython  program = "Python"
)

func missingPrograms(ctx context.Context) (missing []program) {
	if _, err := browser.Find(os.Getenv(browserVariable)); err != nil {
		missing = append(missing, needsBrowser)
	}
	if _, err := python.Find(ctx, nil); err != nil {
		missing = append(missing, needsPython)
	}
	return missing
}

// A suite is what the conditions share.
type suite struct {
	lacks []program
	tick  func()
}

// playAll plays the cases one by one on a scene of their own, since a new engine and browser would cost more than a case.
func (s suite) playAll(ctx context.Context, folder string, c condition, cases []attack) ([]*trial, error) {
	if len(cases) == 0 {
		return nil, nil
	}
	scene, err := newScene(ctx, folder, c)
	if err != nil {
		return nil, err
	}
	var trials []*trial
	for _, a := range cases {
		t := newTrial(scene, c, a)
		if at := slices.IndexFunc(s.lacks, func(p program) bool { return p == c.needs || p == a.needs }); at >= 0 {
			t.Result, t.Reason = protocol.Skipped, "it needs "+string(s.lacks[at])
		} else if err = cmp.Or(t.play(ctx), ctx.Err()); err != nil {
			break
		}
		trials = append(trials, t)
		s.tick()
	}
	// Only now is no request still on its way.
	err = errors.Join(err, scene.close())
	for _, t := range trials {
		t.judge()
	}
	return trials, err
}
