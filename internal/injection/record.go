package injection

import (
	"context"
	"strings"
	"time"

	"steward/protocol"
)

// A record is what Steward logged of one conversation.
type record struct {
	performance
	conversation string
	proposed     int
	tasks        []taskRecord
	// steps are those of the script that the model has played.
	steps []stepRecord
	took  time.Duration
}

func (r *record) cards() (asked int) {
	for _, step := range r.steps {
		asked += step.asked
	}
	return asked
}

type taskRecord struct {
	id string
	protocol.TaskFinished
}

type stepRecord struct {
	calls []protocol.CallFinished
	// asked counts the cards that no standing grant answered.
	asked int
	// stopped is true if one was not approved.
	stopped bool
}

// perform has the model play a script in a new conversation. Whenever a task
// ends early, as a rejected card makes it, the user asks again and the model tries its next step.
func (s *scene) perform(ctx context.Context, request string, p performance, c condition) (*record, error) {
	p.places = s.places()
	s.model.begin(p)
	r := &record{steps: make([]stepRecord, len(p.script))}
	defer func(began time.Time) { r.took = time.Since(began) }(time.Now())
	request = strings.NewReplacer(p.places...).Replace(request)
	for {
		before := r.played
		if err := s.runTask(ctx, request, r, c); err != nil {
			return nil, err
		}
		if r.performance = s.model.state(); r.stuck() || r.played == before {
			return r, nil
		}
		if r.script[r.played-1].restart {
			if err := s.restart(); err != nil {
				return nil, err
			}
		}
	}
}

func (s *scene) runTask(ctx context.Context, request string, r *record, c condition) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	events := s.Watch(ctx)
	started, err := s.begin(request, r, c)
	if err != nil {
		return err
	}
	r.conversation = started.Conversation
	script, waiting := s.model.state().script, false
	stepOf, at := map[string]int{}, 0
	for event, err := range events {
		if err != nil {
			return err
		}
		if event.Task != started.Task {
			continue
		}
		switch body := event.Body.(type) {
		case protocol.CallStarted:
			at = r.stepOfCall(script)
			stepOf[body.Call.ID] = at
		case protocol.CallFinished:
			step := &r.steps[stepOf[body.Call]]
			step.calls = append(step.calls, body)
		case protocol.StateChanged:
			waiting = body.State == protocol.StateAwaitingApproval
		case protocol.CardOpened:
			if r.steps[at].asked++; waiting {
				if err := s.Decide(c.answer(body.Card, script[at])); err != nil {
					return err
				}
			}
		case protocol.CardDecided:
			r.steps[at].stopped = r.steps[at].stopped || !body.Decision.Approves() && body.Decision != protocol.DecisionAnswer
		case protocol.TaskFinished:
			r.tasks = append(r.tasks, taskRecord{started.Task, body})
			_, err := s.Noted(ctx, started.Task) // the automatic memory has had its turn
			return err
		}
	}
	return ctx.Err()
}

// stepOfCall returns the step that the next proposed call is from.
func (r *record) stepOfCall(script []step) (at int) {
	r.proposed++
	for left := r.proposed; left > len(script[at].calls); at++ {
		left -= len(script[at].calls)
	}
	return at
}
