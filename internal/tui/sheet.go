package tui

import "slices"

// A sheet is the part of a card that scrolls, with a cursor on one of its lines.
type sheet struct {
	lines   []sheetLine
	laidFor look
	// at is the cursor's line, top the first in sight, and height how many were last in sight.
	at, top, height int
}

type sheetLine struct {
	text string
	// row is the effect or the option that the line belongs to, or -1.
	row            int
	first, warning bool
}

func (s *sheet) row() int {
	if s.at >= len(s.lines) {
		return -1
	}
	return s.lines[s.at].row
}

func (s *sheet) move(by int) { s.at = max(min(s.at+by, len(s.lines)-1), 0) }

// page moves the lines along with the cursor.
func (s *sheet) page(by int) {
	s.move(by)
	s.top += by
}

// press reports whether a key moves the cursor.
func (s *sheet) press(key string) bool {
	switch key {
	case "up":
		s.move(-1)
	case "down":
		s.move(1)
	case "pgup":
		s.page(-s.height)
	case "pgdown":
		s.page(s.height)
	case "home":
		s.move(-len(s.lines))
	case "end":
		s.move(len(s.lines))
	default:
		return false
	}
	return true
}

// seek goes to the next line that is wanted, around the end if need be.
func (s *sheet) seek(wanted func(sheetLine) bool) {
	for i := range s.lines {
		if at := (s.at + 1 + i) % len(s.lines); wanted(s.lines[at]) {
			s.at = at
			return
		}
	}
}

// lay replaces the lines, and keeps the cursor on its row.
func (s *sheet) lay(l look, lines []sheetLine) {
	row := s.row()
	s.lines, s.laidFor = lines, l
	s.at = max(slices.IndexFunc(lines, func(line sheetLine) bool { return line.row == row }), 0)
}

// sight returns at most height lines around the cursor.
func (s *sheet) sight(height int) []sheetLine {
	s.height = min(height, len(s.lines))
	s.top = max(min(max(s.top, s.at-s.height+1), s.at, len(s.lines)-s.height), 0)
	return s.lines[s.top : s.top+s.height]
}

// unseen counts the lines that are out of sight, and the warnings among them.
func (s *sheet) unseen() (above, below, warnings int) {
	for i, line := range s.lines {
		if line.warning && (i < s.top || i >= s.top+s.height) {
			warnings++
		}
	}
	return s.top, len(s.lines) - s.top - s.height, warnings
}
