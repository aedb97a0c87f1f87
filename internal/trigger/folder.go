package trigger

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"steward/internal/changeset"
	"steward/internal/folderwatch"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/protocol"
)

// MaxFilesPerRun limits the arrivals that one run is told of. The rest wait for the next.
const MaxFilesPerRun = 50

// A pace holds the times of the triggers.
type pace struct {
	// A folder is listed a moment after a change, and at most once in the time for which a file must be quiet.
	moment, quiet time.Duration
	// burst is the longest that finished files wait for those that keep coming.
	burst time.Duration
	// What only waits for a run, a command or another program is looked at after busy. A folder that cannot be watched is listed seldom.
	busy, seldom time.Duration
}

var usualPace = pace{moment: 200 * time.Millisecond, quiet: 2 * time.Second, burst: 30 * time.Second, busy: 10 * time.Second, seldom: time.Minute}

// A lookout watches one routine's folder for one process.
type lookout struct {
	since time.Time
	// changed is true if the folder may have changed since the last look.
	changed atomic.Bool
	watcher *folderwatch.Watcher
	// watched is the path and id of the folder that watcher hears, and empty if it hears none.
	watched [2]string

	// files are as they were at the last look. The next is at again, or when a ceiling has lifted, or else at a change.
	files                 listing
	looked, again, lifted time.Time
	// gathering is since when finished files have waited for others.
	gathering time.Time
}

// Arm notes which files are in the folder of a routine that was just made, resumed or given a trigger.
// If it cannot, those count as old that are there when it is first seen.
func (t *Triggers) Arm(r protocol.Routine) error {
	s, err := t.load(r)
	if err != nil || r.Paused || r.Trigger.Folder == "" || s.Since.Equal(r.Since) {
		return err
	}
	s.fit(r)
	bookmark, err := t.journal.Bookmark()
	if err != nil {
		return err
	}
	if folder, err := t.host.Folder(r); err == nil {
		if files, err := list(folder, r.Trigger.Patterns); err == nil {
			s.Census = newCensus(folderID(folder), files, bookmark)
		}
	}
	if err := t.save(r, s); !errors.Is(err, errOvertaken) {
		return err
	}
	return nil
}

func (t *Triggers) dismissAllBut(routines []protocol.Routine) {
	for id, l := range t.lookouts {
		if !slices.ContainsFunc(routines, func(r protocol.Routine) bool { return r.ID == id && r.Since.Equal(l.since) }) {
			l.unwatch()
			delete(t.lookouts, id)
		}
	}
}

// attend looks at a routine's folder if it is time to.
func (t *Triggers) attend(ctx context.Context, r protocol.Routine, woken bool) (agenda, error) {
	now := t.now()
	l := t.lookouts[r.ID]
	if l == nil {
		l = &lookout{since: r.Since, again: now}
		t.lookouts[r.ID] = l
	}
	if l.changed.Swap(false) || woken || !l.lifted.IsZero() && !t.clock.Now().Before(l.lifted) {
		l.lifted = time.Time{}
		l.lookIn(now, max(t.pace.moment, t.pace.quiet-now.Sub(l.looked)))
	}
	var err error
	if !l.again.IsZero() && !now.Before(l.again) {
		l.again, l.lifted = time.Time{}, time.Time{}
		if err = t.turn(ctx, r, func(s *state) error { return t.look(ctx, r, s, l) }); err != nil {
			l.lookIn(now, t.pace.seldom)
		}
	}
	next := agenda{at: l.lifted}
	if !l.again.IsZero() {
		next.after = max(l.again.Sub(t.now()), time.Nanosecond)
	}
	return next, err
}

// lookIn has the next look after a while, unless it is sooner.
func (l *lookout) lookIn(now time.Time, while time.Duration) {
	if at := now.Add(while); l.again.IsZero() || at.Before(l.again) {
		l.again = at
	}
}

