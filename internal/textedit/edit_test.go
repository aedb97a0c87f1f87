package textedit

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/agext/levenshtein"
	"pgregory.net/rapid"

	"steward/protocol"
)

const nested = "def f():\n\tif a:\n\t\tgo(1, 2)\n\tend()\n"

func TestEditIgnoresWhitespace(t *testing.T) {
	for _, c := range []struct{ name, data, old, replacement, want string }{
		{"spaces for tabs", nested, "    if a:\n        go(1, 2)\n", "    if b:\n        for x:\n            go()\n",
			"def f():\n\tif b:\n\t\tfor x:\n\t\t\tgo()\n\tend()\n"},
		{"no outer indentation", nested, "if a:\n  go(1, 2)", "if a:\n  stop()\nelse:\n  go(3)",
			"def f():\n\tif a:\n\t\tstop()\n\telse:\n\t\tgo(3)\n\tend()\n"},
		{"no indentation at all", nested, "if a:\ngo(1, 2)\nend()", "if a:\ngo(3)\nend()", "def f():\n\tif a:\n\t\tgo(3)\n\tend()\n"},
		{"a step outwards", nested, "        go(1, 2)", "        go()\n    next()", "def f():\n\tif a:\n\t\tgo()\n\tnext()\n\tend()\n"},
		{"tabs for spaces", "a:\n  b: 1\n", "\tb: 1", "\tb:\n\t\tc: 1", "a:\n  b:\n    c: 1\n"},
		{"a deleted line goes whole", nested, "  go(1,2)\n", "", "def f():\n\tif a:\n\tend()\n"},
		{"within a line", "x = f(a,b) # c\n", " f(a, b) ", " g() ", "x = g() # c\n"},
		{"wrapped prose", "It was\r\nlate. So\r\n", "was late.", "is early.", "It is early. So\r\n"},
		{"no final ending is added", "a \nb", "a\nb\n", "c\nd\n", "c\nd"},
		{"blank lines around", "a\n b  c\nd\n", "\n\nb c\n\n", "\n\nx\n\n", "a\n x\nd\n"},
		{"a no-break space", "Total:\u00a012\n", "Total: 12", "Total: 13", "Total: 13\n"},
		{"another encoding", "caf\xe9\n\ta  b\n", "a b", "c", "caf\xe9\n\tc\n"},
	} {
		got, match, err := Edit("a", []byte(c.data), c.old, c.replacement, false)
		if string(got) != c.want || err != nil || match == nil || match.Fuzzy {
			t.Errorf("%s: got %q, %+v, %v", c.name, got, match, err)
		}
	}
	got, _, err := Edit("a", []byte(" a  b\n\ta   b\n"), "a b\n", "c\nd\n", true)
	if string(got) != " c\n d\n\tc\n\td\n" {
		t.Errorf("all: got %q, %v", got, err)
	}
}

func TestEditFindsSimilarText(t *testing.T) {
	for _, c := range []struct {
		data, old, want string
		similarity      int
	}{
		{"a\n\treturn the_total\nb\n", "return the_totl", "a\n\tX\nb\n", 93},
		{"compute_all(a)\nbar\n", "compute_all(a);", "X\nbar\n", 93},
		{"value := compute_the_sum(1, 2) // c\n", "value := compute_the_sum(1)", "X // c\n", 88},
		{"So. It’s a fine day today. Yes.\n", "It's a fine day today.", "So. X Yes.\n", 95},
		{"the quick brown fix jumped\nthe quick brown fox jumped\n", "the quick brown fox jumpet", "the quick brown fix jumped\nX\n", 96},
		{"前言。今天的天气非常好，我们去公园。后记\n", "今天的天气非常好,我们去公园。", "前言。X后记\n", 93},
	} {
		got, match, err := Edit("a", []byte(c.data), c.old, "X", false)
		if string(got) != c.want || err != nil || !match.Fuzzy || match.Similarity != c.similarity {
			t.Errorf("%q: got %q, %+v, %v", c.old, got, match, err)
		}
	}
}

func TestEditRefuses(t *testing.T) {
	const program = "package p\n\nfunc f() {\n\tg()\n}\n"
	for _, c := range []struct{ name, data, old, replacement, want string }{
		{"a", "max = 10\n", "x  = 1", "y", "not found"},
		{"a", "apart\n", "a part", "y", "not found"},
		{"a", "a\n", " \t", "y", "not found"},
		{"a", "a  b\na   b\n", "a b", "y", "2 places (lines 1, 2)"},
		{"a", "the total is 11\nthe total is 12\n", "the total is 13", "y", "equally like the text at lines 1, 2"},
		{"a", "abcdefghijklmnopqrstuvwx\n", "abc1efghijk2mnopqrs3uvwx", "y", "not found"}, // 87.5%
		{"a", "привет дорогой\n", "превед дорогой", "y", "not found"},
		{"a", "\uFEFFthe caf\xe9 is open today\n", "the cafe is open today", "y", "not found"},
		{"a", strings.Repeat("ab ", 100_000), strings.Repeat("ab ", 1000) + "c", "y", "too much text"},
		{"a", strings.Repeat(" ", 1<<20) + "a  b", "a b", strings.Repeat("y\n", 1000), "more than 256 MB"},
		{"a", strings.Repeat("a", 1<<20), strings.Repeat("a", 1<<19) + " ", "y", "not found"},
		{"a.go", program, "g()", "g(", "valid Go: expected operand, found '}', at line 5, column 1"},
		{"a.go", program, "    g( )", "    é é", "at line 4, column 4"},
		{"A.JSON", string(utf16LE("{\r\n\"a\": 1\r\n}")), "1", "1,", "valid JSON: invalid character '}'"},
		{"a.json", "[1,\n 2]", "2", "x", `line 2, column 2 of the result, in "x]"`},
		{"a.json", "[]", "[]", "", "unexpected end"},
	} {
		got, _, err := Edit(c.name, []byte(c.data), c.old, c.replacement, false)
		if got != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q: got %.50q, %v; want %q", c.old, got, err, c.want)
		}
	}
	for name, data := range map[string]string{"a.go": "func (", "a.json": "// c\n{}", "a.txt": "{}"} {
		if _, match, err := Edit(name, []byte(data), data[1:], "[", false); err != nil || match != nil {
			t.Errorf("%s: got %+v, %v", name, match, err)
		}
	}
}

