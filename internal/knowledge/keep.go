package knowledge

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
	"github.com/gofrs/flock"

	"steward/internal/folderwatch"
	"steward/internal/pathguard"
)

// A pace holds the times of an indexer in the background.
type pace struct {
	// A change is taken up once its folders have been quiet for a moment, or else at the latest.
	quiet, latest time.Duration
	// All is surveyed now and then, for what watching misses, and sooner if something is not watched or has failed.
	seldom, sooner time.Duration
}

// Keep keeps the index up to date until ctx ends. Between changes, it only waits.
func (l *Library) Keep(ctx context.Context) {
	l.keep(ctx, pace{quiet: time.Second, latest: 10 * time.Second, seldom: time.Hour, sooner: 5 * time.Minute})
}

// A keeper is the indexer in the background.
type keeper struct {
	*Library
	pace
	// watchers are by the collection's name. One that misses something is in blind too.
	watchers map[string]*folderwatch.Watcher
	blind    map[string]bool

	// stirred has a token after a change to files, and rung after the bell.
	stirred, rung chan struct{}
	mu            sync.Mutex
	dirty         map[string]bool
}

func (l *Library) keep(ctx context.Context, pace pace) {
	k := &keeper{
		Library: l, pace: pace, watchers: map[string]*folderwatch.Watcher{}, blind: map[string]bool{}, dirty: map[string]bool{},
		stirred: make(chan struct{}, 1), rung: make(chan struct{}, 1),
	}
	defer k.unwatch(nil)
	hush, err := k.listen()
	defer hush()
	deaf := err != nil
	answered, surveyed := "nothing yet", time.Now()
	for ctx.Err() == nil {
		heard, dirty := l.bell(), k.takeDirty()
		asked, overdue := heard != answered, time.Since(surveyed) >= k.interval(deaf)
		var err error
		if asked || overdue || len(dirty) > 0 {
			err = k.work(ctx, heard, !asked, func(c collection) bool { return asked || overdue || dirty[c.name] })
		}
		if errors.Is(err, errInterrupted) {
			k.soil(slices.Collect(maps.Keys(dirty))...)
			continue
		} else if err != nil && ctx.Err() == nil {
			slog.Error("cannot bring the library up to date", "cause", err)
		}
		if answered = heard; asked || overdue {
			surveyed = time.Now()
		}
		k.wait(ctx, time.Until(surveyed.Add(k.interval(deaf))))
	}
}

func (k *keeper) interval(deaf bool) time.Duration {
	if deaf || len(k.blind) > 0 {
		return k.sooner
	}
	return k.seldom
}

// listen hears the bell until hush is called.
func (k *keeper) listen() (hush func(), err error) {
	ear, err := fsnotify.NewWatcher()
	if err != nil {
		return func() {}, err
	}
	go folderwatch.Follow(ear, func(path string, _ bool) {
		if path == "" || filepath.Base(path) == bellName {
			signal(k.rung)
		}
	})
	return func() { _ = ear.Close() }, errors.Join(os.MkdirAll(k.Folder, 0o700), ear.Add(k.Folder))
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func (k *keeper) wait(ctx context.Context, limit time.Duration) {
	var quiet, latest <-chan time.Time
	for due := time.After(limit); ; {
		select {
		case <-k.stirred:
			if quiet = time.After(k.quiet); latest == nil {
				latest = time.After(k.latest)
			}
			continue
		case <-quiet:
		case <-latest:
		case <-due:
		case <-k.rung:
		case <-ctx.Done():
		}
		return
	}
}

// work runs one pass, after those that someone is waiting for. Their progress shows meanwhile.
func (k *keeper) work(ctx context.Context, heard string, routine bool, wanted func(collection) bool) error {
	all, err := k.collections()
	k.unwatch(all)
	if used, _ := k.Used(); err != nil || !used {
		k.Changed() // another process may have removed the last
		return err
	}
	others := flock.New(k.path(wantedLock))
	if err := errors.Join(await(ctx, others.TryLock, k.Changed), others.Close()); err != nil {
		return err
	}
	if !routine {
		k.Changed()
	}
	began := time.Now()
	p := &pass{Library: k.Library, wanted: wanted, routine: routine, watch: k.watch, hurry: func() bool {
		return time.Since(began) >= k.latest && k.anyDirty()
	}}
	err = k.inTurn(ctx, heard, p, k.Changed)
	for _, j := range p.jobs {
		if j.report.Problem != "" || slices.ContainsFunc(j.sources, func(s source) bool { return s.onDisk() && !s.lapsed && s.Problem != "" }) {
			k.blind[j.name] = true
		}
	}
	return err
}

// watch starts afresh for each survey, which then sees whatever happened in between.
func (k *keeper) watch(c collection) func(folder string) {
	k.forget(c.name)
	guard, err := k.Guard()
	sources := reachOf([]collection{c})[c.name]
	w := folderwatch.New(func(path string, written bool) {
		if _, refusal := guard.Classify(path); path == "" || refusal == nil && sources.concerns(path, written) {
			k.soil(c.name)
		}
	})
	k.watchers[c.name] = w
	return func(folder string) {
		if err != nil || w.Add(folder) != nil {
			k.blind[c.name] = true
		}
	}
}

// concerns reports whether a change at a path could change a survey. What is only written to is a file.
func (r reach) concerns(path string, written bool) bool {
	for source, live := range r {
		rest := path[min(len(source), len(path)):]
		switch {
		case !live || !filepath.IsAbs(source):
		case pathguard.Within(path, source):
			if !written || len(path) == len(source) {
				return true
			}
		case pathguard.Within(source, path):
			if !slices.ContainsFunc(strings.Split(rest, string(filepath.Separator)), isIgnored) && (!written || mayBeRead(path)) {
				return true
			}
		}
	}
	return false
}

// unwatch keeps the watchers of those collections alone that are to be indexed.
func (k *keeper) unwatch(all []collection) {
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(k.watchers)), maps.Keys(k.blind)) {
		if at := slices.IndexFunc(all, named(name)); at < 0 || all[at].paused {
			k.forget(name)
		}
	}
}

func (k *keeper) forget(name string) {
	if w := k.watchers[name]; w != nil {
		w.Close()
	}
	delete(k.watchers, name)
	delete(k.blind, name)
}

func (k *keeper) soil(names ...string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, name := range names {
		k.dirty[name] = true
		signal(k.stirred)
	}
}

func (k *keeper) anyDirty() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return len(k.dirty) > 0
}

func (k *keeper) takeDirty() map[string]bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	dirty := k.dirty
	k.dirty = map[string]bool{}
	return dirty
}
