package search

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"steward/internal/pathguard"
)

type files map[string]string

// onDisk returns a temporary folder that holds the files.
func (f files) onDisk(t testing.TB) string {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range f {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, tree); err != nil {
		t.Fatal(err)
	}
	return dir
}

func (f files) fs(t testing.TB) fs.FS { return os.DirFS(f.onDisk(t)) }

func run(t testing.TB, fsys fs.FS, root string, q Query) Result {
	t.Helper()
	result, err := Run(t.Context(), fsys, root, q)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func paths(r Result) string {
	var names []string
	for _, m := range r.Matches {
		names = append(names, m.Path)
	}
	return strings.Join(names, " ")
}

func TestName(t *testing.T) {
	fsys := files{"A.PDF": "", "b.txt": "", "cafe\u0301.md": "", "docs/c.pdf": "", "docs/old/d.pdf": ""}.fs(t)
	for name, want := range map[string]string{
		"*.pdf":         "A.PDF docs/c.pdf docs/old/d.pdf",
		"**/*.pdf":      "A.PDF docs/c.pdf docs/old/d.pdf",
		"?.{txt,docx}":  "b.txt",
		"Café*":         "cafe\u0301.md",
		`docs\*.pdf`:    "docs/c.pdf",
		"./docs/**/d.*": "docs/old/d.pdf",
		"docs/":         "docs/c.pdf docs/old/d.pdf",
		"*.xlsx":        "",
	} {
		if got := paths(run(t, fsys, ".", Query{Name: name})); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestContent(t *testing.T) {
	fsys := files{
		"binary":  "hit\n\x00",
		"bom":     "\uFEFFhit",
		"cr":      "x\rhit\r",
		"crlf":    "x\r\nhits\r\nhit\r\n",
		"empty":   "",
		"legacy":  "caf\xe9\nhit\n",
		"utf16le": "\xff\xfe\n\x00h\x00i\x00t\x00",
	}.fs(t)
	want := Result{Files: 7, Binary: 1, Matches: []Match{
		{"bom", 1, "hit"}, {"cr", 2, "hit"}, {"crlf", 3, "hit"}, {"legacy", 2, "hit"}, {"utf16le", 2, "hit"},
	}}
	if got := run(t, fsys, ".", Query{Content: "^hit$"}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := paths(run(t, fsys, "cr", Query{Content: "(?i)HIT"})); got != "cr" {
		t.Errorf("a single file gave %q", got)
	}
}

func TestLongLines(t *testing.T) {
	for _, at := range []int{pieceBytes - overlapBytes - 1, pieceBytes - 6, pieceBytes - 3, pieceBytes} {
		fsys := files{"f": strings.Repeat("x", at) + "needle" + strings.Repeat("x", 1000) + "\nneedle"}.fs(t)
		got := run(t, fsys, ".", Query{Content: "needle"}).Matches
		if len(got) != 2 || got[0].Line != 1 || got[1].Line != 2 {
			t.Fatalf("at %d: got %+v", at, got)
		}
		if text := got[0].Text; !strings.Contains(text, "needle") || len(text) > excerptBytes+2*len("…") {
			t.Errorf("at %d: the excerpt is %q", at, text)
		}
		if got := run(t, fsys, ".", Query{Content: "^needle|^eedle|needle$"}).Matches; len(got) != 1 || got[0].Line != 2 {
			t.Errorf("at %d: an anchor held inside a line: %+v", at, got)
		}
	}
}

func TestGitignore(t *testing.T) {
	fsys := files{
		".git/config.txt":     "",
		".gitignore":          "\uFEFF# logs\r\n*.log\r\n!keep.log\r\n/top.txt\r\nbuild/\r\n",
		"a.log":               "",
		"build/out.log":       "",
		"keep.log":            "",
		"nested/.git":         "",
		"nested/own.log":      "",
		"src/.gitignore":      "!debug.log\n/local.txt\n",
		"src/b.log":           "",
		"src/debug.log":       "",
		"src/local.txt":       "",
		"src/more/local.txt":  "",
		"src/top.txt":         "",
		"top.txt":             "",
		"unrelated/debug.log": "",
	}.fs(t)
	for _, c := range []struct {
		root, want string
		ignored    int
	}{
		{".", "keep.log nested/own.log src/debug.log src/more/local.txt src/top.txt", 6},
		{"src", "debug.log more/local.txt top.txt", 2},
		{"build", "out.log", 0},
		{"a.log", "a.log", 0},
	} {
		if got := run(t, fsys, c.root, Query{Name: "*.{log,txt}"}); paths(got) != c.want || got.Ignored != c.ignored {
			t.Errorf("in %s: got %q and %d ignored", c.root, paths(got), got.Ignored)
		}
	}
}

func TestLinksAreNotFollowed(t *testing.T) {
	fsys := fstest.MapFS{
		"a":    {Data: []byte("hit")},
		"link": {Data: []byte("a"), Mode: fs.ModeSymlink},
		"loop": {Data: []byte("."), Mode: fs.ModeSymlink},
	}
	if got := paths(run(t, fsys, ".", Query{Content: "hit"})); got != "a" {
		t.Errorf("got %q", got)
	}
}

// hooked calls before on each Open, and fails it with the error returned.
type hooked struct {
	fs.FS
	before func(name string) error
}

func (h hooked) Open(name string) (fs.File, error) {
	if err := h.before(name); err != nil {
		return nil, err
	}
	return h.FS.Open(name)
}

func TestOrderHoldsWhenALaterFileIsReadFirst(t *testing.T) {
	later := make(chan struct{})
	fsys := hooked{files{"a": "hit", "b": "hit"}.fs(t), func(name string) error {
		switch name {
		case "a":
			<-later // for ever, unless files are searched side by side
		case "b":
			close(later)
		}
		return nil
	}}
	if got := paths(run(t, fsys, ".", Query{Content: "hit"})); got != "a b" {
		t.Errorf("got %q", got)
	}
}

func TestPagesAddUp(t *testing.T) {
	tree := files{}
	var want, got []Match
	for i := range 3 * lookAhead {
		name, count := fmt.Sprintf("%02d/%03d", i/10, i), i%(2*matchBuffer)
		tree[name] = strings.Repeat("hit\n", count)
		for line := range count {
			want = append(want, Match{name, line + 1, "hit"})
		}
	}
	fsys := tree.fs(t)
	for page := (Result{More: true}); page.More; {
		page = run(t, fsys, ".", Query{Content: "hit", Offset: len(got), Limit: 701})
		got = append(got, page.Matches...)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %d matches, want %d in order", len(got), len(want))
	}
}

func TestUnreadableEntriesAreCounted(t *testing.T) {
	fsys := hooked{files{"locked": "hit", "lockedDir/a": "hit", "open": "hit"}.fs(t), func(name string) error {
		if strings.HasPrefix(name, "locked") {
			return fs.ErrPermission
		}
		return nil
	}}
	if got := run(t, fsys, ".", Query{Content: "hit"}); paths(got) != "open" || got.Unreadable != 2 {
		t.Errorf("got %+v", got)
	}
}

func TestCancel(t *testing.T) {
	tree := files{}
	for i := range 3 * lookAhead {
		tree[fmt.Sprint(i)] = "hit"
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	fsys := hooked{tree.fs(t), func(name string) error {
		if name == "10" {
			cancel()
		}
		return nil
	}}
	if _, err := Run(ctx, fsys, ".", Query{Content: "hit"}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestBadQueries(t *testing.T) {
	fsys := files{"a": ""}.fs(t)
	for want, q := range map[string]Query{
		"not a valid glob":               {Name: "[a"},
		"too many {a,b} alternatives":    {Name: strings.Repeat("{a,b}", 13)},
		"not a valid regular expression": {Content: "f(x"},
		"cannot be negative":             {Offset: -1},
	} {
		if _, err := Run(t.Context(), fsys, ".", q); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v", q, err)
		}
	}
	if _, err := Run(t.Context(), fsys, "missing", Query{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing root gave %v", err)
	}
}

func TestPlaceholdersAreCounted(t *testing.T) {
	fsys := hooked{files{"cloud": "hit", "here": "hit"}.fs(t), func(name string) error {
		if name == "cloud" {
			return pathguard.ErrOnlineOnly
		}
		return nil
	}}
	if got := run(t, fsys, ".", Query{Content: "hit"}); paths(got) != "here" || got.OnlineOnly != 1 || got.Unreadable != 0 {
		t.Errorf("got %+v", got)
	}
}
