package task

import (
	"database/sql"
	"time"

	"steward/internal/store"
	"steward/protocol"
)

// RecordByHand stores a task that stands for what the user does without a model, so that it
// is listed and undone as any other. It is complete from the start, and in no conversation that shows.
func (l *Ledger) RecordByHand(id, request string) error {
	return l.db.WriteSynced(func(tx *sql.Tx) error {
		if _, err := tx.Exec(`INSERT INTO conversations (id, title, updated, deleted) VALUES (?, '', 0, 1)`, id); err != nil {
			return err
		}
		_, err := tx.Exec(`INSERT INTO tasks (id, conversation, job, owner, state, started, at) VALUES (?1, ?1, ?1, '', ?2, ?3, ?4)`,
			id, protocol.StateCompleted, store.JSON{V: protocol.TaskStarted{Request: request}}, time.Now().UnixMilli())
		return err
	})
}

// ByHand reports whether the task is one of [Ledger.RecordByHand].
func (t *Task) ByHand() bool { return t.Conversation == t.ID }
