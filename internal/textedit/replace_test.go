package textedit

import (
	"bytes"
	"flag"
	"os"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	// The command line, parsed later, can still choose another seed.
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// savers write text in each supported encoding, without the code under test.
var savers = []func(string) []byte{
	func(s string) []byte { return []byte(s) },
	func(s string) []byte { return []byte("\uFEFF" + s) },
	utf16LE,
	func(s string) []byte {
		data := utf16LE(s)
		for i := 0; i < len(data); i += 2 {
			data[i], data[i+1] = data[i+1], data[i]
		}
		return data
	},
}

func utf16LE(s string) []byte {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + s)) {
		data = append(data, byte(unit), byte(unit>>8))
	}
	return data
}

// prose has few characters, so that matches repeat. In UTF-16, ഊ is the bytes of CR and LF.
func prose(minLen, maxLen int) *rapid.Generator[string] {
	return rapid.StringOfN(rapid.RuneFrom([]rune("ab \n\né中ഊ😀")), minLen, maxLen, -1)
}

func TestReplace(t *testing.T) {
	for _, c := range []struct{ name, data, old, replacement, want string }{
		{"deletion", "a b c", " b", "", "a c"},
		{"CRLF in old, LF in the file", "a\nb\n", "a\r\nb", "c\r\nd", "c\nd\n"},
		{"added line takes the nearest ending", "a\nb\r\nc\n", "b", "b\nx", "a\nb\r\nx\r\nc\n"},
		{"mixed endings stay with their lines", "a\r\nb\nc\r\n", "a\nb\nc\n", "x\na\nb\nc\n", "x\r\na\r\nb\nc\r\n"},
		{"no final ending is added", "a\r\nb", "b", "c", "a\r\nc"},
		{"Windows-1252 bytes are kept", "caf\xe9 costs 3 \x80\r\n", "costs 3", "is\n4", "caf\xe9 is\r\n4 \x80\r\n"},
		{"Windows-1252 is matched and written", "a caf\xe9 au lait", "café", "thé €", "a th\xe9 \x80 au lait"},
		{"a kanji with two codes keeps its own", "\x93\xfa\x96\x7b\x91\xe5\x8a\x77\n\xee\xe0,\x91\xe5\x8d\xe3\n", "大阪", "東京",
			"\x93\xfa\x96\x7b\x91\xe5\x8a\x77\n\xee\xe0,\x93\x8c\x8b\x9e\n"},
		{"damaged UTF-16 is kept", "\xff\xfe\x00\xd8a\x00b\x00!", "b", "c", "\xff\xfe\x00\xd8a\x00c\x00!"},
		{"Shift-JIS bytes are kept", "\x95\x5c,30\n", ",30", ",31", "\x95\x5c,31\n"},
	} {
		got, count, err := Replace([]byte(c.data), c.old, c.replacement, false)
		if string(got) != c.want || count != 1 || err != nil {
			t.Errorf("%s: got %q, %d, %v; want %q", c.name, got, count, err, c.want)
		}
	}
}

func TestReplaceRefuses(t *testing.T) {
	for _, c := range []struct{ data, old, replacement, want string }{
		{"a", "", "b", "old is empty"},
		{"a", "a", "a", "are the same"},
		{"a", "a", "\x00", "NUL"},
		{"a\x00b", "a", "c", "not a plain text file"},
		{"x\r\ny\r\nx", "x", "z", "2 places (lines 1, 3)"},
		{"aaa", "aa", "b", "2 places (line 1)"},
		{strings.Repeat("x", 5000), "x", "y", "more than 1000 places"},
		{"one\n\tIt’s here\n", "  it's here", "x", "line 2 differs only in spacing"},
		{"one\ntwo\n", "one\nthree", "x", `nor its line "three"`},
		{"one", "two", "x", "old was not found;"},
		{"\uFEFFcaf\xe9 au lait", "café", "tea", "old can hold only ASCII"},
		{"\uFEFFcaf\xe9 au lait", "lait", "thé", "new can hold only ASCII"},
		{"caf\xe9 au lait", "lait", "茶", "read as Windows-1252, which lacks a character"},
		{"\x95\x5c", `\`, "/", "may start inside a character"},
	} {
		got, _, err := Replace([]byte(c.data), c.old, c.replacement, false)
		if got != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.20q in %.20q: got %q, %v; want an error with %q", c.old, c.data, got, err, c.want)
		}
	}
}

func TestReplaceRefusesHugeGrowth(t *testing.T) {
	_, _, err := Replace(bytes.Repeat([]byte("x"), 1000), "x", strings.Repeat("y", 1<<20), true)
	if err == nil || !strings.Contains(err.Error(), "more than 256 MB") {
		t.Errorf("got %v", err)
	}
}

func TestReplaceKeepsHowAFileIsSaved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		encode := rapid.SampledFrom(savers).Draw(t, "encoding")
		ending := rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "ending")
		save := func(s string) []byte { return encode(strings.ReplaceAll(s, "\n", ending)) }
		old, replacement := prose(1, 4).Draw(t, "old"), prose(0, 6).Draw(t, "new")+"!"
		text := prose(0, 20).Draw(t, "before") + old + prose(0, 20).Draw(t, "after") + "\n"
		all := rapid.Bool().Draw(t, "all")

		got, count, err := Replace(save(text), old, replacement, all)
		if !all && strings.Index(text, old) != strings.LastIndex(text, old) {
			if err == nil || !strings.Contains(err.Error(), "places") {
				t.Fatalf("an ambiguous match gave %q, %v", got, err)
			}
			return
		}
		want := save(strings.ReplaceAll(text, old, replacement))
		if err != nil || !bytes.Equal(got, want) || count != strings.Count(text, old) {
			t.Fatalf("got %q, %d, %v; want %q", got, count, err, want)
		}
	})
}

func TestReplaceTouchesNoOtherByte(t *testing.T) {
	junk := rapid.SliceOf(rapid.SampledFrom([]byte("a\r\n\x80\xe9\xc3\xa9\xf0")))
	rapid.Check(t, func(t *rapid.T) {
		before, after := string(junk.Draw(t, "before")), string(junk.Draw(t, "after"))
		got, _, err := Replace([]byte(before+" OLD"+after), "OLD", "new", false)
		if err != nil || string(got) != before+" new"+after {
			t.Fatalf("got %q, %v", got, err)
		}
	})
}
