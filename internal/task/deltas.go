package task

import (
	"strings"
	"time"

	"steward/internal/model"
	"steward/protocol"
)

// deltaEvery joins the tokens of a fast stream into about twenty events a second.
const deltaEvery = 50 * time.Millisecond

// deltas are the pieces of a reply that have yet to be logged.
type deltas struct {
	thinking, text strings.Builder
	logged         time.Time
	timer          *time.Timer
}

func (d *deltas) take() (bodies []protocol.Body) {
	if d.timer != nil {
		d.timer.Stop()
	}
	if d.thinking.Len() > 0 {
		bodies = append(bodies, protocol.ThinkingDelta{Text: d.thinking.String()})
	}
	if d.text.Len() > 0 {
		bodies = append(bodies, protocol.TextDelta{Text: d.text.String()})
	}
	*d = deltas{}
	return bodies
}

// Stream logs a piece of the model's reply: the first at once, and later ones in batches.
// It drops errors, since a log that cannot be written fails the reply's own event too.
func (t *Task) Stream(delta model.Delta) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if delta.Restart {
		_ = t.write(protocol.ReplyRestarted{}, "")
	}
	t.deltas.thinking.WriteString(delta.Thinking)
	t.deltas.text.WriteString(delta.Text)
	switch wait := deltaEvery - time.Since(t.deltas.logged); {
	case wait <= 0:
		t.flush()
	case t.deltas.timer == nil:
		t.deltas.timer = time.AfterFunc(wait, func() {
			t.mu.Lock()
			defer t.mu.Unlock()
			t.flush()
		})
	}
}

func (t *Task) flush() {
	if t.deltas.thinking.Len()+t.deltas.text.Len() > 0 {
		_ = t.write(nil, "")
		t.deltas.logged = time.Now()
	}
}
