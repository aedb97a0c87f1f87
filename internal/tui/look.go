package tui

import (
	"iter"
	"strings"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"github.com/rivo/uniseg"

	"steward/internal/narrate"
	"steward/internal/phrase"
)

// A style is some attributes, and at most one colour. No meaning rests on a colour alone.
type style uint16

const (
	bold style = 1 << iota
	italic
	underline
	struck
	// reverse is the host's own: no text of a model or a file is drawn in it.
	reverse
	muted
	accent
	green
	red
	amber

	plain style = 0
)

// palette has each colour for a dark and for a light background.
var palette = []struct {
	style       style
	dark, light ansi.IndexedColor
}{{red, 210, 160}, {amber, 221, 130}, {green, 114, 28}, {accent, 75, 25}, {muted, 246, 242}}

var tones = [...]style{
	narrate.Aside: muted, narrate.Good: green, narrate.Bad: red, narrate.Warning: amber, narrate.Added: green, narrate.Removed: red,
}

// A look is all that drawing depends on, apart from what is drawn.
type look struct {
	width int
	// method is how the terminal measures text.
	method ansi.Method
	light  bool
	// details unfolds thinking, output and receipts.
	details                     bool
	hideThinking, hideFollowUps bool
}

// inset returns the look for what stands beside a margin of so many columns.
func (l look) inset(columns int) look {
	l.width = max(l.width-columns, 2)
	return l
}

func (l look) measure(text string) int { return l.method.StringWidth(text) }

func (l look) clip(text string) string { return l.method.Truncate(text, l.width, "…") }

func (l look) pad(text string) string {
	return text + strings.Repeat(" ", max(l.width-l.measure(text), 0))
}

func (l look) paint(s style, text string) string {
	if s == plain || text == "" {
		return text
	}
	var sgr ansi.Style
	for i, attribute := range []ansi.Attr{ansi.AttrBold, ansi.AttrItalic, ansi.AttrUnderline, ansi.AttrStrikethrough, ansi.AttrReverse} {
		if s&(bold<<i) != 0 {
			sgr = append(sgr, ansi.NewStyle(attribute)...)
		}
	}
	for _, colour := range palette {
		if s&colour.style == 0 {
			continue
		}
		if l.light {
			return sgr.ForegroundColor(colour.light).Styled(text)
		}
		return sgr.ForegroundColor(colour.dark).Styled(text)
	}
	return sgr.Styled(text)
}

// A span is text in one style. It has been escaped, and may hold line feeds.
type span struct {
	style style
	text  string
}

// legible escapes all that is hidden in prose but its line feeds, and the joiners within emoji and words that need them.
func legible(text string) string {
	runes := []rune(strings.NewReplacer("\r\n", "\n", "\t", "    ").Replace(text))
	joins := func(i int) bool {
		return i >= 0 && i < len(runes) && runes[i] > unicode.MaxLatin1 && unicode.IsGraphic(runes[i])
	}
	var shown strings.Builder
	from := 0
	for i, r := range runes {
		if r == '\n' || unicode.Is(unicode.Join_Control, r) && joins(i-1) && joins(i+1) {
			shown.WriteString(phrase.Visible(string(runes[from:i])) + string(r))
			from = i + 1
		}
	}
	return shown.String() + phrase.Visible(string(runes[from:]))
}

// say escapes and wraps text in one style.
func (l look) say(s style, text string) []string { return l.wrap(span{s, legible(text)}) }

// wrap returns lines that fit, each of which opens and closes its own styles.
func (l look) wrap(spans ...span) (lines []string) {
	var whole strings.Builder
	for _, s := range spans {
		whole.WriteString(s.text)
	}
	used := 0 // of the first span
	for _, piece := range fold(whole.String(), l.width, l.measure) {
		var line strings.Builder
		shown := len(strings.TrimRight(piece, " \n"))
		for left := len(piece); left > 0; {
			n := min(left, len(spans[0].text)-used)
			line.WriteString(l.paint(spans[0].style, spans[0].text[used:used+min(n, shown)]))
			left, shown = left-n, max(shown-n, 0)
			if used += n; used == len(spans[0].text) {
				spans, used = spans[1:], 0
			}
		}
		lines = append(lines, line.String())
	}
	return lines
}

