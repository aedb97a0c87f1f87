package engine

import (
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"steward/internal/model/modeltest"
	"steward/protocol"
)

func (w *world) remind(in time.Duration, repeat string) *run {
	at := time.Now().Add(in).Format(time.RFC3339)
	w.in(protocol.ModeSafe).replay(nil, call("scheduler_create", args{"message": "Tea", "at": at, "repeat": repeat}), "Set.")
	w.FireReminders(nil)
	return w.ask()
}

func (w *world) after(d time.Duration) []string {
	time.Sleep(d)
	synctest.Wait()
	return w.notified()
}

func TestReminderFiresOnTimeAndOnceAfterARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, nil)
		// The task may move the bubble's clock: on Windows, a read that meets a write makes SQLite call time.Sleep.
		due := time.Now().Add(62 * time.Second)
		w.remind(time.Until(due), "")
		w.open().FireReminders(nil)
		second, err := Open(w.options)
		must(t, err)
		defer second.Close()
		second.FireReminders(nil)
		equal(t, 0, len(w.after(time.Until(due)-time.Millisecond)))
		equal(t, []string{"Reminder: Tea"}, w.after(time.Millisecond))
		equal(t, 1, len(w.after(time.Minute)))
	})
}

func TestMissedReminderSaysThatItIsLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, nil)
		w.remind(time.Minute, "FREQ=HOURLY")
		w.close()
		time.Sleep(5 * time.Hour)
		w.notifyErr = errors.New("no notification service is running")
		w.open().FireReminders(nil)
		if got := w.after(0); len(got) != 1 || !strings.HasPrefix(got[0], "Late reminder, due ") {
			t.Fatalf("got %q", got)
		}
		desk, err := w.Desk()
		must(t, err)
		equal(t, true, desk.Alarms[0].Late)
		contains(t, desk.Alarms[0].Problem, "notification service")
		must(t, w.DismissAlarm(desk.Alarms[0].ID))
		desk, err = w.Desk()
		must(t, err)
		equal(t, 0, len(desk.Alarms))
		equal(t, "Reminder: Tea", w.after(time.Minute)[1])
	})
}

func TestRepeatingReminderEndsAndUndoCancels(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t, nil)
		w.remind(time.Minute, "freq=minutely;count=3")
		equal(t, 3, len(w.after(10*time.Minute)))
		_, err := w.Undo(w.remind(time.Minute, "").Task)
		must(t, err)
		equal(t, 3, len(w.after(10*time.Minute)))
	})
}

func TestInterruptedTaskFailsAndResumes(t *testing.T) {
	w := newWorld(t, files{"a": "A"}).in(protocol.ModeSafe).serve(modeltest.Calls(move("a", "b")), modeltest.Hang("Well"))
	events := w.Watch(t.Context())
	started, err := w.Submit(protocol.Submission{Text: "Move it."})
	must(t, err)
	for event := range events {
		if _, ok := event.Body.(protocol.TextDelta); ok {
			break
		}
	}
	other, err := Open(w.options)
	must(t, err)
	conversations, err := other.Conversations()
	must(t, errors.Join(err, other.Close()))
	equal(t, protocol.StateRunning, conversations[0].State) // its process is still there

	// The process dies just after its change set was applied.
	_, err = w.db.Exec(`UPDATE calls SET outcome = ''; UPDATE tasks SET owner = 'gone'`)
	must(t, errors.Join(err, w.db.Close()))
	w.open()
	logged, err := w.Events(started.Conversation, 0)
	must(t, err)
	finished := logged[len(logged)-1].Body.(protocol.TaskFinished)
	equal(t, protocol.ReasonInterrupted, finished.Reason)
	equal(t, "Moved 1 file.", finished.Receipt.Summary)
	equal(t, hosts(w.server), finished.Receipt.Sent)

	w.server.Add(modeltest.Calls(move("a", "b")), calls("task_complete", args{"summary": "Moved.", "deliverables": []string{"b"}}))
	r := w.follow(func() (protocol.Started, error) { return w.Resume(started.Task) })
	w.wantEnd(r, protocol.StateCompleted, "")
	equal(t, protocol.OutcomeRepeated, r.calls[0].Outcome)
	w.wantDisk(files{"b": "A"})
}
