package changeset

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
)

var seeds = flag.Uint64("seeds", 30, "the number of random trees")

// A model is two volumes as a map, from each name to what a snapshot says of it.
// It invents commands that should work, and does to the map what they should do to the disk.
type model struct {
	*rand.Rand
	tree     files
	commands []string
	names    int
	// newFolder and newFile are the modes that this system gives them.
	newFolder, newFile string
	stems              []string
}

func (m *model) isFolder(name string) bool { return strings.HasPrefix(m.tree[name], "d") }
func (m *model) isFile(name string) bool   { return strings.HasPrefix(m.tree[name], "-") }

func below(name, folder string) bool { return name == folder || strings.HasPrefix(name, folder+"/") }

// pick returns "" if nothing fits. The tops of the volumes are picked only as folders to put things in.
func (m *model) pick(fits func(name string) bool) string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(m.tree)), func(name string) bool { return !fits(name) })
	if len(names) == 0 {
		return ""
	}
	return names[m.IntN(len(names))]
}

func (m *model) pickEntry(fits func(name string) bool) string {
	return m.pick(func(name string) bool { return strings.Contains(name, "/") && fits(name) })
}

// fresh returns a free name that is not below except. One in four is in a folder that does not exist.
func (m *model) fresh(except string) string {
	name := m.pick(func(name string) bool { return m.isFolder(name) && !below(name, except) })
	for range 1 + m.IntN(4)/3 {
		m.names++
		name = path.Join(name, fmt.Sprint(m.names, m.stems[m.IntN(len(m.stems))]))
	}
	return name
}

func (m *model) put(name, description string) {
	if m.tree[name] = description; m.tree[path.Dir(name)] == "" {
		m.put(path.Dir(name), m.newFolder)
	}
}

func (m *model) do(verb, name, to string) {
	if name == "" {
		return
	}
	m.commands = append(m.commands, strings.Join([]string{verb, name, to}, " "))
	switch verb {
	case "mkdir":
		m.put(name, m.newFolder)
	case "write":
		mode, _, replaces := strings.Cut(m.tree[name], " ")
		if !replaces {
			mode = m.newFile
		}
		m.put(name, fmt.Sprintf("%s recent %q", mode, to))
	default:
		before := maps.Clone(m.tree)
		maps.DeleteFunc(m.tree, func(old, _ string) bool { return verb != "copy" && below(old, name) })
		for _, old := range slices.Sorted(maps.Keys(before)) {
			if verb != "delete" && below(old, name) {
				m.put(to+old[len(name):], before[old])
			}
		}
	}
}

func (m *model) invent() {
	anything := func(string) bool { return true }
	text := fmt.Sprint("text", len(m.commands))
	switch name := m.pickEntry(anything); m.IntN(9) {
	case 0:
		m.do("mkdir", m.fresh(""), "")
	case 1:
		m.do("write", m.fresh(""), text)
	case 2:
		m.do("write", m.pickEntry(m.isFile), text)
	case 3:
		m.do("delete", name, "")
	case 4:
		m.do("move", name, m.fresh(name))
	case 5:
		if m.pick(func(other string) bool { return below(other, name) && strings.HasPrefix(m.tree[other], "L") }) == "" {
			m.do("copy", name, m.fresh(name))
		}
	case 6:
		if upper := path.Dir(name) + "/" + strings.ToUpper(path.Base(name)); upper != name {
			m.do("move", name, upper)
		}
	case 7:
		m.rotate(2 + m.IntN(3))
	case 8: // a folder, with an edit inside it on either side of its move
		folder := m.pickEntry(m.isFolder)
		m.do("write", m.pickEntry(func(name string) bool { return below(name, folder) && m.isFile(name) }), text)
		moved := m.fresh(folder)
		m.do("move", folder, moved)
		m.do("write", m.pickEntry(func(name string) bool { return below(name, moved) && m.isFile(name) }), text+"again")
	}
}

// rotate gives each of up to n entries the name of the one before it. With two, that is a swap.
func (m *model) rotate(n int) {
	var ring []string
	apart := func(name string) bool {
		return !slices.ContainsFunc(ring, func(other string) bool { return below(name, other) || below(other, name) })
	}
	for name := m.pickEntry(apart); name != "" && len(ring) < n; name = m.pickEntry(apart) {
		ring = append(ring, name)
	}
	ring = slices.Concat([]string{"one/aside"}, ring, []string{"one/aside"})
	for i := 1; i < len(ring) && len(ring) > 3; i++ {
		m.do("move", ring[i], ring[i-1])
	}
}

// twoVolumes is a bench with the folders "one" and "two", on two volumes where the system has them.
type twoVolumes struct {
	bench
	*model
}

