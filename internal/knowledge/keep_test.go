package knowledge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"steward/internal/disktest"
	"steward/internal/document"
	"steward/internal/embed"
	"steward/internal/index"
	"steward/protocol"
)

// watchful never surveys by the clock.
var watchful = pace{quiet: 5 * time.Millisecond, latest: time.Hour, seldom: time.Hour, sooner: time.Hour}

// background runs the window's indexer until the test ends, or stop is called.
func (w *world) background(p pace) (stop func()) {
	ctx, cancel := context.WithCancel(w.Context())
	var running sync.WaitGroup
	running.Go(func() { w.keep(ctx, p) })
	stop = func() {
		cancel()
		running.Wait()
	}
	w.Cleanup(stop)
	return stop
}

// until waits, from one change to the next, for something to hold.
func (w *world) until(what string, holds func() bool) {
	w.Helper()
	for deadline := time.After(time.Minute); !holds(); {
		select {
		case <-w.changed:
		case <-deadline:
			w.Fatalf("%s never happened: %+v", what, w.first())
		}
	}
}

func (w *world) untilReady(word string, names ...string) {
	w.Helper()
	w.until(fmt.Sprint(word, " in ", names), func() bool {
		c := w.first()
		return slices.Equal(w.held(word), names) && w.first().Embedded == c.Passages && c.Activity == protocol.ActivityIdle && c.Waiting == 0
	})
}

func TestChangesAreFollowedAndNoFolderIsHeld(t *testing.T) {
	w := newWorld(t, files{"docs/a.txt": "Walrus"})
	t.Setenv("USERPROFILE", w.root) // Wine watches a tree only from its top
	w.background(watchful)
	w.add("Docs", "docs").untilReady("walrus", "docs/a.txt")

	disktest.Write(t, w.root, files{"docs/new/deep/b.txt": "Walrus too"})
	w.untilReady("walrus", "docs/a.txt", "docs/new/deep/b.txt")
	must(t, patiently(func() error { return os.Rename(w.path("docs/new"), w.path("docs/v1.2")) }))
	w.untilReady("walrus", "docs/a.txt", "docs/v1.2/deep/b.txt")
	disktest.Write(t, w.root, files{"docs/a.txt": "Otter"})
	w.untilReady("otter", "docs/a.txt")
	must(t, patiently(func() error { return os.RemoveAll(w.path("docs/v1.2")) }))
	w.untilReady("walrus")
}

// patiently allows for a survey, which has each folder open for a moment. A watch would hold it for good.
func patiently(change func() error) (err error) {
	for range 100 {
		if err = change(); err == nil {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func TestWhatNoWatchSeesIsFoundByTheClock(t *testing.T) {
	w := newWorld(t, files{"docs/": ""}).add("Docs", "docs")
	must(t, os.Remove(w.path("docs")))
	hasty := watchful
	hasty.sooner = 5 * time.Millisecond
	w.background(hasty)
	w.until("the folder's absence", func() bool { return w.first().Sources[0].Problem != "" })
	disktest.Write(t, w.root, files{"docs/a.txt": "Walrus"})
	w.untilReady("walrus", "docs/a.txt")
}

func TestOnlyChangesThatMatterWakeTheIndexer(t *testing.T) {
	w := &world{root: disktest.Dir(t, nil)}
	sources := reach{w.path("my/docs"): true, w.path("loose/a.jpg"): true, w.path("revoked"): false}
	for _, c := range []struct {
		name          string
		written, want bool
	}{
		{"my/docs/a.txt", true, true}, {"my/docs/v1.2", false, true}, {"my", false, true}, {"loose/a.jpg", true, true},
		{"my", true, false}, {"my/docs/film.mp4", true, false}, {"my/docs/.git/index", false, false}, {"my/docs/~$a.docx", false, false},
		{"my/docs2/a.txt", false, false}, {"loose/b.txt", false, false}, {"revoked/a.txt", true, false},
	} {
		if sources.concerns(w.path(c.name), c.written) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestWithNoCollectionNoIndexIsOpened(t *testing.T) {
	w := newWorld(t, nil)
	w.Index = func(context.Context) (index.Store, error) {
		t.Error("the index was opened")
		return nil, errors.ErrUnsupported
	}
	stop := w.background(watchful)
	<-w.changed
	stop()
	must(t, w.Revoke(t.Context(), func() error { return nil }))
	if all, err := w.Collections(t.Context()); err != nil || all == nil || len(all) > 0 {
		t.Errorf("%v, %v", all, err)
	}
}

func TestAPauseStopsTheWorkAndOutlastsARestart(t *testing.T) {
	w := newWorld(t, files{"docs/a.txt": "Walrus", "later/b.txt": "Otter"}).add("Docs", "docs")
	parse, parsing, stopped := w.Parse, make(chan struct{}), make(chan struct{})
	w.Parse = func(ctx context.Context, _ document.Request) (document.Document, error) {
		close(parsing)
		<-ctx.Done()
		close(stopped)
		return document.Document{}, ctx.Err()
	}
	stop := w.background(watchful)
	<-parsing
	if c := w.first(); c.Activity != protocol.ActivityReading {
		t.Errorf("at work: %+v", c)
	}
	must(t, w.Pause("Docs", true))
	<-stopped
	stop()

	w.Parse = parse
	w.background(watchful)
	w.add("Later", "later").until("the other's turn", func() bool { return len(w.held("otter")) > 0 })
	w.wantIn(w.states("Docs")["docs/a.txt"], "waiting")
	w.wantIn(fmt.Sprint(w.Update(t.Context(), "Docs", quietly)), "paused")
	must(t, w.Pause("Docs", false))
	w.untilReady("walrus", "docs/a.txt")
}

func TestACommandGoesAheadOfTheWindowAndNeverBesideIt(t *testing.T) {
	w := newWorld(t, files{"docs/a.txt": "Walrus", "urgent/b.txt": "Otter"}).add("Docs", "docs")
	command := *w.Library // as another process has it
	var atWork atomic.Int64
	var commandDone atomic.Bool
	downloading := make(chan struct{}, 1)
	w.Download = func(ctx context.Context, _ func(protocol.Progress)) (embed.Models, error) {
		if !commandDone.Load() {
			atWork.Add(1)
			defer atWork.Add(-1)
			signal(downloading)
			<-ctx.Done()
		}
		return w.Models(), nil
	}
	w.background(watchful)
	<-downloading
	w.add("Urgent", "urgent")
	must(t, command.Update(t.Context(), "Urgent", func(activity protocol.Activity, _ protocol.Progress) {
		if activity != protocol.ActivityIdle && atWork.Load() > 0 {
			t.Error("two indexers are at work")
		}
		commandDone.Store(activity == protocol.ActivityEmbedding)
	}))
	w.wantIn(w.states("Urgent")["urgent/b.txt"], "ready")
	w.untilReady("walrus", "docs/a.txt")
}
