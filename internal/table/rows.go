package table

import (
	"math"
	"slices"
	"strings"
)

// findData takes out of data the rows that are none, and notes those that do not fit the header.
func (t *table) findData() {
	if !t.AllRows {
		var others tally
		t.dropHeadings(&others)
		t.dropFooter(&others)
		if others.count > 0 {
			t.note("left out as headings or footers: %s. To keep them, set all_rows.", others)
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

func (t *table) isUnits(r int) bool {
	alike, unlike := t.compare(r)
	return alike == 0 && (unlike > 1 || unlike == 1 && len(t.filled(r)) == 1 && len(t.columns) > 1 && t.cell(r, t.columns[0].index) == "")
}

// dropFooter drops the remarks at the end: lone texts that have no delimiters, are set apart, or stand where values belong.
func (t *table) dropFooter(dropped *tally) {
	if len(t.columns) < 2 {
		return
	}
	end := len(t.data)
	for i := end - 1; i > 0; i-- {
		r := int(t.data[i])
		cells := t.filled(r)
		if len(cells) > 1 || sortOf(cells[0]) != word && cells[0] != "---" {
			break
		}
		if _, unlike := t.compare(r); unlike > 0 || t.rows[r].afterGap || t.delimiter != 0 && t.fields(r) == 1 {
			end = i
		}
	}
	for _, r := range t.data[end:] {
		dropped.addRow(t.grid, int(r))
	}
	t.data = t.data[:end]
}

// dropTotals drops the rows that sum up others. A label alone does not make one, as Total also sells petrol:
// the row must add up, or else hold nothing but figures and come last.
func (t *table) dropTotals() {
	var dropped, kept tally
	var all, since adder // of the rows of data, and of those since the last total
	data := t.data[:0]
	for i, r := range t.data {
		last := i >= len(t.data)-1
		labelled := t.labelOf(int(r)) != ""
		if !labelled && (!last || i < 2 || len(t.filled(int(r))) >= len(t.filled(int(t.data[i-1])))) {
			data = append(data, r)
			continue
		}
		bare := t.isBare(int(r))
		switch {
		case bare && (since.addsUp(t, data, int(r)) || all.addsUp(t, data, int(r))),
			bare && labelled && (i >= len(t.data)-3 && len(t.filled(int(r))) < len(t.columns) || last && isTotalWord(t.labelOf(int(r)))):
			dropped.addRow(t.grid, int(r))
			since = adder{next: len(data)}
			continue
		case labelled && (bare || last):
			kept.addRow(t.grid, int(r))
		}
		data = append(data, r)
	}
	t.data = data
	if dropped.count > 0 {
		t.note("left out as totals: %s. To keep them, set all_rows.", dropped)
	}
	if kept.count > 0 {
		t.note("counted as data, though it may be a total: %s. If it is one, leave it out with WHERE.", kept)
	}
}

// isBare reports whether a row has no date, and one text at most.
func (t *table) isBare(r int) bool {
	words := 0
	for _, text := range t.filled(r) {
		switch sortOf(text) {
		case day:
			return false
		case word:
			if !isCurrency(text) {
				words++
			}
		}
	}
	return words <= 1
}

// labelOf returns the first cell of a row that calls it a total, or "".
func (t *table) labelOf(r int) string {
	for i := t.first(r); i < int(t.rows[r].end); i++ {
		if text := t.at(i); isTotalLabel(text) {
			return text
		}
	}
	return ""
}

// isTotalLabel accepts Total, and also Total for March or Food Total.
func isTotalLabel(text string) bool {
	if len(text) < 3 || len(text) > 60 || isDigit(text[len(text)-1]) && isDigit(text[0]) {
		return false
	}
	first, _, spaced := strings.Cut(text, " ")
	if spaced && (isTotalWord(first) || isTotalWord(text[strings.LastIndexByte(text, ' ')+1:])) {
		return true
	}
	return isTotalWord(text) || strings.HasSuffix(text, "合计") || strings.HasSuffix(text, "小计")
}

func isTotalWord(text string) bool {
	text = strings.TrimRight(text, ": *")
	// Most cells are turned away here, which spares them a copy in lower case.
	if text == "" || len(text) > 16 || text[0] < 0x80 && strings.IndexByte("tsgzcoe", text[0]|0x20) < 0 {
		return false
	}
	switch strings.TrimSuffix(strings.ToLower(text), "：") {
	case "total", "totals", "subtotal", "sub-total", "grand total", "sum", "opening balance", "closing balance",
		"summe", "gesamt", "gesamtsumme", "gesamtergebnis", "zwischensumme", "endsaldo", "sous-total", "total général", "totale", "totaal",
		"suma", "summa", "итого", "合计", "总计", "小计", "汇总", "合計", "総計", "總計", "小計", "합계":
		return true
	}
	return false
}

// An adder keeps the sums of columns over a run of rows, and brings them up to date only when asked.
type adder struct {
	next int // in data
	rows int
	sums [][2]float64 // with a decimal point, and with a decimal comma
}

// addsUp reports whether a cell of row r is the sum of its column in data.
func (a *adder) addsUp(t *table, data []int32, r int) bool {
	if a.sums == nil {
		a.sums = make([][2]float64, t.width)
	}
	for ; a.next < len(data); a.next++ {
		a.rows++
		for column := range a.sums {
			if point, comma, ok := t.bothValues(int(data[a.next]), column); ok {
				a.sums[column][0] += point
				a.sums[column][1] += comma
			}
		}
	}
	for column, sum := range a.sums {
		point, comma, ok := t.bothValues(r, column)
		if ok && a.rows > 0 && point != 0 && min(math.Abs(point-sum[0]), math.Abs(comma-sum[1])) < 0.006 {
			return true
		}
	}
	return false
}

func (t *table) bothValues(r, column int) (point, comma float64, ok bool) {
	n, ok := t.number(r, column)
	if ok {
		point, _ = n.value(decimalPoint)
		comma, _ = n.value(decimalComma)
	}
	return point, comma, ok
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
