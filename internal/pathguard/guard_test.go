package pathguard

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
)

var must = disktest.Must

// newGuard grants "work" in a home folder that is returned too.
func newGuard(t testing.TB) (*Guard, string) {
	home := disktest.Dir(t, disktest.Files{
		"work/a.txt": "A", "work/.env": "KEY=1", "work/data/steward.db": "", "work/sub/b.txt": "B",
		"work-other/c.txt": "C", ".ssh/id_rsa": "secret",
	})
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	guard, err := New(filepath.Join(home, "work"), filepath.Join(home, "work", "data"))
	must(t, err)
	guard, err = guard.Grant(filepath.Join(home, "work"))
	must(t, err)
	return guard, home
}

func ruleOf(err error) Rule {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Rule
	}
	return ""
}

func TestResolveClassifies(t *testing.T) {
	guard, home := newGuard(t)
	work := filepath.Join(home, "work")
	for path, want := range map[string]Place{
		".":                     {Path: "work", Grant: work},
		"sub/../new/file":       {Path: "work/new/file", Grant: work},
		"~/work-other/c.txt":    {Path: "work-other/c.txt"},
		".env":                  {Path: "work/.env", Grant: work, Secret: true},
		"sub/Server.PEM":        {Path: "work/sub/Server.PEM", Grant: work, Secret: true},
		".env.example":          {Path: "work/.env.example", Grant: work},
		".git/hooks/pre-commit": {Path: "work/.git/hooks/pre-commit", Grant: work, Instructs: true},
		"sub/AGENTS.md":         {Path: "work/sub/AGENTS.md", Grant: work, Instructs: true},
	} {
		want.Path = filepath.Join(home, want.Path)
		if got, err := guard.Resolve(path); got != want || err != nil {
			t.Errorf("Resolve(%q) = %+v, %v; want %+v", path, got, err, want)
		}
	}
}

func TestCheckRemovable(t *testing.T) {
	guard, home := newGuard(t)
	for path, refused := range map[string]bool{".": true, "work": true, "work/sub": false, "work-other": false} {
		if err := guard.CheckRemovable(filepath.Join(home, path)); (err != nil) != refused {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestHandlesNoticeASwappedFolder(t *testing.T) {
	_, home := newGuard(t)
	sub := filepath.Join(home, "work", "sub")
	must(t, os.RemoveAll(sub))
	disktest.Symlink(t, filepath.Join(home, "work-other"), sub)
	before := disktest.Snapshot(t, home)
	_, openErr := Open(filepath.Join(sub, "c.txt"))
	_, createErr := Create(filepath.Join(sub, "new"), 0o666)
	_, listErr := ReadDir(sub)
	for i, err := range []error{openErr, createErr, listErr, Rename(filepath.Join(home, "work", "a.txt"), filepath.Join(sub, "a.txt"))} {
		if !errors.Is(err, ErrRedirected) {
			t.Errorf("operation %d gave %v", i, err)
		}
	}
	if diff := cmp.Diff(before, disktest.Snapshot(t, home)); diff != "" {
		t.Error(diff)
	}
}

func TestRenameNeverReplaces(t *testing.T) {
	files := disktest.Files{"a": "A", "b": "B"}
	root := disktest.Dir(t, files)
	if err := Rename(filepath.Join(root, "a"), filepath.Join(root, "b")); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
	if diff := cmp.Diff(files, disktest.Read(t, root)); diff != "" {
		t.Error(diff)
	}
}

func TestTreeHidesPrivatePlacesAndKeys(t *testing.T) {
	guard, _ := newGuard(t)
	place, err := guard.Resolve(".")
	must(t, err)
	fsys, root := guard.Tree(place)
	readable := map[string]bool{}
	must(t, fs.WalkDir(fsys, root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			_, err := fs.ReadFile(fsys, name)
			readable[name] = err == nil
		}
		return err
	}))
	if diff := cmp.Diff(map[string]bool{".env": false, "a.txt": true, "sub/b.txt": true}, readable); diff != "" {
		t.Error(diff)
	}
}

func TestTreeDownloadsNoPlaceholder(t *testing.T) {
	guard, home := newGuard(t)
	defer func(real func(string) bool) { isOnlineOnly = real }(isOnlineOnly)
	isOnlineOnly = func(path string) bool { return path == filepath.Join(home, "work", "a.txt") }
	place, err := guard.Resolve(".")
	must(t, err)
	fsys, _ := guard.Tree(place)
	if _, err := fsys.Open("a.txt"); !errors.Is(err, ErrOnlineOnly) {
		t.Errorf("got %v", err)
	}
	_, err = fs.Stat(fsys, "a.txt")
	must(t, err)
}
