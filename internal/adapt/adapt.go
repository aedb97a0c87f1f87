// Package adapt mends what small models get wrong about calling tools, before
// the host sees it: the mended call is the one that is recorded, checked and previewed.
//
// It never completes what was cut off. Such a call goes on with arguments that are
// not JSON, so that the policy refuses it and the changes beside it.
package adapt

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"steward/internal/capability"
	"steward/internal/model"
)

type adapter struct {
	model      model.Model
	takesTools func(context.Context) bool
	// refused is true once the server has refused a request for its tools.
	refused atomic.Bool
}

// New returns m with its calls mended. Where takesTools is false, or the server
// refuses them, tools are described in the system prompt instead.
func New(m model.Model, takesTools func(context.Context) bool) model.Model {
	return &adapter{model: m, takesTools: takesTools}
}

func (a *adapter) Reply(ctx context.Context, req model.Request, stream func(model.Delta)) (model.Reply, error) {
	shown := &display{stream: stream}
	reply, err := a.ask(ctx, req, shown.add)
	if err != nil || len(req.Tools) == 0 {
		return reply, err
	}
	tools := toolsOf(req)
	if len(reply.Message.Calls) == 0 && tools.pick(reply).stranger != "" {
		shown.add(model.Delta{Restart: true})
		if reply, err = a.askAgain(ctx, req, reply, shown.add); err != nil {
			return reply, err
		}
	}
	if len(reply.Message.Calls) == 0 {
		said := reply.Message.Text
		reply.Message.Text = retag(req, said)
		picked := tools.pick(reply)
		if picked.text = unecho(picked.text); picked.stranger == "" && picked.text != said {
			reply.Message = model.Message{Role: model.Assistant, Text: picked.text, Calls: picked.calls}
			shown.replace(picked.text)
		}
	}
	if !reply.Truncated {
		for i, call := range reply.Message.Calls {
			if !capability.Group(call.Name).OfServer() {
				reply.Message.Calls[i].Arguments = tools[call.Name].mend(call.Arguments)
			} else if valid := repair(call.Arguments); valid != nil { // what a server's arguments mean is not known here
				reply.Message.Calls[i].Arguments = string(valid)
			}
		}
	}
	return reply, nil
}

func (a *adapter) ask(ctx context.Context, req model.Request, stream func(model.Delta)) (model.Reply, error) {
	if !a.refused.Load() && a.takesTools(ctx) {
		reply, err := a.model.Reply(ctx, req, stream)
		if !errors.Is(err, model.ErrNoTools) {
			return reply, err
		}
		a.refused.Store(true)
	}
	return a.model.Reply(ctx, inWords(req), stream)
}

// askAgain gives a model that wrote a call to a tool it does not have one more try. Both replies are paid for.
func (a *adapter) askAgain(ctx context.Context, req model.Request, first model.Reply, stream func(model.Delta)) (model.Reply, error) {
	var names []string
	for _, tool := range req.Tools {
		names = append(names, tool.Name)
	}
	note := "[Steward: nothing was done, because there is no such tool. Answer in words, or call one of: " + strings.Join(names, ", ") + ".]"
	req.Messages = append(slices.Clip(req.Messages), first.Message, model.Message{Role: model.User, Text: note})
	reply, err := a.ask(ctx, req, stream)
	reply.InputTokens += first.InputTokens
	reply.OutputTokens += first.OutputTokens
	reply.CachedTokens += first.CachedTokens
	if reply.Cost != nil && first.Cost != nil {
		reply.Cost = new(*reply.Cost + *first.Cost)
	}
	return reply, err
}

// A display is what the user has seen of a reply.
type display struct {
	stream   func(model.Delta)
	thinking strings.Builder
}

func (d *display) add(delta model.Delta) {
	if delta.Restart {
		d.thinking.Reset()
	}
	d.thinking.WriteString(delta.Thinking)
	if d.stream != nil {
		d.stream(delta)
	}
}

// replace takes back the text that was shown, and keeps the thinking.
func (d *display) replace(text string) {
	d.add(model.Delta{Restart: true, Thinking: d.thinking.String(), Text: text})
}
