package search

import (
	"context"
	"io/fs"
	"path"
	"strings"
	"sync"

	"steward/internal/i18n"
	"steward/internal/pathguard"
)

// foldersAhead is how many of a folder's folders are listed before their turn.
const foldersAhead = 8

// A walker lists the entries that a search has to look at or account for.
type walker struct {
	running *sync.WaitGroup
	fsys    fs.FS
	root    string
	name    glob
	emit    func(*job)
}

// walk fails only if the root cannot be read.
func (w *walker) walk(ctx context.Context) error {
	w.root = path.Clean(w.root)
	info, err := fs.Stat(w.fsys, w.root)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return w.folder(ctx, w.list(w.root, rulesAbove(w.fsys, w.root)))
	case !info.Mode().IsRegular():
		return i18n.New("it is neither a folder nor an ordinary file; search the folder that holds it")
	}
	if base := path.Base(w.root); w.name.match(base) {
		w.emit(&job{path: w.root, shown: base})
	}
	return nil
}

// A listing is what matters of a folder, in order.
type listing struct {
	jobs    []*job
	folders []*job // those of the jobs that are to be entered
	rules   rules
	err     error
}

func (w *walker) list(dir string, inherited rules) listing {
	entries, err := pathguard.Skim(w.fsys, dir)
	if err != nil {
		return listing{err: err}
	}
	l := listing{rules: inherited.enter(w.fsys, dir, entries)}
	prefix := dir + "/"
	if dir == "." {
		prefix = ""
	}
	for _, entry := range entries {
		full := prefix + entry.Name()
		shown := strings.TrimPrefix(full, w.root+"/")
		wanted := entry.IsDir() || entry.Type().IsRegular() && w.name.match(shown)
		switch {
		case !wanted || isGitFolder(entry):
		case l.rules.ignores(full, entry.IsDir()):
			l.jobs = append(l.jobs, &job{outcome: ignored})
		default:
			j := &job{path: full, shown: shown, entry: entry}
			if l.jobs = append(l.jobs, j); entry.IsDir() {
				l.folders = append(l.folders, j)
			}
		}
	}
	return l
}

// folder goes through a listing depth first, while its next few folders are listed side by side.
func (w *walker) folder(ctx context.Context, l listing) error {
	var coming []chan listing
	for _, j := range l.jobs {
		if ctx.Err() != nil {
			break
		}
		for len(coming) < min(foldersAhead, len(l.folders)) {
			coming = append(coming, w.listLater(l.folders[len(coming)].path, l.rules))
		}
		if len(l.folders) == 0 || j != l.folders[0] {
			w.emit(j)
			continue
		}
		if w.folder(ctx, <-coming[0]) != nil {
			w.emit(&job{outcome: unreadableFolder})
		}
		coming, l.folders = coming[1:], l.folders[1:]
	}
	return l.err
}

func (w *walker) listLater(dir string, inherited rules) chan listing {
	listed := make(chan listing, 1)
	w.running.Go(func() { listed <- w.list(dir, inherited) })
	return listed
}
