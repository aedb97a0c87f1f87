package task

import (
	"cmp"
	"errors"
	"slices"

	"steward/internal/i18n"
	"steward/internal/store"
	"steward/protocol"
)

// Untrusted names all that the conversation has taken in beside what the user typed, in order: files, as show
// spells them, attached text and images, and what tools found. That is in any branch, and in subtasks too.
func (t *Task) Untrusted(show func(path string) string) (sources []string, err error) {
	add := func(source string) {
		if source != "" && !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	requests, requestsErr := store.All(t.ledger.db, store.OneJSON[protocol.TaskStarted],
		`SELECT started FROM tasks WHERE conversation = ? ORDER BY n`, t.Conversation)
	for _, started := range requests {
		if _, attached := split(started.Request); attached != "" {
			add(i18n.Text("the attached text"))
		}
		if len(started.Images) > 0 {
			add(i18n.Text("an attached image"))
		}
	}
	calls, callsErr := store.All(t.ledger.db, func(c *Call) []any { return []any{&c.Source, store.JSON{V: &c.Effects}} },
		`SELECT source, effects FROM calls WHERE task IN (SELECT id FROM tasks WHERE conversation = ?) ORDER BY n`, t.Conversation)
	for _, c := range calls {
		if slices.ContainsFunc(c.Effects, func(e protocol.Effect) bool { return e.Address != "" }) {
			continue // the user wrote or approved all that is in the wiki
		}
		add(c.Source)
		for _, effect := range c.Effects { // a command that still runs has no source yet, and may have handed out a subtask
			switch effect.Kind {
			case protocol.EffectRead:
				add(cmp.Or(c.Source, show(effect.Path)))
			case protocol.EffectRun:
				add(cmp.Or(c.Source, i18n.Text("the output of a command")))
			}
		}
	}
	return sources, errors.Join(requestsErr, callsErr)
}
