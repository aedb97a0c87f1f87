package task

import (
	"database/sql"

	"steward/internal/store"
	"steward/protocol"
)

const lastMessage = `SELECT coalesce(max(n), 0) FROM messages WHERE conversation = ?1`

// A Lull is a time between a conversation's tasks, in which its history stands still.
type Lull struct {
	// Task is the last of the branch that is shown.
	*Task
	lastMessage int64
}

// Lull returns the one that a conversation is in, or [ErrBusy].
func (l *Ledger) Lull(conversation string) (lull Lull, err error) {
	if err := l.db.QueryRow(lastMessage, conversation).Scan(&lull.lastMessage); err != nil {
		return lull, err
	}
	if lull.Task, err = l.Latest(conversation); err == nil && lull.State().Live() {
		err = ErrBusy
	}
	return lull, err
}

// Compact is [Task.Snapshot] with its event. It is refused if the conversation has moved since the lull began.
func (l Lull) Compact(snapshot any, event protocol.HistoryCompacted) error {
	defer l.ledger.announce()
	return l.ledger.db.Write(func(tx *sql.Tx) error {
		var still bool
		err := tx.QueryRow(`SELECT (`+lastMessage+`) = ?2 AND (SELECT id FROM (`+lastShown+`)) = ?3`, l.Conversation, l.lastMessage, l.ID).Scan(&still)
		if err != nil {
			return err
		}
		if !still {
			return protocol.Errorf(protocol.CodeConflict, "The conversation went on meanwhile, so it was not compacted. Try again.")
		}
		// Tasks that went aside may follow this one, and their messages must still come after the snapshot.
		_, err = tx.Exec(`INSERT OR REPLACE INTO snapshots VALUES (?2, coalesce((SELECT min(n) - 1 FROM messages
			WHERE task IN (SELECT id FROM tasks WHERE conversation = ?1 AND parent = ?2)), ?3), ?4)`,
			l.Conversation, l.ID, l.lastMessage, store.JSON{V: snapshot})
		if err != nil {
			return err
		}
		return l.append(tx, event)
	})
}
