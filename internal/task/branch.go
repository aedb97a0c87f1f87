package task

import (
	"database/sql"
	"errors"
	"slices"

	"steward/internal/model"
	"steward/internal/store"
	"steward/protocol"
)

// A conversation's tasks form a tree, of which one branch is shown and the rest is aside. Nothing is
// copied: all branches share the one log. The branch cannot change while a task is live, so a live
// task always ends it.

// shownTasks selects the ids in the branch of the conversation ?1.
const shownTasks = `(SELECT id FROM tasks WHERE conversation = ?1 AND aside = 0)`

// isShown is true of a row whose task is in its conversation's branch. It suits rows that are few beside the tasks.
const isShown = `(SELECT aside = 0 FROM tasks WHERE id = task)`

// withAncestors names as branch the task ?2 and those that it follows.
const withAncestors = `WITH RECURSIVE branch (id) AS (VALUES (?2) UNION SELECT parent FROM tasks JOIN branch USING (id)) `

// graft finds the task that a new one follows, and makes it the end of the branch.
func graft(tx *sql.Tx, t *Task) error {
	if t.Started.Revises != "" {
		err := tx.QueryRow(`SELECT parent FROM tasks WHERE id = ? AND conversation = ?`, t.Started.Revises, t.Conversation).Scan(&t.Parent)
		if err != nil {
			return err
		}
		return endBranch(tx, t.Conversation, t.Parent)
	}
	err := tx.QueryRow(lastShown, t.Conversation).Scan(&t.Parent, &t.Started.Revises)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	}
	return err
}

// lastShown selects the task that ends a conversation's branch, and the latest of those aside that follow it, or "".
const lastShown = `SELECT id, coalesce((SELECT id FROM tasks WHERE conversation = ?1 AND parent = t.id ORDER BY n DESC LIMIT 1), '')
	FROM tasks t WHERE conversation = ?1 AND aside = 0 ORDER BY n DESC LIMIT 1`

func endBranch(tx *sql.Tx, conversation, last string) error {
	_, err := tx.Exec(withAncestors+`UPDATE tasks SET aside = NOT aside WHERE conversation = ?1 AND aside = (id IN branch)`, conversation, last)
	return err
}

// EndBranch makes the task the last that its conversation shows.
func (t *Task) EndBranch() error {
	defer t.ledger.announce()
	return t.ledger.db.Write(func(tx *sql.Tx) error {
		if err := checkIdle(tx, t.Conversation); err != nil {
			return err
		}
		if err := endBranch(tx, t.Conversation, t.ID); err != nil {
			return err
		}
		return t.append(tx, protocol.BranchSwitched{})
	})
}

// Tip returns the latest of the tasks that follow this one in any branch, or else the task itself.
func (t *Task) Tip() (*Task, error) {
	return t.ledger.first(noConversation(t.Conversation), `id IN (WITH RECURSIVE below (id) AS (
		VALUES (?2) UNION SELECT t.id FROM below CROSS JOIN tasks t ON t.conversation = ?1 AND t.parent = below.id) SELECT id FROM below)
		ORDER BY n DESC LIMIT 1`, t.Conversation, t.ID)
}

// Request returns the message that the task began with. A task that failed at once has only its words.
func (t *Task) Request() (model.Message, error) {
	request := model.Message{Role: model.User, Text: t.Started.Request}
	err := t.ledger.db.QueryRow(`SELECT message FROM messages WHERE task = ? AND message ->> 'role' = ?
		AND instr(message ->> 'text', ?) ORDER BY n LIMIT 1`, t.ID, model.User, t.Started.Request).Scan(store.JSON{V: &request})
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return request, err
}

// Outline returns a conversation's versions and checkpoints.
func (l *Ledger) Outline(conversation string) (outline protocol.Outline, err error) {
	var last string
	if err := l.db.QueryRow(lastShown, conversation).Scan(&last, &outline.Later); errors.Is(err, sql.ErrNoRows) {
		return outline, noConversation(conversation)
	} else if err != nil {
		return outline, err
	}
	outline.Versions, err = store.All(l.db, store.OneJSON[[]string], `SELECT json_group_array(id ORDER BY n) FROM tasks
		WHERE conversation = ?1 AND parent IN (SELECT parent FROM tasks WHERE conversation = ?1 AND aside = 1)
		GROUP BY parent HAVING count(*) > 1`, conversation)
	if err != nil {
		return outline, err
	}
	columns := func(c *protocol.Checkpoint) []any {
		return []any{&c.Task, &c.Name, &c.Request, store.Time{T: &c.At}, &c.Aside}
	}
	outline.Checkpoints, err = store.All(l.db, columns, `SELECT id, checkpoint, substr(started ->> 'request', 1, 200), at, aside
		FROM tasks WHERE conversation = ? AND checkpoint != '' ORDER BY n`, conversation)
	return outline, err
}

// NameCheckpoint names the point after the task or, with "", takes its name away.
func (t *Task) NameCheckpoint(name string) error {
	_, err := t.ledger.db.Exec(`UPDATE tasks SET checkpoint = ? WHERE id = ?`, name, t.ID)
	return err
}

const triedToChange = ` AND EXISTS (SELECT 1 FROM calls WHERE task = tasks.id AND attempted) ORDER BY n DESC`

// ChangersAside returns the tasks outside a conversation's branch that set out to change something, the latest first.
func (l *Ledger) ChangersAside(conversation string) ([]*Task, error) {
	return l.load(`conversation = ? AND aside = 1`+triedToChange, conversation)
}

// ChangersAfter is like [Ledger.ChangersAside], for those that would go aside if the branch ended with last.
func (l *Ledger) ChangersAfter(conversation, last string) ([]*Task, error) {
	return l.load(`conversation = ?1 AND aside = 0 AND id NOT IN (`+withAncestors+`SELECT id FROM branch)`+triedToChange, conversation, last)
}

// KnowLeftovers records what the task's model is to know of the changes of other branches,
// and reports whether it knew otherwise in the task before.
func (t *Task) KnowLeftovers(account string) (isNews bool, err error) {
	known, err := store.All(t.ledger.db, store.One[string], `SELECT leftovers FROM tasks WHERE id = ? AND leftovers != ''`, t.Parent)
	if err != nil || account == "" {
		return len(known) > 0, err
	}
	_, err = t.ledger.db.Exec(`UPDATE tasks SET leftovers = ? WHERE id = ?`, account, t.ID)
	return !slices.Contains(known, account), err
}