func newRandomTree(t *testing.T, seed uint64) twoVolumes {
	other := disktest.OtherVolume(t)
	if other == "" {
		other = disktest.Dir(t, nil)
	}
	home := disktest.Dir(t, nil)
	if seed%2 == 1 {
		home = filepath.Join(other, "data")
	}
	b := twoVolumes{benchAt(t, home, files{"one/file": "", "one/empty/": ""}), &model{Rand: rand.New(rand.NewPCG(seed, 0))}}
	b.second, b.record = other, b.db.Write
	must(t, os.Mkdir(b.path("two"), 0o777))
	b.tree = b.read()
	b.newFolder, b.newFile = b.tree["one"], strings.Fields(b.tree["one/file"])[0]
	b.stems = []string{"a", "Report.TXT", "résumé", "re\u0301sume\u0301", "報告書.docx", "🗂️", ".hidden"}
	if long := strings.Repeat("n", 99); !disktest.UnderWine() { // whose GetFinalPathNameByHandle fails past 260 characters
		b.stems = append(b.stems, long)
		disktest.Write(t, b.root, files{"one" + strings.Repeat("/"+long, 3): "deep"})
	}
	for i := range 12 {
		b.tree = b.read()
		name := b.path(b.fresh(""))
		must(t, os.MkdirAll(filepath.Dir(name), 0o777))
		switch kind := b.IntN(6); {
		case kind == 0:
			must(t, os.Mkdir(name, 0o777))
		case kind == 1 && runtime.GOOS != "windows":
			must(t, os.Symlink([]string{"nowhere", b.path("one/file"), ".."}[i%3], name))
		default:
			disktest.Write(t, filepath.Dir(name), files{filepath.Base(name): strings.Repeat(fmt.Sprint(i, " "), i+1)})
			if kind == 2 && !disktest.UnderWine() { // whose SetFileTime clears the mark
				must(t, os.Chmod(name, 0o444))
			}
		}
	}
	b.tree = b.read()
	return b
}

func (b twoVolumes) snapshot() files {
	both := files{}
	for _, top := range []string{"one", "two"} {
		for name, description := range disktest.Snapshot(b, b.path(top)) {
			both[path.Join(top, name)] = description
		}
	}
	return both
}

var recently = regexp.MustCompile(`2\d{3}-\S+ \S+ \+0000 UTC`)

// read leaves out the times that no model can know: those of folders, and of what is made now.
func (b twoVolumes) read() files {
	tree := b.snapshot()
	for name, description := range tree {
		tree[name] = recently.ReplaceAllString(description, "recent")
	}
	return tree
}

func (b twoVolumes) want(when string, want, got files) {
	b.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		b.Fatalf("%s, the disk differs (-want +got):\n%s", when, diff)
	}
}

func forRandomSets(t *testing.T, test func(b twoVolumes, start files)) {
	for seed := range *seeds {
		if disktest.UnderWine() && seed == 2 {
			break // it is twenty times slower
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			b := newRandomTree(t, seed)
			start := maps.Clone(b.tree)
			for len(b.commands) < 14 {
				b.invent()
			}
			t.Log(strings.Join(b.commands, "\n"))
			test(b, start)
		})
	}
}

func TestRandomSets(t *testing.T) {
	forRandomSets(t, func(b twoVolumes, start files) {
		changes := b.changes(b.commands...)
		crash := &injector{at: 100 + b.IntN(400), err: errCrash}
		_ = crash.run(*b.Journal, func(j *Journal) error { return j.Apply(b.Context(), "crashed", "", changes) })
		must(b, second(b.Recover(b.Context())))
		must(b, second(b.Undo(b.Context(), "crashed", AllOrNone))) // if it got to its end
		b.want("after a crash", start, b.read())

		before, split := b.snapshot(), b.IntN(len(b.commands))
		b.apply("task", b.commands[:split]...)
		b.apply("task", b.commands[split:]...)
		b.want("applied", b.tree, b.read())
		after := b.snapshot()
		for range 2 {
			must(b, second(b.Undo(b.Context(), "task", AllOrNone)))
			b.want("undone", before, b.snapshot())
			must(b, second(b.Redo(b.Context(), "task", AllOrNone)))
			b.want("redone", after, b.snapshot())
		}
	})
}

// The user's later work outlasts an undo of the rest, and a redo puts all else back around it.
func TestRandomSetsWithLaterWork(t *testing.T) {
	forRandomSets(t, func(b twoVolumes, start files) {
		b.apply("task", b.commands...)
		wasThere := func(name string) bool { return b.tree[name] == "" && b.isFolder(path.Dir(name)) }
		names := append(slices.DeleteFunc(slices.Sorted(maps.Keys(start)), func(name string) bool { return !wasThere(name) }), "one/new")
		written := func(name string) bool { return strings.Contains(b.tree[name], `"text`) }
		theirs := map[string]bool{}
		for i, name := range []string{names[b.IntN(len(names))], b.pick(written), b.pick(b.isFile)} {
			if _, err := os.Lstat(b.path(name)); name != "" && (i > 0 || err != nil) && !theirs[name] {
				_ = os.Chmod(b.path(name), 0o666)
				must(b, os.WriteFile(b.path(name), []byte("theirs"), 0o666))
				theirs[name] = true
			}
		}
		edited := b.read()

		_, err := b.Undo(b.Context(), "task", AllOrNone)
		if _, refused := errors.AsType[*ConflictError](err); refused {
			b.want("refused", edited, b.read())
			err = second(b.Undo(b.Context(), "task", TheRest))
		}
		if conflict, refused := errors.AsType[*ConflictError](err); refused && len(conflict.Rest) == 0 {
			err = nil // all of it is bound up with their work
		}
		must(b, err)
		if kept := strings.Count(fmt.Sprint(b.read()), `"theirs"`); kept != len(theirs) {
			b.Fatalf("%d of the %d later edits are left:\n%s", kept, len(theirs), cmp.Diff(edited, b.read()))
		}
		must(b, second(b.Redo(b.Context(), "task", AllOrNone)))
		b.want("redone", edited, b.read())
	})
}
