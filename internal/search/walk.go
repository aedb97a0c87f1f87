package search

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"steward/internal/i18n"
)

// A walker lists the entries that a search has to look at or account for.
type walker struct {
	fsys fs.FS
	root string
	name glob
	emit func(*job)
}

// walk fails only if the root cannot be read.
func (w *walker) walk(ctx context.Context) error {
	w.root = path.Clean(w.root)
	info, err := fs.Stat(w.fsys, w.root)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return w.folder(ctx, w.root, rulesAbove(w.fsys, w.root))
	case !info.Mode().IsRegular():
		return i18n.New("it is neither a folder nor an ordinary file; search the folder that holds it")
	}
	if base := path.Base(w.root); w.name.match(base) {
		w.emit(&job{path: w.root, shown: base})
	}
	return nil
}

func (w *walker) folder(ctx context.Context, dir string, inherited rules) error {
	entries, err := fs.ReadDir(w.fsys, dir)
	if err != nil {
		return err
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	active := inherited.enter(w.fsys, dir, entries)
	for _, entry := range entries {
		if ctx.Err() != nil {
			break
		}
		full := path.Join(dir, entry.Name())
		shown := strings.TrimPrefix(full, w.root+"/")
		wanted := entry.IsDir() || entry.Type().IsRegular() && w.name.match(shown)
		switch {
		case !wanted || isGitFolder(entry):
		case active.ignores(full, entry.IsDir()):
			w.emit(&job{outcome: ignored})
		case !entry.IsDir():
			w.emit(&job{path: full, shown: shown})
		case w.folder(ctx, full, active) != nil:
			w.emit(&job{outcome: unreadableFolder})
		}
	}
	return nil
}
