package tui

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"
)

const (
	gutter = "  "
	// narrowest is the width below which a column is not squeezed.
	narrowest = 10
)

// table draws a grid or, where that cannot fit, each row as a list of its cells.
func (p page) table(l look, table *extast.Table) (lines []string) {
	head := table.FirstChild()
	rows := [][][]span{p.cells(head, bold)}
	if body := head.NextSibling(); body != nil {
		for row := range body.Children() {
			rows = append(rows, p.cells(row, plain))
		}
	}
	widths, fits := l.columns(rows)
	if !fits {
		return l.records(rows)
	}
	var alignments []extast.Alignment
	var rules []string
	for i, cell := range slices.Collect(head.Children()) {
		alignments, rules = append(alignments, cell.(*extast.TableCell).Alignment), append(rules, strings.Repeat("─", widths[i]))
	}
	for i, row := range rows {
		if lines = append(lines, l.gridRow(row, widths, alignments)...); i == 0 {
			lines = append(lines, l.paint(muted, strings.Join(rules, gutter)))
		}
	}
	return lines
}

func (p page) cells(row ast.Node, s style) (cells [][]span) {
	for cell := range row.Children() {
		cells = append(cells, p.inlines(cell, s))
	}
	return cells
}

// columns gives each column the width of its content, and then takes from the widest until all fit.
func (l look) columns(rows [][][]span) (widths []int, fits bool) {
	widths = slices.Repeat([]int{1}, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			for _, line := range l.wrap(cell...) {
				widths[i] = max(widths[i], l.measure(line))
			}
		}
	}
	excess := len(gutter)*(len(widths)-1) - l.width
	for _, width := range widths {
		excess += width
	}
	for ; excess > 0 && slices.Max(widths) > narrowest; excess-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return widths, excess <= 0
}

func (l look) gridRow(row [][]span, widths []int, alignments []extast.Alignment) (lines []string) {
	left := 0
	for i, cell := range row {
		column, before := l, l
		column.width, before.width = widths[i], left
		for y, text := range column.wrap(cell...) {
			if y == len(lines) {
				lines = append(lines, "")
			}
			switch spare := widths[i] - l.measure(text); alignments[i] {
			case extast.AlignRight:
				before.width = left + spare
			case extast.AlignCenter:
				before.width = left + spare/2
			}
			lines[y] = before.pad(lines[y]) + text
		}
		left += widths[i] + len(gutter)
	}
	return lines
}

func (l look) records(rows [][][]span) (lines []string) {
	if len(rows) == 1 {
		rows = append(rows, make([][]span, len(rows[0])))
	}
	for _, row := range rows[1:] {
		var record []string
		for i, cell := range row {
			record = append(record, hang("", 2, l.inset(2).wrap(slices.Concat(rows[0][i], []span{{plain, ": "}}, cell)...))...)
		}
		lines = paragraphs(lines, record)
	}
	return lines
}
