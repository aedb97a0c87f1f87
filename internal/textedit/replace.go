package textedit

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"steward/internal/i18n"
)

const (
	maxGrowth   = 256 << 20 // bytes that one Replace may write
	maxCounted  = 1000      // matches counted for an ambiguous edit
	maxLocated  = 10        // of those, how many are given by line
	maxHintLine = 200       // bytes of old quoted in a hint
)

var errGrowth = i18n.Errorf("the edit would write more than %d MB; make old more specific", maxGrowth>>20)

// Replace returns data with old replaced by replacement, and the number of
// replacements. Unless all is set, old must match in exactly one place.
//
// Every byte outside a match stays as it is. A line ending in old matches any
// ending, and those in replacement take the endings that they replace or stand beside.
func Replace(data []byte, old, replacement string, all bool) (edited []byte, count int, err error) {
	old, replacement = toLF(old), toLF(replacement)
	switch {
	case old == "":
		return nil, 0, i18n.New("old is empty; give the exact text to replace")
	case old == replacement:
		return nil, 0, i18n.New("old and new are the same; put the changed text in new")
	case strings.ContainsRune(replacement, 0):
		return nil, 0, i18n.New("new holds a NUL character, which a text file cannot; leave it out")
	}
	source, err := open(data)
	if err != nil {
		return nil, 0, err
	}
	file := fold(source.text)
	spans, err := file.find(old, all)
	if err != nil {
		return nil, 0, err
	}
	lines, tail := strings.Split(replacement, "\n"), sharedTail(old, replacement)
	edited, err = file.rewrite(source, spans, replacement, func(s span) inlay { return inlay{s, lines, tail} })
	return edited, len(spans), err
}

// rewrite returns the file as it is saved, with replacement as fit puts it over each span.
func (f *folded) rewrite(source saved, spans []span, replacement string, fit func(span) inlay) ([]byte, error) {
	if len(spans)*len(replacement) > maxGrowth {
		return nil, errGrowth
	}
	if err := f.safeInAnyEncoding(source, spans, replacement); err != nil {
		return nil, err
	}
	return source.with(f.splice(spans, fit))
}

// find returns the places to replace, or why there are none.
func (f *folded) find(old string, all bool) ([]span, error) {
	step := 1 // a match may overlap the one before, and is then as ambiguous
	if all {
		step = len(old)
	}
	var spans []span
	for at := 0; all || len(spans) <= maxCounted; at += step {
		i := strings.Index(f.text[at:], old)
		if i < 0 {
			break
		}
		at += i
		spans = append(spans, span{at, at + len(old)})
	}
	switch {
	case len(spans) == 0:
		return nil, absentError{noMatch(f.text, old)}
	case len(spans) > 1 && !all:
		return nil, f.ambiguous(spans)
	}
	return spans, nil
}

// safeInAnyEncoding refuses an edit that could corrupt a file of unknown
// encoding. Only ASCII is written alike in all of them, and in Shift-JIS or GBK
// the second byte of a character can look like a digit or a letter. A few such
// characters can pass for Windows-1252.
func (f *folded) safeInAnyEncoding(source saved, spans []span, replacement string) error {
	known := source.known()
	if !known && !isASCII(replacement) {
		return i18n.New("its encoding is not UTF-8, so new can hold only ASCII; save it as UTF-8 first")
	}
	if known && source.body != charmap.Windows1252 {
		return nil
	}
	for _, s := range spans {
		if s.start > 0 && f.text[s.start-1] >= utf8.RuneSelf && f.text[s.start] >= '0' {
			return i18n.Errorf("its encoding is not UTF-8, and the match at line %d may start inside a character; "+
				"start old at a space or on a new line, or save it as UTF-8 first", f.line(s.start))
		}
	}
	return nil
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

func (f *folded) where(spans []span) i18n.Deferred {
	var lines []string
	for _, s := range spans[:min(len(spans), maxLocated)] {
		lines = append(lines, strconv.Itoa(f.line(s.start)))
	}
	lines = slices.Compact(lines)
	count := len(lines)
	if len(spans) > maxLocated {
		lines = append(lines, "…")
	}
	if count == 1 {
		return i18n.Defer("line %s", strings.Join(lines, ", "))
	}
	return i18n.Defer("lines %s", strings.Join(lines, ", "))
}

func (f *folded) ambiguous(spans []span) error {
	count := i18n.Defer("%d", len(spans))
	if len(spans) > maxCounted {
		count = i18n.Defer("more than %d", maxCounted)
	}
	return i18n.Errorf("old matches in %s places (%s); add surrounding text to pick one, or set all", count, f.where(spans))
}

// noMatch explains as closely as it can why text does not contain old.
func noMatch(text, old string) error {
	if !isASCII(old) && !utf8.ValidString(text) {
		return i18n.New("its encoding is not UTF-8, so old can hold only ASCII; " +
			"match the text beside the other characters, or save it as UTF-8 first")
	}
	if loose := loosen(old); loose != "" {
		if i := strings.Index(loosen(text), loose); i >= 0 {
			return i18n.Errorf("old was not found, but the text at line %d differs only in spacing, "+
				"letter case or quotation marks; copy it exactly", looseLine(text, i))
		}
	}
	for line := range strings.Lines(old) {
		if line = strings.TrimSpace(line); line != old && !strings.Contains(text, line) {
			return i18n.Errorf("old was not found, nor its line %.*q; read the file again and copy the text exactly",
				maxHintLine, line)
		}
	}
	return i18n.New("old was not found; read the file again and copy the text exactly")
}

// loosen drops the differences that are easily made in copying text.
func loosen(text string) string {
	return strings.Map(func(r rune) rune {
		switch r {
		case ' ', '\t', '\n', '\u00a0':
			return -1
		case '‘', '’', '“', '”', '"':
			return '\''
		}
		return r
	}, strings.ToLower(text))
}

// looseLine returns the line of text that holds byte i of loosen(text).
func looseLine(text string, i int) int {
	number := 0
	for line := range strings.Lines(text) {
		number++
		if i -= len(loosen(line)); i < 0 {
			break
		}
	}
	return number
}

// sharedTail counts the line endings in the longest common suffix of a and b.
func sharedTail(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return strings.Count(a[len(a)-n:], "\n")
}
