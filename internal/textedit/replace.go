package textedit

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxGrowth   = 256 << 20 // bytes that one Replace may write
	maxCounted  = 1000      // matches counted for an ambiguous edit
	maxLocated  = 10        // of those, how many are given by line
	maxHintLine = 200       // bytes of old quoted in a hint
)

// Replace returns data with old replaced by replacement, and the number of
// replacements. Unless all is set, old must match in exactly one place.
//
// The edit is made on the file's own bytes, so whatever lies outside a match is
// never decoded and cannot change. A line ending in old matches any ending, and
// those in replacement take the endings that they replace or stand beside.
func Replace(data []byte, old, replacement string, all bool) (edited []byte, count int, err error) {
	cs, err := charsetOf(data)
	if err != nil {
		return nil, 0, err
	}
	old, replacement = toLF(old), toLF(replacement)
	if old == "" {
		return nil, 0, errors.New("old is empty; give the exact text to replace")
	}
	if old == replacement {
		return nil, 0, errors.New("old and new are the same; put the changed text in new")
	}
	file := fold(data, cs)
	spans, err := file.find(old, all)
	if err != nil {
		return nil, 0, err
	}
	lines, err := cs.encodeLines(replacement)
	if err != nil {
		return nil, 0, err
	}
	if len(spans)*len(replacement) > maxGrowth {
		return nil, 0, fmt.Errorf("the edit would write more than %d MB; make old more specific", maxGrowth>>20)
	}
	if cs == windows1252 {
		if err := guardDoubleByte(file, spans, replacement); err != nil {
			return nil, 0, err
		}
	}
	return file.splice(spans, lines, sharedTail(old, replacement)), len(spans), nil
}

// find returns the places to replace, or why there are none.
func (f *folded) find(old string, all bool) ([]span, error) {
	needle, err := f.cs.NewEncoder().Bytes([]byte(old))
	if err != nil {
		return nil, noMatch(f.cs.decode(f.text), old)
	}
	step := len(f.cs.lf) // a match may overlap the one before, and is then as ambiguous
	if all {
		step = len(needle)
	}
	var spans []span
	for at := f.index(needle, 0); at >= 0 && (all || len(spans) <= maxCounted); at = f.index(needle, at+step) {
		spans = append(spans, span{at, at + len(needle)})
	}
	switch {
	case len(spans) == 0:
		return nil, noMatch(f.cs.decode(f.text), old)
	case len(spans) > 1 && !all:
		return nil, f.ambiguous(spans)
	}
	return spans, nil
}

func (f *folded) ambiguous(spans []span) error {
	var lines []string
	for _, s := range spans[:min(len(spans), maxLocated)] {
		lines = append(lines, strconv.Itoa(f.line(s.start)))
	}
	lines = slices.Compact(lines)
	where := "line " + lines[0]
	if len(lines) > 1 {
		where = "lines " + strings.Join(lines, ", ")
	}
	if len(spans) > maxLocated {
		where += ", …"
	}
	count := strconv.Itoa(len(spans))
	if len(spans) > maxCounted {
		count = fmt.Sprint("more than ", maxCounted)
	}
	return fmt.Errorf("old matches in %s places (%s); add surrounding text to pick one, or set all", count, where)
}

// noMatch explains as closely as it can why text does not contain old.
func noMatch(text, old string) error {
	if strings.ContainsRune(old, '\uFFFD') {
		return errors.New("old holds \uFFFD, which stands for bytes that are not text; match the text beside it")
	}
	if loose := loosen(old); loose != "" {
		if i := strings.Index(loosen(text), loose); i >= 0 {
			return fmt.Errorf("old was not found, but the text at line %d differs only in spacing, "+
				"letter case or quotation marks; copy it exactly", looseLine(text, i))
		}
	}
	for line := range strings.Lines(old) {
		if line = strings.TrimSpace(line); line != old && !strings.Contains(text, line) {
			return fmt.Errorf("old was not found, nor its line %.*q; read the file again and copy the text exactly",
				maxHintLine, line)
		}
	}
	return errors.New("old was not found; read the file again and copy the text exactly")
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

// encodeLines returns the lines of text in the charset, without their endings.
func (cs *charset) encodeLines(text string) ([][]byte, error) {
	if strings.ContainsRune(text, 0) {
		return nil, errors.New("new holds a NUL character, which a text file cannot; leave it out")
	}
	var lines [][]byte
	encoder := cs.NewEncoder()
	for line := range strings.SplitSeq(text, "\n") {
		encoded, err := encoder.Bytes([]byte(line))
		if err != nil {
			i := strings.IndexFunc(line, func(r rune) bool {
				_, err := encoder.String(string(r))
				return err != nil
			})
			return nil, fmt.Errorf("it is saved as %s, which cannot hold %.1q; "+
				"use other characters, or save it as UTF-8 first", cs.name, line[max(i, 0):])
		}
		lines = append(lines, encoded)
	}
	return lines, nil
}

// splice writes lines over each span. Line endings pair up with the span's own
// from the start, except the last tail of them, which pair up from the end.
func (f *folded) splice(spans []span, lines [][]byte, tail int) []byte {
	var out bytes.Buffer
	out.Grow(len(f.data))
	done := 0
	for _, s := range spans {
		out.Write(f.data[done:f.offset(s.start)])
		out.Write(lines[0])
		if added := len(lines) - 1; added > 0 {
			endings := f.endings(s)
			for i, line := range lines[1:] {
				if i >= added-tail {
					i += len(endings) - added
				}
				out.Write(endings[min(i, len(endings)-1)])
				out.Write(line)
			}
		}
		done = f.offset(s.end)
	}
	out.Write(f.data[done:])
	return out.Bytes()
}

// sharedTail counts the line endings in the longest common suffix of a and b.
func sharedTail(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return strings.Count(a[len(a)-n:], "\n")
}

func toLF(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
