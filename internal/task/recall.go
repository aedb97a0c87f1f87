package task

import (
	"context"
	"iter"
	"regexp"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/model"
	"steward/internal/store"
	"steward/protocol"
)

// trailLength is more calls than a digest has room for.
const trailLength = 300

// hostNote matches a note at the end of a line.
var hostNote = regexp.MustCompile(`(?m)` + regexp.QuoteMeta(model.NoteMark) + `.*\]$`)

// split parts a user's message into what they typed, and what the host attached to it, such as piped text.
func split(message string) (typed, attached string) {
	typed, _, _ = strings.Cut(message, model.NoteMark)
	return strings.TrimSpace(typed), strings.TrimSpace(hostNote.ReplaceAllString(message[len(typed):], ""))
}

// Said returns what the user typed in the task's branch, in order: requests, notes on cards and answers.
// An option that they picked is the model's words, and so is left out.
func (t *Task) Said() (said []string, err error) {
	// A quote within a text is escaped, so the pattern matches only the event's own field.
	events, err := store.All(t.ledger.db, store.OneJSON[protocol.Event], `SELECT event FROM events WHERE task IN `+shownTasks+`
		AND type IN ('task_started', 'card_decided', 'card_opened') AND (type != 'card_opened' OR event LIKE '%"question":{%')
		ORDER BY n`, t.Conversation)
	options := map[string][]string{} // by card
	for _, event := range events {
		var typed string
		switch body := event.Body.(type) {
		case protocol.TaskStarted:
			if !drafted(body) {
				typed, _ = split(body.Request)
			}
		case protocol.CardOpened:
			options[body.Card.ID] = body.Card.Question.Options
		case protocol.CardDecided:
			if !slices.Contains(options[body.Card], body.Note) {
				typed = body.Note
			}
		}
		if typed != "" {
			said = append(said, typed)
		}
	}
	return said, err
}

// Trail returns the effects of the branch's latest calls that were done and not undone, the latest first.
func (t *Task) Trail() ([][]protocol.Effect, error) {
	return store.All(t.ledger.db, store.OneJSON[[]protocol.Effect], `SELECT effects FROM calls
		WHERE task IN (SELECT id FROM tasks WHERE conversation = ? AND aside = 0 AND NOT undone) AND outcome = ? AND effects != 'null'
		ORDER BY n DESC LIMIT ?`, t.Conversation, protocol.OutcomeDone, trailLength)
}

// A Passage is a piece of a transcript, with where it came from.
type Passage struct {
	capability.Passage
	// In is the id of its conversation, and Own is true if that is the task's.
	In  string
	Own bool
	// IsResult is true of a call's result, which then has the call's Effects.
	IsResult bool
	Effects  []protocol.Effect
}

// Passages returns the transcript of the task's conversation, or of all, the latest first: each one's
// messages, then its results. It passes over calls to the capabilities that skip accepts.
func (t *Task) Passages(ctx context.Context, all bool, skip func(capability string) bool) iter.Seq2[Passage, error] {
	type conversation struct {
		id string
		capability.Passage
	}
	columns := func(c *conversation) []any { return []any{&c.id, &c.Conversation, store.Time{T: &c.Updated}} }
	return func(yield func(Passage, error) bool) {
		conversations, err := store.All(t.ledger.db, columns,
			`SELECT id, title, updated FROM conversations WHERE id = ?1 OR ?2 AND NOT deleted ORDER BY id = ?1 DESC, updated DESC`, t.Conversation, all)
		for _, c := range conversations {
			var passages []Passage
			if passages, err = t.ledger.transcript(c.id, skip); err == nil {
				err = ctx.Err()
			}
			if err != nil {
				break
			}
			for _, passage := range passages {
				if passage.In, passage.Own = c.id, c.id == t.Conversation; !passage.Own {
					passage.Conversation, passage.Updated = c.Conversation, c.Updated
				}
				if !yield(passage, nil) {
					return
				}
			}
		}
		if err != nil {
			yield(Passage{}, err)
		}
	}
}

func (l *Ledger) transcript(conversation string, skip func(string) bool) (passages []Passage, err error) {
	messages, err := store.All(l.db, store.OneJSON[model.Message], `SELECT json_remove(message, '$.images', '$.provider') FROM messages
		WHERE task IN `+shownTasks+` AND message ->> 'role' != ?2 ORDER BY n DESC`, conversation, model.ToolResult)
	if err != nil {
		return nil, err
	}
	for _, message := range messages {
		var attached string
		message.Text, attached = split(message.Text)
		message.Calls = slices.DeleteFunc(message.Calls, func(call model.Call) bool { return skip(call.Name) })
		passages = append(passages,
			Passage{Passage: capability.Passage{Speaker: string(message.Role), Text: message.Spelled()}},
			Passage{Passage: capability.Passage{Speaker: "attached data", Text: attached}})
	}
	columns := func(p *Passage) []any { return []any{&p.IsResult, &p.Speaker, &p.Text, store.JSON{V: &p.Effects}} }
	results, err := store.All(l.db, columns, `SELECT true, name, result, effects FROM calls
		WHERE task IN `+shownTasks+` ORDER BY n DESC`, conversation)
	return append(passages, slices.DeleteFunc(results, func(p Passage) bool { return skip(p.Speaker) })...), err
}

// A Record is an earlier task, with its lines in the ledger of calls.
type Record struct {
	capability.PastTask
	Conversation string
	Steps        []Call
}

// Past returns the tasks that have ended, in any conversation, the latest first.
func (t *Task) Past(offset, limit int) ([]Record, error) {
	tasks, err := t.ledger.load(`NOT `+isLive+` AND conversation NOT IN (SELECT id FROM conversations WHERE deleted)
		ORDER BY n DESC LIMIT ? OFFSET ?`, limit, offset)
	if err != nil {
		return nil, err
	}
	var records []Record
	for _, past := range tasks {
		record := Record{PastTask: capability.PastTask{At: past.At, Request: past.Started.Request, State: past.state, Undone: past.undone}}
		record.Conversation = past.Conversation
		if record.Steps, err = t.ledger.calls(`task = ? ORDER BY n`, past.ID); err != nil {
			return nil, err
		}
		if past.state != protocol.StateCompleted {
			err = t.ledger.db.QueryRow(`SELECT coalesce(max(event ->> 'message'), '') FROM events
				WHERE task = ? AND type = 'task_finished'`, past.ID).Scan(&record.Message)
		}
		if err != nil {
			return nil, err
		}
		records = append(records, record)
	}
	return records, nil
}
