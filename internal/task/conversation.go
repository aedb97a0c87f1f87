package task

import (
	"database/sql"
	"errors"

	"steward/internal/capability"
	"steward/internal/model"
	"steward/internal/store"
)

// History returns all the messages of the task's branch.
func (t *Task) History() ([]model.Message, error) { return t.messagesAfter(0) }

// Recent decodes the branch's latest snapshot, if it has one, and returns the messages that came after it.
func (t *Task) Recent(snapshot any) ([]model.Message, error) {
	var through int64
	err := t.ledger.db.QueryRow(`SELECT through, snapshot FROM snapshots JOIN tasks ON id = task
		WHERE conversation = ? AND aside = 0 ORDER BY n DESC LIMIT 1`, t.Conversation).
		Scan(&through, store.JSON{V: snapshot})
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return nil, err
	}
	return t.messagesAfter(through)
}

func (t *Task) messagesAfter(n int64) ([]model.Message, error) {
	return store.All(t.ledger.db, store.OneJSON[model.Message],
		`SELECT message FROM messages WHERE conversation = ? AND n > ? AND `+isShown+` ORDER BY n`, t.Conversation, n)
}

// Snapshot stores what stands, in [Task.Recent], for all the messages so far.
func (t *Task) Snapshot(snapshot any) error {
	_, err := t.ledger.db.Exec(`INSERT OR REPLACE INTO snapshots
		VALUES (?, (SELECT coalesce(max(n), 0) FROM messages WHERE conversation = ?), ?)`, t.ID, t.Conversation, store.JSON{V: snapshot})
	return err
}

// Remember adds messages to the history of each branch that has the task.
func (t *Task) Remember(messages ...model.Message) error {
	return t.ledger.db.Write(func(tx *sql.Tx) error {
		for _, message := range messages {
			_, err := tx.Exec(`INSERT INTO messages (conversation, task, message) VALUES (?, ?, ?)`,
				t.Conversation, t.ID, store.JSON{V: message})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Attached returns the paths of the files that came with the requests of the task's branch, in order.
func (t *Task) Attached() ([]string, error) {
	return store.All(t.ledger.db, store.One[string], `SELECT file.value ->> 'path' FROM tasks INDEXED BY tasks_with_files, json_each(started, '$.files') file
		WHERE conversation = ? AND aside = 0 AND started ->> 'files' IS NOT NULL ORDER BY n, file.key`, t.Conversation)
}

// Groups returns the groups of capabilities that the task's branch has loaded, in that order.
func (t *Task) Groups() ([]capability.Group, error) {
	return store.All(t.ledger.db, store.One[capability.Group],
		`SELECT name FROM loaded_groups WHERE conversation = ? AND `+isShown+` GROUP BY name ORDER BY min(rowid)`, t.Conversation)
}

// LoadGroup adds to [Task.Groups].
func (t *Task) LoadGroup(group capability.Group) error {
	_, err := t.ledger.db.Exec(`INSERT OR IGNORE INTO loaded_groups (conversation, task, name) VALUES (?, ?, ?)`, t.Conversation, t.ID, group)
	return err
}
