package task

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/store"
	"steward/protocol"
)

// Untrusted names all that the conversation has taken in beside what the user typed, in order: files, as show
// spells them, what was attached, and what tools found. That is in any branch, and in subtasks too.
// What the wiki's own tools read is among it only if withWiki is true.
func (t *Task) Untrusted(show func(path string) string, withWiki bool) (sources []string, err error) {
	seen := map[string]bool{"": true}
	add := func(source string) {
		if !seen[source] {
			seen[source], sources = true, append(sources, source)
		}
	}
	requests, requestsErr := store.All(t.ledger.db, store.OneJSON[protocol.TaskStarted],
		`SELECT started FROM tasks WHERE conversation = ? ORDER BY n`, t.Conversation)
	for _, started := range requests {
		if strings.Contains(started.Request, model.NoteMark) {
			add(i18n.Text("the attached text"))
		}
		if len(started.Images) > 0 {
			add(i18n.Text("an attached image"))
		}
		for _, file := range started.Files { // whose name is read at once
			add(show(file.Path))
		}
		for _, in := range fromRoutine(started, show) {
			add(in.Name)
		}
	}
	// A call that ended with no record of its source is an earlier release's, and may have brought anything.
	calls, callsErr := store.All(t.ledger.db, func(c *Call) []any { return []any{&c.Source, &c.Outcome, store.JSON{V: &c.Effects}} },
		`SELECT coalesce(source, iif(outcome = '', '', ?2)), outcome, effects FROM calls
		WHERE task IN (SELECT id FROM tasks WHERE conversation = ?1) ORDER BY n`, t.Conversation, i18n.Text("earlier tasks"))
	for _, c := range calls {
		if !withWiki && slices.ContainsFunc(c.Effects, func(e protocol.Effect) bool { return e.Address != "" }) {
			continue
		}
		add(c.Source)
		for _, effect := range c.Effects { // a command that still runs has no source yet, and may have handed out a subtask
			switch {
			case effect.Kind == protocol.EffectRead:
				add(cmp.Or(c.Source, effect.Address, show(effect.Path)))
			case effect.Kind == protocol.EffectRun:
				add(cmp.Or(c.Source, i18n.Text("the output of a command")))
			case effect.Send != nil && c.Source == "" && c.Outcome != "": // whose error may quote the server
				add(effect.Send.Recipient())
			case effect.From != "": // the copy of a folder tells the names in it
				add(show(effect.From))
			}
		}
	}
	briefed, briefedErr := store.All(t.ledger.db, store.One[string],
		`SELECT name.value FROM tasks, json_each(briefed) name WHERE conversation = ? ORDER BY n`, t.Conversation)
	for _, name := range briefed {
		add(name)
	}
	return sources, errors.Join(requestsErr, callsErr, briefedErr)
}
