package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
	"steward/internal/engine"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

const crowdSize = 6

// A crowd is several processes on one data folder. The test's own process is the window's host.
type crowd struct {
	*testing.T
	root string
}

func newCrowd(t *testing.T) crowd {
	content := disktest.Files{"backups/": ""}
	for i := range crowdSize {
		content[fmt.Sprint("work/note", i)] = fmt.Sprint("old ", i)
		content[fmt.Sprint("work/loose", i)] = fmt.Sprint("loose ", i)
		content[fmt.Sprintf("elsewhere%d/file", i)] = "read me"
		content["work/shared"] += fmt.Sprintf("todo %d\n", i)
	}
	c := crowd{t, disktest.Dir(t, content)}
	for _, variable := range environment(t, c.root) {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	return c
}

func (c crowd) window() *engine.Engine {
	e, err := engine.Open(engine.Options{Notify: func(context.Context, string, string) error { return nil }})
	must(c, err)
	c.Cleanup(func() { e.Close() })
	return e
}

// run does a task in a process of its own, which allows whatever it is asked, and returns its events' bodies.
func (c crowd) run(calls ...modeltest.Call) (bodies []protocol.Body) {
	server := modeltest.Start(c, modeltest.Calls(calls...), modeltest.Say("Done."))
	cmd := command(c.T, c.root, server, "run", "--json", "Do it")
	var complaints strings.Builder
	cmd.Stderr = &complaints
	status := watch(c.T, cmd, func(body protocol.Body, reply func(string)) {
		bodies = append(bodies, body)
		if opened, ok := body.(protocol.CardOpened); ok && opened.Card.Folder != "" {
			reply(strings.Replace(decide(opened.Card), "approve", "allow_folder", 1))
		} else if ok {
			reply(decide(opened.Card))
		}
	})
	if status != 0 {
		c.Errorf("a task ended with status %d: %s", status, &complaints)
	}
	return bodies
}

func (c crowd) steward(args ...string) (string, error) {
	output, err := command(c.T, c.root, &modeltest.Server{}, args...).CombinedOutput()
	return string(output), err
}

// remindersFire is false on Windows, where no variable keeps a command's notifications off the real desktop.
const remindersFire = runtime.GOOS != "windows"

func tidy(i int) []modeltest.Call {
	type args = map[string]string
	due := time.Now()
	if !remindersFire {
		due = due.Add(time.Hour)
	}
	return []modeltest.Call{
		{Name: "file_edit", Arguments: args{"path": fmt.Sprint("note", i), "old": "old", "new": "new"}},
		{Name: "fs_move", Arguments: args{"from": fmt.Sprint("loose", i), "to": fmt.Sprint("filed", i)}},
		{Name: "scheduler_create", Arguments: args{"message": fmt.Sprint("Tea ", i), "at": due.Format(time.RFC3339)}},
	}
}

func TestACrowdOnAnEmptyDataFolderLosesNothing(t *testing.T) {
	c := newCrowd(t)
	before := disktest.Read(t, filepath.Join(c.root, "work"))
	var all sync.WaitGroup
	printed := make([][]protocol.Body, 2*crowdSize)
	for i := range crowdSize {
		all.Go(func() {
			printed[2*i] = c.run(tidy(i)...)
			outside := filepath.Join(c.root, fmt.Sprint("elsewhere", i), "file")
			printed[2*i+1] = c.run(modeltest.Call{Name: "file_read", Arguments: map[string]string{"path": outside}})
		})
	}
	all.Go(func() {
		for i := range 3 {
			if output, err := c.steward("backup", filepath.Join(c.root, "backups", fmt.Sprint(i))); err != nil {
				t.Errorf("%v: %s", err, output)
			}
		}
	})
	window := c.window()
	window.FireReminders(nil)
	done := make(chan struct{})
	go func() { all.Wait(); close(done) }()
	var saved protocol.Preferences
	for busy := true; busy; {
		select {
		case <-done:
			busy = false
		case <-time.After(25 * time.Millisecond):
			setup, err := window.Setup()
			saved = setup.Preferences
			if saved.CardSeconds++; err == nil {
				_, err = window.SavePreferences(saved)
			}
			if err != nil {
				t.Error(err)
			}
		}
	}

	setup, err := window.Setup()
	must(t, err)
	if len(setup.Folders) != 1+crowdSize || setup.Preferences != saved {
		t.Errorf("the settings are %v and %v, after saving %v", setup.Folders, setup.Preferences, saved)
	}
	events := c.wantLogged(window, printed)
	if remindersFire {
		c.wantEachReminderOnce(window)
	}
	for _, event := range events {
		if finished, ok := event.Body.(protocol.TaskFinished); ok && len(finished.Receipt.Changes) > 0 {
			undone, err := window.Undo(event.Task)
			must(t, err)
			if !remindersFire && len(undone.Reminders) != 1 {
				t.Errorf("the task had the reminders %v", undone.Reminders)
			}
		}
	}
	if diff := cmp.Diff(before, disktest.Read(t, filepath.Join(c.root, "work"))); diff != "" {
		t.Errorf("after undoing every task:\n%s", diff)
	}
	if desk, err := window.Desk(); err != nil || len(desk.Notices) > 0 {
		t.Error(desk.Notices, err)
	}
}

// wantLogged checks that the window is given all that the commands printed, and returns it.
func (c crowd) wantLogged(window *engine.Engine, printed [][]protocol.Body) (all []protocol.Event) {
	conversations, err := window.Conversations()
	must(c, err)
	if len(conversations) != len(printed) {
		c.Fatalf("there are %d conversations", len(conversations))
	}
	for _, conversation := range conversations {
		events, err := window.Events(conversation.ID, 0)
		must(c, err)
		var bodies []protocol.Body
		for _, event := range events {
			bodies = append(bodies, event.Body)
		}
		isLogged := func(p []protocol.Body) bool {
			return len(p) > 0 && len(p) <= len(bodies) && cmp.Equal(p, bodies[:len(p)])
		}
		if at := slices.IndexFunc(printed, isLogged); at >= 0 {
			printed = slices.Delete(printed, at, at+1)
		}
		if conversation.State != protocol.StateCompleted || events[len(events)-1].Seq != int64(len(events)) {
			c.Errorf("a task is %s, with %d events up to number %d", conversation.State, len(events), events[len(events)-1].Seq)
		}
		all = append(all, events...)
	}
	if len(printed) > 0 {
		c.Errorf("%d tasks printed other events than are logged", len(printed))
	}
	return all
}

func (c crowd) wantEachReminderOnce(window *engine.Engine) {
	for fired := 0; fired != crowdSize; time.Sleep(10 * time.Millisecond) {
		conversations, err := window.Conversations()
		must(c, err)
		fired = 0
		for _, conversation := range conversations {
			events, err := window.Events(conversation.ID, 0)
			must(c, err)
			others := slices.DeleteFunc(slices.Clone(events), func(e protocol.Event) bool { return e.Body.Type() == "reminder_fired" })
			if len(events)-len(others) > 1 {
				c.Fatal("a reminder fired twice")
			}
			fired += len(events) - len(others)
		}
	}
	if desk, err := window.Desk(); err != nil || len(desk.Alarms) != crowdSize {
		c.Error(desk.Alarms, err)
	}
}

// An edit is either made or refused for being out of date. None is reported and then overwritten.
func TestACrowdEditsOneFile(t *testing.T) {
	c := newCrowd(t)
	var all sync.WaitGroup
	reported := make([]bool, crowdSize)
	for i := range crowdSize {
		all.Go(func() {
			edit := map[string]string{"path": "shared", "old": fmt.Sprint("todo ", i), "new": fmt.Sprint("done ", i)}
			for _, body := range c.run(modeltest.Call{Name: "file_edit", Arguments: edit}) {
				if finished, ok := body.(protocol.TaskFinished); ok {
					reported[i] = len(finished.Receipt.Changes) > 0
				}
			}
		})
	}
	all.Wait()
	shared, err := os.ReadFile(filepath.Join(c.root, "work", "shared"))
	must(t, err)
	for i := range crowdSize {
		if strings.Contains(string(shared), fmt.Sprint("done ", i)) != reported[i] || !slices.Contains(reported, true) {
			t.Fatalf("the receipts say %v, and the file:\n%s", reported, shared)
		}
	}
}

func TestACrowdUndoesOneTaskOnce(t *testing.T) {
	c := newCrowd(t)
	c.run(tidy(0)[:2]...)
	var all sync.WaitGroup
	outputs := make([]string, crowdSize)
	for i := range crowdSize {
		all.Go(func() { outputs[i], _ = c.steward("undo") })
	}
	all.Wait()
	if said := strings.Join(outputs, ""); strings.Count(said, "is done") != 1 {
		t.Error(said)
	}
}
