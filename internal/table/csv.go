package table

import (
	"context"
	"io"
	"strings"

	"steward/internal/i18n"
	"steward/internal/textedit"
)

// checkEvery is how many rows go by between looks at a context.
const checkEvery = 4096

func (g *grid) readText(ctx context.Context, file *io.SectionReader, encoding string) error {
	if file.Size() > int64(g.room.bytes) {
		return errTooLarge
	}
	reader, err := textedit.Open(io.NewSectionReader(file, 0, file.Size()), encoding)
	if err != nil {
		return err
	}
	var whole strings.Builder
	whole.Grow(int(file.Size()))
	if _, err := io.Copy(&whole, reader); err != nil {
		return err
	}
	text := whole.String()
	if name := reader.Guessed(); reader.Doubtful() || name != "" && strings.Contains(text, "\uFFFD") {
		g.note("its text is probably garbled, since it is read as %s and does not look like that.%s", name,
			i18n.ForModel(" Set encoding, as to windows-1250 or windows-1251."))
	} else if name != "" {
		g.remark("its encoding is guessed to be %s.%s", name, i18n.ForModel(" If text looks wrong, set encoding."))
	} else if strings.Contains(text, "\uFFFD") {
		g.note("some characters are damaged, and show as \uFFFD.%s", i18n.ForModel(" If it has another encoding, set encoding."))
	}

	s := splitter{rest: text, line: 1}
	if s.delimiter = declared(text); s.delimiter != 0 {
		s.record(func(string) bool { return true })
	} else {
		s.delimiter = sniff(text)
	}
	g.delimiter = s.delimiter
	g.text.Grow(len(text))
	err = g.split(ctx, &s)
	if s.unclosed.count > 0 {
		g.note("a quotation mark is never closed, and is read as text: %s. The file may be cut short.", s.unclosed)
	}
	return err
}

func (g *grid) split(ctx context.Context, s *splitter) error {
	add := func(field string) bool {
		g.add(unwrap(field), false)
		return len(g.ends) <= g.room.cells
	}
	for kept, n := true, 0; s.rest != ""; n++ {
		line := s.line
		s.record(add)
		var err error
		if kept, err = g.endRow(line, !kept); err != nil {
			return err
		}
		if n%checkEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

// unwrap removes what exports put around text to make a spreadsheet keep it as it is.
func unwrap(field string) string {
	switch {
	case len(field) > 2 && field[0] == '=' && field[1] == '"' && strings.IndexByte(field[2:], '"') == len(field)-3:
		return field[2 : len(field)-1]
	case len(field) > 1 && field[0] == '\'' && (startsFormula(field[1:]) || allDigits(field[1:])):
		return field[1:]
	}
	return field
}

// A splitter cuts text into records and fields. Unlike encoding/csv, it ends lines at a lone CR,
// allows spaces around quotes, and does not let a stray quote swallow the rows after it.
type splitter struct {
	rest      string
	delimiter byte
	line      int
	unclosed  tally
}

// record yields the fields of the next record.
func (s *splitter) record(yield func(field string) bool) {
	for yield(s.field()) && s.rest != "" {
		end := s.rest[0]
		s.rest = s.rest[1:]
		if end == '\r' {
			s.rest = strings.TrimPrefix(s.rest, "\n")
		}
		if end == '\r' || end == '\n' {
			s.line++
			return
		}
	}
}

func (s *splitter) ends(c byte) bool { return c == s.delimiter || c == '\n' || c == '\r' }

// field takes the next field, and leaves what ends it.
func (s *splitter) field() string {
	n := 0
	for n < len(s.rest) && s.rest[n] == ' ' {
		n++
	}
	if n < len(s.rest) && s.rest[n] == '"' {
		inside := s.rest[n+1:]
		closing, lines := closingQuote(inside)
		after := strings.TrimLeft(inside[min(closing+1, len(inside)):], " ")
		switch {
		case closing < len(inside) && (after == "" || s.ends(after[0])):
			s.rest, s.line = after, s.line+lines
			return strings.ReplaceAll(inside[:closing], `""`, `"`)
		case closing < len(inside) && lines == 0: // "Big" Joe
			n += closing + 2
		default:
			s.unclosed.add(int32(s.line), s.rest[n:n+1+strings.IndexAny(inside[:min(len(inside), 80)]+"\n", "\r\n")])
		}
	}
	for n < len(s.rest) && !s.ends(s.rest[n]) {
		n++
	}
	field := s.rest[:n]
	s.rest = s.rest[n:]
	return field
}

// closingQuote finds the first quote that is not doubled, or the end, and counts the line endings before it.
func closingQuote(text string) (at, lines int) {
	for ; at < len(text); at++ {
		next := byte(0)
		if at+1 < len(text) {
			next = text[at+1]
		}
		switch c := text[at]; {
		case c == '"' && next != '"':
			return at, lines
		case c == '"':
			at++
		case c == '\n', c == '\r' && next != '\n':
			lines++
		}
	}
	return at, lines
}

// declared returns the delimiter that a first line such as sep=; names for Excel, or 0.
func declared(text string) byte {
	text = strings.TrimPrefix(text, `"`)
	if len(text) < 6 || !strings.EqualFold(text[:4], "sep=") || strings.IndexByte("\r\n\",;\t", text[5]) < 0 || text[4] >= 0x80 {
		return 0
	}
	return text[4]
}

// sniff returns the delimiter that splits the most of the first records, and most evenly.
// It is a line feed for a single column.
func sniff(text string) byte {
	const sample = 256 << 10
	best, most := byte('\n'), 0
	for _, delimiter := range []byte("\t;|,") { // on a tie, the one that text holds least often wins
		if score := fitness(text[:min(len(text), sample)], delimiter); score > most {
			best, most = delimiter, score
		}
	}
	return best
}

func fitness(text string, delimiter byte) int {
	s := splitter{rest: text, delimiter: delimiter}
	widths := map[int]int{}
	var records, split, unsplit, numbers, commonest int
	startsSplit := false
	for s.rest != "" && records < 200 {
		before, fields := s.rest, 0
		s.record(func(string) bool { fields++; return true })
		line := strings.TrimSpace(before[:len(before)-len(s.rest)])
		if line == "" {
			continue
		}
		records++
		if fields == 1 || delimiter == ',' && strings.ContainsAny(line, "\t;|") && onlyWithinNumbers(line) {
			unsplit += min(split, 1)
			continue
		}
		if _, ok := parseNumber(line); ok {
			numbers++
		}
		startsSplit = startsSplit || records == 1
		split++
		widths[fields]++
		commonest = max(commonest, widths[fields])
	}
	// One name above amounts such as 1,50, or above a few texts that have a comma.
	if !startsSplit && (numbers == split || unsplit >= split) {
		return 0
	}
	return split + commonest
}

// onlyWithinNumbers reports whether every comma of line stands between digits.
func onlyWithinNumbers(line string) bool {
	for i := range len(line) {
		if line[i] == ',' && (i == 0 || i == len(line)-1 || !isDigit(line[i-1]) || !isDigit(line[i+1])) {
			return false
		}
	}
	return true
}
