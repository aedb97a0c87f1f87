package textedit

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"pgregory.net/rapid"

	"steward/internal/disktest"
	"steward/internal/expect"
)

func TestReadLines(t *testing.T) {
	for _, c := range []struct {
		data                    string
		offset, limit, maxBytes int
		want                    Lines
	}{
		{"", 0, 0, 0, Lines{}},
		{"a\r\nb\rc\nd", 0, 0, 0, Lines{Text: "a\r\nb\rc\nd", First: 1, Last: 4}},
		{"a\r\nb\rc\nd", 2, 2, 0, Lines{Text: "b\rc\n", First: 2, Last: 3, More: true}},
		{"a\nb\n", 1, 2, 0, Lines{Text: "a\nb\n", First: 1, Last: 2}},
		{"aa\nbb\ncc\n", 1, 0, 7, Lines{Text: "aa\nbb\n", First: 1, Last: 2, More: true}},
		{"中文字\n", 2, 0, 7, Lines{Text: "字\n", First: 2, Last: 2, Split: true}},
	} {
		got, err := ReadLines(strings.NewReader(c.data), c.offset, c.limit, c.maxBytes)
		if got != c.want || err != nil {
			t.Errorf("%+v: got %+v, %v", c, got, err)
		}
	}
}

func TestReadLinesRefuses(t *testing.T) {
	failing := io.MultiReader(strings.NewReader(strings.Repeat("a\n", sampleSize)), iotest.ErrReader(errors.New("unplugged")))
	for _, c := range []struct {
		r      io.Reader
		offset int
		want   string
	}{
		{strings.NewReader("a\nb\n"), 3, "it has 2 lines"},
		{strings.NewReader("a"), -1, "lines count from 1"},
		{strings.NewReader("\x89PNG\r\n\x1a\n\x00"), 1, "not a plain text file"},
		{strings.NewReader("%PDF-1.4\n"), 1, "not a plain text file"},
		{failing, 1, "unplugged"},
	} {
		if _, err := ReadLines(c.r, c.offset, 0, 0); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
}

func TestPagesOfLinesAddUpToTheFile(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("aa\r\né中😀"))).Draw(t, "text")
		data := rapid.SampledFrom(savers).Draw(t, "encoding")(text)
		limit, maxBytes := rapid.IntRange(0, 4).Draw(t, "limit"), rapid.IntRange(4, 30).Draw(t, "maxBytes")

		var all strings.Builder
		for page := (Lines{More: true}); page.More; {
			var err error
			if page, err = ReadLines(bytes.NewReader(data), page.Last+1, limit, maxBytes); err != nil {
				t.Fatal(err)
			}
			if len(page.Text) > maxBytes || !utf8.ValidString(page.Text) || limit > 0 && page.Last-page.First >= limit {
				t.Fatalf("bad page %+v", page)
			}
			all.WriteString(page.Text)
		}
		if all.String() != text {
			t.Fatalf("got %q", all.String())
		}
	})
}

func TestCRLFIsOneEndingAcrossReads(t *testing.T) {
	const count = 2 * sampleSize
	got, err := ReadLines(iotest.OneByteReader(strings.NewReader(strings.Repeat("a\r\n", count))), 0, 0, 0)
	if err != nil || got.Last != count {
		t.Errorf("got %d lines, %v", got.Last, err)
	}
}

func TestNewScannerDecodesLines(t *testing.T) {
	scanner, err := NewScanner(strings.NewReader("\ufeffone\r\nlonger\n"), 5)
	disktest.Must(t, err)
	var lines []string
	for scanner.Scan() {
		lines = append(lines, scanner.Text())
	}
	expect.Equal(t, []string{"one\r\n", "longe", "r\n"}, lines)
}
