package task

import (
	"cmp"
	"database/sql"
	"errors"

	"steward/internal/store"
	"steward/protocol"
)

func noConversation(id string) error {
	return protocol.Errorf(protocol.CodeNotFound, "There is no conversation %q.", id)
}

// Conversations returns every conversation, the one with the latest task first.
func (l *Ledger) Conversations() ([]protocol.Conversation, error) {
	return l.conversations(`ORDER BY (SELECT max(n) FROM tasks WHERE conversation = c.id) DESC`)
}

// ToContinue returns the id of the first among [Ledger.Conversations] that no routine began, or "".
func (l *Ledger) ToContinue() (id string, err error) {
	err = l.db.QueryRow(`SELECT coalesce((SELECT c.id FROM tasks t CROSS JOIN conversations c ON c.id = t.conversation
		WHERE NOT c.deleted AND c.routine = '' ORDER BY t.n DESC LIMIT 1), '')`).Scan(&id)
	return id, err
}

// Conversation returns one row of [Ledger.Conversations].
func (l *Ledger) Conversation(id string) (protocol.Conversation, error) {
	found, err := l.conversations(`AND c.id = ?`, id)
	if len(found) == 0 {
		return protocol.Conversation{}, cmp.Or(err, noConversation(id))
	}
	return found[0], nil
}

func (l *Ledger) conversations(rest string, args ...any) ([]protocol.Conversation, error) {
	columns := func(c *protocol.Conversation) []any {
		return []any{&c.ID, &c.Title, store.Time{T: &c.Updated}, &c.State, &c.Pinned, &c.Unseen, &c.Brainstorm, &c.LocalOnly, &c.Routine}
	}
	return store.All(l.db, columns, `SELECT c.id, c.title, c.updated, t.state, c.pinned, c.unseen, c.brainstorm, c.local_only, c.routine FROM conversations c
		JOIN tasks t ON t.n = (SELECT max(n) FROM tasks WHERE conversation = c.id AND aside = 0) WHERE NOT c.deleted `+rest, args...)
}

// Amend stores a conversation's title and marks.
func (l *Ledger) Amend(id string, amendment protocol.Amendment) error {
	err := l.db.QueryRow(`UPDATE conversations SET title = coalesce(?, title), pinned = coalesce(?, pinned), unseen = coalesce(?, unseen),
		brainstorm = coalesce(?, brainstorm) WHERE id = ? AND NOT deleted RETURNING id`,
		amendment.Title, amendment.Pinned, amendment.Unseen, amendment.Brainstorm, id).Scan(&id)
	if errors.Is(err, sql.ErrNoRows) {
		return noConversation(id)
	}
	return err
}

// checkIdle fails unless the conversation exists and has no live task.
func checkIdle(tx *sql.Tx, conversation string) error {
	var busy bool
	err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM tasks WHERE conversation = ?1 AND `+isLive+`)
		FROM conversations WHERE id = ?1 AND NOT deleted`, conversation).Scan(&busy)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return noConversation(conversation)
	case busy:
		return ErrBusy
	}
	return err
}

// Delete removes a conversation and all that was said in it. Those of its tasks that lasting names stay,
// without their words, so that their changes can still be undone and their reminders fired.
func (l *Ledger) Delete(conversation string, lasting func() ([]string, error)) error {
	err := l.db.WriteSynced(func(tx *sql.Tx) error {
		if err := checkIdle(tx, conversation); err != nil {
			return err
		}
		keep, err := lasting() // only now, when none of its tasks can change anything more
		if err != nil {
			return err
		}
		var bare string
		err = tx.QueryRow(`SELECT json_group_array(json_array(n, id, state, at, undone, routine)) FROM tasks
			WHERE conversation = ? AND id IN (SELECT value FROM json_each(?))`, conversation, store.JSON{V: keep}).Scan(&bare)
		if err != nil {
			return err
		}
		for _, statement := range []string{
			`DELETE FROM words WHERE rowid IN (SELECT n FROM events WHERE conversation = ?1 AND ` + isSpoken + `)`,
			`INSERT INTO words (words) VALUES ('optimize')`, // until then, the index only marks them as deleted
			`DELETE FROM aftermaths WHERE call IN (SELECT id FROM calls WHERE task IN (SELECT id FROM tasks WHERE conversation = ?1))`,
			`DELETE FROM conversations WHERE id = ?1`,
			`INSERT INTO conversations (id, title, updated, deleted) SELECT ?1, '', 0, 1 WHERE ?2 != '[]'`,
			`INSERT INTO tasks (n, id, conversation, job, owner, state, started, at, undone, routine)
			 SELECT value ->> 0, value ->> 1, ?1, value ->> 1, '', value ->> 2,
			 iif(value ->> 5 = '', '{}', json_object('routine', json_object('id', value ->> 5))),
			 value ->> 3, value ->> 4, value ->> 5 FROM json_each(?2)`,
		} {
			if _, err := tx.Exec(statement, conversation, bare); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return l.db.EmptyLog()
}

// Bare reports whether the task is all that is left of a deleted conversation.
func (t *Task) Bare() bool { return t.Started.Request == "" }
