package table

import (
	"slices"

	"steward/internal/i18n"
)

// findData takes out of data the rows that are none, and notes those that do not fit the header.
func (t *table) findData() {
	if !t.AllRows {
		var others tally
		t.dropHeadings(&others)
		t.dropFooter(&others)
		if others.count > 0 {
			t.remark("left out as headings or footers: %s.%s", others, i18n.ForModel(" To keep them, set all_rows."))
		}
		t.dropTotals()
	}
	if t.delimiter != 0 && t.head >= 0 {
		t.noteRagged()
	}
}

// dropHeadings drops a row of units, and the header where joined exports or printed pages repeat it.
func (t *table) dropHeadings(dropped *tally) {
	if t.head < 0 {
		return
	}
	t.data = slices.DeleteFunc(t.data, func(r int32) bool {
		drop := t.repeatsHeader(int(r)) || int(r) == t.head+1 && len(t.data) > 1 && t.isUnits(int(r))
		if drop {
			dropped.addRow(t.grid, int(r))
		}
		return drop
	})
}

func (t *table) repeatsHeader(r int) bool {
	for column := range t.width {
		if t.cell(r, column) != t.cell(t.head, column) {
			return false
		}
	}
	return true
}

// isUnits reports whether a row has no values, and has texts only or mainly where they belong.
func (t *table) isUnits(r int) bool {
	alike, unlike := t.compare(r)
	words, _ := t.wordsOf(r)
	return alike == 0 && (unlike > 1 || words <= unlike && len(t.columns) > 1)
}

// dropFooter drops the remarks at the end. They have no value where the data has one, and are
// set apart, short of delimiters, or a lone text where a value belongs.
func (t *table) dropFooter(dropped *tally) {
	if len(t.columns) < 2 {
		return
	}
	end := len(t.data)
	for i := end - 1; i > 0; i-- {
		r := int(t.data[i])
		alike, unlike := t.compare(r)
		lone := len(t.filled(r)) == 1
		if alike > 0 || !lone && (!t.isTyped() || len(t.filled(r)) >= len(t.columns)) {
			break
		}
		if t.rows[r].afterGap || lone && unlike > 0 || t.delimiter != 0 && t.fields(r) < len(t.columns) && (lone || unlike > 0) {
			end = i
		}
	}
	for _, r := range t.data[end:] {
		dropped.addRow(t.grid, int(r))
	}
	t.data = t.data[:end]
}

// noteRagged tells of rows with more or fewer fields than the header, whose values may be under the wrong names.
func (t *table) noteRagged() {
	named := t.columns[len(t.columns)-1].index + 1
	fields := t.fields(t.head)
	var long, short tally
	for _, r := range t.data {
		r := int(r)
		if t.fields(r) < min(named, fields) {
			short.addRow(t.grid, r)
		}
		for column := fields; column < min(t.fields(r), t.width); column++ {
			if t.cell(r, column) != "" {
				long.addRow(t.grid, r)
				break
			}
		}
	}
	if long.count > 0 {
		t.note("some rows have more fields than the header, so their values may be in the wrong columns: %s.", long)
	}
	if short.count > 0 {
		t.note("some rows have fewer fields than the header, and their last columns are NULL: %s.", short)
	}
}
