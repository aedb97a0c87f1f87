package changeset

import (
	"cmp"
	"path/filepath"
	"slices"

	"steward/internal/pathguard"
	"steward/internal/wiki"
	"steward/protocol"
)

// A WikiFolder is where the wiki is now. It lies in the data folder, which may be moved or
// restored elsewhere, so the journal and the vault know what is in it by its address.
type WikiFolder struct {
	wiki.Wiki
	root string
}

// Path returns an entry's real path.
func (w WikiFolder) Path(entry wiki.Entry) string {
	return filepath.Join(w.root, entry.Name)
}

// Address returns that of a real path, or "" for one outside the wiki.
func (w WikiFolder) Address(path string, folder bool) string {
	if !pathguard.Within(w.root, path) {
		return ""
	}
	name, _ := filepath.Rel(w.root, path) // cannot fail: one is within the other
	return wiki.Address(filepath.ToSlash(name), folder)
}

// locate returns the real path of an address that [WikiFolder.Address] gave.
func (w WikiFolder) locate(address string) string {
	return w.Path(wiki.Entry{Name: wiki.Name(address)})
}

// address marks the steps that are in the wiki. A move is none of the wiki's own.
func (j *Journal) address(steps []Step) {
	w := j.Wiki()
	for i, step := range steps {
		if step.Op != Move {
			steps[i].Address = w.Address(step.Path, step.Folder)
		}
	}
}

// relocate gives the steps in the wiki the paths that they have now.
func (j *Journal) relocate(steps []Step) {
	if !slices.ContainsFunc(steps, func(s Step) bool { return s.Address != "" }) {
		return
	}
	w := j.Wiki()
	for i, step := range steps {
		if step.Address != "" {
			steps[i].Path = w.locate(step.Address)
		}
	}
}

func (j *Journal) addressConflicts(conflicts []protocol.Conflict) {
	w := j.Wiki()
	for i, c := range conflicts {
		conflicts[i].Path = cmp.Or(w.Address(c.Path, false), c.Path)
	}
}
