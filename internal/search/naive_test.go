package search

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"steward/internal/textedit"
)

var lineEnding = regexp.MustCompile(`\r\n|\r|\n`)

// naive asks package regexp about every line of a file.
func naive(data []byte, pattern string) (matches []Match) {
	text, err := textedit.Decode(data)
	if err != nil {
		return nil
	}
	re, lines := regexp.MustCompile(pattern), lineEnding.Split(text, -1)
	if lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	for i, line := range lines {
		if at := re.FindStringIndex(line); at != nil {
			matches = append(matches, Match{"f", i + 1, excerpt([]byte(line), at[0], false, true)})
		}
	}
	return matches
}

func wantAsNaive(t testing.TB, data []byte, pattern string) (matches int) {
	t.Helper()
	got := run(t, fstest.MapFS{"f": {Data: data}}, ".", Query{Content: pattern, Limit: len(data) + 1}).Matches
	if want := naive(data, pattern); !slices.Equal(want, got) {
		t.Fatalf("%q in %.200q (-want +got):\n%s", pattern, data, cmp.Diff(want, got))
	}
	return len(got)
}

type dice struct{ *rand.Rand }

func (d dice) pick(among ...string) string { return among[d.IntN(len(among))] }

// letters has those with a third case, and signs that are one bit away from another.
func (d dice) letters(most int) (text string) {
	for range 1 + d.IntN(most) {
		text += d.pick("a", "b", "q", "Q", "z", "Z", "k", "K", "\u212a", "s", "ſ", "é", "É", "文", "7", "_", " ", "@", "`", "\uFFFD")
	}
	return text
}

func (d dice) pattern(depth int) string {
	if depth == 0 {
		return d.pick(d.letters(3), d.letters(3), d.letters(1), `.`, `\d`, `\W`, `[^a]`, `[a-q文]`, `\pL`, `^`, `$`, `\b`, `\B`, `\A`, `\z`, `\n`, `\r`, `\s`)
	}
	a, b := d.pattern(d.IntN(depth)), d.pattern(depth-1)
	return d.pick(a+b, a+b, a+"|"+b, "("+b+")"+d.pick("", "*", "+", "?", "+?", "{2}", "{0,2}", "{1,3}"), "(?"+d.pick("i", "i", "m", "s")+":"+b+")")
}

func (d dice) file(lines int) []byte {
	var text strings.Builder
	endings := [][]string{{"\n"}, {"\r\n"}, {"\n", "\r\n", "\r", ""}}[d.IntN(3)]
	for range lines {
		text.WriteString(d.pick(d.letters(12), d.letters(3), "") + d.pick(endings...))
	}
	data := []byte(text.String() + d.pick("", d.letters(3)))
	switch d.IntN(8) {
	case 0:
		data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)
	case 1:
		data = slices.Insert(data, d.IntN(len(data)+1), 0xe9)
	}
	return data
}

func TestSameLinesAsANaiveSearch(t *testing.T) {
	d, found := dice{rand.New(rand.NewPCG(1, 1))}, 0
	const rounds = 1500
	for round := range rounds {
		lines := 30
		if round%300 == 0 {
			lines = 30_000 // several blocks
		}
		found += min(1, wantAsNaive(t, d.file(lines), d.pattern(d.IntN(5))))
	}
	if found < rounds/4 || found > rounds*9/10 {
		t.Errorf("%d of %d searches found something, which says little", found, rounds)
	}
}

func TestAnExpressionWithTooManyStates(t *testing.T) {
	d := dice{rand.New(rand.NewPCG(2, 2))}
	var text strings.Builder
	for range 40_000 {
		text.WriteString(d.pick("a", "b", "a", "b", "a", "b", "a", "b", "ab", "ba", "aab", "bba", "\n"))
	}
	const pattern = `a[ab]{14}$`
	e, _ := compileContent(pattern)
	s := newSieve(e)
	for range s.lines([]byte(text.String())) {
		continue
	}
	if !s.automaton.spent || wantAsNaive(t, []byte(text.String()), pattern) == 0 {
		t.Error("the automaton never gave up, or nothing matched")
	}
}

func TestNeedles(t *testing.T) {
	for pattern, want := range map[string]string{
		`Quarn\w+ Ltd`:          `["Quarn"]`,
		`(refund|credit)-\d{5}`: `["refund" "credit"]`,
		`(?i)password`:          `["WORD"]`,
		`(jay)?\d`:              `[]`,
		`jay|\d`:                `[]`,
		`e`:                     `[]`,
	} {
		e, _ := compileContent(pattern)
		var texts []string
		for _, n := range e.needles {
			texts = append(texts, string(n.text))
		}
		if got := fmt.Sprintf("%q", texts); got != want {
			t.Errorf("%s: got %s, want %s", pattern, got, want)
		}
	}
}

func FuzzSameLinesAsANaiveSearch(f *testing.F) {
	f.Add([]byte("a\r\n\r\nK\u212a 7\rb"), `(?i)^$|kk\b`)
	f.Fuzz(func(t *testing.T, data []byte, pattern string) {
		if _, err := regexp.Compile(pattern); err == nil && pattern != "" && len(data) < pieceBytes/4 {
			wantAsNaive(t, data, pattern)
		}
	})
}
