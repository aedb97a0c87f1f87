package speech

import (
	"strings"
	"unicode"

	"steward/internal/i18n"
)

// A table is read row by row, with each cell but the first after the heading of its column.
type table struct {
	headings []string
	rows     int
}

// row returns what to say for a line that begins with a bar.
func (t *table) row(line string, spoken func(markdown string) string) string {
	if strings.Trim(line, "|-: \t\r") == "" && strings.Contains(line, "-") {
		return ""
	}
	cells := strings.Split(strings.ReplaceAll(line, `\|`, " "), "|")[1:]
	for i, cell := range cells {
		cells[i] = strings.TrimRight(spoken(inWords(cell)), ".。")
	}
	if t.headings == nil {
		t.headings = cells
		return ""
	}
	for i, cell := range cells {
		if 0 < i && i < len(t.headings) && hasWords(t.headings[i]) && hasWords(cell) {
			cells[i] = t.headings[i] + ": " + cell
		}
	}
	t.rows++
	return listed(cells)
}

// end returns the headings if no row has used them.
func (t *table) end() (unsaid string) {
	if t.rows == 0 {
		unsaid = listed(t.headings)
	}
	*t = table{}
	return unsaid
}

// inWords returns a cell that holds only a tick or a cross as its meaning.
func inWords(cell string) string {
	switch strings.Trim(cell, " \t\r\uFE0F") {
	case "✓", "✔", "✅", "☑":
		return i18n.Text("yes")
	case "✗", "✘", "✖", "❌":
		return i18n.Text("no")
	}
	return cell
}

func listed(cells []string) string {
	var said []string
	for _, cell := range cells {
		if hasWords(cell) {
			said = append(said, cell)
		}
	}
	if strings.ContainsFunc(strings.Join(said, ""), func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		return strings.Join(said, "，") + "。"
	}
	return strings.Join(said, ", ") + "."
}
