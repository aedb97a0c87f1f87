package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"steward/internal/disktest"
	"steward/internal/engine"
	"steward/internal/store/storetest"
	"steward/protocol"
)

// The real program is killed while it fires overdue reminders. Each alarm is dismissed once
// it has been seen, so one that was fired again would be seen again.
func TestKilledWhileFiring(t *testing.T) {
	if !remindersFire {
		t.Skip("its notifications would reach the real desktop")
	}
	const batch, enough, hopeless = 12, 6, 200
	v := &victim{T: t, Rand: rand.New(rand.NewPCG(3, 4)), home: storetest.Home(t)}
	v.root = disktest.Dir(t, disktest.Files{"work/": "", "hello.json": `[{"text":"Hello."}]`})
	then := time.Now().Add(-50 * time.Hour)
	window, err := engine.Open(engine.Options{Home: v.home, Clock: func() time.Time { return then }})
	must(t, err)
	defer window.Close()

	seen, unannounced := map[string]int{}, 0
	look := func() {
		desk, err := window.Desk()
		must(t, err)
		for _, alarm := range desk.Alarms {
			seen[alarm.Reminder.Message]++
			if strings.Contains(alarm.Problem, "closed just as it came due") {
				unannounced++
			} else if alarm.Problem == "" {
				t.Errorf("with no desktop, %+v says nothing of its notification", alarm)
			}
			must(t, window.DismissAlarm(alarm.ID))
		}
	}
	set, killed := 0, 0
	for ; killed < enough || unannounced == 0 && killed < hopeless; killed++ {
		for ; set < len(seen)+batch; set++ {
			_, err := window.SaveReminder(protocol.ReminderDraft{
				Message: fmt.Sprint("Tea ", set), At: then.Add(time.Hour).Format(time.RFC3339), Repeat: []string{"", "FREQ=DAILY"}[set%2],
			})
			must(t, err)
		}
		v.killWhileFiring(1 + v.IntN(batch/3))
		look()
	}
	must(t, v.command("run", "--script", "../hello.json", "Hello").Run())
	look()
	for i := range set {
		if message := fmt.Sprint("Tea ", i); seen[message] != 1 {
			t.Errorf("%s was in the list %d times", message, seen[message])
		}
	}
	if t.Logf("%d of %d kills fell between an alarm and its notification", unannounced, killed); unannounced == 0 {
		t.Error("so nothing shows that the list says so")
	}
}

// killWhileFiring kills a run a moment after it has printed so many reminders.
func (v *victim) killWhileFiring(printed int) {
	cmd := v.command("run", "--script", "../hello.json", "Hello")
	output, err := cmd.StderrPipe()
	must(v, err)
	must(v, cmd.Start())
	for lines := bufio.NewScanner(output); printed > 0 && lines.Scan(); {
		if strings.HasPrefix(lines.Text(), "Reminder (late") {
			printed--
		}
	}
	time.Sleep(time.Duration(v.IntN(int(3 * time.Millisecond))))
	_ = cmd.Process.Kill()
	_ = cmd.Wait() // it was killed
}

func TestRemindersCommand(t *testing.T) {
	v := &victim{T: t, home: storetest.Home(t), root: disktest.Dir(t, nil)}
	must(t, os.Mkdir(filepath.Join(v.root, "work"), 0o777))
	want := func(status int, text string, args ...string) []byte {
		t.Helper()
		cmd := v.command(append([]string{"reminders"}, args...)...)
		output, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != status || !strings.Contains(string(output), text) {
			t.Errorf("%v ended with %d and said %s", args, cmd.ProcessState.ExitCode(), output)
		}
		return output
	}
	window, err := engine.Open(engine.Options{Home: v.home, Notify: func(context.Context, string, string) error { return nil }})
	must(t, err)
	defer window.Close()
	rang := make(chan protocol.Alarm, 2)
	window.FireReminders(func(alarm protocol.Alarm) { rang <- alarm })
	for _, repeat := range []string{"FREQ=DAILY", ""} {
		_, err := window.SaveReminder(protocol.ReminderDraft{Message: "Tea\x1b", At: time.Now().Format(time.RFC3339), Repeat: repeat})
		must(t, err)
		<-rang
	}
	want(exitCompleted, "every day at")
	want(exitCompleted, `Snoozed 1 “Tea\u{1B}”: snoozed until`, "snooze", "1", "--for", "2h")
	want(exitFailed, "is not waiting", "done", "1")
	want(exitWrongCall, "from a minute to a week", "snooze", "2", "--for", "5s")
	want(exitCompleted, "Done with 2", "done", "2")
	want(exitFailed, "no reminder with the id", "cancel", "tea")
	want(exitCompleted, "Cancelled 1", "cancel", "1")
	var listed listedReminders
	must(t, json.Unmarshal(want(exitCompleted, "", "list", "--json"), &listed))
	if len(listed.Alarms)+len(listed.Upcoming) != 0 || len(listed.Past) != 2 {
		t.Errorf("got %+v", listed)
	}
}
