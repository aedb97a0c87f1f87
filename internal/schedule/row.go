package schedule

import (
	"database/sql"
	"database/sql/driver"
	"errors"
	"iter"
	"slices"
	"strconv"
	"time"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/recurrence"
	"steward/internal/store"
	"steward/protocol"
)

// remembered is how many of the times that it fired a reminder keeps, against a clock that is set back.
const remembered = 64

// In SQL, a reminder stands unless it was cancelled or its task undone, and is pending while it has a time to come.
const (
	stands    = `NOT cancelled AND dropped IS NULL`
	isPending = stands + ` AND coalesce(due, snoozed) IS NOT NULL`
	nextTime  = `min(coalesce(due, snoozed), coalesce(snoozed, due))`
	lastFired = `fired ->> '$[#-1]'`
	selectRow = `SELECT n, task, conversation, reminder, due, snoozed, dropped, cancelled, fired, since, editors, typed, sealed,
		coalesce((SELECT id FROM alarms WHERE alarms.reminder = reminders.n), '') FROM reminders `
)

// A row is a reminder as it is stored. The migrations say what each column means.
type row struct {
	n                        int64
	task, conversation       string
	reminder                 protocol.Reminder
	due, snoozed, dropped    moment
	fired                    []int64
	since                    int64
	editors                  []string
	cancelled, typed, sealed bool
	alarm                    string
}

func (r *row) columns() []any {
	return []any{
		&r.n, &r.task, &r.conversation, store.JSON{V: &r.reminder}, &r.due, &r.snoozed, &r.dropped, &r.cancelled,
		store.JSON{V: &r.fired}, &r.since, store.JSON{V: &r.editors}, &r.typed, &r.sealed, &r.alarm,
	}
}

func (b *Book) rows(condition string, args ...any) ([]row, error) {
	return store.All(b.db, (*row).columns, selectRow+condition, args...)
}

type querier interface {
	QueryRow(query string, args ...any) *sql.Row
}

func find(q querier, id string) (r row, err error) {
	if err = q.QueryRow(selectRow+`WHERE n = ?`, id).Scan(r.columns()...); errors.Is(err, sql.ErrNoRows) {
		err = NotFound(id)
	}
	return r, err
}

// NotFound is the error for an id that names no reminder.
func NotFound(id string) error {
	return protocol.Errorf(protocol.CodeNotFound, "There is no reminder with the id %.40q.", id)
}

// edit stores what change makes of a reminder, with no other process in between.
func (b *Book) edit(id string, change func(*sql.Tx, *row) error) error {
	return b.db.WriteSynced(func(tx *sql.Tx) error {
		r, err := find(tx, id)
		if err != nil {
			return err
		}
		if err := change(tx, &r); err != nil {
			return err
		}
		_, err = tx.Exec(`UPDATE reminders SET due = ?, snoozed = ?, dropped = ?, fired = ?, since = ?, editors = ?, typed = ? WHERE n = ?`,
			r.due, r.snoozed, r.dropped, store.JSON{V: r.fired}, r.since, store.JSON{V: r.editors}, r.typed, r.n)
		return err
	})
}

func (r *row) id() string { return strconv.FormatInt(r.n, 10) }

func (r *row) stands() bool { return !r.cancelled && r.dropped.IsZero() }

func (r *row) stored() protocol.StoredReminder {
	s := protocol.StoredReminder{
		ID: r.id(), Conversation: r.conversation, Reminder: phrase.Worded(r.reminder), Cancelled: r.dropped.Time,
	}
	if len(r.fired) > 0 {
		s.Last = time.UnixMilli(slices.Max(r.fired))
	}
	if !r.stands() {
		return s
	}
	s.Due, s.Snoozed, s.Next, s.Alarm = r.due.Time, r.snoozed.Time, r.due.Time, r.alarm
	if r.due.IsZero() || r.snoozed.reached(r.due.Time) {
		s.Next = s.Snoozed
	}
	return s
}

// times returns the reminder's times after t that have not fired. There are none if its rule or its zone is no longer known.
func (r *row) times(t time.Time) iter.Seq[time.Time] {
	return func(yield func(time.Time) bool) {
		series, err := recurrence.NewSeries(r.reminder.At, r.reminder.Repeat, r.reminder.Zone)
		if err != nil {
			return
		}
		for at := range series.From(t) {
			if ms := at.UnixMilli(); ms > r.since && !slices.Contains(r.fired, ms) && !yield(at) {
				return
			}
		}
	}
}

func (r *row) after(t time.Time) moment {
	for at := range r.times(t) {
		return moment{at}
	}
	return moment{}
}

// advance moves a reminder that is due on to its first time after now, and returns how many times it has passed.
// Only the first and the last count as fired: if the clock was wrong and is put right, the others have yet to come.
func (r *row) advance(now time.Time) (passed int) {
	first, last := r.due.Time, r.due.Time
	r.due, passed = moment{}, 1
	for at := range r.times(first.Add(time.Millisecond)) {
		if at.After(now) {
			r.due = moment{at}
			break
		}
		last, passed = at, passed+1
	}
	r.fired = slices.Compact(slices.Sorted(slices.Values(append(r.fired, first.UnixMilli(), last.UnixMilli()))))
	if forgotten := len(r.fired) - remembered; forgotten > 0 {
		r.since, r.fired = max(r.since, r.fired[forgotten-1]), r.fired[forgotten:]
	}
	return passed
}

// rewind brings a reminder's next time forward after the clock was set back, and reports whether it did.
func (r *row) rewind(now time.Time) bool {
	next := r.after(now)
	if next.IsZero() || r.due.reached(next.Time) {
		return false
	}
	r.due = next
	return true
}

// restart finds the next time of a reminder that was changed or restored. A single time that has passed
// fires late, and so does a first time that passed while a card waited. The rest of the past was not missed.
func (r *row) restart(now time.Time) {
	const longestWait = time.Hour
	from := r.reminder.At.Add(-time.Millisecond)
	if r.reminder.Repeat != "" && now.Sub(from) > longestWait {
		from = now
	}
	r.since = from.UnixMilli()
	r.due = r.after(from)
}

// A moment is a time in a column of Unix milliseconds, where the zero time is NULL.
type moment struct{ time.Time }

func (m moment) reached(now time.Time) bool { return !m.IsZero() && !m.After(now) }

// Value implements [driver.Valuer].
func (m moment) Value() (driver.Value, error) {
	return sql.NullInt64{Int64: m.UnixMilli(), Valid: !m.IsZero()}.Value()
}

// Scan implements [sql.Scanner].
func (m *moment) Scan(column any) error {
	if *m = (moment{}); column == nil {
		return nil
	}
	return store.Time{T: &m.Time}.Scan(column)
}

func refuse(sentence i18n.Message) error {
	return protocol.Errorf(protocol.CodeConflict, "%s", sentence)
}
