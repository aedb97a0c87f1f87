package task

import (
	"steward/internal/store"
	"steward/protocol"
)

// Logged returns the events of one type in the branch that a conversation shows, in order.
func (l *Ledger) Logged(conversation string, kind protocol.Body) ([]protocol.Event, error) {
	return store.All(l.db, store.OneJSON[protocol.Event],
		`SELECT event FROM events WHERE task IN `+shownTasks+` AND type = ?2 ORDER BY n`, conversation, kind.Type())
}

// Logged returns the events of one type in the task's branch, in order.
func (t *Task) Logged(kind protocol.Body) ([]protocol.Event, error) {
	return t.ledger.Logged(t.Conversation, kind)
}

// Events returns the task's own events, in order.
func (t *Task) Events() ([]protocol.Event, error) {
	return store.All(t.ledger.db, store.OneJSON[protocol.Event], `SELECT event FROM events WHERE task = ? ORDER BY n`, t.ID)
}
