package main

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/internal/disktest"
)

func TestEveryBenchmarkHasARowAndEveryRowABenchmark(t *testing.T) {
	inGo, inPlaywright := regexp.MustCompile(`(?m)^func Benchmark(\w*)\(`), regexp.MustCompile("report\\([\"`](\\w+)/")
	var written, listed []string
	source := os.DirFS(root)
	disktest.Must(t, fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		declares := inGo
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "node_modules" || name != "." && entry.Name()[0] == '.'):
			return fs.SkipDir
		case strings.HasSuffix(name, ".bench.ts"):
			declares = inPlaywright
		case !strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(source, name)
		found := declares.FindAllSubmatch(text, -1)
		if declares == inPlaywright && (found == nil || path.Base(name) != strings.ToLower(string(found[0][1]))+".bench.ts") {
			t.Errorf("%s reports no figure under its own name", name)
		}
		for _, m := range found {
			written = append(written, benchmark{pkg: path.Dir(name), name: string(m[1])}.String())
		}
		return err
	}))
	words := map[string]bool{}
	for _, b := range all {
		if listed = append(listed, b.String()); len(b.rows) == 0 || b.times == 0 && b.pkg != window {
			t.Errorf("%s has no row, or never runs", b)
		}
		for _, r := range b.rows {
			if r.judge(outcome{}); words[r.words] { // a bad pattern would panic
				t.Errorf("two rows say %q", r.words)
			}
			words[r.words] = true
		}
	}
	slices.Sort(written)
	slices.Sort(listed)
	if diff := cmp.Diff(slices.Compact(written), listed); diff != "" {
		t.Errorf("mend build/bench/rows.go (-no row +no benchmark):\n%s", diff)
	}
}

const printed = `goos: linux
BenchmarkBook
BenchmarkBook/first_read
BenchmarkBook/first_read-2   	       5	 450000000 ns/op	       600.0 ms-pdftotext
BenchmarkBook/a/10-2         	       5	      1500 ns/op	        1234 apply-MB	0.9996 recall
BenchmarkBook/b/10-2         	       5	2500000000 ns/op
BenchmarkBook-2              	       1	         0 more-handles
BenchmarkOpen/2000 7 138.25 ms
`

func TestARowIsJudgedByWhatWasPrinted(t *testing.T) {
	book, exited := timing("w", "first_read").beside("pdftotext", "ms-pdftotext"), errors.New("exit status 1")
	const ratio = "0.75 × pdftotext (600 ms)"
	for _, c := range []struct {
		row  row
		more string
		exit error
		want line
	}{
		{book.atMost(1), "", nil, line{"w", "450 ms", ratio, "at most 1 ×", met, ""}},
		{book.atMost(0.7), "", nil, line{"w", "450 ms", ratio, "at most 0.7 ×", missed, ""}},
		{book.atLeast(0.8), "", nil, line{"w", "450 ms", ratio, "at least 0.8 ×", missed, ""}},
		{timing("w", ".+/10"), "", nil, line{"w", "2.5 s", "", "", "", ""}},
		{timing("w", "a/10"), "", nil, line{"w", "1.5 µs", "", "", "", ""}},
		{figure("w", "a/10", "apply-MB").atMost(1233), "", nil, line{"w", "1230 MB", "", "at most 1230 MB", missed, ""}},
		{figure("w", "", "more-handles").atMost(0), "", nil, line{"w", "0", "", "at most 0", met, ""}},
		{figure("w", "2000", "ms"), "", nil, line{"w", "138 ms", "", "", "", ""}},
		{timing("w", "first"), "", nil, line{"w", "", "", "", broken, "the benchmark did not report this"}},
		{book.beside("x", "ms-x"), "", nil, line{"w", "", "", "", broken, "the benchmark did not report this"}},
		{timing("w", "c"), "    a_test.go:9: no data\n--- SKIP: BenchmarkBook/c\nPASS", nil, line{"w", "", "", "", skipped, "no data"}},
		{book, "    a_test.go:9: wrong text\n--- FAIL: BenchmarkBook/c\nFAIL", exited, line{"w", "", "", "", broken, "wrong text"}},
		{book, "panic: oh\n\ngoroutine 1 [running]:\n\t/a/b.go:1 +0x1", exited, line{"w", "", "", "", broken, "panic: oh"}},
		{book, "  1) start\n    Error: no window\n  1 failed", exited, line{"w", "", "", "", broken, "Error: no window"}},
		{book, "No server can be had.", exited, line{"w", "", "", "", broken, "No server can be had."}},
	} {
		if got := c.row.judge(readOutcome(printed+c.more, c.exit)); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestChoosingRows(t *testing.T) {
	among := []benchmark{
		{pkg: "internal/a", name: "Book", rows: []row{timing("A PDF", ""), timing("A page", "")}},
		{pkg: window, name: "Open", rows: []row{timing("The PDF viewer", "")}},
	}
	for _, c := range []struct{ part, pattern, want string }{
		{"", "PDF", "A PDF;The PDF viewer"}, {"host", "", "A PDF;A page"}, {"", "Book", "A PDF;A page"}, {"long", "", ""},
	} {
		var got []string
		for _, b := range choose(among, c.part, regexp.MustCompile(c.pattern)) {
			for _, r := range b.rows {
				got = append(got, r.words)
			}
		}
		if strings.Join(got, ";") != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
