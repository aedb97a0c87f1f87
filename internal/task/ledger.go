package task

import (
	"cmp"
	"database/sql"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

const (
	isLive      = `state NOT IN ('completed', 'failed', 'cancelled')`
	titleLength = 60
)

// A Ledger is one process's access to the record.
//
// The process holds a lock on a file of its own while it lives. The system lets
// go of it however the process ends, which is how others know an orphaned task.
type Ledger struct {
	db     *store.DB
	owners string
	owner  string
	alive  *flock.Flock

	mu   sync.Mutex
	news chan struct{} // closed and replaced at each event
	// broken is why the log can no longer be relied on.
	broken error
	// While the ledger dozes, door is closed and replaced whenever a process comes or goes.
	door    chan struct{}
	unwatch *func() // a pointer, so that ledgers stay comparable
}

// Open returns the ledger in db, whose data folder is home.
func Open(db *store.DB, home string) (*Ledger, error) {
	l := &Ledger{db: db, owners: filepath.Join(home, "running"), owner: store.NewID(), news: make(chan struct{})}
	if err := os.MkdirAll(l.owners, 0o700); err != nil {
		return nil, err
	}
	l.alive = flock.New(filepath.Join(l.owners, l.owner))
	return l, l.alive.Lock()
}

// Close gives up the tasks that are still live.
func (l *Ledger) Close() error {
	l.stopDozing()
	err := l.alive.Close()
	_ = os.Remove(l.alive.Path()) // another process may be looking at it, and then removes it
	return err
}

// Start begins a task in a conversation, or in a new one if that is "".
func (l *Ledger) Start(conversation string, started protocol.TaskStarted) (*Task, error) {
	t := &Task{ID: store.NewID(), Started: started, At: time.Now(), ledger: l, state: protocol.StatePending}
	t.Conversation = cmp.Or(conversation, store.NewID())
	defer l.announce()
	return t, l.db.Write(func(tx *sql.Tx) error {
		if err := enter(tx, t, conversation == ""); err != nil {
			return err
		}
		// Whichever way a task starts, it brainstorms if its conversation does.
		err := tx.QueryRow(`UPDATE conversations SET brainstorm = brainstorm OR ? WHERE id = ? RETURNING brainstorm`,
			started.Brainstorm, t.Conversation).Scan(&t.Started.Brainstorm)
		if err != nil {
			return err
		}
		err = tx.QueryRow(`INSERT INTO tasks (id, conversation, job, owner, state, started, at, parent, routine)
			VALUES (?1, ?2, coalesce((SELECT job FROM tasks WHERE id = ?3), ?1), ?4, ?5, ?6, ?7, ?8, ?9) RETURNING job`,
			t.ID, t.Conversation, started.Resumes, l.owner, t.state, store.JSON{V: t.Started}, t.At.UnixMilli(), t.Parent, t.Routine()).Scan(&t.Job)
		if err != nil {
			return err
		}
		return t.append(tx, t.Started)
	})
}

// enter creates t's conversation, or finds its place in one that can take a task.
func enter(tx *sql.Tx, t *Task, isNew bool) error {
	now := time.Now().UnixMilli()
	if isNew {
		_, err := tx.Exec(`INSERT INTO conversations (id, title, updated, routine) VALUES (?, ?, ?, ?)`,
			t.Conversation, phrase.Clip(t.title(), titleLength), now, t.Routine())
		return err
	}
	if err := checkIdle(tx, t.Conversation); err != nil {
		return err
	}
	if _, err := tx.Exec(`UPDATE conversations SET updated = ? WHERE id = ?`, now, t.Conversation); err != nil {
		return err
	}
	return graft(tx, t)
}

// ErrBusy refuses what cannot be done while a conversation has a live task.
var ErrBusy = protocol.Errorf(protocol.CodeConflict,
	"Steward is still working in this conversation. Wait for it to finish, or stop it.")

// Find returns a task as it is stored.
func (l *Ledger) Find(id string) (*Task, error) {
	return l.first(protocol.Errorf(protocol.CodeNotFound, "There is no task %q.", id), `id = ?`, id)
}

// Among returns at most limit of the tasks with these ids, the latest first, after skipping offset.
func (l *Ledger) Among(ids []string, offset, limit int) ([]*Task, error) {
	return l.load(`id IN (SELECT value FROM json_each(?)) ORDER BY n DESC LIMIT ? OFFSET ?`, store.JSON{V: ids}, limit, offset)
}

// Latest returns the last task of the branch that a conversation shows.
func (l *Ledger) Latest(conversation string) (*Task, error) {
	return l.first(noConversation(conversation), `conversation = ? AND aside = 0 ORDER BY n DESC LIMIT 1`, conversation)
}

func (l *Ledger) first(missing error, where string, args ...any) (*Task, error) {
	tasks, err := l.load(where, args...)
	if len(tasks) == 0 {
		return nil, cmp.Or(err, missing)
	}
	return tasks[0], nil
}

func (l *Ledger) load(where string, args ...any) ([]*Task, error) {
	columns := func(row **Task) []any {
		t := &Task{ledger: l}
		*row = t
		return []any{
			&t.ID, &t.Conversation, &t.Job, &t.Parent, &t.state,
			store.JSON{V: &t.Started}, store.Time{T: &t.At}, store.JSON{V: &t.usage}, &t.undone,
		}
	}
	return store.All(l.db, columns, `SELECT id, conversation, job, parent, state, started, at, usage, undone FROM tasks WHERE `+where, args...)
}

// WaitingElsewhere returns the tasks that wait for a person in another process.
func (l *Ledger) WaitingElsewhere() ([]string, error) {
	return store.All(l.db, store.One[string],
		`SELECT id FROM tasks WHERE `+isLive+` AND state = ? AND owner != ?`, protocol.StateAwaitingApproval, l.owner)
}

// Gone returns the owners of live tasks whose processes have ended.
func (l *Ledger) Gone() ([]string, error) {
	owners, err := store.All(l.db, store.One[string], `SELECT DISTINCT owner FROM tasks WHERE `+isLive+` AND owner != ?`, l.owner)
	return slices.DeleteFunc(owners, func(owner string) bool { return !l.isGone(owner) }), err
}

// Orphans takes over the live tasks of processes that are gone, for the caller to finish.
func (l *Ledger) Orphans() ([]*Task, error) {
	owners, err := l.Gone()
	if err != nil {
		return nil, err
	}
	var orphans []*Task
	for _, owner := range owners {
		ids, err := store.All(l.db, store.One[string],
			`UPDATE tasks SET owner = ? WHERE `+isLive+` AND owner = ? RETURNING id`, l.owner, owner)
		if err != nil {
			return nil, err
		}
		adopted, err := l.load(`id IN (SELECT value FROM json_each(?))`, store.JSON{V: ids})
		if err != nil {
			return nil, err
		}
		orphans = append(orphans, adopted...)
	}
	return orphans, nil
}

func (l *Ledger) isGone(owner string) bool {
	lock := flock.New(filepath.Join(l.owners, filepath.Base(owner))) // a restored database may say anything
	gone, _ := lock.TryLock()                                        // in doubt, the task is left alone
	if gone {
		_ = lock.Close()
		_ = os.Remove(lock.Path())
	}
	return gone
}
