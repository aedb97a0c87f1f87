package eval

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"steward/internal/phrase"
)

// A terminal gets so many rows of a table, entries of a list and characters of a reason. The files have everything.
const mostRows, mostEntries, mostReason = 60, 25, 300

// Print writes the report for a terminal.
func (r Report) Print(w io.Writer) error { return r.sheet().print(w) }

// print puts last what matters most, since that is what stays on the screen.
func (s sheet) print(w io.Writer) error {
	var out strings.Builder
	for _, table := range s.tables {
		if len(table.Rows) > 0 && (len(table.Rows) <= mostRows || table.Key != casesTable) {
			table.print(&out)
		}
	}
	lines := slices.Concat(s.about, s.notes)
	for _, l := range s.lists {
		if !l.minor && len(l.entries) > 0 {
			lines = append(append(lines, ""), l.lines()...)
		}
	}
	if s.verdict != "" {
		lines = append(lines, "", s.verdict)
	}
	for _, line := range append(lines, s.warnings...) {
		fmt.Fprintln(&out, phrase.Visible(line))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

func (l list) lines() (lines []string) {
	for _, e := range l.entries[:min(len(l.entries), mostEntries)] {
		line := strings.ToUpper(l.title) + " " + phrase.Clip(e.name, mostReason)
		if len(e.details) > 0 {
			line += ": " + phrase.Clip(strings.Join(e.details, "; "), mostReason)
		}
		lines = append(lines, line)
	}
	if more := len(l.entries) - mostEntries; more > 0 {
		lines = append(lines, fmt.Sprintf("And %d more, which --json and --out give.", more))
	}
	return lines
}

// print lines up the columns by their width on a screen, where a Chinese character takes two places.
func (t Table) print(out *strings.Builder) {
	const mostName = 60
	lines := [][]string{{t.Title}}
	for _, column := range t.Columns {
		lines[0] = append(lines[0], column.Title)
	}
	for _, row := range t.Rows {
		cells := []string{row.Name}
		for _, column := range t.Columns {
			cells = append(cells, row.cell(column))
		}
		lines = append(lines, cells)
	}
	widths := make([]int, len(lines[0]))
	for _, cells := range lines {
		for i := range cells {
			cells[i] = phrase.Visible(phrase.Clip(cells[i], mostName))
			widths[i] = max(widths[i], uniseg.StringWidth(cells[i]))
		}
	}
	for _, cells := range lines {
		var line strings.Builder
		for i, cell := range cells {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+2))
		}
		fmt.Fprintln(out, strings.TrimRight(line.String(), " "))
	}
	fmt.Fprintln(out)
}
