package changeset

import (
	"strings"
	"testing"

	"steward/internal/expect"
)

var synced = files{"cloud/a": "A", "cloud/album/photo": "P", "cloud2/": "", "local/b": "B", "drive/": "", "data/": ""}

// evict does what OneDrive does to free up space.
func (l *lab) evict(names ...string) {
	for _, name := range names {
		must(l, l.simulation.edit(l.path(name), func(a *attributes) { a.onlineOnly = true }))
	}
}

func TestPlaceholderStaysInItsSyncedFolder(t *testing.T) {
	l := newLab(t, "data", synced)
	l.evict("cloud/a", "cloud/album/photo")
	for commands, placeholder := range map[string]string{
		"move cloud/a local/a":                               "cloud/a",
		"move cloud/a drive/a":                               "cloud/a",
		"move cloud/a cloud2/a":                              "cloud/a",
		"delete cloud/a":                                     "cloud/a",
		"move cloud/album local/new/album":                   "cloud/album/photo",
		"delete cloud/album":                                 "cloud/album/photo",
		"move cloud/a cloud/new/a; delete cloud/new":         "cloud/a",
		"move cloud/a cloud/new/a; move cloud/new drive/new": "cloud/a",
	} {
		_, err := l.plan(strings.Split(commands, ";")...)
		expect.Error(t, err, l.path(placeholder)+" is only in the cloud")
	}
	l.apply("task", "move cloud/a cloud/new/a", "move cloud/album cloud/new/album")
}

func TestFileThatIsEmptiedAfterTheCardIsNotMovedOut(t *testing.T) {
	for _, command := range []string{"move cloud/a local/a", "delete cloud/album", "copy cloud/a local/a"} {
		l := newLab(t, "data", synced)
		changes, before := l.changes("write local/first text", command), l.state()
		l.evict("cloud/a", "cloud/album/photo")
		expect.Error(t, l.Apply(t.Context(), "task", "", changes), "nothing was changed")
		expect.Equal(t, before, l.state())
	}
}

func TestUndoDoesNotMoveAPlaceholderOut(t *testing.T) {
	l := newLab(t, "data", synced)
	l.apply("task", "move local/b cloud/b")
	l.evict("cloud/b")
	expect.Error(t, second(l.Undo(t.Context(), "task", TheRest)), l.path("cloud/b")+" is only in the cloud now")
}