// fold cuts text into pieces that fit in width, but for the spaces and the line feed at their ends. It returns at least one.
func fold(text string, width int, measure func(string) int) (pieces []string) {
	for line := range strings.SplitAfterSeq(text, "\n") {
		body := strings.TrimSuffix(line, "\n")
		if measure(body) <= width {
			pieces = append(pieces, line)
			continue
		}
		start, end, filled := 0, 0, 0
		for word := range words(body) {
			parts := []string{word}
			if measure(strings.TrimRight(word, " ")) > width {
				parts = chop(word, width, measure)
			}
			for _, part := range parts {
				if filled > 0 && filled+measure(strings.TrimRight(part, " ")) > width {
					pieces, start, filled = append(pieces, body[start:end]), end, 0
				}
				end, filled = end+len(part), filled+measure(part)
			}
		}
		pieces = append(pieces, line[start:])
	}
	return pieces
}

// words parts a line where Unicode lets it break, but not within a path or an address.
func words(line string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start := 0
		for rest, state := line, -1; rest != ""; {
			_, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
			end := len(line) - len(rest)
			if rest != "" && line[end-1] != ' ' && max(line[end-1], rest[0]) <= unicode.MaxASCII {
				continue
			}
			if !yield(line[start:end]) {
				return
			}
			start = end
		}
	}
}

// chop cuts one line wherever it is full, and so keeps every space in sight.
func chop(line string, width int, measure func(string) int) (pieces []string) {
	if measure(line) <= width {
		return []string{line}
	}
	start, filled := 0, 0
	for rest, state := line, -1; rest != ""; {
		at := len(line) - len(rest)
		var cluster string
		cluster, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		columns := measure(cluster)
		if filled > 0 && filled+columns > width {
			pieces, start, filled = append(pieces, line[start:at]), at, 0
		}
		filled += columns
	}
	return append(pieces, line[start:])
}

// verbatim draws one escaped line as it is. A mark shows where it goes on, so that no part passes for a line of its own.
func (l look) verbatim(s style, line string) []string {
	if l.measure(line) <= l.width {
		return []string{l.paint(s, line)}
	}
	pieces := chop(line, l.inset(2).width, l.measure)
	for i, piece := range pieces {
		if pieces[i] = l.paint(s, piece); i > 0 {
			pieces[i] = l.paint(muted, "↳ ") + pieces[i]
		}
	}
	return pieces
}

// tell draws the host's lines.
func (l look) tell(lines ...narrate.Line) (drawn []string) {
	for _, line := range lines {
		s, columns := tones[line.Tone], l.measure(line.Lead)
		switch {
		case line.Tone >= narrate.Verbatim:
			drawn = append(drawn, hang(l.paint(muted, line.Lead), columns, l.inset(columns).verbatim(s, line.Text))...)
		case line.Tone == narrate.Good && line.Lead != "": // the mark is enough
			drawn = append(drawn, hang(l.paint(s, line.Lead), columns, l.inset(columns).wrap(span{plain, line.Text}))...)
		default:
			drawn = append(drawn, hang(l.paint(s, line.Lead), columns, l.inset(columns).wrap(span{s, line.Text}))...)
		}
	}
	return drawn
}

// hang puts lead before the first line, and so many spaces before the others.
func hang(lead string, columns int, lines []string) []string {
	hung := margin(strings.Repeat(" ", columns), lines)
	if len(lines) > 0 {
		hung[0] = lead + lines[0]
	}
	return hung
}

// margin puts lead before each line.
func margin(lead string, lines []string) []string {
	set := make([]string, len(lines))
	for i, line := range lines {
		if set[i] = lead + line; line == "" {
			set[i] = strings.TrimRight(lead, " ")
		}
	}
	return set
}
