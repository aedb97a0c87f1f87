package tui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"steward/internal/narrate"
	"steward/internal/phrase"
)

// A card's lines have an edge, then a column for the cursor. Its rows have a box after that.
const (
	edgeColumns = 3
	boxColumns  = 4
)

// view draws the card in at most height lines, under a bar in reverse video that nothing else can draw.
// It is foreign if its conversation is not the open one. With no room for it, nothing is drawn.
func (c *card) view(l look, height, waiting int, foreign bool) panel {
	colour := accent
	if c.Question == nil && (!c.Undoable || len(c.Warnings) > 0) {
		colour = amber
	}
	inner, edge := l.inset(edgeColumns), l.paint(colour, "┃")
	if c.sheet.laidFor != inner {
		c.sheet.lay(inner, c.layOut(inner))
	}
	foot := c.foot(inner)
	room := height - 1 - len(foot.lines)
	if len(c.sheet.lines) > room {
		room-- // to say so
	}
	if room < 1 {
		return panel{}
	}
	p := panel{lines: []string{c.bar(l, colour, waiting, foreign)}}
	for i, line := range c.sheet.sight(room) {
		cursor := "  "
		if c.focused && c.sheet.top+i == c.sheet.at && (c.Question == nil || c.picked < 0) {
			cursor = l.paint(bold|colour, "› ")
		}
		p.lines = append(p.lines, edge+cursor+c.box(l, line)+line.text)
	}
	if len(c.sheet.lines) > room {
		p.lines = append(p.lines, edge+"  "+c.overflow(inner))
	}
	p.stack(foot.beside(edge+"  ", edgeColumns))
	return p
}

func (c *card) bar(l look, colour style, waiting int, foreign bool) string {
	title, more := " Approval needed", ""
	if c.Question != nil {
		title = " Question"
	}
	if waiting > 0 {
		title += fmt.Sprintf(" · +%d waiting", waiting)
	}
	if foreign {
		title += " · in another conversation: " + phrase.Visible(c.title)
	}
	if until := "until " + c.expires.Format("15:04") + " "; !c.expires.IsZero() && l.measure(title+until) < l.width {
		more = until
	}
	return l.paint(reverse|bold|colour, l.inset(len(more)).pad(l.clip(title))+more)
}

// layOut has what concerns the whole card before its rows, however many those are.
func (c *card) layOut(l look) (lines []sheetLine) {
	add := func(l look, row int, told ...narrate.Line) {
		for i, line := range told {
			for j, text := range l.tell(line) {
				lines = append(lines, sheetLine{text, row, i == 0 && j == 0, j == 0 && line.Tone == narrate.Warning})
			}
		}
	}
	if c.Question != nil {
		add(l, -1, append(narrate.Question(*c.Question), narrate.Warnings(c.Warnings)...)...)
		for i, option := range narrate.Options(*c.Question) {
			add(l, i, option)
		}
		return lines
	}
	for _, text := range l.wrap(span{bold, phrase.Visible(c.Summary)}) {
		lines = append(lines, sheetLine{text: text, row: -1})
	}
	add(l, -1, append([]narrate.Line{narrate.Undoable(c.Card)}, narrate.Remarks(c.Card)...)...)
	for i, effect := range c.Effects {
		add(l.inset(boxColumns), i, c.workspace.Row(effect)...)
	}
	for _, claim := range narrate.Claim(c.Card) { // behind a bar, so that none of its lines passes for the host's
		for _, text := range margin(l.paint(muted, "> "), l.inset(2).tell(claim)) {
			lines = append(lines, sheetLine{text: text, row: -1})
		}
	}
	return lines
}

func (c *card) box(l look, line sheetLine) string {
	switch {
	case line.row < 0 || c.Question != nil:
		return ""
	case !line.first:
		return "    "
	case len(c.Effects) == 1:
		return "  • "
	case c.unticked[line.row]:
		return l.paint(red, "[ ] ")
	}
	return l.paint(green, "[x] ")
}

func number(n int) string { return humanize.Comma(int64(n)) }

func (c *card) overflow(l look) string {
	above, below, warnings := c.sheet.unseen()
	text := fmt.Sprintf("Lines out of sight: ↑ %s ↓ %s", number(above), number(below))
	if warnings == 0 {
		return l.paint(muted, l.clip(text))
	}
	return l.paint(bold|amber, l.clip(phrase.Count(warnings, "warning")+" not in sight (! finds them) · "+text))
}

// foot has the choices, and says what the keys do now.
func (c *card) foot(l look) panel {
	choices := c.choices()
	if c.note != nil {
		p := panel{lines: l.say(muted, choices[c.picked].meaning+" Enter sends, Esc goes back.")}
		p.stack(typing(l, c.note, 3))
		if c.problem != "" {
			p.lines = append(p.lines, l.say(red, c.problem)...)
		}
		return p
	}
	var hint []string
	switch {
	case !c.calm:
		hint = []string{""}
	case !c.focused:
		hint = l.wrap(span{bold, "Press Tab to answer."})
	case c.problem != "":
		hint = l.say(red, c.problem)
	case c.picked >= 0:
		hint = l.wrap(span{bold, "Enter confirms. "}, span{plain, phrase.Visible(choices[c.picked].meaning)})
	default:
		hint = l.say(muted, c.keys())
	}
	return panel{lines: slices.Concat([]string{""}, c.buttons(l, choices), hint)}
}

func (c *card) keys() string {
	keys := []string{"A letter or ←→ picks", "↑↓ scrolls"}
	if c.Question != nil && len(c.Question.Options) > 0 {
		keys = []string{"A number, letter or arrow picks", "Enter confirms"}
	} else if len(c.Effects) > 1 {
		keys = append(keys, "Space unticks")
	}
	return strings.Join(append(keys, "Esc goes back"), " · ")
}

func (c *card) buttons(l look, choices []choice) []string {
	lines := []string{""}
	for i, choice := range choices {
		button := l.paint(muted, "("+choice.key+") "+choice.label)
		if i == c.picked {
			button = l.paint(reverse|bold, "("+choice.key+") "+choice.label)
		} else if c.focused {
			button = l.paint(bold|accent, "("+choice.key+") ") + choice.label
		}
		switch last := &lines[len(lines)-1]; {
		case *last == "":
			*last = button
		case l.measure(*last+gutter+button) <= l.width:
			*last += gutter + button
		default:
			lines = append(lines, button)
		}
	}
	return lines
}
