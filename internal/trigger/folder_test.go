package trigger

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"steward/internal/changeset"
	"steward/internal/disktest"
	"steward/internal/pathguard"
	"steward/internal/snapshot"
)

func TestOnlyANewFileThatMatchesArrives(t *testing.T) {
	w := newWorld(t)
	w.drop("in/old.pdf")
	w.watch("in", "*.pdf", "Caf\u00e9*")
	w.drop("in/NEW.PDF", "in/cafe\u0301.txt", "in/notes.txt", "in/below/deep.pdf", "in/folder.pdf/a", "in/~$draft.pdf", "in/.steward-1.pdf")
	w.drop("in/café.txt.TMP", "in/café.txt~")
	w.settle("in: NEW.PDF")
	must(t, os.Remove(w.path("in/café.txt.TMP")))
	w.settle("in: cafe\u0301.txt")

	w.write("in/old.pdf", "edited")
	w.rename("in/NEW.PDF", "in/renamed.pdf")
	w.settle()

	w.rename("in/old.pdf", "in/old.tmp") // as Word saves
	w.glance()
	w.write("in/old.pdf", "saved again")
	w.settle()

	w.rename("in/old.pdf", "old.pdf")
	w.settle()
	w.rename("old.pdf", "in/old.pdf")
	w.settle("in: old.pdf")

	w.restart()
	w.drop("in/while closed.pdf")
	w.settle("in: while closed.pdf")
	w.restart()
	w.settle()

	w.pause(true)
	w.drop("in/while paused.pdf")
	w.settle()
	w.pause(false)
	w.drop("in/resumed.pdf")
	w.settle("in: resumed.pdf")
	if next := w.glance(); next != (agenda{}) {
		t.Errorf("with nothing to wait for, it wakes at %v", next)
	}
}

func TestAFileArrivesOnceItIsWhole(t *testing.T) {
	w := newWorld(t)
	w.write("in/firefox.pdf", "")
	w.watch("in")
	w.drop("in/chrome.pdf.crdownload", "in/firefox.pdf.part")
	w.settle()
	w.rename("in/chrome.pdf.crdownload", "in/chrome.pdf")
	w.rename("in/firefox.pdf.part", "in/firefox.pdf")
	w.settle("in: chrome.pdf firefox.pdf")

	for n := range 30 {
		w.write("in/slow.pdf", strings.Repeat("x", n+1))
		w.glance()
	}
	w.want()
	w.settle("in: slow.pdf")

	stalled, err := os.Create(w.path("in/stalled.pdf"))
	must(t, err)
	defer stalled.Close()
	_, err = stalled.WriteString("half")
	must(t, err)
	w.settle()
	must(t, stalled.Close())
	w.clock = w.clock.Add(w.pace.busy)
	w.round(t.Context())
	w.want("in: stalled.pdf")

	defer func() { onlineOnly = pathguard.OnlineOnly }()
	onlineOnly = func(fs.FileInfo) bool { return true }
	w.drop("in/cloud.pdf")
	w.settle()
	onlineOnly = pathguard.OnlineOnly
	w.settle("in: cloud.pdf")
}

func TestABurstIsOneRun(t *testing.T) {
	w := newWorld(t)
	w.watch("in")
	w.settle()
	for _, name := range []string{"in/a", "in/b", "in/c"} {
		w.drop(name)
		w.glance()
	}
	w.settle("in: a b c")

	var names []string
	for n := range MaxFilesPerRun + 2 {
		names = append(names, fmt.Sprintf("%02d", n))
		w.drop("in/" + names[n])
	}
	w.starting = func(bool) { w.refusal = ErrLater }
	w.settle("in: " + strings.Join(names[:MaxFilesPerRun], " ") + " +2")
	w.drop("in/meanwhile")
	w.settle()
	w.starting, w.refusal = func(bool) {}, nil
	w.settle("in: 50 51 meanwhile")

	w.drop("in/small")
	for n := range 20 {
		w.write("in/endless", strings.Repeat("x", n+1))
		w.glance()
	}
	w.want("in: small")
}

