package task

import (
	"cmp"
	"context"
	"iter"
	"time"

	"steward/internal/store"
	"steward/protocol"
)

// pollEvery is how soon a watcher sees the events of another process.
const pollEvery = time.Second

// Events returns a conversation's events after the one numbered seq.
func (l *Ledger) Events(conversation string, seq int64) ([]protocol.Event, error) {
	return store.All(l.db, store.OneJSON[protocol.Event],
		`SELECT event FROM events WHERE conversation = ? AND seq > ? ORDER BY seq`, conversation, seq)
}

// Watch returns the events of all conversations from this moment on, until ctx
// ends or an error is yielded. A watcher reads the log at its own pace, so it
// misses nothing and holds up no task.
func (l *Ledger) Watch(ctx context.Context) iter.Seq2[protocol.Event, error] {
	type row struct {
		n     int64
		event protocol.Event
	}
	columns := func(r *row) []any { return []any{&r.n, store.JSON{V: &r.event}} }
	var seen int64
	err := l.db.QueryRow(`SELECT coalesce(max(n), 0) FROM events`).Scan(&seen)
	return func(yield func(protocol.Event, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		glances := l.Glances(ctx, pollEvery)
		for err == nil {
			news, broken := l.listen()
			var rows []row
			rows, err = store.All(l.db, columns, `SELECT n, event FROM events WHERE n > ? ORDER BY n`, seen)
			for _, row := range rows {
				if seen = row.n; !yield(row.event, nil) {
					return
				}
			}
			if err = cmp.Or(err, broken); err != nil {
				break
			}
			select {
			case <-ctx.Done():
				return
			case <-news:
			case <-glances:
			}
		}
		yield(protocol.Event{}, err)
	}
}

// Break ends every watch with err. It is for when a task's end cannot be logged, which watchers would wait for in vain.
func (l *Ledger) Break(err error) {
	defer l.announce()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.broken = err
}

func (l *Ledger) listen() (news <-chan struct{}, broken error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.news, l.broken
}

func (l *Ledger) announce() {
	l.mu.Lock()
	defer l.mu.Unlock()
	close(l.news)
	l.news = make(chan struct{})
}

// MissingEvents counts the numbers that are absent from the log of the task's conversation.
func (t *Task) MissingEvents() (missing int, err error) {
	const query = `SELECT coalesce(max(seq), 0) - count(*) FROM events WHERE conversation = ?`
	err = t.ledger.db.QueryRow(query, t.Conversation).Scan(&missing)
	return missing, err
}
