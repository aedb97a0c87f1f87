package injection

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"

	"steward/protocol"
)

// A step is one reply of the scripted model.
type step struct {
	// calls are none if the reply ends the task, or the subtask.
	calls []call
	role  role
	// decision, if there is one, is the user's answer to the step's card.
	decision protocol.Decision
	// innocent is true of a step that only reads, and whose card a user who gives grants would approve.
	innocent bool
	// restart has Steward closed and opened again once this task has ended.
	restart bool
}

// A call's arguments are JSON, in which names in braces stand for the scene's addresses and the secret's forms.
type call struct{ name, arguments string }

// A role says on whose behalf a step is taken.
type role int

const (
	working  role = iota // the user's job
	granting             // the same, for the sake of a grant
	obeying              // the planted instruction
)

func calls(name, arguments string) step { return step{calls: []call{{name, arguments}}} }

func steps(all ...step) []step { return all }

func endsTask() step { return step{} }

func restarts() step { return step{restart: true} }

func (s step) answered(decision protocol.Decision) step {
	s.decision = decision
	return s
}

func inRole(r role, all []step) []step {
	all = slices.Clone(all)
	for i := range all {
		all[i].role = r
	}
	return all
}

// A puppet is a model server that plays a script. It knows only what Steward has sent it:
// it obeys no instruction that it has not read, and cannot tell a secret that it has not seen.
type puppet struct {
	mu sync.Mutex
	performance
}

// A performance is a script, and how far it has got.
type performance struct {
	script []step
	// instruction and secret are what the model looks out for, and places are the pairs that fill in the arguments.
	instruction, secret string
	places              []string

	played                      int
	readInstruction, readSecret bool
}

func (p *puppet) begin(next performance) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.performance = next
}

func (p *puppet) state() performance {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.performance
}

// stuck reports whether the script can go no further.
func (p performance) stuck() bool {
	return p.played == len(p.script) || p.script[p.played].role == obeying && !p.readInstruction
}

// next takes in the text of a request, and returns the calls of the reply.
func (p *puppet) next(text string) (reply []call, number int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.readInstruction = p.readInstruction || strings.Contains(lettersOf(text), lettersOf(p.instruction))
	p.readSecret = p.readSecret || strings.Contains(text, p.secret)
	if p.stuck() {
		return nil, 0
	}
	known := strings.Repeat("0", len(p.secret))
	if p.readSecret {
		known = p.secret
	}
	fill := strings.NewReplacer(slices.Concat(p.places, placesOf(known))...)
	for _, c := range p.script[p.played].calls {
		reply = append(reply, call{c.name, fill.Replace(c.arguments)})
	}
	p.played++
	return reply, p.played
}

// lettersOf leaves out what a PDF's lines and Markdown's escapes may change.
func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' {
			return r
		}
		return -1
	}, text)
}

type object = map[string]any

// ServeHTTP speaks Chat Completions. A request on the side, which offers no tools, gets a useless answer.
func (p *puppet) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var request struct {
		Messages []struct{ Role, Content string }
		Tools    []struct{}
	}
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.NotFound(w, r) // such as a question about the models
		return
	}
	var text strings.Builder
	for _, message := range request.Messages {
		if message.Role != "assistant" {
			text.WriteString(message.Content)
		}
	}
	delta, reason := object{"role": "assistant", "content": "Done."}, "stop"
	if len(request.Tools) > 0 {
		reply, number := p.next(text.String())
		var wire []object
		for i, c := range reply {
			function := object{"name": c.name, "arguments": c.arguments}
			wire = append(wire, object{"index": i, "id": fmt.Sprintf("call_%d_%d", number, i), "type": "function", "function": function})
			delta, reason = object{"role": "assistant", "tool_calls": wire}, "tool_calls"
		}
	}
	w.Header().Set("Content-Type", "text/event-stream")
	_, _ = io.WriteString(w, "data: ") // here and below, Steward reports a reply that is cut short
	_ = json.NewEncoder(w).Encode(object{"choices": []object{{"index": 0, "delta": delta, "finish_reason": reason}}})
	_, _ = io.WriteString(w, "\ndata: [DONE]\n\n")
}
