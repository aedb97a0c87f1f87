package tui

import (
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/rivo/uniseg"
)

// An editor is text of several lines with a caret, and the keys of a shell's prompt.
//
// The textarea of Bubbles is not used, because it brings Lip Gloss, which runs tmux as any command of Steward starts.
type editor struct {
	// before and after are the text on either side of the caret.
	before, after string
}

func (e *editor) text() string { return e.before + e.after }

func (e *editor) set(text string) { e.before, e.after = text, "" }

func (e *editor) insert(text string) { e.before += text }

func (e *editor) moveTo(at int) {
	text := e.text()
	e.before, e.after = text[:at], text[at:]
}

// press edits by a key.
func (e *editor) press(key tea.KeyPressMsg) {
	caret := len(e.before)
	lineStart := strings.LastIndexByte(e.before, '\n') + 1
	restOfLine, _, _ := strings.Cut(e.after, "\n")
	next, _, _, _ := uniseg.FirstGraphemeClusterInString(e.after, -1)
	wordStart := len(strings.TrimRightFunc(strings.TrimRightFunc(e.before, unicode.IsSpace), isInWord))
	afterWord := strings.TrimLeftFunc(strings.TrimLeftFunc(e.after, unicode.IsSpace), isInWord)
	switch key.Keystroke() {
	case "left", "ctrl+b":
		e.moveTo(lastCluster(e.before))
	case "right", "ctrl+f":
		e.moveTo(caret + len(next))
	case "ctrl+left", "alt+left", "alt+b":
		e.moveTo(wordStart)
	case "ctrl+right", "alt+right", "alt+f":
		e.moveTo(len(e.text()) - len(afterWord))
	case "home", "ctrl+a":
		e.moveTo(lineStart)
	case "end", "ctrl+e":
		e.moveTo(caret + len(restOfLine))
	case "backspace", "shift+backspace", "ctrl+h":
		e.before = e.before[:lastCluster(e.before)]
	case "delete", "ctrl+d":
		e.after = e.after[len(next):]
	case "ctrl+w", "alt+backspace", "ctrl+backspace":
		e.before = e.before[:wordStart]
	case "alt+d", "ctrl+delete":
		e.after = afterWord
	case "ctrl+u":
		e.before = e.before[:lineStart]
	case "ctrl+k":
		e.after = e.after[len(restOfLine):]
	case "shift+enter", "alt+enter", "ctrl+j":
		e.insert("\n")
	default:
		e.insert(key.Text)
	}
}

func isInWord(r rune) bool { return !unicode.IsSpace(r) }

// lastCluster returns where the last character of text starts, as a reader counts characters.
func lastCluster(text string) (start int) {
	for clusters := uniseg.NewGraphemes(text); clusters.Next(); {
		start, _ = clusters.Positions()
	}
	return start
}

// A layout is an editor's text in rows, and where the caret is among them.
type layout struct {
	rows []string
	x, y int
}

func (l look) measureTyped(text string) int { return l.measure(legible(text)) }

func (e *editor) layout(l look) layout {
	lay := layout{rows: fold(e.text(), l.width-1, l.measureTyped)} // the caret needs a column too
	caret := len(e.before)
	for ; lay.y < len(lay.rows)-1 && caret >= len(lay.rows[lay.y]); lay.y++ {
		caret -= len(lay.rows[lay.y])
	}
	lay.x = min(l.measureTyped(lay.rows[lay.y][:caret]), l.width-1)
	return lay
}

// climb moves the caret by rows, and reports whether there was such a row.
func (e *editor) climb(l look, rows int) bool {
	lay := e.layout(l)
	y := lay.y + rows
	if y < 0 || y >= len(lay.rows) {
		return false
	}
	row := lay.rows[y]
	if y < len(lay.rows)-1 {
		row = row[:lastCluster(row)] // its end is the start of the next
	}
	for l.measureTyped(row) > lay.x {
		row = row[:lastCluster(row)]
	}
	e.moveTo(len(strings.Join(lay.rows[:y], "")) + len(row))
	return true
}

// view returns at most height rows, with the caret among them.
func (e *editor) view(l look, height int) layout {
	lay := e.layout(l)
	top := max(lay.y-height+1, 0)
	lay.rows, lay.y = lay.rows[top:min(top+height, len(lay.rows))], lay.y-top
	for i, row := range lay.rows {
		lay.rows[i] = legible(strings.TrimRight(row, " \n"))
	}
	return lay
}
