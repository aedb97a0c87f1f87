package preview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"steward/internal/phrase"
	"steward/protocol"
)

// Lines returns a preview as lines for a terminal, with nothing in them hidden.
func Lines(p *protocol.Preview) (lines []string) {
	add := func(format string, args ...any) {
		for line := range strings.SplitSeq(fmt.Sprintf(format, args...), "\n") {
			lines = append(lines, strings.TrimRight(phrase.Visible(strings.ReplaceAll(line, "\t", "    ")), " "))
		}
	}
	if p.Summary != "" {
		add("(%s)", p.Summary)
	}
	for _, edit := range p.Edits {
		add("%s!%s: %s → %s", edit.Sheet, edit.Cell, cmp.Or(cellText(edit.Before), "(empty)"), cmp.Or(cellText(edit.After), "(empty)"))
	}
	for _, revision := range p.Revisions {
		add("%s: %s", revision.Place, revisionText(revision))
	}
	for _, entry := range p.Entries {
		add("%s", phrase.Visible(entry.Title))
		for _, field := range entry.Fields {
			add("  %s: %s", field.Name, phrase.Visible(field.Value))
		}
		if entry.Body != "" {
			add("\n%s", entry.Body)
		}
	}
	for _, grid := range p.Grids {
		if p.Edits == nil { // which say all that changes
			add("%s", gridText(grid))
		}
	}
	if p.Prose != "" {
		add("%s", strings.TrimRight(p.Prose, "\n"))
	}
	for _, note := range p.Notes {
		if p.Thumbnails == nil { // of which none is shown here
			add("(%s)", note)
		}
	}
	if p.Replaces != nil {
		add("It now holds:")
		for _, line := range Lines(p.Replaces) {
			lines = append(lines, "  "+line)
		}
	}
	return lines
}

func cellText(cell protocol.Cell) string {
	if cell.Formula == "" {
		return phrase.Visible(cell.Text)
	}
	return phrase.Visible(strings.TrimSpace(cell.Text + " {" + cell.Formula + "}"))
}

// revisionText marks words as wdiff and git do.
func revisionText(revision protocol.Revision) string {
	var text strings.Builder
	for _, run := range revision.Runs {
		switch {
		case run.Removed:
			text.WriteString("[-" + run.Text + "-]")
		case run.Added:
			text.WriteString("{+" + run.Text + "+}")
		default:
			text.WriteString(run.Text)
		}
	}
	return text.String()
}

func gridText(grid protocol.Grid) string {
	var text strings.Builder
	if grid.Name != "" {
		fmt.Fprintf(&text, "[%s]\n", grid.Name)
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	if len(grid.Rows) > 0 && grid.Rows[0].Number > 0 {
		fmt.Fprint(table, "\t")
	}
	for _, column := range grid.Columns {
		fmt.Fprint(table, phrase.Visible(column), "\t")
	}
	for _, row := range grid.Rows {
		if fmt.Fprintln(table); row.Number > 0 {
			fmt.Fprint(table, row.Number, "\t")
		}
		for _, cell := range row.Cells {
			fmt.Fprint(table, cellText(cell), "\t")
		}
		fmt.Fprint(table, strings.Repeat("\t", len(grid.Columns)-len(row.Cells)))
	}
	_ = table.Flush() // into memory
	for _, remark := range slices.Concat(grid.Charts, grid.Notes) {
		fmt.Fprintf(&text, "\n(%s)", remark)
	}
	return text.String()
}
