package task

import (
	"steward/internal/store"
	"steward/protocol"
)

// Logged returns a conversation's events of one type, in order.
func (l *Ledger) Logged(conversation string, kind protocol.Body) ([]protocol.Event, error) {
	// A quote within a text is escaped, so the pattern only spares SQLite the parsing of most rows.
	return store.All(l.db, store.OneJSON[protocol.Event], `SELECT event FROM events
		WHERE conversation = ?1 AND event LIKE '%"type":"' || ?2 || '"%' AND event ->> 'type' = ?2 ORDER BY seq`,
		conversation, kind.Type())
}

// Logged returns the events of one type in the task's conversation, in order.
func (t *Task) Logged(kind protocol.Body) ([]protocol.Event, error) {
	return t.ledger.Logged(t.Conversation, kind)
}
