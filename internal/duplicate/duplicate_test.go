package duplicate

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/pathguard"
)

// watched counts how often each file is opened, and fails to open some.
type watched struct {
	fs.FS
	mu     sync.Mutex
	opened map[string]int
}

func (w *watched) Open(name string) (fs.File, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.opened[name]++
	if err := map[string]error{"cloud": pathguard.ErrOnlineOnly, "locked": fs.ErrPermission}[name]; err != nil {
		return nil, err
	}
	return w.FS.Open(name)
}

func rootsOf(fsys fs.FS, names ...string) (roots []Root) {
	for _, name := range names {
		roots = append(roots, Root{fsys, name, func(below string) string { return path.Join(name, below) }})
	}
	return roots
}

func describe(found Result) (sets []string) {
	for _, set := range found.Sets {
		words := []string{strconv.FormatInt(set.Waste(), 10)}
		for _, c := range set.Copies {
			words = append(words, strings.Join(append([]string{c.Path}, c.Links...), "="))
		}
		sets = append(sets, strings.Join(words, " "))
	}
	return sets
}

func TestFind(t *testing.T) {
	block := strings.Repeat("x", firstBlock)
	fsys := &watched{opened: map[string]int{}, FS: os.DirFS(disktest.Dir(t, disktest.Files{
		"big": block + "1", "sub/big copy": block + "1", "other end": block + "2", "other start": "2" + block,
		"a": "abc", "sub/a": "abc", "sub/deep/a": "abc", "not a": "abd", "cloud": "abc", "locked": "abc", ".git/a": "abc",
		"block": block, "block 2": block, "alone": "one of a kind", "empty": "", "empty too": "",
	}))}
	found, err := Find(t.Context(), rootsOf(fsys, ".", "sub", "a"))
	disktest.Must(t, err)
	expect.Equal(t, []string{"4097 big sub/big copy", "4096 block block 2", "6 a sub/a sub/deep/a"}, describe(found))
	found.Sets = nil
	expect.Equal(t, Result{Files: 13, Empty: 2, Hidden: 1, OnlineOnly: []string{"cloud"}, Unreadable: []string{"locked"}}, found)
	expect.Equal(t, []int{0, 1, 1, 2}, []int{fsys.opened["alone"], fsys.opened["other start"], fsys.opened["block"], fsys.opened["other end"]})
}

func TestHardLinksWasteNothing(t *testing.T) {
	dir := disktest.Dir(t, disktest.Files{"a": "same", "copy": "same", "linked": "only linked"})
	for link, target := range map[string]string{"a2": "a", "linked2": "linked"} {
		if err := os.Link(filepath.Join(dir, target), filepath.Join(dir, link)); err != nil {
			t.Skip("this disk has no hard links")
		}
	}
	found, err := Find(t.Context(), rootsOf(os.DirFS(dir), "."))
	disktest.Must(t, err)
	expect.Equal(t, []string{"4 a=a2 copy"}, describe(found))
}

func TestStop(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	_, err := Find(stopped, rootsOf(os.DirFS(disktest.Dir(t, disktest.Files{"a": "A", "b": "A"})), "."))
	expect.Equal(t, true, errors.Is(err, context.Canceled))
}
