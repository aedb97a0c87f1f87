package task

import (
	"database/sql"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"steward/internal/capability"
	"steward/internal/store"
	"steward/protocol"
)

// Given is what a task has of the disk that neither its start nor its calls name. All are real paths.
type Given struct {
	// Folders are the granted ones.
	Folders []string `json:"folders"`
	// Passing are those of them that only the command line, or a routine, granted.
	Passing []string `json:"passing,omitempty"`
	// Shown went to the model unasked: attached images, and the folders of skills.
	Shown []string `json:"shown,omitempty"`
}

// Give records what the task has been given by now.
func (t *Task) Give(given Given) error {
	return t.record(nil, `UPDATE tasks SET given = ? WHERE id = ?`, store.JSON{V: given}, t.ID)
}

// Given returns what [Task.Give] recorded, which is nothing for an earlier release's task.
func (t *Task) Given() (given Given, err error) {
	err = t.ledger.db.QueryRow(`SELECT coalesce(given, '{}') FROM tasks WHERE id = ?`, t.ID).Scan(store.JSON{V: &given})
	return given, err
}

// KeepLocal records, for good, that the conversation is about to read a folder that never leaves this PC.
func (t *Task) KeepLocal(folder string) error {
	return t.ledger.db.WriteSynced(func(tx *sql.Tx) error {
		_, err := tx.Exec(`UPDATE conversations SET local_only = ? WHERE id = ? AND local_only = ''`, folder, t.Conversation)
		return err
	})
}

// KeptLocal returns the first folder that [Task.KeepLocal] was given in a conversation, or "".
func (l *Ledger) KeptLocal(conversation string) (folder string, err error) {
	err = l.db.QueryRow(`SELECT coalesce(max(local_only), '') FROM conversations WHERE id = ?`, conversation).Scan(&folder)
	return folder, err
}

// An Exposure is what of the disk a conversation may have taken in.
type Exposure struct {
	// Named are paths whose names it has heard, and Read those of which it may know all that they hold.
	Named, Read []string
	// Anything is true if it ran a command that could read all of the user's files.
	Anything bool
}

// ExposureBefore returns that of a conversation's tasks, in any branch, that began before a time.
// Granted stands in for the folders of a task that did not record its own.
func (l *Ledger) ExposureBefore(conversation string, before time.Time, granted []string) (x Exposure, err error) {
	type earlier struct {
		id      string
		started protocol.TaskStarted
		given   Given
	}
	tasks, err := store.All(l.db, func(t *earlier) []any { return []any{&t.id, store.JSON{V: &t.started}, store.JSON{V: &t.given}} },
		`SELECT id, started, coalesce(given, ?) FROM tasks WHERE conversation = ? AND at <= ?`,
		store.JSON{V: Given{Folders: granted}}, conversation, before.UnixMilli())
	for _, t := range tasks {
		x.Named = append(append(x.Named, t.started.Workspace), t.given.Shown...)
		for _, file := range t.started.Files {
			x.Named = append(x.Named, file.Path)
		}
		if run := t.started.Routine; run != nil {
			x.Named = append(x.Named, run.Cause.Files...)
		}
		// A call that ended with no record of its source is an earlier release's, and may have brought anything.
		// One that brought only what is public read nothing here.
		calls, callsErr := store.All(l.db, func(c *Call) []any { return []any{&c.Name, &c.Source, store.JSON{V: &c.Effects}} },
			`SELECT name, iif(provenance ->> 'public', '', coalesce(source, iif(outcome = '', '', '?'))), effects FROM calls WHERE task = ?`, t.id)
		for _, c := range calls {
			x.add(c.Effects)
		}
		if slices.ContainsFunc(calls, Call.readUnnamed) {
			x.Read = append(append(x.Read, t.started.Workspace), t.given.Folders...)
		}
		err = errors.Join(err, callsErr)
	}
	return x, err
}

func (x *Exposure) add(effects []protocol.Effect) {
	for _, e := range effects {
		if x.Named = append(x.Named, e.Paths()...); e.Kind == protocol.EffectRead {
			x.Read = append(x.Read, e.Path)
		} else if e.Command != nil && (e.Command.Confinement == nil || !e.Command.Confinement.Reads) {
			x.Anything = true
		}
	}
}

// readUnnamed reports whether a call may have read more of the granted folders than its effects name, as a command or a script does.
func (c Call) readUnnamed() bool {
	roams := c.Name == capability.LibrarySearch || c.Name == "code_interpreter"
	if c.Source != "" && (roams || len(c.Effects) == 0) {
		return true
	}
	return slices.ContainsFunc(c.Effects, func(e protocol.Effect) bool {
		edits := e.Kind == protocol.EffectReplace && filepath.Base(e.Path) == filepath.Base(c.Source)
		return e.Kind == protocol.EffectRun || c.Source != "" && e.Kind.ChangesFiles() && !edits
	})
}
