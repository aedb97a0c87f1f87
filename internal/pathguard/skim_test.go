package pathguard

import (
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
)

// skimAll returns the content of each file below a folder, or that it does not open.
func skimAll(t *testing.T, fsys fs.FS, folder string, into disktest.Files) disktest.Files {
	entries, err := Skim(fsys, folder)
	must(t, err)
	for _, entry := range entries {
		name := path.Join(folder, entry.Name())
		if entry.IsDir() {
			skimAll(t, fsys, name, into)
		} else if file, err := OpenSkimmed(fsys, name, entry); err != nil {
			into[name] = "closed"
		} else {
			content, err := io.ReadAll(file)
			must(t, err)
			must(t, file.Close())
			into[name] = string(content)
		}
	}
	return into
}

func TestSkimmingKeepsEveryRefusal(t *testing.T) {
	guard, home := newGuard(t)
	work, long := filepath.Join(home, "work"), strings.Repeat("long", 128) // which fills a read exactly
	disktest.Write(t, work, disktest.Files{
		"x/.SSH/k": "no", "x/.ſsh/k": "no", "x/.config/GH/k": "no", "x/.docker/config.json": "no", "x/.git-credentials": "no", "x/Diary/k": "no",
		"x/Server.PEM": "no", "x/gh/k": "yes", "x/.config/ghost/k": "yes", "x/config.json": "yes", "x/empty": "", "x/long": long,
	})
	fsys, root := guard.Closing([]string{filepath.Join(work, "x", "diary")}).Tree(Place{Path: work, Grant: work})
	want := disktest.Files{
		".env": "closed", "a.txt": "A", "sub/b.txt": "B",
		"x/Server.PEM": "closed", "x/gh/k": "yes", "x/.config/ghost/k": "yes", "x/config.json": "yes", "x/empty": "", "x/long": long,
	}
	if diff := cmp.Diff(want, skimAll(t, fsys, root, disktest.Files{})); diff != "" {
		t.Error(diff)
	}
}

func TestASkimmedFileThatBecomesALinkDoesNotOpen(t *testing.T) {
	for swapped, target := range map[string]string{"sub": "work-other", "sub/b.txt": "work-other/b.txt"} {
		guard, home := newGuard(t)
		work := filepath.Join(home, "work")
		disktest.Write(t, home, disktest.Files{"work-other/b.txt": "outside"})
		fsys, _ := guard.Tree(Place{Path: work, Grant: work})
		entries, err := Skim(fsys, "sub")
		must(t, err)
		must(t, os.RemoveAll(filepath.Join(work, swapped)))
		disktest.Symlink(t, filepath.Join(home, target), filepath.Join(work, swapped))
		if file, err := OpenSkimmed(fsys, "sub/b.txt", entries[0]); err == nil {
			file.Close()
			t.Errorf("it opened through %s", swapped)
		}
	}
}

func TestAStoreIsFoundWhereverItsNamesStandTogether(t *testing.T) {
	for _, store := range secretStores {
		for _, around := range []string{"/S", "/a/S/b", "/aS", "/Sb/c", "S/a", "/S/S", "/a/S.d/S", "/gh/a/config.json"} {
			name := fold(strings.ReplaceAll(around, "S", store))
			want := slices.ContainsFunc(secretStores, func(store string) bool { return strings.Contains(name+"/", "/"+fold(store)+"/") })
			if inStore(name) != want {
				t.Errorf("%s: want %v", name, want)
			}
		}
	}
}
