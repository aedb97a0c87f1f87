// Package search finds files by name and lines by content, in parallel and in
// a stable order, passing over what git would ignore.
//
// Its errors are clauses for the user or the model, and leave out the folder's name.
package search

import (
	"context"
	"io/fs"
	"runtime"
	"sync"

	"steward/internal/i18n"
)

const (
	defaultLimit = 100
	// lookAhead is how many files may be queued beyond the one being collected.
	lookAhead = 64
	// matchBuffer is how many matches of one file may wait to be collected.
	matchBuffer = 32
)

// A Query selects files or lines. With neither Name nor Content it lists every file.
type Query struct {
	// Name is a glob that ignores letter case. It is matched on the base name,
	// or on the path below the root when it has a slash.
	Name string
	// Content is an RE2 expression, matched on each line.
	Content string
	// Offset is the number of matches to skip, and Limit the most to return (0 means 100).
	Offset, Limit int
}

// A Match is a file, or a line in one.
type Match struct {
	Path string // below the root, with slashes; the base name when the root is a file
	Line int    // 1-based; 0 when only the name was asked for
	Text string // the line, trimmed around the match when it is long
}

// A Result is one page of matches. Its counts run from the start of the search
// to where it stopped, so they are totals only when More is false.
type Result struct {
	Matches []Match
	More    bool // another match follows this page

	Files      int // files that fit Name, the binary and unreadable ones included
	Binary     int // files whose content was passed over because it is not text
	Unreadable int // files and folders that could not be read
	OnlineOnly int // files whose content was passed over because it is only in the cloud
	Ignored    int // files that fit Name, and folders, left out by a .gitignore
}

// An outcome is what became of one entry of the walk.
type outcome int

const (
	searched outcome = iota
	notText
	onlineOnly
	unreadableFile
	unreadableFolder
	ignored
)

// A job is one entry of the walk. Its outcome is final once matches is closed.
type job struct {
	path, shown string
	entry       fs.DirEntry // nil for a root that is a file
	matches     chan *Match
	outcome     outcome
}

// Run searches root, a folder or single file of fsys. Matches come depth first
// by name, then by line. The root itself is searched even if git ignores it.
// Run lists and reads fsys from several goroutines, and has stopped by the time it returns.
func Run(ctx context.Context, fsys fs.FS, root string, q Query) (Result, error) {
	if q.Offset < 0 || q.Limit < 0 {
		return Result{}, i18n.New("offset and limit cannot be negative; leave them out to start at the first match")
	}
	if q.Limit == 0 {
		q.Limit = defaultLimit
	}
	name, err := compileGlob(q.Name)
	if err != nil {
		return Result{}, err
	}
	content, err := compileContent(q.Content)
	if err != nil {
		return Result{}, err
	}

	var running sync.WaitGroup
	defer running.Wait()
	work, stop := context.WithCancel(ctx)
	defer stop()

	// Workers take jobs in the order of collection, so the job being collected
	// always has a worker, however many later ones are waiting on their buffers.
	ordered, pending := make(chan *job, lookAhead), make(chan *job, lookAhead)
	w := walker{running: &running, fsys: fsys, root: root, name: name, emit: func(j *job) {
		if j.outcome == searched && content != nil {
			j.matches = make(chan *Match, matchBuffer)
			pending <- j
		}
		send(work, ordered, j)
	}}
	var walkErr error
	running.Go(func() {
		defer close(ordered)
		defer close(pending)
		walkErr = w.walk(work)
	})
	if content != nil {
		for range max(runtime.GOMAXPROCS(0), 4) {
			running.Go(func() {
				s := searcher{expression: content, sieve: newSieve(content)}
				for j := range pending {
					j.outcome = s.search(work, fsys, j)
					close(j.matches)
				}
			})
		}
	}

	result := collect(ordered, q)
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	if !result.More && walkErr != nil {
		return Result{}, walkErr
	}
	return result, nil
}

// collect gathers one page from jobs, and returns at the first match beyond it.
func collect(jobs <-chan *job, q Query) Result {
	var r Result
	add := func(m Match) {
		switch {
		case q.Offset > 0:
			q.Offset--
		case len(r.Matches) < q.Limit:
			r.Matches = append(r.Matches, m)
		default:
			r.More = true
		}
	}
	for j := range jobs {
		if j.matches != nil {
			for m := range j.matches {
				if add(*m); r.More {
					break
				}
			}
		} else if j.outcome == searched {
			add(Match{Path: j.shown})
		}
		if r.More {
			r.Files++
			break
		}
		r.count(j.outcome)
	}
	return r
}

func (r *Result) count(o outcome) {
	switch o {
	case searched:
		r.Files++
	case notText:
		r.Files++
		r.Binary++
	case onlineOnly:
		r.Files++
		r.OnlineOnly++
	case unreadableFile:
		r.Files++
		r.Unreadable++
	case unreadableFolder:
		r.Unreadable++
	case ignored:
		r.Ignored++
	}
}

// send gives up when ctx ends.
func send[T any](ctx context.Context, to chan<- T, value T) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
}
