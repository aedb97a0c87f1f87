package textedit

import (
	"bytes"
	"slices"
	"strings"

	udiff "github.com/aymanbagabas/go-udiff"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

const (
	diffHeader   = "--- a\n+++ b\n"
	maxDiffBytes = 200_000
	maxDiffLines = 1_000_000 // between the first change and the last, on both sides together
	refineBudget = 32 << 20  // bytes of text that refine may compare again
)

// Diff returns a unified diff of two files' decoded text, with LF endings. A
// nil before is a new file. It is empty when the bytes are equal or either is binary.
//
// What hunks cannot show follows them in lines that start with a backslash and
// a space: a change of encoding or line endings, and how much of a long diff is
// left out. Such lines may be all that follows the header.
func Diff(before, after []byte) string {
	a, errA := Decode(before)
	b, errB := Decode(after)
	if errA != nil || errB != nil || bytes.Equal(before, after) {
		return ""
	}
	var notes string
	was, is := formatOf(before), formatOf(after)
	if was.guessed && is.guessed && was.body != is.body { // an edit can sway the guess, but keeps the encoding
		is = was
		b, _ = was.body.NewDecoder().String(string(after))
	}
	switch {
	case was.name != is.name && len(before) > 0:
		notes += note("Encoding changes from %s to %s", was.name, is.name)
	case is.guessed:
		notes += note("Its encoding is taken to be %s", is.name)
	}
	if x, y := endingNames(a), endingNames(b); x != y && x != "" && y != "" {
		notes += note("Line endings change from %s to %s", x, y)
	}
	shown, leftOut := hunks(toLF(a), toLF(b))
	if shown+notes+leftOut == "" {
		notes = note("Only line endings or bytes that are not text change")
	}
	return diffHeader + shown + notes + leftOut
}

// note returns a line of a diff that is a remark.
func note(format string, args ...any) string { return "\\ " + i18n.Sprintf(format, args...) + "\n" }

func endingNames(text string) string {
	var names []string
	crlf := strings.Count(text, "\r\n")
	if crlf > 0 {
		names = append(names, "CRLF")
	}
	if strings.Count(text, "\n") > crlf {
		names = append(names, "LF")
	}
	if strings.Count(text, "\r") > crlf {
		names = append(names, "CR")
	}
	return strings.Join(names, i18n.Text(" and "))
}

// hunks returns the hunks that fit, and a note on any that do not.
func hunks(a, b string) (shown, leftOut string) {
	if a == b {
		return "", ""
	}
	a, b, skipped := trimShared(a, b)
	linesA, linesB := strings.Count(a, "\n"), strings.Count(b, "\n")
	tooLarge := note("Too large to compare, so left out: %s from line %d on become %s",
		phrase.Count(linesA, "line"), skipped+1, phrase.Count(linesB, "line"))
	if linesA+linesB > maxDiffLines {
		return "", tooLarge
	}
	diff, err := udiff.ToUnifiedDiff("a", "b", a, refine(a, udiff.Lines(a, b)), udiff.DefaultContextLines)
	if err != nil {
		return "", tooLarge
	}
	for _, hunk := range diff.Hunks {
		hunk.FromLine += skipped
		hunk.ToLine += skipped
	}
	text := strings.TrimPrefix(diff.String(), diffHeader)
	if len(text) <= maxDiffBytes {
		return text, ""
	}
	cut := strings.LastIndexByte(text[:maxDiffBytes], '\n')
	if cut < maxDiffBytes/2 { // show the start of a huge line, not nothing
		cut = RuneStart(text, maxDiffBytes)
	}
	rest := strings.TrimPrefix(text[cut:], "\n")
	return text[:cut] + "\n", note("Left out: %s of this diff (%s)",
		phrase.Count(strings.Count(rest, "\n"), "more line"), phrase.Count(len(rest), "byte"))
}

// trimShared drops the lines that both texts start and end with, but for the
// context, so that a small edit to a huge file is cheap.
func trimShared(a, b string) (restA, restB string, skippedLines int) {
	start := 0
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	tail := 0
	for tail < min(len(a), len(b))-start && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	shared := a[len(a)-tail:]
	for range udiff.DefaultContextLines + 1 {
		start = max(strings.LastIndexByte(a[:start], '\n'), 0)
		_, shared, _ = strings.Cut(shared, "\n")
	}
	if start > 0 {
		start++
	}
	return a[start : len(a)-len(shared)], b[start : len(b)-len(shared)], strings.Count(a[:start], "\n")
}

// refine compares the largest edit again until it is minimal. The library gives
// up after about a hundred changed lines and reports all between them as one
// edit, which would bury a replace-all in unchanged text.
func refine(text string, edits []udiff.Edit) []udiff.Edit {
	for budget := refineBudget; budget > len(text) && len(edits) > 0; budget -= max(len(text), refineBudget>>8) {
		size := func(e udiff.Edit) int { return min(e.End-e.Start, len(e.New)) }
		largest := slices.MaxFunc(edits, func(x, y udiff.Edit) int { return size(x) - size(y) })
		finer := udiff.Lines(text[largest.Start:largest.End], largest.New)
		if len(finer) < 2 {
			break
		}
		for i := range finer {
			finer[i].Start += largest.Start
			finer[i].End += largest.Start
		}
		i := slices.Index(edits, largest)
		edits = slices.Replace(edits, i, i+1, finer...)
	}
	return edits
}
