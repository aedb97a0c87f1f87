package task

import (
	"database/sql"
	"errors"
	"strings"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/store"
	"steward/protocol"
)

// A Call is one line of the ledger of calls.
type Call struct {
	ID   string
	Task string
	Name string
	// Fingerprint is the same for calls with the same name and arguments.
	Fingerprint string
	// Attempted is set before anything runs. With no Outcome, the call was interrupted.
	Attempted bool
	Outcome   protocol.Outcome
	// Approval is the id of the approval that it ran under.
	Approval string
	// Suspect names the source of a result that looked like a planted instruction.
	Suspect string
	// Source names where its result was from, if that is outside the host. See [Task.Untrusted].
	Source string
	// Provenance is only written. See [Task.Intakes].
	Provenance *Provenance
	// Effects are those that were attempted.
	Effects []protocol.Effect
	// Aftermaths say what its command did to the workspace. The journal records them.
	Aftermaths []changeset.Aftermath
	Reading    *capability.Reading
	Result     string
	// Reason is why it did not succeed, in the user's language. Only its event keeps that: see [Task.Reasons].
	Reason string
}

// Propose records a call as it enters the policy pipeline.
func (t *Task) Propose(call protocol.Call) error {
	return t.record(protocol.CallStarted{Call: call},
		`INSERT INTO calls (id, task, name) VALUES (?, ?, ?)`, call.ID, t.ID, call.Name)
}

// Attempt records that calls are about to change something, so that a crash cannot hide it.
func (t *Task) Attempt(calls []*Call) error {
	return t.ledger.db.WriteSynced(func(tx *sql.Tx) error {
		for _, c := range calls {
			c.Attempted = true
			_, err := tx.Exec(`UPDATE calls SET attempted = 1, fingerprint = ?, approval = ?, effects = ? WHERE id = ?`,
				c.Fingerprint, c.Approval, store.JSON{V: c.Effects}, c.ID)
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Settle records a call's outcome. It fills in what c knows of finished.
func (t *Task) Settle(c *Call, finished protocol.CallFinished) error {
	finished.Call, finished.Outcome, finished.Result = c.ID, c.Outcome, c.Result
	reason, _, _ := strings.Cut(c.Reason, "\n")
	advised := strings.Contains(c.Result, reason+"; ") || strings.Contains(c.Result, reason+". ") || strings.Contains(c.Result, reason+" ")
	if advised || !strings.Contains(c.Result, reason) {
		finished.Reason = reason
	}
	return t.record(finished,
		`UPDATE calls SET outcome = ?, approval = ?, suspect = ?, source = ?, provenance = ?, effects = ?, reading = ?, result = ? WHERE id = ?`,
		c.Outcome, c.Approval, c.Suspect, c.Source, store.JSON{V: c.Provenance}, store.JSON{V: c.Effects}, store.JSON{V: c.Reading}, c.Result, c.ID)
}

// Reasons returns, by the ids of calls, the reasons that differ from what the model was told.
func (t *Task) Reasons() (map[string]string, error) {
	rows, err := store.All(t.ledger.db, func(row *[2]string) []any { return []any{&row[0], &row[1]} },
		`SELECT event ->> 'call', event ->> 'reason' FROM events WHERE task = ? AND type = 'call_finished' AND event ->> 'reason' != ''`, t.ID)
	reasons := map[string]string{}
	for _, row := range rows {
		reasons[row[0]] = row[1]
	}
	return reasons, err
}

// Calls returns the calls of the task and of those that it resumes and that were not undone, in order.
func (t *Task) Calls() ([]Call, error) { return t.calls(`ORDER BY n`) }

// EverCalled is like [Task.Calls], but ends with the task's own, and keeps those that were undone.
func (t *Task) EverCalled() ([]Call, error) {
	return t.ledger.calls(`task IN (SELECT id FROM tasks WHERE job = ? AND n <= (SELECT n FROM tasks WHERE id = ?)) ORDER BY n`, t.Job, t.ID)
}

// Earlier returns the job's last attempt at a call, or nil.
func (t *Task) Earlier(fingerprint string) (*Call, error) {
	calls, err := t.calls(`AND fingerprint = ? AND attempted ORDER BY n DESC LIMIT 1`, fingerprint)
	if len(calls) == 0 {
		return nil, err
	}
	return &calls[0], nil
}

func (t *Task) calls(rest string, args ...any) ([]Call, error) {
	return t.ledger.calls(`task IN (SELECT id FROM tasks WHERE job = ? AND NOT undone) `+rest, append([]any{t.Job}, args...)...)
}

func (l *Ledger) calls(where string, args ...any) ([]Call, error) {
	columns := func(c *Call) []any {
		return []any{
			&c.ID, &c.Task, &c.Name, &c.Fingerprint, &c.Attempted, &c.Outcome, &c.Approval, &c.Suspect, &c.Source,
			store.JSON{V: &c.Effects}, store.JSON{V: &c.Reading}, &c.Result, store.JSON{V: &c.Aftermaths},
		}
	}
	return store.All(l.db, columns,
		`SELECT id, task, name, fingerprint, attempted, outcome, approval, suspect, coalesce(source, ''), effects, reading, result,
		 (SELECT coalesce('[' || group_concat(aftermath, ',' ORDER BY n) || ']', 'null') FROM aftermaths WHERE call = calls.id)
		 FROM calls WHERE `+where, args...)
}

// Suspect records a call's Suspect before it has an outcome.
func (t *Task) Suspect(c *Call) error {
	return t.ledger.db.WriteSynced(func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE calls SET suspect = ? WHERE id = ?`, c.Suspect, c.ID)
		return err
	})
}

// Suspects returns the sources in which the conversation has met what looked like a planted instruction.
// That is in any branch, since what one branch wrote another can read.
func (t *Task) Suspects() ([]string, error) {
	suspects, err := store.All(t.ledger.db, store.One[string], `SELECT suspect FROM calls INDEXED BY suspect_calls
		WHERE suspect != '' AND (SELECT conversation FROM tasks WHERE id = task) = ? GROUP BY suspect ORDER BY min(n)`, t.Conversation)
	names, namesErr := t.suspectNames()
	return append(names, suspects...), errors.Join(err, namesErr)
}