// look starts a run for the files that have arrived, and sets the time of the next look.
func (t *Triggers) look(ctx context.Context, r protocol.Routine, s *state, l *lookout) error {
	before := l.files
	folder, news, err := t.survey(ctx, r, s, l)
	now := t.now()
	l.looked = now
	switch {
	case errors.Is(err, changeset.ErrBusy):
		l.lookIn(now, t.pace.busy)
		return nil
	case err != nil && ctx.Err() != nil:
		return err
	case err != nil:
		s.Problem = problemOf(r, err)
		l.lookIn(now, t.pace.seldom)
		return nil
	}
	if s.Problem = ""; l.watched == [2]string{} {
		l.lookIn(now, t.pace.seldom)
	}
	for key := range before {
		if _, present := l.files[key]; !present {
			l.lookIn(now, t.pace.quiet) // to forget it
		}
	}
	arrived := t.finished(l, folder, news, before)
	if len(arrived) == 0 {
		return nil
	}
	taken := min(len(arrived), MaxFilesPerRun)
	again, err := t.start(r, s, protocol.Cause{Kind: protocol.CauseFiles, Files: arrived[:taken], More: len(arrived) - taken})
	if l.lifted = again.at; again.after != 0 || again.at.IsZero() && taken < len(arrived) {
		l.lookIn(now, t.pace.busy)
	}
	return err
}

// survey lists the folder, and returns the keys of its new files.
func (t *Triggers) survey(ctx context.Context, r protocol.Routine, s *state, l *lookout) (folder string, news []string, err error) {
	if folder, err = t.host.Folder(r); err != nil {
		l.unwatch()
		return "", nil, err
	}
	id := folderID(folder)
	l.watch(folder, id, r.Trigger.Patterns, t.stir)
	bookmark, err := t.journal.Bookmark()
	if err != nil {
		return "", nil, err
	}
	if s.Census != nil {
		bookmark = s.Census.Bookmark
	}
	var files listing
	passages, bookmark, err := t.journal.Traffic(ctx, folder, bookmark, func() (err error) {
		files, err = list(folder, r.Trigger.Patterns)
		return err
	})
	if err != nil {
		return "", nil, err
	}
	if s.Census == nil {
		s.Census = newCensus(id, files, bookmark)
	}
	for _, p := range passages {
		s.Census.follow(folder, files, p, func() bool { return p.PutBack || p.Task != "" && t.host.IsRun(p.Task) })
	}
	news = s.Census.update(id, files, l.files)
	s.Census.Bookmark, l.files = bookmark, files
	return folder, news, nil
}

// finished returns the paths of the new files that are whole, once the others of their burst are too.
func (t *Triggers) finished(l *lookout, folder string, news []string, before listing) (paths []string) {
	coming := false
	for _, key := range news {
		switch f, path := l.files[key], filepath.Join(folder, l.files[key].name); {
		case f.pending: // its content comes with a change
		case f != before[key]:
			coming = true
			l.lookIn(l.looked, t.pace.quiet)
		case pathguard.Held(path):
			l.lookIn(l.looked, t.pace.busy) // closing a file is no change
		default:
			paths = append(paths, path)
		}
	}
	if coming && len(paths) > 0 && len(paths) < MaxFilesPerRun {
		if l.gathering.IsZero() {
			l.gathering = l.looked
		}
		if l.looked.Sub(l.gathering) < t.pace.burst {
			return nil
		}
	}
	l.gathering = time.Time{}
	return paths
}

func problemOf(r protocol.Routine, err error) string {
	if pathguard.IsAbsent(err) {
		return i18n.Sprintf("The folder %s is missing. The routine goes on when it is back.", r.Trigger.Folder)
	}
	return phrase.Sentence(i18n.Sprintf("Steward cannot watch %s: %s", r.Trigger.Folder, i18n.Explain(pathguard.Cause(err))))
}

// watch listens to a folder, unless it does already. It comes before the listing, so that no change falls between the two.
func (l *lookout) watch(folder, id string, patterns []string, stir func()) {
	if l.watched == [2]string{folder, id} {
		return
	}
	l.unwatch()
	l.watcher = folderwatch.New(func(path string, written bool) {
		if concerns(folder, patterns, path, written) && !l.changed.Swap(true) {
			stir()
		}
	})
	if l.watcher.AddWithParents(folder) == nil && id != "" {
		l.watched = [2]string{folder, id}
	}
}

func (l *lookout) unwatch() {
	if l.watcher != nil {
		l.watcher.Close()
	}
	l.watcher, l.watched = nil, [2]string{}
}

// concerns reports whether a change at a path could change a listing.
func concerns(folder string, patterns []string, path string, written bool) bool {
	if path == "" || pathguard.Within(path, folder) {
		return !written
	}
	final, temporary := finalName(filepath.Base(path))
	return pathguard.Key(filepath.Dir(path)) == pathguard.Key(folder) && matches(patterns, final) && !(temporary && written)
}
