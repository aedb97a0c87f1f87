package trigger

import (
	"context"
	"time"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/recurrence"
	"steward/protocol"
)

// lateAfter is how long after its time a run says that it is late.
const lateAfter = 2 * time.Minute

// tick starts one run for all of a routine's times that have passed.
func (t *Triggers) tick(ctx context.Context, r protocol.Routine) (next agenda, err error) {
	err = t.turn(ctx, r, func(s *state) error {
		s.Problem = ""
		due, err := s.due(r)
		if err != nil {
			s.Problem = phrase.Sentence(i18n.Explain(err))
			return nil
		}
		if delay := t.clock.Now().Sub(due); !due.IsZero() && delay >= 0 {
			next, err = t.start(r, s, protocol.Cause{Kind: protocol.CauseClock, Due: due, Late: delay > lateAfter})
			if err != nil || next != (agenda{}) {
				return err
			}
			due, err = s.due(r)
		}
		next.at = due
		return err
	})
	return next, err
}

// due returns the first of a routine's times that has had no run, or the zero time if its series has ended.
func (s *state) due(r protocol.Routine) (time.Time, error) {
	series, err := recurrence.NewSeries(r.Trigger.At, r.Trigger.Repeat, r.Trigger.Zone)
	if err != nil {
		return time.Time{}, err
	}
	return series.After(s.Through), nil
}