func TestWhatRunsAndUndosDoStartsNoRun(t *testing.T) {
	w := newWorld(t)
	w.watch("ping")
	w.watch("pong")
	w.drop("ping/scan.pdf", "elsewhere/b.pdf")
	w.settle("ping: scan.pdf")

	w.move("run1", "ping/scan.pdf", "pong/scan.pdf")
	w.write("ping/scan.pdf", "the scanner's next, under the same name")
	w.apply("run2", func(p *changeset.Plan) error {
		return errors.Join(p.Write(w.path("ping/summary.txt"), []byte("new")), p.Copy(w.path("elsewhere/b.pdf"), w.path("pong/b.pdf")))
	})
	w.restart()
	w.settle("ping: scan.pdf")

	w.move("run3", "ping/scan.pdf", "ping/2030 scan.pdf")
	w.move("run4", "ping/2030 scan.pdf", "elsewhere/filed.pdf")
	w.settle()
	for _, reverse := range []func(context.Context, string, changeset.Extent) (changeset.Reversal, error){w.journal.Undo, w.journal.Redo, w.journal.Undo} {
		_, err := reverse(t.Context(), "run4", changeset.AllOrNone)
		must(t, err)
		w.settle()
	}

	w.apply("by the user", func(p *changeset.Plan) error { return p.Trash(w.path("pong/b.pdf")) })
	w.settle()
	items, err := w.journal.Items()
	must(t, err)
	_, err = w.journal.Restore(t.Context(), []string{items[0].ID})
	must(t, err)
	w.settle()

	w.apply("by the user", func(p *changeset.Plan) error {
		return errors.Join(p.Write(w.path("pong/b.pdf"), []byte("edited")), p.Move(w.path("pong/scan.pdf"), w.path("pong/named.pdf")),
			p.Write(w.path("pong/asked for.pdf"), []byte("new")))
	})
	w.settle("pong: asked for.pdf")
}

func TestWhatARunDownloadsStartsNoRun(t *testing.T) {
	w := newWorld(t)
	w.watch("in")
	plan := w.journal.NewPlan()
	must(t, plan.Await(w.path("in/fetched.pdf"), 100))
	arrival, err := w.journal.Receive(t.Context(), strings.NewReader("content"), 100)
	must(t, err)
	defer arrival.Close()
	must(t, w.journal.Deliver(t.Context(), "run", "approval", plan.Changes(), plan.Changes()[0], arrival))
	w.drop("in/dropped.pdf")
	w.settle("in: dropped.pdf")
}

func TestWhatARunsCommandWritesStartsNoRun(t *testing.T) {
	w := newWorld(t)
	w.watch("in")
	command := func(output string) *snapshot.Watch {
		watch, _, err := w.journal.Watch(t.Context(), snapshot.Claim{Task: "run", Call: output, Folder: w.path("in")}, func() {})
		must(t, err)
		w.drop(output)
		w.settle()
		return watch
	}
	_, err := w.journal.Adopt(t.Context(), command("in/made.pdf"))
	must(t, err)
	w.settle()

	must(t, command("in/made before a crash.pdf").Abandon())
	w.restart()
	w.settle()
	_, err = w.journal.Recover(t.Context())
	must(t, err)
	w.drop("in/dropped.pdf")
	w.settle("in: dropped.pdf")
}

func TestAFolderThatIsOutOfReachShowsAndRecovers(t *testing.T) {
	w := newWorld(t)
	w.drop("in/old.pdf")
	w.watch("in")
	wantProblem := func(part string) {
		t.Helper()
		if got := w.first().Problem; !strings.Contains(got, part) || part == "" && got != "" {
			t.Errorf("the problem is %q, want %q", got, part)
		}
	}
	w.rename("in", "unplugged")
	w.settle()
	wantProblem("is missing")
	must(t, os.Mkdir(w.path("in"), 0o700)) // a bare mount point
	w.settle()
	w.dismissAllBut(nil)
	must(t, os.Remove(w.path("in")))
	w.drop("unplugged/new.pdf")
	w.rename("unplugged", "in")
	w.settle("in: new.pdf")
	wantProblem("")

	w.revoked = errors.New("it is not granted")
	w.drop("in/secret.pdf")
	w.settle()
	wantProblem("not granted")
	w.revoked = nil
	w.settle("in: secret.pdf")
	wantProblem("")
}

func TestTheSystemTellsOfArrivals(t *testing.T) {
	w := newWorld(t)
	folder, top := "above/in", "above"
	if disktest.UnderWine() { // which hears only of the top of a tree
		folder = top
	}
	t.Setenv("USERPROFILE", w.root)
	w.watch(folder, "*.pdf")
	w.now, w.pace = time.Now, pace{moment: time.Millisecond, quiet: 20 * time.Millisecond, burst: time.Hour, busy: 20 * time.Millisecond, seldom: time.Hour}
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { w.Triggers.Run(ctx, nil) })
	defer running.Wait()
	defer stop()
	until := func(done func() bool) {
		for !done() {
			<-w.news
		}
	}
	ran := func() bool {
		w.mu.Lock()
		defer w.mu.Unlock()
		return len(w.heard) > 0
	}
	for _, name := range []string{"first.pdf", "second.pdf"} {
		w.drop(folder + "/" + name)
		until(ran)
		w.want(folder + ": " + name)
	}
	w.rename(top, "away")
	until(func() bool { return w.first().Problem != "" })
	w.drop(folder + "/third.pdf")
	until(ran)
	w.want(folder + ": third.pdf")
}
