package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

// headRows is how many rows the header is looked for in, and judged by.
const headRows = 200

// A sort is what a cell looks like on its own.
type sort uint8

const (
	blank sort = iota
	word
	figure
	year // a figure that may head a column
	day
)

func sortOf(text string) sort {
	if isPlaceholder(text) {
		return blank
	}
	if _, ok := parseDate(text); ok {
		return day
	}
	n, ok := parseNumber(text)
	switch {
	case !ok:
		return word
	case len(text) == 4 && n.body >= "1900" && n.body < "2100" && allDigits(text):
		return year
	}
	return figure
}

// An outline is what the rows of data are like, as far as the head of a grid shows.
type outline struct {
	*grid
	length int    // of the head
	most   int    // cells that a row fills
	sorts  []sort // of most cells in each column
}

func outlineOf(g *grid) outline {
	o := outline{grid: g, length: min(len(g.rows), headRows), sorts: make([]sort, g.width)}
	for r := range o.length {
		o.most = max(o.most, len(g.filled(r)))
	}
	var sample, sparse []int
	for r := range o.length {
		if o.isWide(r) {
			sample = append(sample, r)
		} else if sample != nil && len(g.filled(r)) > 1 {
			sparse = append(sparse, r)
		}
	}
	if len(sample) == 1 { // only the header is wide
		sample = append(sample, sparse...)
	}
	sample = sample[len(sample)/2:] // which leaves the header and what is above it
	for column := range o.sorts {
		var counts [day + 1]int
		for _, r := range sample {
			counts[sortOf(g.cell(r, column))]++
		}
		numbers := counts[figure] + counts[year]
		switch {
		case counts[day] > 0 && counts[day] >= max(counts[word], numbers):
			o.sorts[column] = day
		case numbers == 0 || numbers < counts[word]:
			o.sorts[column] = word
		case counts[figure] == 0:
			o.sorts[column] = year
		default:
			o.sorts[column] = figure
		}
	}
	return o
}

// isTyped reports whether any column has numbers or dates.
func (o outline) isTyped() bool {
	return slices.ContainsFunc(o.sorts, func(s sort) bool { return s != word })
}

func (o outline) isWide(r int) bool { return len(o.filled(r))*2 > o.most }

// compare counts a row's cells in columns of numbers or dates: those that are like the rest, and those that are not.
func (o outline) compare(r int) (alike, unlike int) {
	for column, usual := range o.sorts {
		switch found := sortOf(o.cell(r, column)); {
		case usual == word || found == blank:
		case found == usual || found == figure && usual == year:
			alike++
		default:
			unlike++
		}
	}
	return alike, unlike
}

func (o outline) names(r int) int {
	cells := o.filled(r)
	slices.Sort(cells)
	return len(slices.Compact(cells))
}

// leadsData reports whether data follows row r, perhaps after a row of units.
func (o outline) leadsData(r int, typed bool) bool {
	for next := r + 1; next < min(r+3, len(o.rows)); next++ {
		if alike, _ := o.compare(next); alike > 0 || !typed {
			return true
		}
	}
	return false
}

// header returns the row that names the columns and true, or else the first row of data.
func (o outline) header() (row int, found bool) {
	typed := o.isTyped()
	row = -1
	data := 0 // rows since row that look like data
	for r := range o.length {
		if !o.isWide(r) {
			continue
		}
		alike, unlike := o.compare(r)
		isNames := !typed || unlike > 0 && unlike >= alike
		// Details of an export can look like a header or like data, but are few, and narrower or set apart.
		switch gap, onlyNames := o.rows[r].afterGap, typed && alike == 0; {
		case row < 0:
			row, found = r, isNames
		case !isNames:
			data++
		case r-row > 20 || !o.leadsData(r, typed):
		case o.names(r) > o.names(row) && (gap || onlyNames),
			o.names(r) == o.names(row) && gap && onlyNames && !slices.Equal(o.filled(r), o.filled(row)):
			row, found, data = r, true, 0
		}
		if data > 10 || data > 0 && len(o.filled(row)) == o.most && o.most > 2 {
			break
		}
	}
	for !found && row > 0 && !o.rows[row].afterGap { // the first rows of data may have few cells
		if alike, unlike := o.compare(row - 1); alike == 0 || unlike > 0 {
			break
		}
		row--
	}
	return row, found
}

// findColumns names the columns, and leaves in data all rows below the header.
func (t *table) findColumns() error {
	t.outline = outlineOf(t.grid)
	start, found := t.header()
	switch {
	case t.HeaderRow < 0:
		start, found = 0, false
	case t.HeaderRow > 0:
		start, found = slices.IndexFunc(t.rows, func(r row) bool { return int(r.line) == t.HeaderRow }), true
		if start < 0 {
			return i18n.Errorf("its row %d is empty; set header_row to the row with the columns' names, or to -1 for none", t.HeaderRow)
		}
	case !found:
		t.remark("it seems to have no header, so its columns are c1, c2 and so on.%s", i18n.ForModel(" If a row names them, set header_row."))
	}
	if t.HeaderRow == 0 && start > 0 {
		var above tally
		for r := range start {
			above.addRow(t.grid, r)
		}
		t.remark("the table starts in row %d, which leaves out %s.%s", t.rows[start].line, above, i18n.ForModel(" If that is wrong, set header_row."))
	}
	t.head = -1
	if found {
		t.head = start
		start++
	}
	t.data = make([]int32, 0, len(t.rows)-start)
	for r := start; r < len(t.rows); r++ {
		t.data = append(t.data, int32(r))
	}
	t.nameColumns()
	return nil
}

func (t *table) nameColumns() {
	t.named = map[string]*column{}
	for index := range t.width {
		name := t.nameOf(index)
		if name == "" {
			if !slices.ContainsFunc(t.data, func(r int32) bool { return t.cell(int(r), index) != "" }) {
				continue
			}
			name = fmt.Sprint("c", index+1)
		}
		unique := name
		for n := 2; t.column(unique) != nil; n++ {
			unique = name + "_" + strconv.Itoa(n)
		}
		c := &column{name: unique, index: index}
		t.named[strings.ToLower(unique)] = c
		if unique != name {
			c.remark("the header has the name %q more than once.", name)
			t.column(name).remark("a later column of this name is called %q.", unique)
		}
		t.columns = append(t.columns, c)
	}
}

// nameOf returns a column's heading on one line. One that is merged over two rows is in the upper.
func (t *table) nameOf(index int) string {
	if t.head < 0 {
		return ""
	}
	name := t.cell(t.head, index)
	if name == "" && t.head > 0 && !t.rows[t.head].afterGap && len(t.filled(t.head-1)) > 1 {
		name = t.cell(t.head-1, index)
	}
	return phrase.Clip(phrase.OneLine(name), 200)
}

// column returns the one of that name in any letter case, or nil.
func (t *table) column(name string) *column { return t.named[strings.ToLower(name)] }

// rowNaming returns the line of a row near the top, other than the header, that has this cell, or 0.
func (t *table) rowNaming(name string) int {
	for r := range min(len(t.rows), t.head+4) {
		cells := t.filled(r)
		if r != t.head && !slices.ContainsFunc(cells, func(cell string) bool { return sortOf(cell) == figure || sortOf(cell) == day }) &&
			slices.ContainsFunc(cells, func(cell string) bool { return strings.EqualFold(cell, name) }) {
			return int(t.rows[r].line)
		}
	}
	return 0
}
