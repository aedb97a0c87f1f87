// Package task keeps the record of what Steward does: conversations, the state
// machine and event log of their tasks, the ledger of calls, and approvals.
package task

import (
	"database/sql"
	"slices"
	"sync"
	"time"

	"steward/internal/i18n"
	"steward/internal/store"
	"steward/protocol"
)

// transitions lists where each live state can lead. The others are final.
var transitions = map[protocol.State][]protocol.State{
	protocol.StatePending:  {protocol.StatePlanning, protocol.StateFailed, protocol.StateCancelled},
	protocol.StatePlanning: {protocol.StateRunning, protocol.StateFailed, protocol.StateCancelled},
	protocol.StateRunning: {
		protocol.StateAwaitingApproval, protocol.StateCompleted, protocol.StateFailed, protocol.StateCancelled,
	},
	protocol.StateAwaitingApproval: {protocol.StateRunning, protocol.StateFailed, protocol.StateCancelled},
}

// A Task is one request, from the user's words to its receipt. It is safe for concurrent use.
type Task struct {
	ID           string
	Conversation string
	// Job is the id of the first task in a chain of resumed ones, which share what they read and did.
	Job string
	// Parent is the id of the task that it follows in its branch, or "".
	Parent  string
	Started protocol.TaskStarted
	// At is when it started.
	At time.Time

	ledger *Ledger

	mu     sync.Mutex
	state  protocol.State
	usage  protocol.Usage
	undone bool
	deltas deltas
}

// State returns the state that the task had when it was loaded or last changed here.
func (t *Task) State() protocol.State {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.state
}

// Usage returns what the task has spent.
func (t *Task) Usage() protocol.Usage {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.usage
}

// Undone reports whether the task's changes are taken back.
func (t *Task) Undone() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.undone
}

// Emit appends an event to the log.
func (t *Task) Emit(body protocol.Body) error { return t.record(body, "") }

// Enter moves the task to a live state, unless it is there.
func (t *Task) Enter(state protocol.State) error {
	if !state.Live() {
		return i18n.Errorf("a task cannot become %s without a receipt", state)
	}
	if t.State() == state {
		return nil
	}
	return t.change(state, protocol.StateChanged{State: state})
}

// Finish ends the task.
func (t *Task) Finish(finished protocol.TaskFinished) error {
	return t.change(finished.State, finished)
}

func (t *Task) change(state protocol.State, body protocol.Body) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !slices.Contains(transitions[t.state], state) {
		return i18n.Errorf("a task cannot go from %s to %s", t.state, state)
	}
	err := t.write(body, `UPDATE tasks SET state = ? WHERE id = ?`, state, t.ID)
	if err == nil {
		t.state = state
	}
	return err
}

// Replied adds one reply of the model to the task's usage.
//
// Deprecated: Use [Task.RepliedIn].
func (t *Task) Replied(cost protocol.Usage) error { return t.RepliedIn(cost, protocol.Context{}) }

// RepliedIn is [Task.Replied] with how full the model's window then was.
func (t *Task) RepliedIn(cost protocol.Usage, context protocol.Context) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.usage = t.usage.Plus(cost)
	return t.write(protocol.ModelReplied{Calls: cost.Calls, Usage: t.usage, Context: context},
		`UPDATE tasks SET usage = ? WHERE id = ?`, store.JSON{V: t.usage}, t.ID)
}

// Spend adds a reply that the user does not see, such as a subtask's or a summary, to the task's usage.
func (t *Task) Spend(cost protocol.Usage) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.usage = t.usage.Plus(cost)
	return t.write(nil, `UPDATE tasks SET usage = ? WHERE id = ?`, store.JSON{V: t.usage}, t.ID)
}

// Reverse records an undo, or a redo.
func (t *Task) Reverse(undone bool, reversal protocol.Reversal) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.undone = undone
	var body protocol.Body = protocol.TaskRedone{Reversal: reversal}
	if undone {
		body = protocol.TaskUndone{Reversal: reversal}
	}
	return t.write(body, `UPDATE tasks SET undone = ? WHERE id = ?`, undone, t.ID)
}

func (t *Task) record(body protocol.Body, statement string, args ...any) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.write(body, statement, args...)
}

// write commits an event together with the statement, if any, that it tells of,
// after the deltas that are waiting. The caller holds t.mu.
func (t *Task) write(body protocol.Body, statement string, args ...any) error {
	bodies := t.deltas.take()
	if body != nil {
		bodies = append(bodies, body)
	}
	if len(bodies) > 0 {
		defer t.ledger.announce()
	}
	return t.ledger.db.Write(func(tx *sql.Tx) error {
		if statement != "" {
			if _, err := tx.Exec(statement, args...); err != nil {
				return err
			}
		}
		return t.append(tx, bodies...)
	})
}

func (t *Task) append(tx *sql.Tx, bodies ...protocol.Body) error {
	header := protocol.Header{Conversation: t.Conversation, Task: t.ID, At: time.Now()}
	const last = `SELECT coalesce(max(seq), 0) FROM events WHERE conversation = ?`
	if err := tx.QueryRow(last, t.Conversation).Scan(&header.Seq); err != nil {
		return err
	}
	for _, body := range bodies {
		header.Seq++
		_, err := tx.Exec(`INSERT INTO events (conversation, seq, task, type, event) VALUES (?, ?, ?, ?, ?)`,
			t.Conversation, header.Seq, t.ID, body.Type(), store.JSON{V: protocol.Event{Header: header, Body: body}})
		if err != nil {
			return err
		}
	}
	return nil
}
