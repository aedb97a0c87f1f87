package agent

import (
	"context"
	"errors"

	"steward/internal/model"
	"steward/protocol"
)

// A view is all that makes up a conversation's requests. Its JSON form is stored whenever
// it changes by more than a new message, so that the next task sends the same prefix.
type view struct {
	window
	// Summary is the model's own account of the dropped messages.
	Summary string `json:"summary,omitempty"`
	// Keep is what the user has asked Summary to hold.
	Keep string `json:"keep,omitempty"`
	// Stated is the environment in the system prompt, and Told the latest that the model has heard of.
	Stated Environment `json:"stated"`
	Told   Environment `json:"told"`
	Gauge  gauge       `json:"gauge"`
}

// open loads the conversation, and adds a task's request to it.
func (l *Loop) open(ctx context.Context, request model.Message) error {
	later, err := l.Task.Recent(&l.view)
	if err != nil {
		return err
	}
	l.view.add(later...)
	l.view.Gauge.use(l.Task.Started.Model, l.Window(ctx))
	if l.view.Stated.Workspace == "" {
		l.view.Stated, l.view.Told = l.Environment(), l.Environment()
		err = l.save()
	}
	if original := l.Task.Started.Request; l.Task.Started.Resumes == "" {
		l.view.begin(request)
	} else if l.view.rejoin(original) {
		request.Images = nil // the original has them
		l.view.add(request)
	} else {
		request.Text = original + "\n\n" + request.Text
		l.view.begin(request)
	}
	return errors.Join(err, l.Task.Remember(request), l.Task.Enter(protocol.StatePlanning))
}

// request returns what the model is sent next.
func (l *Loop) request() model.Request {
	offered := fit(l.Offer(), l.view.Gauge.limit()/serversShare)
	return model.Request{System: l.system(offered), Messages: l.withFacts(l.view.shown()), Tools: toolsOf(offered)}
}

// A subtask's messages end with it. Its calls and its report stay in the record.

func (l *Loop) remember(messages ...model.Message) error {
	if l.view.add(messages...); l.subtask != "" {
		return nil
	}
	return l.Task.Remember(messages...)
}

func (l *Loop) save() error {
	if l.subtask != "" {
		return nil
	}
	return l.Task.Snapshot(l.view)
}
