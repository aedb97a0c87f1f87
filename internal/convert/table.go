package convert

import (
	"slices"
	"strings"
)

const (
	// maxSpan is the most columns that a cell can span, as in HTML.
	maxSpan = 1000
	// layoutChars is the size from which a cell of several paragraphs is taken for a column of the page.
	layoutChars = 2000
	mergedUp    = "↑"
)

// A table gathers rows. One that only lays out a page, as in most mail, gives its cells one after another.
type table struct {
	*job
	rows [][]cell
}

// A cell is what stands in one column of a row.
type cell struct {
	content flow
	// merged marks a cell that is part of the one above.
	merged bool
}

func (t *table) addRow() {
	if t.spend(blockBytes) {
		t.rows = append(t.rows, nil)
	}
}

// add appends a cell to the last row, and an empty one for each further column that it spans.
func (t *table) add(c cell, span int) {
	if span = min(max(span, 1), maxSpan); t.spend(span*blockBytes + c.content.size()) {
		row := &t.rows[len(t.rows)-1]
		*row = append(append(*row, c), make([]cell, span-1)...)
	}
}

// addWords appends a row of plain texts.
func (t *table) addWords(texts ...string) {
	t.addRow()
	for _, text := range texts {
		t.add(cell{content: t.words(text)}, 1)
	}
}

// words returns text as a paragraph, or nothing if it is blank.
func (j *job) words(text string) flow {
	if !j.spend(len(text)) {
		return nil
	}
	if text = oneLine(text); text == "" {
		return nil
	}
	return flow{{text: text}}
}

func (c cell) hasWords() bool {
	return slices.ContainsFunc(c.content, func(b block) bool { return b.kind != aside })
}

// isLayout reports whether a cell holds what would not fit on the line of a row.
func (c cell) isLayout() bool {
	size := 0
	for _, b := range c.content {
		if b.kind == firstRow {
			return true
		} else if b.kind != aside {
			size += len([]rune(prefix(b.text, layoutChars)))
		}
	}
	return size >= layoutChars && len(c.content) > 1
}

// columns returns the places in a row at which some row has words.
func (t *table) columns() (used []int) {
	var filled []bool
	for _, row := range t.rows {
		filled = append(filled, make([]bool, max(len(row)-len(filled), 0))...)
		for i, c := range row {
			filled[i] = filled[i] || c.hasWords()
		}
	}
	for i := range filled {
		if filled[i] {
			used = append(used, i)
		}
	}
	return used
}

// finish returns the rows that have words, and then the asides of their cells.
func (t *table) finish() flow {
	var f, asides flow
	used, header, merged := t.columns(), "", false
	for _, row := range t.rows {
		if !t.going() {
			return nil
		}
		if len(used) < 2 || slices.ContainsFunc(row, cell.isLayout) {
			f, asides, header = append(f, asides...), nil, ""
			for _, c := range row {
				f = append(f, c.content...)
			}
			continue
		}
		texts := make([]string, len(row))
		for i, c := range row {
			words, more := c.content.split()
			// The wide bar is the same character to a quote, which an escaped one is not.
			texts[i], asides = strings.ReplaceAll(words, "|", "｜"), append(asides, more...)
			if c.merged && words == "" {
				texts[i], merged = mergedUp, true
			}
		}
		switch {
		case !slices.ContainsFunc(row, cell.hasWords):
		case header == "":
			header = t.line(texts, used)
			f = append(f, block{kind: firstRow, level: len(used), text: header})
		default:
			f = append(f, block{kind: laterRow, text: t.line(texts, used), columns: header})
		}
	}
	if merged {
		f = append(f, t.aside("A cell with "+mergedUp+" is merged with the one above", "")...)
	}
	return append(f, asides...)
}

func (t *table) line(texts []string, columns []int) string {
	if !t.spend(3 * len(columns)) {
		return ""
	}
	var line strings.Builder
	for _, i := range columns {
		if line.WriteString("| "); i < len(texts) && texts[i] != "" {
			line.WriteString(texts[i] + " ")
		}
	}
	return line.String() + "|"
}

// rowSpans holds, for each column, the row before which a cell from above ends.
type rowSpans map[int]int

func (s rowSpans) covers(column, row int) bool { return s[column] > row }

func (s rowSpans) note(column, row, span int) {
	if span > 1 {
		s[column] = row + span
	}
}
