package table

import (
	"math"
	"strings"

	"steward/internal/i18n"
)

// dropTotals drops the rows that sum up others. A label alone does not make one, as Total also sells petrol.
func (t *table) dropTotals() {
	const tailRows, smallTable = 6, 10_000
	if len(t.data) < 2 {
		return
	}
	var dropped, doubted tally
	var all, since adder // of the rows of data, and of those since the last total
	usual, closed := len(t.filled(int(t.data[0]))), false
	data := t.data[:0]
	for i, index := range t.data {
		r, last, inTail := int(index), i == len(t.data)-1, i >= len(t.data)-tailRows
		label := t.labelOf(r)
		if label == "" && !inTail {
			data = append(data, index)
			continue
		}
		words, dated := t.wordsOf(r)
		bare := words <= 1 && !dated
		sparse := inTail && bare && len(t.filled(r)) < usual
		addsUp := func(fewest int) bool { return since.addsUp(t, data, r, fewest) || all.addsUp(t, data, r, fewest) }
		switch {
		case label != "" && bare && addsUp(1),
			isTotalWord(label) && (sparse && i > 0 || last && (bare || addsUp(2))),
			sparse && words == 0 && last && addsUp(2),
			sparse && closed: // tax below a subtotal
			dropped.addRow(t.grid, r)
			since, closed = adder{next: len(data)}, inTail
			continue
		case label != "" && (bare || last),
			sparse && t.rows[r].afterGap && i > 0,
			last && bare && len(data) < smallTable && addsUp(4):
			doubted.addRow(t.grid, r)
		}
		data, closed = append(data, index), false
	}
	t.data = data
	if dropped.count > 0 {
		t.remark("left out as totals: %s.%s", dropped, i18n.ForModel(" To keep them, set all_rows."))
	}
	if doubted.count > 0 {
		t.note("counted as data, though it may be a total: %s.%s", doubted, i18n.ForModel(" If it is one, leave it out with WHERE."))
	}
}

// wordsOf counts the texts of a row, and reports whether it has a date.
func (t *table) wordsOf(r int) (words int, dated bool) {
	for _, text := range t.filled(r) {
		found := sortOf(text)
		if dated = dated || found == day; found == word && !isCurrency(text) {
			words++
		}
	}
	return words, dated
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
	if text == "" || len(text) > 16 || text[0] < 0x80 && strings.IndexByte("tsgzcoea", text[0]|0x20) < 0 {
		return false
	}
	switch strings.TrimSuffix(strings.ToLower(text), "：") {
	case "total", "totals", "subtotal", "sub-total", "grand total", "sum", "opening balance", "closing balance", "average",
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

// addsUp reports whether a cell of row r is the sum of its column in data, over at least the fewest rows.
func (a *adder) addsUp(t *table, data []int32, r, fewest int) bool {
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
		if ok && a.rows >= fewest && point != 0 && min(math.Abs(point-sum[0]), math.Abs(comma-sum[1])) < 0.006 {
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
