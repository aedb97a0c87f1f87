package schedule

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
	"steward/internal/recurrence"
	"steward/internal/store"
	"steward/internal/store/storetest"
	"steward/internal/wallclock"
	"steward/internal/wallclock/clocktest"
	"steward/protocol"
)

var must = disktest.Must

// A rig is a running book on a PC in Berlin, whose clock can be set.
type rig struct {
	*testing.T
	*Book
	clock     clocktest.Clock
	elsewhere chan struct{}

	mu   sync.Mutex
	rung []string
}

func withRig(t *testing.T, now string, test func(*rig)) {
	t.Setenv("TZ", "Europe/Berlin")
	home := storetest.Home(t)
	synctest.Test(t, func(t *testing.T) {
		db, err := store.Open(home)
		must(t, err)
		r := &rig{T: t, elsewhere: make(chan struct{})}
		r.Book = NewBookOn(db, r.clock.Now)
		r.clock.Set(r.at(now))
		var running sync.WaitGroup
		bell := Bell{Announce: r.announce, Rang: func(string, protocol.Alarm) error { return nil }, Elsewhere: r.elsewhere}
		running.Go(func() { r.Book.Run(t.Context(), bell, func(err error) { t.Error(err) }) })
		t.Cleanup(func() {
			running.Wait()
			must(t, db.Close())
		})
		synctest.Wait()
		test(r)
	})
}

func (r *rig) announce(_ context.Context, _ string, alarm protocol.Alarm) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	text := alarm.Reminder.At.In(wallclock.Zone()).Format("2 Jan 15:04Z07")
	if alarm.Late {
		text += fmt.Sprint(" late ", alarm.Missed)
	}
	if alarm.Snoozed {
		text += " snoozed"
	}
	r.rung = append(r.rung, text)
	return nil
}

func (r *rig) at(text string) time.Time {
	at, err := recurrence.ParseTime(text, wallclock.Zone())
	must(r, err)
	return at
}

func (r *rig) save(draft protocol.ReminderDraft) string {
	id, err := r.Save(draft)
	must(r, err)
	synctest.Wait()
	return id
}

func (r *rig) remind(at, repeat string) string {
	return r.save(protocol.ReminderDraft{Message: "Tea", At: at, Repeat: repeat})
}

// jump sets the clock to a time, and wants these alarms for it.
func (r *rig) jump(to string, want ...string) {
	r.Helper()
	r.clock.Jump(r.at(to))
	r.want(want...)
}

// live takes the clock to a time in steps of half an hour.
func (r *rig) live(from, to string, want ...string) {
	r.Helper()
	for at := r.at(from); !at.After(r.at(to)); at = at.Add(30 * time.Minute) {
		r.clock.Jump(at)
	}
	r.want(want...)
}

func (r *rig) want(want ...string) {
	r.Helper()
	r.mu.Lock()
	defer r.mu.Unlock()
	if diff := cmp.Diff(want, r.rung); diff != "" {
		r.Errorf("(-want +rung):\n%s", diff)
	}
	r.rung = nil
}

func (r *rig) alarm() protocol.Alarm {
	r.Helper()
	alarms, err := r.Alarms()
	if err != nil || len(alarms) != 1 {
		r.Fatal(alarms, err)
	}
	return alarms[0]
}

func TestBothChangesOfTheClocks(t *testing.T) {
	withRig(t, "2030-03-30T00:00", func(r *rig) {
		r.remind("2030-03-30T09:00", "FREQ=DAILY;COUNT=3")
		r.remind("2030-03-30T02:30", "FREQ=DAILY;COUNT=3")
		r.live("2030-03-30T00:00", "2030-04-03T00:00",
			"30 Mar 02:30+01", "30 Mar 09:00+01", "31 Mar 03:30+02", "31 Mar 09:00+02", "1 Apr 02:30+02", "1 Apr 09:00+02")
		r.remind("2030-10-26T09:00", "FREQ=DAILY")
		r.remind("2030-10-26T02:30", "FREQ=DAILY")
		r.live("2030-10-26T00:00", "2030-10-28T12:00",
			"26 Oct 02:30+02", "26 Oct 09:00+02", "27 Oct 02:30+02", "27 Oct 09:00+01", "28 Oct 02:30+01", "28 Oct 09:00+01")
	})
}

func TestTheEndOfEachMonth(t *testing.T) {
	withRig(t, "2030-01-30T00:00", func(r *rig) {
		r.remind("2030-01-31T09:00", "FREQ=MONTHLY")
		r.live("2030-01-30T00:00", "2030-02-02T00:00", "31 Jan 09:00+01")
		r.live("2030-02-27T00:00", "2030-03-04T00:00", "28 Feb 09:00+01")
		r.live("2030-03-27T00:00", "2030-04-02T00:00", "31 Mar 09:00+02")
	})
}

func TestAWeekAsleep(t *testing.T) {
	withRig(t, "2030-06-03T08:00", func(r *rig) {
		r.remind("2030-06-03T09:00", "FREQ=DAILY")
		r.remind("2030-06-05T12:00", "")
		r.jump("2030-06-10T08:00", "3 Jun 09:00+02 late 7", "5 Jun 12:00+02 late 0")
		r.live("2030-06-10T08:00", "2030-06-11T08:00", "10 Jun 09:00+02")
	})
}