func TestALooseEditChangesOnlyItsLines(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		encode := rapid.SampledFrom(savers).Draw(t, "encoding")
		ending := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "ending")
		save := func(s string) []byte { return encode(strings.ReplaceAll(s, "\n", ending)) }
		steps := rapid.Permutation([]string{"\t", "  ", "    "}).Draw(t, "steps")
		depth, typo := rapid.IntRange(0, 3).Draw(t, "depth"), rapid.Bool().Draw(t, "typo")
		block := func(step string, depth int, lines ...string) (text string) {
			for i, line := range lines {
				text += strings.Repeat(step, depth+i) + line + "\n"
			}
			return text
		}
		before, after := prose(0, 20).Draw(t, "before")+"\n", prose(0, 20).Draw(t, "after")
		old := block(steps[1], 0, "while running:", map[bool]string{false: "count(items)", true: "count(item)"}[typo])

		got, match, err := Edit("a", save(before+block(steps[0], depth, "while running:", "count(items)")+after),
			old, block(steps[1], 0, "while waiting:", "if x:", "y"), false)
		if want := save(before + block(steps[0], depth, "while waiting:", "if x:", "y") + after); err != nil || !bytes.Equal(got, want) {
			if match == nil && err == nil {
				t.Skip("old happens to be there exactly")
			}
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
		if match != nil && (match.Fuzzy != typo || match.Line != strings.Count(before, "\n")+1) {
			t.Fatalf("got %+v", match)
		}
	})
}

// The search agrees with another implementation of the distance: it misses no line that is close enough, and overrates nothing.
func TestSimilarityIsTheEditDistance(t *testing.T) {
	word := rapid.StringOfN(rapid.RuneFrom([]rune("abcdé")), 9, 40, -1)
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(word, 1, 8).Draw(t, "lines")
		old := []rune(rapid.SampledFrom(lines).Draw(t, "line"))
		for range rapid.IntRange(1, 5).Draw(t, "edits") {
			at := rapid.IntRange(0, len(old)-1).Draw(t, "at")
			old = []rune(string(old[:at]) + rapid.SampledFrom([]string{"", "x", "x" + string(old[at])}).Draw(t, "edit") + string(old[at+1:]))
		}
		score := func(text string) int {
			return 100 * (len(old) - levenshtein.Distance(text, string(old), nil)) / len(old)
		}
		text := strings.Join(lines, "\n")
		spans, similarity, err := findSimilar(text, string(old))
		for _, s := range spans {
			if score(text[s.start:s.end]) != similarity || similarity < leastSimilarity {
				t.Fatalf("%q was rated %d", text[s.start:s.end], similarity)
			}
		}
		for _, line := range lines {
			if err != nil || len(old) > 8 && score(line) >= leastSimilarity && (spans == nil || similarity < score(line)) {
				t.Fatalf("%q was missed: %v", line, err)
			}
		}
	})
}

func TestAnyEditKeepsWhatIsAroundIt(t *testing.T) {
	junk := rapid.StringOfN(rapid.RuneFrom([]rune("ab. \t\n\r\u00a0中")), 0, 30, -1)
	rapid.Check(t, func(t *rapid.T) {
		middle := junk.Draw(t, "middle")
		old := strings.Join(strings.Fields(middle), rapid.SampledFrom([]string{" ", "\n", "\t"}).Draw(t, "gap")) + "\n"
		const before, after = "<<<<<<<<\r\n", "\n>>>>>>>>\r"
		got, _, err := Edit("a", []byte(before+middle+"\n"+middle+after), old, junk.Draw(t, "new"), true)
		if err == nil && !isBlank(old) && !(bytes.HasPrefix(got, []byte(before)) && bytes.HasSuffix(got, []byte(after[1:]))) {
			t.Fatalf("got %q", got)
		}
	})
}

func BenchmarkFuzzyEdit(b *testing.B) {
	var data bytes.Buffer
	for i := 0; data.Len() < 32<<20; i++ {
		fmt.Fprintf(&data, "\trow %d of the ledger holds %x\n", i, i*7919)
	}
	data.WriteString("The closing balance was carried forward.\n")
	for b.Loop() {
		_, match, err := Edit("a", data.Bytes(), "The closing bxlance was carried forward.", "x", false)
		if err != nil || *match != (protocol.Match{Line: match.Line, Fuzzy: true, Similarity: 97}) {
			b.Fatal(match, err)
		}
	}
}
