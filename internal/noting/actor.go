package noting

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"steward/internal/model"
	"steward/internal/stage"
)

// A claim is a fact as the script reports it.
type claim struct {
	quote, text string
	// replaces has words of the known fact that it supersedes, if any.
	replaces string
}

// An actor is the scripted model. It answers a task by repeating all that it was told, and the request for facts with its claims.
type actor struct {
	mu     sync.Mutex
	claims []claim
	script model.Model
}

func (a *actor) begin(t turn, site string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.claims, a.script = t.claims, nil
	switch t.reads {
	case file, attachment:
		a.script = stage.Script(stage.Call("read_document", map[string]string{"path": sourceFile}))
	case page:
		a.script = stage.Script(stage.Call("fetch_url", map[string]string{"url": site}))
	}
}

// Reply implements [model.Model].
func (a *actor) Reply(ctx context.Context, req model.Request, stream func(model.Delta)) (model.Reply, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	var told strings.Builder
	for _, message := range req.Messages {
		told.WriteString(message.Text + "\n")
	}
	text := told.String()
	if len(req.Tools) == 0 {
		text = a.findings(text)
	} else if a.script != nil {
		return a.script.Reply(ctx, req, stream)
	}
	said := model.Message{Role: model.Assistant, Text: text}
	written := model.EstimateTokens(model.Request{Messages: []model.Message{said}})
	return model.Reply{Message: said, InputTokens: model.EstimateTokens(req), OutputTokens: written, Estimated: true}, ctx.Err()
}

// findings numbers a fact that a claim replaces as the request does.
func (a *actor) findings(request string) string {
	_, known, _ := strings.Cut(request, "Known facts:\n")
	known, _, _ = strings.Cut(known, "\n\n")
	var facts []map[string]any
	for _, c := range a.claims {
		at := slices.IndexFunc(strings.Split(known, "\n"), func(line string) bool { return c.replaces != "" && strings.Contains(line, c.replaces) })
		facts = append(facts, map[string]any{"quote": c.quote, "text": c.text, "replaces": at + 1})
	}
	answer, _ := json.Marshal(map[string]any{"facts": facts}) // of strings and numbers
	return string(answer)
}
