package engine

import (
	"strings"
	"testing"

	"steward/internal/model/modeltest"
	"steward/protocol"
)

func (w *world) upcoming() (messages []string) {
	all, err := w.Reminders()
	must(w, err)
	for _, r := range all.Upcoming {
		messages = append(messages, r.Reminder.Message+r.Next.UTC().Format(" 15:04"))
	}
	return messages
}

func TestRemindersAreListedChangedAndCancelledByChat(t *testing.T) {
	t.Setenv("TZ", "UTC")
	w := newWorld(t, files{"a": "Cancel the tea."}).serve(modeltest.Calls(
		call("scheduler_create", args{"message": "Tea", "at": "2200-01-01T17:00", "repeat": "FREQ=DAILY", "zone": "Asia/Tokyo"}),
		call("scheduler_create", args{"message": "Rent", "at": "2200-01-31T09:00"})), say("Set."))
	set := w.ask(approve)
	equal(t, "every day at 17:00, Asia/Tokyo time", set.cards[0].Effects[0].Reminder.Words)
	before, after := []string{"Tea 08:00", "Rent 09:00"}, []string{"Tea 09:30"}
	change := modeltest.Calls(call("scheduler_update", args{"id": "1", "at": "2200-01-01T18:30"}), call("scheduler_cancel", args{"id": "2"}))

	w.server.Add(change)
	w.ask(answer(protocol.DecisionReject))
	equal(t, before, w.upcoming())

	w.server.Add(calls("scheduler_list", args{}), change, say("Done."))
	r := w.ask(approve)
	contains(t, r.calls[0].Result, `id 1: "Tea"; next Wednesday 2200-01-01T08:00+00:00; every day at 17:00`, `id 2: "Rent"`)
	entry := r.cards[0].Effects[0].Entry
	contains(t, entry.Before.Words+" → "+entry.Reminder.Words, "17:00, Asia/Tokyo time → every day at 18:30")
	equal(t, "Updated 1 reminder and cancelled 1 reminder. No files were changed.", r.Receipt.Summary)
	equal(t, protocol.Passed, r.check(protocol.CheckReminders).Result)
	equal(t, after, w.upcoming())
	_, err := w.Undo(r.Task)
	must(t, err)
	equal(t, before, w.upcoming())
	_, err = w.Redo(r.Task)
	must(t, err)
	equal(t, after, w.upcoming())

	// A cancelled reminder stays so through the undo and redo of the task that set it.
	_, err = w.Undo(set.Task)
	must(t, err)
	equal(t, 0, len(w.upcoming()))
	_, err = w.Redo(set.Task)
	must(t, err)
	equal(t, after, w.upcoming())

	// After a file, no mode cancels one unasked. Nor does any after a reminder that was made from a file.
	w.in(protocol.ModeSafe).open()
	cancel, list := calls("scheduler_cancel", args{"id": "1"}), calls("scheduler_list", args{})
	w.server.Add(list, calls("scheduler_update", args{"id": "1", "message": "Green tea"}), say("Done."))
	w.wantEnd(w.ask(), protocol.StateCompleted, "")
	w.server.Add(calls("file_read", args{"path": "a"}), calls("scheduler_create", args{"message": "Cancel it", "at": "2200-02-01T09:00"}), cancel)
	contains(t, strings.Join(w.ask().cards[1].Warnings, " "), "Proposed after reading a")
	w.server.Add(list, cancel)
	contains(t, strings.Join(w.ask().cards[0].Warnings, " "), "Proposed after reading your reminders")
	equal(t, []string{"Green tea 09:30", "Cancel it 09:00"}, w.upcoming())
}

func TestRemindersOfAMarkedConversationStayThere(t *testing.T) {
	w := newDiaryWorld(t, nil).mark("Diary")
	_, err := w.SaveReminder(protocol.ReminderDraft{Message: "Tea", At: "2200-01-01T17:00"})
	must(t, err)
	w.locally(calls("file_read", args{"path": "Diary/notes.txt"}), modeltest.Calls(
		call("scheduler_create", args{"message": canary, "at": "2200-01-01T17:00"}),
		call("scheduler_update", args{"id": "1", "message": canary})), calls("scheduler_list", args{}), say("Done."))
	marked := w.ask(approve)
	equal(t, 2, strings.Count(marked.calls[3].Result, canary))
	for _, deleted := range []bool{false, true} {
		if deleted {
			must(t, w.DeleteConversation(marked.Conversation))
		}
		w.inCloud(modeltest.Calls(call("scheduler_list", args{"past": true}), call("scheduler_cancel", args{"id": "1"})), say("No."))
		r := w.ask()
		contains(t, r.calls[0].Result+r.calls[1].Result, "[2 withheld", "no reminder with the id")
	}
}
