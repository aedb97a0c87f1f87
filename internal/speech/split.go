package speech

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// maxRun bounds the Markdown that is taken as one sentence, since the parser's time grows with its square.
const maxRun = 4000

// A splitter turns Markdown, in pieces as they arrive, into sentences to say. Each of its decisions
// rests only on text that has arrived, so it makes no difference where the pieces were cut.
type splitter struct {
	redact func(string) string

	// line is what is left of the current line, and begun is true once some of it has been taken.
	line  string
	begun bool
	// fence is what ends the block of code or mathematics that the line is in.
	fence  string
	inList bool
	table  table
	out    []string
}

var patterns = sync.OnceValue(func() (p struct{ opening, item, fence, definition, end *regexp.Regexp }) {
	const marker = `[-*+•]\s+`
	p.opening = regexp.MustCompile(`^(?:[\s\x{FEFF}>]|` + marker + `|#{1,6}\s+|\[[ xX]\]\s+|\[![A-Z]+\]|\[\^[^\]\s]+\]:)*`)
	p.item = regexp.MustCompile(`^\s*(?:` + marker + `|\d+[.)]\s)`)
	p.fence = regexp.MustCompile("^(?:\\d+[.)]\\s+)?(?:(`{3,})[^`]*|(~{3,}).*|(\\$\\$|\\\\\\[)\\s*)$")
	p.definition = regexp.MustCompile(`^\[[^\]]+\]:\s*<?(?:https?|file)://`)
	const closer = `["'”’»)）」』》*_~]`
	p.end = regexp.MustCompile(`([.!?…]+)(?:` + closer + `|\[\^?[\d, ]+\])*\s+|[。！？；।؟]+` + closer + `*`)
	return p
})

// write returns the sentences that text completes.
func (s *splitter) write(text string) []string {
	s.out = nil
	for piece := range strings.Lines(text) {
		piece, whole := strings.CutSuffix(piece, "\n")
		s.line += piece
		s.read(whole)
	}
	return s.out
}

// close returns what is left when the text has ended, and makes s ready for another.
func (s *splitter) close() []string {
	rest := s.write("\n\n")
	*s = splitter{redact: s.redact}
	return rest
}

// read takes what it can from the current line, and all of it if the line is whole.
func (s *splitter) read(whole bool) {
	if s.begun || s.opensProse(whole) {
		s.readProse(whole)
	}
	if whole {
		s.line, s.begun = "", false
	}
}

// opensProse reports whether the line is known to be prose, and then leaves it without its opening marks.
// It deals with a whole line of any other kind.
func (s *splitter) opensProse(whole bool) bool {
	p := patterns()
	body := s.line[len(p.opening.FindString(s.line)):]
	indented := strings.HasPrefix(s.line, "    ") || strings.HasPrefix(s.line, "\t")
	item, fence := p.item.MatchString(s.line), p.fence.FindStringSubmatch(body)
	prose := s.fence == "" && fence == nil && !strings.HasPrefix(body, "|") && !p.definition.MatchString(body) &&
		(!indented || s.inList || item)
	switch {
	case prose && (whole || sentenceEnd(body) > 0):
		s.add(s.table.end())
		s.inList = item || s.inList && (body == "" || s.line[0] == ' ' || indented)
		s.line, s.begun = body, true
		return true
	case !whole:
	case s.fence != "":
		if last := strings.Trim(s.line, "> \t\r"); strings.HasPrefix(last, s.fence) && strings.Trim(last, s.fence) == "" {
			s.fence = ""
		}
	case fence != nil:
		s.fence = strings.Replace(fence[1]+fence[2]+fence[3], "[", "]", 1)
	case strings.HasPrefix(body, "|"):
		s.add(s.table.row(body[:runEnd(body)], s.spoken))
	}
	return false
}

func (s *splitter) readProse(whole bool) {
	for s.line != "" {
		end := sentenceEnd(s.line)
		if end == 0 && !whole {
			return
		} else if end == 0 {
			end = len(s.line)
		}
		s.add(s.spoken(s.line[:end]))
		s.line = s.line[end:]
	}
}

// spoken redacts twice, since a key may hold what looks like markup, or have been escaped as such.
func (s *splitter) spoken(markdown string) string {
	return sayable(s.redact(plain(s.redact(markdown))))
}

func (s *splitter) add(sentence string) {
	for part := range breaths(sentence) {
		if hasWords(part) {
			s.out = append(s.out, part)
		}
	}
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

// sentenceEnd returns where the second sentence of a line begins, or 0 if that cannot be told yet.
//
// Unicode's rules do not serve here. They look ahead without bound, and break within addresses, links and marks.
func sentenceEnd(line string) int {
	run := line[:min(len(line), maxRun)]
	for from := 0; ; {
		match := patterns().end.FindStringSubmatchIndex(run[from:])
		if match == nil || !utf8.FullRuneInString(run[from+match[1]:]) {
			break
		}
		before, end := run[:from+match[0]], from+match[1]
		next, _ := utf8.DecodeRuneInString(run[end:])
		goesOn := match[2] >= 0 && (unicode.IsLower(next) || run[from+match[2]:from+match[3]] == "." && abbreviates(before, next))
		if !goesOn && !inMarkup(before) {
			return end
		}
		from = end
	}
	if len(line) > maxRun {
		return runEnd(line)
	}
	return 0
}

// runEnd returns the length of as much of a line as is parsed at once, which ends with a word if it can.
func runEnd(line string) int {
	if len(line) <= maxRun {
		return len(line)
	}
	if space := strings.LastIndexByte(line[:maxRun], ' '); space > 0 {
		return space + 1
	}
	end := maxRun
	for end > maxRun-utf8.UTFMax && !utf8.RuneStart(line[end]) {
		end--
	}
	return end
}

// abbreviates reports whether a full stop between before and next is that of an abbreviation, an initial or an item's number.
func abbreviates(before string, next rune) bool {
	start := strings.LastIndexAny(before, " \t(*_\"") + 1
	word := before[start:]
	switch lower := strings.ToLower(word); {
	case strings.Trim(before, "*_0123456789") == "":
		return true
	case unicode.IsDigit(next) && slices.Contains(strings.Fields(beforeNumbers), lower):
		return true
	case utf8.RuneCountInString(word) == 1:
		return word != lower && word != "I"
	default:
		return slices.Contains(strings.Fields(beforeNames), lower)
	}
}

// The abbreviations that seldom end a sentence, and those that do not when a number follows.
const (
	beforeNames   = "mr mrs ms dr prof st mt vs cf e.g i.e u.s u.k incl approx z.b bzw mme sr sra"
	beforeNumbers = "no nr p pp fig vol ch sec art ca est jan feb mar apr jun jul aug sep sept oct nov dec"
)

// inMarkup reports whether text ends within a span of code, a link, or what is struck out.
func inMarkup(text string) bool {
	code, brackets := false, 0
	for i, r := range text {
		switch {
		case r == '`' && (i == 0 || text[i-1] != '`'):
			code = !code
		case code:
		case r == '[', r == '(' && i > 0 && text[i-1] == ']':
			brackets++
		case r == ']', r == ')':
			brackets = max(brackets-1, 0)
		}
	}
	return code || brackets > 0 || strings.Count(text, "~~")%2 == 1
}