func TestAClockThatIsSetBackRepeatsNothing(t *testing.T) {
	withRig(t, "2030-06-03T08:00", func(r *rig) {
		r.remind("2030-06-03T09:00", "FREQ=DAILY")
		r.remind("2030-06-04T12:00", "")
		r.live("2030-06-03T08:00", "2030-06-05T10:00", "3 Jun 09:00+02", "4 Jun 09:00+02", "4 Jun 12:00+02", "5 Jun 09:00+02")
		r.live("2030-06-01T00:00", "2030-06-06T10:00", "6 Jun 09:00+02")
	})
}

func TestAClockThatWasAYearAheadSilencesNothing(t *testing.T) {
	withRig(t, "2030-06-03T08:00", func(r *rig) {
		r.remind("2030-06-03T09:00", "FREQ=DAILY")
		r.jump("2031-06-03T08:00", "3 Jun 09:00+02 late 365")
		r.live("2030-06-03T08:00", "2030-06-05T10:00", "4 Jun 09:00+02", "5 Jun 09:00+02")
	})
}

func TestAReminderKeepsItsZoneWhenThePCMoves(t *testing.T) {
	withRig(t, "2030-06-03T08:00", func(r *rig) {
		id := r.remind("2030-06-03T09:00", "FREQ=DAILY")
		r.Setenv("TZ", "America/New_York")
		r.live("2030-06-03T02:00", "2030-06-04T12:00", "3 Jun 03:00-04", "4 Jun 03:00-04")
		if found, err := r.Find(id); err != nil || found.Reminder.Words != "every day at 09:00, Europe/Berlin time" {
			r.Error(found, err)
		}
		r.save(protocol.ReminderDraft{ID: id, Zone: "America/New_York"})
		r.live("2030-06-04T12:00", "2030-06-05T12:00", "5 Jun 09:00-04")
	})
}

func TestSnoozeLeavesTheSeries(t *testing.T) {
	withRig(t, "2030-06-03T08:00", func(r *rig) {
		r.remind("2030-06-03T09:00", "FREQ=DAILY")
		r.clock.Set(r.at("2030-06-03T09:00").Add(-wallclock.Glance))
		time.Sleep(wallclock.Glance)
		synctest.Wait()
		alarm := r.alarm().ID
		must(r, r.Snooze(alarm, time.Hour))
		if err := r.Snooze(alarm, time.Hour); protocol.AsError(err).Code != protocol.CodeNotFound {
			r.Errorf("a second snooze gave %v", err)
		}
		r.live("2030-06-03T09:30", "2030-06-04T12:00", "3 Jun 09:00+02", "3 Jun 10:00+02 snoozed", "4 Jun 09:00+02")
	})
}

func TestAChangeThatIsTakenBackNeitherLosesNorRepeats(t *testing.T) {
	withRig(t, "2030-06-03T08:00", func(r *rig) {
		move := func(id string) protocol.ShelfEntry {
			found, err := r.Find(id)
			must(r, err)
			entry, err := r.Propose(found.StoredReminder, protocol.ReminderDraft{At: "2030-07-01T09:00"})
			must(r, errors.Join(err, r.Apply(r.Context(), "c", *entry)))
			return entry.Inverse()
		}
		fired, unfired := r.remind("2030-06-03T09:00", ""), r.remind("2030-06-03T10:00", "")
		r.jump("2030-06-03T09:00", "3 Jun 09:00+02")
		back := []protocol.ShelfEntry{move(fired), move(unfired)}
		r.jump("2030-06-03T12:00")
		must(r, errors.Join(r.Apply(r.Context(), "c", back[0]), r.Apply(r.Context(), "c", back[1])))
		r.jump("2030-06-03T12:01", "3 Jun 10:00+02 late 0")
		if err := r.Apply(r.Context(), "c", back[0]); err == nil || !strings.Contains(err.Error(), "changed meanwhile") {
			r.Errorf("a stale change gave %v", err)
		}
	})
}

func TestAnotherProcessIsHeardAndNothingIsPolled(t *testing.T) {
	withRig(t, "2030-06-03T08:00", func(r *rig) {
		var news atomic.Int32
		r.Follow(func() { news.Add(1) })
		r.remind("2030-06-04T09:00", "")
		heard := news.Load()
		must(r, NewBook(r.db).Add("task", "c", protocol.Reminder{Message: "Tea", At: r.at("2030-06-03T09:00")}))
		r.live("2030-06-03T08:00", "2030-06-03T10:00") // the book has had no reason to look
		r.elsewhere <- struct{}{}
		synctest.Wait()
		if r.want("3 Jun 09:00+02 late 0"); news.Load() == heard {
			r.Error("the follower heard nothing")
		}
	})
}

func TestAnAlarmSaysThatItsProcessEndedBeforeItsNotification(t *testing.T) {
	withRig(t, "2030-06-03T08:00", func(r *rig) {
		other := NewBookOn(r.db, func() time.Time { return r.at("2030-06-03T09:00") })
		id := r.remind("2030-06-03T09:00", "")
		_, err := other.inTurn(func() error {
			_, err := other.claim(id, false)
			if problem := r.alarm().Problem; problem != "" {
				r.Errorf("while it is being shown, it says %q", problem)
			}
			return err
		})
		must(r, err)
		if r.jump("2030-06-03T09:01"); !strings.Contains(r.alarm().Problem, "was closed") {
			r.Error(r.alarm())
		}
	})
}
