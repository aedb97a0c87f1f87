package pathguard

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/sys/unix"

	"steward/internal/disktest"
)

// A folder changes places with a link to the outside as fast as the system allows, while every kind of call goes through it.
func TestFolderSwappedForALinkInATightLoop(t *testing.T) {
	root := disktest.Dir(t, disktest.Files{
		"work/sub/deep/file": "inside", "outside/deep/file": "outside", "outside/deep/telltale/": "", "outside/deep/made": "outside",
	})
	sub, link, outside := filepath.Join(root, "work/sub"), filepath.Join(root, "work/SUB"), filepath.Join(root, "outside")
	must(t, os.Symlink(outside, link))
	before := disktest.Snapshot(t, outside)

	var done atomic.Bool
	var swapper sync.WaitGroup
	swapper.Go(func() {
		for !done.Load() {
			if err := unix.Renameat2(unix.AT_FDCWD, sub, unix.AT_FDCWD, link, unix.RENAME_EXCHANGE); err != nil {
				t.Error(err)
				return
			}
		}
	})
	defer swapper.Wait()
	defer done.Store(true)

	at := func(name string) string { return filepath.Join(sub, "deep", name) }
	leaked := errors.New("the outside was seen")
	calls := map[string]func(round int) error{
		"read": func(int) error {
			file, err := Open(at("file"))
			if err != nil {
				return err
			}
			defer file.Close()
			if content, _ := io.ReadAll(file); string(content) != "inside" {
				return leaked
			}
			return nil
		},
		"list": func(int) error {
			entries, err := ReadDir(at(""))
			for _, entry := range entries {
				if entry.Name() == "telltale" {
					return leaked
				}
			}
			return err
		},
		"skim": func(int) error {
			fsys := Enclosed(filepath.Join(root, "work"))
			entries, err := Skim(fsys, "sub/deep")
			for _, entry := range entries {
				if entry.Name() == "telltale" {
					return leaked
				} else if entry.Name() != "file" {
					continue
				}
				file, err := OpenSkimmed(fsys, "sub/deep/file", entry)
				if err != nil {
					return err
				}
				content, _ := io.ReadAll(file)
				if file.Close(); string(content) != "inside" {
					return leaked
				}
			}
			return err
		},
		"write": func(round int) error {
			file, err := Create(at(fmt.Sprint(round)), 0o666)
			if err == nil {
				_ = file.Close()
				_ = Rename(at(fmt.Sprint(round)), at("made"))
				_, _ = Remove(at("made")), Remove(at(fmt.Sprint(round)))
			}
			return err
		},
		"folder": func(int) error { return errors.Join(Mkdir(at("new"), 0o777), RemoveEmpty(at("new"))) },
		"attributes": func(int) error {
			_, _ = RemoveEmpty(at("telltale")), RemoveEmpty(at("new"))
			return errors.Join(Chmod(at("file"), 0o600), SetModTime(at("file"), time.Now()))
		},
	}
	// It goes on until each call has often been on both sides of the race.
	const enough = 100
	worked, redirected := map[string]int{}, map[string]int{}
	for round, more := 0, true; more && !t.Failed(); round++ {
		more = round < 1000
		for name, call := range calls {
			switch err := call(round); {
			case errors.Is(err, leaked):
				t.Fatalf("%s: %v", name, err)
			case errors.Is(err, ErrRedirected):
				redirected[name]++
			case err == nil:
				worked[name]++
			}
			more = more || worked[name] < enough || redirected[name] < enough
		}
	}
	if diff := cmp.Diff(before, disktest.Snapshot(t, outside)); diff != "" {
		t.Errorf("the outside changed:\n%s", diff)
	}
}
