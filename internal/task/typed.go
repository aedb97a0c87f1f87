package task

import (
	"slices"
	"strings"

	"steward/internal/store"
	"steward/protocol"
)

// Typed returns what the user typed in the task and in those that it resumes: the request, notes on cards, and answers.
// It leaves out what a model wrote for them to pick: an option, a form, and each line with a follow-up, which they may have added to.
//
// Heard is what they typed in the conversation's earlier tasks, in any branch, that have had their say on memory:
// facts were noted, or one of these capabilities was called.
func (t *Task) Typed(capabilities []string) (typed, heard []string, err error) {
	err = t.eachTyped(capabilities, func(text, job string, wasHeard bool) {
		if wasHeard {
			heard = append(heard, text)
		} else if job == t.Job {
			typed = append(typed, text)
		}
	})
	return typed, heard, err
}

// EverTyped is like [Task.Typed] for all the conversation's tasks, in any branch.
func (t *Task) EverTyped() (typed []string, err error) {
	err = t.eachTyped(nil, func(text, _ string, _ bool) { typed = append(typed, text) })
	return typed, err
}

func (t *Task) eachTyped(capabilities []string, visit func(text, job string, heard bool)) error {
	type row struct {
		job   string
		heard bool
		event protocol.Event
	}
	rows, err := store.All(t.ledger.db, func(r *row) []any { return []any{&r.job, &r.heard, store.JSON{V: &r.event}} },
		`SELECT job, job IN (SELECT job FROM tasks t WHERE conversation = ?1 AND (
			EXISTS (SELECT 1 FROM events WHERE task = t.id AND type = 'facts_noted') OR
			EXISTS (SELECT 1 FROM calls WHERE task = t.id AND name IN (SELECT value FROM json_each(?2))))), event
		FROM tasks JOIN events ON task = id WHERE tasks.conversation = ?1 AND (type IN ('task_started', 'card_decided')
			OR type = 'card_opened' AND event LIKE '%"question":{%' OR type = 'task_finished' AND event LIKE '%"follow_ups":[%')
		ORDER BY events.n`, t.Conversation, store.JSON{V: capabilities})
	var options, followUps []string
	for _, r := range rows {
		var text string
		switch body := r.event.Body.(type) {
		case protocol.TaskStarted:
			if body.Submitted == nil && body.Resumes == "" && !drafted(body) {
				text, _ = split(body.Request)
				text = withoutLines(text, followUps)
			}
		case protocol.CardDecided:
			text = body.Note
		case protocol.CardOpened:
			options = append(options, body.Card.Question.Options...)
		case protocol.TaskFinished:
			followUps = append(followUps, body.FollowUps...)
		}
		if text != "" && !slices.Contains(options, text) {
			visit(text, r.job, r.heard)
		}
	}
	return err
}

// withoutLines returns text less the lines that hold any of parts.
func withoutLines(text string, parts []string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(line, part) })
	}), "\n")
}
