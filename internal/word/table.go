package word

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	extast "github.com/yuin/goldmark/v2/extension/ast"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

// A column has the widths, in twips, at which no word breaks and at which no line does.
type column struct {
	least, most int
	// figures and others count its filled cells below the header.
	figures, others int
}

func (w *writer) table(table *extast.Table, indent int) {
	rows := []ast.Node{table.FirstChild()}
	if body := table.FirstChild().NextSibling(); body != nil {
		rows = slices.AppendSeq(rows, body.Children())
	}
	columns := w.measure(rows)
	page, _ := w.room()
	room := max(page-indent, page/2)
	widths := share(columns, room)
	w.printf(`<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="%d" w:type="dxa"/><w:tblInd w:w="%d" w:type="dxa"/>`+
		`<w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>`, room, page-room)
	for _, width := range widths {
		w.printf(`<w:gridCol w:w="%d"/>`, width)
	}
	w.printf(`</w:tblGrid>`)
	for r, row := range rows {
		if r == 0 && len(rows) > 1 && w.plain(row) == "" {
			continue // Markdown has no table without a header
		}
		style, repeat, shade := "TableText", "", ""
		if r == 0 {
			style, repeat, shade = "TableHeading", `<w:tblHeader/>`, `<w:shd w:val="clear" w:color="auto" w:fill="E4E9F2"/>`
		}
		w.printf(`<w:tr><w:trPr>%s%s</w:trPr>`, w.whole(row), repeat)
		for i, cell := range slices.Collect(row.Children()) {
			w.printf(`<w:tc><w:tcPr><w:tcW w:w="%d" w:type="dxa"/>%s</w:tcPr>`, widths[i], shade)
			w.open(setting{style: style, align: columns[i].alignment(cell)}, w.plain(cell))
			w.inlines(cell, look{indent: page - widths[i] + cellMargins})
			w.printf(`</w:p></w:tc>`)
		}
		w.printf(`</w:tr>`)
	}
	// Without a paragraph, the next text would touch the table, and a next table would join it.
	w.printf(`</w:tbl><w:p><w:pPr><w:spacing w:line="200" w:lineRule="exact"/></w:pPr></w:p>`)
}

// whole keeps a row on one page, unless it may be taller than a page, whose overflow Word would cut off.
func (w *writer) whole(row ast.Node) string {
	if len(w.plain(row)) > 400 {
		return ""
	}
	return `<w:cantSplit/>`
}

const (
	cellMargins = 200
	letterWidth = 110
)

func (w *writer) measure(rows []ast.Node) []column {
	columns := make([]column, rows[0].ChildCount())
	for r, row := range rows {
		w.checkRow(row, len(columns))
		for i, cell := range slices.Collect(row.Children()) {
			c, text := &columns[i], w.plain(cell)
			c.most = max(c.most, cellMargins+letterWidth*min(max(letters(text)+1, 3), 80))
			c.least = max(c.least, cellMargins+letterWidth*3)
			for word := range strings.FieldsSeq(text) {
				if letters(word) == len([]rune(word)) { // East Asian text breaks anywhere
					c.least = max(c.least, cellMargins+letterWidth*min(letters(word)+1, 25))
				}
			}
			switch {
			case r == 0 || text == "":
			case isFigure(text):
				c.figures++
			default:
				c.others++
			}
		}
	}
	return columns
}

// checkRow refuses a row with more cells than the header, which Markdown would drop.
func (w *writer) checkRow(row ast.Node, columns int) {
	line, _, _ := bytes.Cut(w.source[max(row.Pos(), 0):], []byte("\n"))
	cells := strings.TrimPrefix(strings.Trim(strings.ReplaceAll(string(line), `\|`, "-"), " \t"), "|")
	if strings.Count(strings.TrimRight(cells, "| \t"), "|") >= columns {
		w.fail(i18n.Errorf("the row %q has more cells than its table's header; write \\| for a bar within a cell", phrase.Clip(string(line), 80)))
	}
}

func letters(text string) (n int) {
	for _, r := range text {
		if n++; r >= '\u2E80' {
			n++
		}
	}
	return n
}

func isFigure(text string) bool {
	digits := strings.Trim(text, "+-−()$€£¥% \u00A0")
	return digits != "" && strings.Trim(digits, "0123456789.,' \u00A0") == "" && strings.Count(digits, ".") < 2
}

// alignment puts a column of figures to the right, unless the Markdown says otherwise.
func (c column) alignment(cell ast.Node) string {
	switch given := cell.(*extast.TableCell).Alignment; {
	case given == extast.AlignCenter:
		return "center"
	case given == extast.AlignRight, given != extast.AlignLeft && c.figures > 0 && c.others == 0:
		return "right"
	}
	return ""
}

// share gives each column room for its longest word, and the rest to those with the most text.
func share(columns []column, room int) []int {
	least, most := 0, 0
	for _, c := range columns {
		least, most = least+c.least, most+c.most
	}
	widths := make([]int, len(columns))
	for i, c := range columns {
		switch {
		case most <= room:
			widths[i] = c.most * room / most
		case least >= room:
			widths[i] = c.least * room / least
		default:
			widths[i] = c.least + (c.most-c.least)*(room-least)/(most-least)
		}
	}
	return widths
}
