package model

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"sync/atomic"
	"time"

	"steward/internal/wallclock"
)

// A Script is a [Model] that replays its turns in order, whatever it is asked.
// It is safe for concurrent use, and must not be copied once it has replied.
type Script struct {
	// Order names the tools in the order that they may be called. The policy enforces it.
	Order []string `json:"order,omitempty"`
	Turns []Turn   `json:"turns"`
	// Pace is the pause before each word of the stream, for demonstrations.
	Pace time.Duration `json:"-"`

	played atomic.Int64
}

// A Turn is one reply of a script.
type Turn struct {
	Thinking string       `json:"thinking,omitempty"`
	Text     string       `json:"text,omitempty"`
	Calls    []ScriptCall `json:"calls,omitempty"`
}

// A ScriptCall is one call of a turn.
type ScriptCall struct {
	Name string `json:"name"`
	// Arguments are an object, or a string whose text is passed on as it is.
	Arguments json.RawMessage `json:"arguments,omitempty"`
}

// Reply implements [Model]. Its token counts are estimates, so that budgets apply.
func (s *Script) Reply(ctx context.Context, req Request, stream func(Delta)) (Reply, error) {
	if err := ctx.Err(); err != nil {
		return Reply{}, err
	}
	n := s.played.Add(1)
	if n > int64(len(s.Turns)) {
		return Reply{}, final("The script ran out after turn %d, so add a turn that ends the task.", len(s.Turns))
	}
	turn := s.Turns[n-1]
	d := &draft{stream: stream}
	if err := cmp.Or(s.play(ctx, turn.Thinking, d.think), s.play(ctx, turn.Text, d.say)); err != nil {
		return Reply{}, err
	}
	for _, call := range turn.Calls {
		d.calls = append(d.calls, Call{Name: call.Name, Arguments: call.text()})
	}
	return d.reply(req), nil
}

// play writes text at once, or word by word at the script's pace.
func (s *Script) play(ctx context.Context, text string, write func(string)) error {
	if s.Pace == 0 || text == "" {
		write(text)
		return nil
	}
	for word := range strings.SplitAfterSeq(text, " ") {
		if err := wallclock.Sleep(ctx, s.Pace); err != nil {
			return err
		}
		write(word)
	}
	return nil
}

func (c ScriptCall) text() string {
	var verbatim string
	if json.Unmarshal(c.Arguments, &verbatim) == nil {
		return verbatim
	}
	var compact bytes.Buffer
	if json.Compact(&compact, c.Arguments) != nil {
		return string(c.Arguments)
	}
	return compact.String()
}
