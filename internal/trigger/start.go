package trigger

import (
	"errors"
	"slices"
	"time"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

// The ceilings on the runs that one trigger starts. They stop a loop through another program, which Steward cannot see.
const (
	MaxRunsPerHour = 20
	MaxRunsPerDay  = 100
)

// An intent is stored before a run starts, so that whoever comes after a crash can find out whether it did.
type intent struct {
	Cause protocol.Cause `json:"cause"`
	At    time.Time      `json:"at"`
	// After is the task of the latest run before it, if there was one.
	After string `json:"after,omitempty"`
}

// start starts a run. If that has to wait, it says until when.
func (t *Triggers) start(r protocol.Routine, s *state, cause protocol.Cause) (again agenda, err error) {
	now := t.clock.Now()
	if until := s.restsUntil(now); !until.IsZero() {
		s.Problem = i18n.Sprintf("It has reached the limit of %d runs an hour or %d a day, and goes on at %s.",
			MaxRunsPerHour, MaxRunsPerDay, phrase.Time(until))
		if cause.Kind == protocol.CauseFiles {
			s.Problem = phrase.Paragraph(s.Problem, i18n.Text("Is another program feeding it?"))
		}
		return agenda{at: until}, nil
	}
	runs, err := t.host.Runs(r.ID)
	if err != nil {
		return agenda{}, err
	}
	s.Starting = &intent{Cause: cause, At: now}
	if len(runs) > 0 {
		s.Starting.After = runs[0].Task
	}
	if err := t.save(r, s); err != nil {
		return agenda{}, err
	}
	if err := t.host.Start(r.ID, cause); errors.Is(err, ErrLater) {
		s.Starting = nil
		return agenda{after: t.pace.busy}, nil
	}
	s.started()
	return agenda{}, nil
}

// reconcile settles an intent that a crash left.
func (t *Triggers) reconcile(r protocol.Routine, s *state) error {
	if s.Starting == nil {
		return nil
	}
	runs, err := t.host.Runs(r.ID)
	if err != nil {
		return err
	}
	if before := slices.IndexFunc(runs, func(run protocol.RoutineRun) bool { return run.Task == s.Starting.After }); before >= 0 {
		runs = runs[:before]
	}
	if slices.ContainsFunc(runs, func(run protocol.RoutineRun) bool { return run.Cause.Kind == s.Starting.Cause.Kind }) {
		s.started()
	}
	s.Starting = nil
	return nil
}

// started makes an intent a thing of the past.
func (s *state) started() {
	s.Starts, s.Through = append(s.Starts, s.Starting.At), s.Starting.At
	for _, path := range s.Starting.Cause.Files {
		s.Census.admit(path)
	}
	s.Starting = nil
}

// restsUntil returns when the ceilings allow the next run, or the zero time if they do now.
func (s *state) restsUntil(now time.Time) (until time.Time) {
	const day = 24 * time.Hour
	// A start in the future is from before the clock was set back.
	s.Starts = slices.DeleteFunc(s.Starts, func(at time.Time) bool { return at.After(now) || now.Sub(at) >= day })
	for span, most := range map[time.Duration]int{time.Hour: MaxRunsPerHour, day: MaxRunsPerDay} {
		if len(s.Starts) < most {
			continue
		}
		if free := s.Starts[len(s.Starts)-most].Add(span); free.After(now) && free.After(until) {
			until = free
		}
	}
	return until
}
