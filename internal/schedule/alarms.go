package schedule

import (
	"database/sql"
	"errors"
	"time"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

// LongestSnooze is how far an alarm can be put off.
const LongestSnooze = 7 * 24 * time.Hour

const alarmGone i18n.Message = "That reminder is no longer waiting: it was marked as done or snoozed, or has come due again."

// Alarms returns the reminders that fired and were not dismissed, oldest first.
// A repeating reminder has one alarm at most: its latest.
func (b *Book) Alarms() ([]protocol.Alarm, error) {
	orphansErr := b.settleOrphans()
	alarms, err := store.All(b.db, store.OneJSON[protocol.Alarm],
		`SELECT alarm FROM alarms JOIN reminders ON reminders.n = alarms.reminder WHERE dropped IS NULL ORDER BY alarms.n`)
	return alarms, errors.Join(orphansErr, err)
}

// Dismiss forgets an alarm.
func (b *Book) Dismiss(alarm string) error {
	defer b.wake()
	_, err := b.db.Exec(`DELETE FROM alarms WHERE id = ?`, alarm)
	return err
}

// Snooze takes an alarm away for a while. The reminder's own times stay as they are.
func (b *Book) Snooze(alarm string, length time.Duration) error {
	if length < time.Minute || length > LongestSnooze {
		return protocol.Errorf(protocol.CodeInvalid, "A snooze lasts from a minute to a week.")
	}
	defer b.wake()
	return b.db.WriteSynced(func(tx *sql.Tx) error {
		var n int64
		err := tx.QueryRow(`DELETE FROM alarms WHERE id = ? RETURNING reminder`, alarm).Scan(&n)
		if errors.Is(err, sql.ErrNoRows) {
			return protocol.Errorf(protocol.CodeNotFound, "%s", alarmGone)
		} else if err != nil {
			return err
		}
		err = tx.QueryRow(`UPDATE reminders SET snoozed = ? WHERE n = ? AND `+stands+` RETURNING n`, moment{b.Now().Add(length)}, n).Scan(&n)
		if errors.Is(err, sql.ErrNoRows) {
			return refuse(isCancelled)
		}
		return err
	})
}

// announced records how an alarm's notification went, and returns the alarm with that.
func (b *Book) announced(alarm protocol.Alarm, problem error) (protocol.Alarm, error) {
	if problem != nil {
		alarm.Problem = phrase.Sentence(i18n.Explain(problem))
	}
	_, err := b.db.Exec(`UPDATE alarms SET alarm = ?, announced = 1 WHERE id = ?`, store.JSON{V: alarm}, alarm.ID)
	return alarm, err
}

// settleOrphans finds the alarms whose process ended before it had shown their notification, and has them say so.
// It shows none, since that process may have got as far as that.
func (b *Book) settleOrphans() error {
	var waiting bool
	if err := b.db.QueryRow(`SELECT EXISTS (SELECT 1 FROM alarms WHERE NOT announced)`).Scan(&waiting); err != nil || !waiting {
		return err
	}
	_, err := b.inTurn(func() error {
		_, err := b.db.Exec(`UPDATE alarms SET alarm = json_set(alarm, '$.problem', ?), announced = 1 WHERE NOT announced`,
			i18n.Text("Steward was closed just as it came due."))
		return err
	})
	return err
}
