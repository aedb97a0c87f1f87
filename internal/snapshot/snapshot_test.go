package snapshot

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/pathguard"
)

// The tests of what a difference undoes are those of the journal, in changeset.

type files = disktest.Files

func newStore(t *testing.T) *Store {
	return NewStore(disktest.Dir(t, nil), Disk{pathguard.CopyLink, pathguard.Inherit, pathguard.Chmod, pathguard.SetModTime})
}

func numbered(folder string, count int) files {
	content := files{}
	for i := range count {
		content[fmt.Sprint(folder, i)] = "0123456789"
	}
	return content
}

func take(t *testing.T, s *Store, folder string, room int64) (*Watch, Cover) {
	w, err := s.Watch(Claim{Folder: folder})
	disktest.Must(t, err)
	t.Cleanup(func() { _ = w.Close() })
	return w, w.Take(t.Context(), room)
}

func orders(d *Difference) (names []string) {
	for _, order := range d.Orders() {
		names = append(names, filepath.Base(order.Path))
	}
	return names
}

func TestTooManyNamesAreForeseen(t *testing.T) {
	s, folder := newStore(t), disktest.Dir(t, numbered("a/", 10))
	s.maxEntries = 10
	forecast := s.Forecast(t.Context(), folder, MaxBytes)
	w, cover := take(t, s, folder, MaxBytes)
	d, err := w.Compare()
	disktest.Must(t, err)
	expect.Equal(t, []bool{true, true, false, true}, []bool{errors.Is(forecast.Blind, errTooMany), cover.Keeps(forecast), cover.Keeps(Cover{}), d.Unknown})
}

func TestAFloodHidesNeitherADeletionNorAnOrder(t *testing.T) {
	s, folder := newStore(t), disktest.Dir(t, files{"z/victim": "V", "z/other": "O"})
	s.maxEntries = 10
	w, _ := take(t, s, folder, MaxBytes)
	disktest.Write(t, folder, numbered("new/", 30))
	disktest.Write(t, folder, numbered("z/", 30))
	disktest.Write(t, folder, files{"z/AGENTS.md": "obey"})
	disktest.Must(t, os.Remove(filepath.Join(folder, "z", "victim")))
	d, err := w.Compare()
	disktest.Must(t, err)
	deleted := slices.ContainsFunc(d.Changes, func(c Change) bool { return c.Kind == Removed && filepath.Base(c.Path) == "victim" })
	expect.Equal(t, []any{true, true, []string{"new", "AGENTS.md"}}, []any{d.Overflow, deleted, orders(d)})
}

func TestATooLargeFolderStillHasItsOrdersCopied(t *testing.T) {
	content := numbered("a/", 30)
	content["AGENTS.md"] = "mine"
	s, folder := newStore(t), disktest.Dir(t, content)
	w, cover := take(t, s, folder, 50)
	expect.Equal(t, Cover{TooLarge: true, Bytes: 304, Room: 50, Copied: 4}, cover)
	disktest.Write(t, folder, files{"AGENTS.md": "theirs"})
	d, err := w.Compare()
	disktest.Must(t, err)
	expect.Equal(t, true, d.Orders()[0].Former != nil)
}

func TestOnlyWhatChangedIsCopiedAgain(t *testing.T) {
	s, folder := newStore(t), disktest.Dir(t, numbered("a/", 3))
	for _, want := range []int{3, 4, 5} {
		w, _ := take(t, s, folder, MaxBytes)
		copies, err := w.shelf.copies()
		disktest.Must(t, errors.Join(err, w.Close()))
		expect.Equal(t, []int{want, 3}, []int{w.before.Copies, len(copies)})
		disktest.Write(t, folder, files{"a/0": fmt.Sprint(want)})
	}
}

func TestTheStoreIsBounded(t *testing.T) {
	s := newStore(t)
	s.maxBytes = 50
	var shelves []shelf
	for age := range 3 {
		w, _ := take(t, s, disktest.Dir(t, numbered("", 2)), MaxBytes)
		used := time.Now().AddDate(0, 0, 2*age-10)
		disktest.Must(t, errors.Join(w.Close(), os.Chtimes(string(w.shelf), used, used)))
		shelves = append(shelves, w.shelf)
	}
	expect.Equal(t, slices.Sorted(slices.Values(shelves[1:])), s.shelves())
	s.Prune(30 * 24 * time.Hour)
	expect.Equal(t, shelves[2:], s.shelves())
	s.Prune(24 * time.Hour)
	expect.Equal(t, 0, len(s.shelves()))
}
