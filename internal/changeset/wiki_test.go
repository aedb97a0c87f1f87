package changeset

import (
	"os"
	"path/filepath"
	"testing"

	"steward/internal/disktest"
	"steward/internal/store"
)

func TestAnInterruptedWikiWriteIsTakenBackWhereTheDataIsNow(t *testing.T) {
	first, second := disktest.Dir(t, files{"wiki/a.md": "old"}), filepath.Join(disktest.Dir(t, nil), "moved")
	b := benchAt(t, first, nil)
	b.root = filepath.Join(first, store.Wiki)
	set := newSet("task", Approved, b.changes("write a.md new"))
	b.address(set.Steps)
	must(t, b.begin(set))
	must(t, b.makeShelves(set))
	must(t, b.perform(t.Context(), &set.Steps[0], set.scratch(0, forward)))
	b.want(files{})
	must(t, b.db.Close())
	must(t, os.Rename(first, second))

	b = benchAt(t, second, nil)
	b.root = filepath.Join(second, store.Wiki)
	b.recover()
	b.want(files{"a.md": "old"})
}
