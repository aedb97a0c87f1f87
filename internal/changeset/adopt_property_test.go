package changeset

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/pathguard"
	"steward/protocol"
)

// A vandal makes random changes. Those that the system refuses change nothing.
type vandal struct {
	bench
	*rand.Rand
}

func (v vandal) somewhere() string {
	names := []string{"a", "b", "c", ".git"}
	if runtime.GOOS == "linux" {
		names = append(names, "d\xff")
	}
	path := v.root
	for range 1 + v.IntN(3) {
		path = filepath.Join(path, names[v.IntN(len(names))])
	}
	return path
}

func (v vandal) something() string {
	var paths []string
	_ = filepath.WalkDir(v.root, func(path string, _ fs.DirEntry, _ error) error {
		paths = append(paths, path)
		return nil
	})
	if paths = paths[1:]; len(paths) == 0 {
		return v.somewhere()
	}
	return paths[v.IntN(len(paths))]
}

func (v vandal) strike() {
	old, other, fresh := v.something(), v.something(), v.somewhere()
	info, err := os.Lstat(old)
	isLink := err == nil && info.Mode()&fs.ModeSymlink != 0
	switch content := fmt.Append(nil, v.IntN(20)); v.IntN(12) {
	case 0, 1, 2:
		_ = os.MkdirAll(filepath.Dir(fresh), 0o777)
		_ = os.WriteFile(fresh, content, 0o666)
	case 3:
		_ = os.WriteFile(old, content, 0o666)
	case 4:
		_ = os.RemoveAll(old)
	case 5:
		_ = os.MkdirAll(filepath.Dir(fresh), 0o777)
		_ = os.Rename(old, fresh)
	case 6:
		passing := v.path("passing")
		_, _, _ = os.Rename(old, passing), os.Rename(other, old), os.Rename(passing, other)
	case 7:
		if modes := []fs.FileMode{0o555, 0o700, 0o755}; !isLink {
			_ = os.Chmod(old, modes[v.IntN(len(modes))])
		}
	case 8:
		_ = os.Symlink(filepath.Join(v.root, "..", "nowhere", string(content)), fresh)
	case 9:
		_ = pathguard.SetModTime(old, time.Unix(v.Int64N(1e9), 0))
	case 10:
		_, _ = os.RemoveAll(old), os.Mkdir(old, 0o777)
	default:
		for i := range 22 * v.IntN(2) {
			_, _ = os.MkdirAll(fresh, 0o777), os.WriteFile(filepath.Join(fresh, fmt.Sprint(i)), content, 0o666)
		}
	}
}

func TestRandomCommandsAreUndoneAndRedone(t *testing.T) {
	home := newBench(t, nil)
	t.Cleanup(func() { _ = home.disk.destroy(home.vault) }) // which may hold read-only folders
	for seed := range *seeds / 3 {
		if disktest.UnderWine() && seed == 2 {
			break // it is twenty times slower
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			v := vandal{bench{TB: t, Journal: home.Journal, root: disktest.Dir(t, nil)}, rand.New(rand.NewPCG(seed, 7))}
			t.Cleanup(func() { _ = v.disk.destroy(v.root) })
			for range 12 {
				v.strike()
			}
			task, before := fmt.Sprint("task", seed), disktest.Snapshot(t, v.root)
			whole := true
			for range 1 + v.IntN(3) {
				w, _ := v.watch(task, true)
				earlier := disktest.Snapshot(t, v.root)
				for range 1 + v.IntN(8) {
					v.strike()
				}
				a := v.adopted(w)
				whole = whole && (len(a.Changes) > 0 || maps.Equal(earlier, disktest.Snapshot(t, v.root)))
				expect.Equal(t, false, slices.ContainsFunc(a.Changes, func(e protocol.Effect) bool { return e.Lasting }))
			}
			after := disktest.Snapshot(t, v.root)
			for range 2 {
				v.takeBackTask(task)
				// A command that only passed through a folder has no set to put its time back.
				expect.Equal(t, timeless(before, !whole), timeless(disktest.Snapshot(t, v.root), !whole))
				must(t, second(v.Redo(t.Context(), task, AllOrNone)))
				expect.Equal(t, timeless(after, true), timeless(disktest.Snapshot(t, v.root), true))
			}
		})
	}
}

// timeless leaves out the times of folders, if it is to.
func timeless(snapshot files, leaveOut bool) files {
	snapshot = maps.Clone(snapshot)
	for name, state := range snapshot {
		if mode, _, _ := strings.Cut(state, " "); mode[0] == 'd' && leaveOut {
			snapshot[name] = mode
		}
	}
	return snapshot
}
