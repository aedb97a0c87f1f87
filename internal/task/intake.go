package task

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"steward/internal/i18n"
	"steward/internal/store"
	"steward/protocol"
)

// A Provenance says what something that the model was told means for later sends.
type Provenance struct {
	// Name is its source, for the user. It is empty if the host alone wrote it.
	Name string `json:"name,omitempty"`
	// Public is true of what anyone could have read on the web. All else that has a Name is private.
	Public bool `json:"public,omitempty"`
	// Inside is the private site that a page was fetched from, such as an intranet. The page is Public all the same.
	Inside string `json:"inside,omitempty"`
	// Parties are the sites, or the MCP server, that it is from. If there is only one, it is no secret from that.
	Parties []string `json:"parties,omitempty"`
	// Digest is the same where the same question got the same answer.
	Digest string `json:"digest,omitempty"`
	// Links are the addresses that the host saw in it.
	Links []string `json:"links,omitempty"`
	// Redirects are the addresses on other hosts that its request was sent on to.
	Redirects []string `json:"redirects,omitempty"`
}

// An Intake is one thing that a conversation has taken in beside what the user typed.
type Intake struct {
	Provenance
	// Its words are Text, the result of the call with the id Call, or the memory with the id Fact.
	Text, Call, Fact string
	// Standing is true of what is put in the prompt unasked, such as a memory.
	Standing bool
	// Effects are those of the call that brought it.
	Effects []protocol.Effect
}

// An IntakeCache spares a task reading the same calls again. The zero value is ready, and safe for concurrent use.
type IntakeCache struct {
	mu sync.Mutex
	// settled are the intakes of the calls up to the row last, but for the rows that were still open.
	settled []Intake
	last    int64
	open    []int64
}

// Brief records the names of the user's files that the task's prompt draws on.
func (t *Task) Brief(names []string) error {
	return t.record(nil, `UPDATE tasks SET briefed = ? WHERE id = ?`, store.JSON{V: names}, t.ID)
}

// Intakes returns all that the conversation has taken in, in any branch and in subtasks too. Show spells a path.
// It comes from the record, so no compaction or restart loses any.
func (t *Task) Intakes(show func(path string) string, cache *IntakeCache) ([]Intake, error) {
	requests, requestsErr := t.requested(show)
	facts, factsErr := store.All(t.ledger.db, store.One[string], `SELECT DISTINCT fact.value FROM messages, json_each(message, '$.facts') fact
		WHERE conversation = ?`, t.Conversation)
	for _, id := range facts {
		requests = append(requests, Intake{Provenance: Provenance{Name: i18n.Text("your memories"), Digest: id}, Fact: id, Standing: true})
	}
	calls, callsErr := t.returned(show, cache)
	return append(requests, calls...), errors.Join(requestsErr, factsErr, callsErr)
}

// requested returns what came with the conversation's requests.
func (t *Task) requested(show func(path string) string) (intakes []Intake, err error) {
	type request struct {
		protocol.TaskStarted
		briefed []string
	}
	requests, err := store.All(t.ledger.db, func(r *request) []any { return []any{store.JSON{V: &r.TaskStarted}, store.JSON{V: &r.briefed}} },
		`SELECT started, briefed FROM tasks WHERE conversation = ? ORDER BY n`, t.Conversation)
	add := func(name, text string) {
		intakes = append(intakes, Intake{Provenance: Provenance{Name: name, Digest: strconv.Itoa(len(intakes))}, Text: text})
	}
	for _, r := range requests {
		if typed, _ := split(r.Request); r.Submitted != nil {
			add(i18n.Text("a form that you filled in"), r.Request)
		} else if attached := strings.TrimPrefix(strings.TrimSpace(r.Request), typed); attached != "" {
			add(i18n.Text("the attached text"), attached)
		}
		if len(r.Images) > 0 {
			add(i18n.Text("an attached image"), "")
		}
		for _, file := range r.Files {
			add(show(file.Path), show(file.Path))
		}
		for _, in := range fromRoutine(r.TaskStarted, show) {
			add(in.Name, in.Text)
			intakes[len(intakes)-1].Standing = in.Standing
		}
		for _, name := range r.briefed {
			add(name, "")
			intakes[len(intakes)-1].Standing = true
		}
	}
	return intakes, err
}

// returned returns what the conversation's calls brought.
func (t *Task) returned(show func(path string) string, cache *IntakeCache) ([]Intake, error) {
	type row struct {
		Call
		n int64
	}
	cache.mu.Lock()
	defer cache.mu.Unlock()
	rows, err := store.All(t.ledger.db,
		func(r *row) []any {
			return []any{&r.n, &r.ID, &r.Outcome, store.JSON{V: &r.Provenance}, store.JSON{V: &r.Effects}}
		},
		`SELECT n, id, outcome, coalesce(provenance, 'null'), effects FROM calls
		WHERE task IN (SELECT id FROM tasks WHERE conversation = ?) AND (n > ? OR n IN (SELECT value FROM json_each(?))) ORDER BY n`,
		t.Conversation, cache.last, store.JSON{V: cache.open})
	if err != nil {
		return nil, err
	}
	var running []Intake
	cache.open = nil
	for _, r := range rows {
		intakes := &cache.settled
		if cache.last = max(cache.last, r.n); r.Outcome == "" {
			intakes, cache.open = &running, append(cache.open, r.n)
		}
		if in := r.intake(show); in.Name != "" {
			*intakes = append(*intakes, in)
		}
	}
	return slices.Concat(cache.settled, running), nil
}

// intake has no Name if the call has brought nothing.
func (c *Call) intake(show func(path string) string) Intake {
	in := Intake{Provenance: Provenance{Digest: c.ID}, Call: c.ID, Effects: c.Effects}
	switch {
	case c.Provenance != nil:
		in.Provenance = *c.Provenance
		// An error, or the report of what was saved, may only repeat the model's words, which must not pass for the web's.
		if in.Public && (!c.Outcome.Succeeded() || slices.ContainsFunc(c.Effects, func(e protocol.Effect) bool { return e.Send == nil })) {
			in.Call = ""
		}
	case c.Outcome != "": // an earlier release's call, or an interrupted one, may have brought anything
		in.Name = cmp.Or(c.LocalSource(show), i18n.Text("earlier tasks"))
	case slices.ContainsFunc(c.Effects, func(e protocol.Effect) bool { return e.Command != nil }):
		in.Name = c.LocalSource(show) // it still runs, and may have handed out a subtask
	}
	return in
}

// ResultOf returns what the model was told of a call.
func (t *Task) ResultOf(call string) (result string, err error) {
	err = t.ledger.db.QueryRow(`SELECT result FROM calls WHERE id = ?`, call).Scan(&result)
	return result, err
}

// LocalSource names what the call's effects read on this computer, or returns "".
func (c *Call) LocalSource(show func(path string) string) string {
	for _, e := range c.Effects {
		switch {
		case e.Kind == protocol.EffectRead:
			return cmp.Or(e.Address, show(e.Path))
		case e.Kind == protocol.EffectRun:
			return i18n.Text("the output of a command")
		case e.From != "": // the copy of a folder tells the names in it
			return show(e.From)
		case e.Restored:
			return show(e.Path)
		}
	}
	return ""
}
