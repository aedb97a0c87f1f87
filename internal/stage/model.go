package stage

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"steward/internal/engine"
	"steward/internal/eval"
	"steward/internal/model"
)

// A Model is what stages ask. Many may share one. It also replies directly, as a simulated customer or a grader needs.
type Model struct {
	*engine.Loan
	// lender is the user's own engine. A scripted model has none.
	lender *engine.Engine
	// answered is true once it has replied to a task.
	answered atomic.Bool
}

// Live returns the model that steward run would use or, unless name is empty, the one that [engine.Engine.Lend] finds for it.
// What it costs counts towards the user's usage and spending caps. The caller must close it.
func Live(name string) (*Model, error) {
	lender, err := engine.Open(engine.Options{})
	if err != nil {
		return nil, err
	}
	loan, err := lender.Lend(name)
	if err != nil {
		return nil, errors.Join(err, lender.Close())
	}
	return &Model{Loan: loan, lender: lender}, nil
}

// Scripted returns a stand-in, such as a [Script]. It also gets the requests on the side, which offer no tools.
func Scripted(standIn model.Model) *Model { return &Model{Loan: engine.StandIn(standIn)} }

// IsLive is false of a stand-in, and of nil.
func (m *Model) IsLive() bool { return m != nil && m.lender != nil }

// Name is the model's in a report.
func (m *Model) Name() string {
	if !m.IsLive() {
		return eval.Scripted
	}
	return m.ID().Model
}

// Close stops the llama-server that a live model may have started.
func (m *Model) Close() error {
	if m.lender == nil {
		return nil
	}
	return m.lender.Close()
}

// A Step is one reply of a script. It gets what the model was told of each call so far, in their order.
type Step func(results []string) model.Message

// Call returns a step that makes one call. Its arguments are marshalled as JSON.
func Call(name string, arguments any) Step {
	return func([]string) model.Message {
		text, _ := json.Marshal(arguments) // the pipeline refuses a call without any
		return model.Message{Calls: []model.Call{{Name: name, Arguments: string(text)}}}
	}
}

// Say returns a step that ends the task with a plain reply.
func Say(text string) Step { return func([]string) model.Message { return model.Message{Text: text} } }

// Together returns a step that makes the calls of several in one reply.
func Together(steps ...Step) Step {
	return func(results []string) (all model.Message) {
		for _, step := range steps {
			all.Calls = append(all.Calls, step(results).Calls...)
		}
		return all
	}
}

// Script returns a model that plays steps, one for each request that offers tools, and after the last says
// that it is done. To a request on the side it has nothing to say. Its token counts are estimates.
func Script(steps ...Step) model.Model { return &script{steps: steps} }

type script struct {
	mu     sync.Mutex
	steps  []Step
	played int
}

func (s *script) Reply(ctx context.Context, req model.Request, _ func(model.Delta)) (model.Reply, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	message := model.Message{Text: "Done."}
	if len(req.Tools) > 0 && s.played < len(s.steps) {
		var results []string
		for _, earlier := range req.Messages {
			if earlier.Role == model.ToolResult {
				results = append(results, earlier.Text)
			}
		}
		message = s.steps[s.played](results)
		s.played++
	}
	message.Role = model.Assistant
	for i := range message.Calls {
		message.Calls[i].ID = fmt.Sprintf("call_%d_%d", s.played, i)
	}
	said := model.EstimateTokens(model.Request{Messages: []model.Message{message}})
	return model.Reply{Message: message, InputTokens: model.EstimateTokens(req), OutputTokens: said, Estimated: true}, ctx.Err()
}
