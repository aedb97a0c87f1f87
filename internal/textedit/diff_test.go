package textedit

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestDiff(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"new file", "", "a\n", "@@ -0,0 +1 @@\n+a\n"},
		{"CRLF", "a\r\nb\r\n", "a\r\nc\r\n", "@@ -1,2 +1,2 @@\n a\n-b\n+c\n"},
		{"UTF-16", string(utf16LE("é\n")), string(utf16LE("è\n")), "@@ -1 +1 @@\n-é\n+è\n"},
		{"endings", "a\r\n", "a\n", "\\ Line endings change from CRLF to LF\n"},
		{"mark", "\uFEFFa", "a", "\\ Encoding changes from UTF-8 with BOM to UTF-8\n"},
		{"another encoding", "caf\xe9", "café", "\\ Encoding changes from Windows-1252 to UTF-8\n"},
		{"an edit that sways the guess", "\xd0\xd5\xc3\xfb,\xbd\xf0\xb6\xee\n\xd5\xc5\xc8\xfd\n", "\xd0\xd5\n",
			"@@ -1,2 +1 @@\n-姓名,金额\n-张三\n+姓\n\\ Its encoding is taken to be GBK\n"},
		{"hidden", "\uFEFF\xe9", "\uFEFF\xe8", "\\ Only line endings or bytes that are not text change\n"},
	} {
		if got := Diff([]byte(c.before), []byte(c.after)); got != diffHeader+c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	if got := Diff([]byte("a"), []byte("a")) + Diff([]byte("\x00"), []byte("a")); got != "" {
		t.Errorf("equal or binary files gave %q", got)
	}
}

func TestDiffShowsEachOfManyChanges(t *testing.T) {
	var before strings.Builder
	for i := range 300 {
		fmt.Fprintf(&before, "old %d\n", i)
		for j := range 10 {
			fmt.Fprintf(&before, "kept %d.%d\n", i, j)
		}
	}
	after := strings.ReplaceAll(before.String(), "old", "new")
	diff := Diff([]byte(before.String()), []byte(after))
	if strings.Count(diff, "\n+new") != 300 || strings.Contains(diff, "\n-kept") {
		t.Errorf("%d changes are buried in %d unchanged lines", strings.Count(diff, "\n+new"), strings.Count(diff, "\n-kept"))
	}
	if patch(t, before.String(), diff) != after {
		t.Error("the diff does not apply")
	}
}

func TestLongDiffSaysWhatIsLeftOut(t *testing.T) {
	for after, want := range map[string]string{
		strings.Repeat("a line\n", 50_000):      "\\ Left out: ",
		strings.Repeat("中", 100_000):            "\\ Left out: ",
		strings.Repeat("\n", maxDiffLines+1000): "\\ Too large to compare",
	} {
		got := Diff(nil, []byte(after))
		if len(got) > maxDiffBytes+200 || !utf8.ValidString(got) || !strings.Contains(got, want) {
			t.Errorf("%.9q: got %d bytes ending in %q", after, len(got), got[max(len(got)-80, 0):])
		}
	}
}

func TestDiffTurnsBeforeIntoAfter(t *testing.T) {
	line := rapid.SampledFrom([]string{"a\n", "b\n", "ab\n", "é\n", "è\n", "\n"})
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(line, 30, 60).Draw(t, "lines")
		before := strings.Join(lines, "")
		for range rapid.IntRange(1, 4).Draw(t, "edits") {
			at := rapid.IntRange(0, len(lines)).Draw(t, "at")
			end := min(at+rapid.IntRange(0, 3).Draw(t, "removed"), len(lines))
			lines = slices.Replace(lines, at, end, rapid.SliceOfN(line, 0, 3).Draw(t, "added")...)
		}
		after := strings.Join(lines, "")
		diff := Diff([]byte(before), []byte(after))
		if got := patch(t, before, diff); got != after {
			t.Fatalf("%s\ngives %q, want %q", diff, got, after)
		}
	})
}

// patch applies a diff strictly: every line number and line of context must be right.
func patch(t interface{ Fatalf(string, ...any) }, before, diff string) string {
	source := slices.Collect(strings.Lines(before))
	var out []string
	used := 0
	for line := range strings.Lines(strings.TrimPrefix(diff, diffHeader)) {
		switch line[0] {
		case '@':
			var from, to int
			_, _ = fmt.Sscanf(line, "@@ -%d", &from)
			_, _ = fmt.Sscanf(strings.Fields(line)[2], "+%d", &to)
			out, used = append(out, source[used:from-1]...), from-1
			if to != len(out)+1 {
				t.Fatalf("%q is at line %d in\n%s", line, len(out)+1, diff)
			}
		case '+':
			out = append(out, line[1:])
		default:
			if source[used] != line[1:] {
				t.Fatalf("%q is not line %d in\n%s", line, used+1, diff)
			}
			if used++; line[0] == ' ' {
				out = append(out, line[1:])
			}
		}
	}
	return strings.Join(append(out, source[used:]...), "")
}
