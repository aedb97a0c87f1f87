package table

import (
	"math"
	"strings"
	"unicode"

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
		addsUp := func(fewest int) agreement {
			return max(since.addsUp(t, data, r, fewest), all.addsUp(t, data, r, fewest))
		}
		plain, summary := isTotalWord(label), isSummaryLabel(label)
		switch {
		case label != "" && !summary && bare && addsUp(1) == allAddUp,
			label != "" && !summary && (plain && (bare || last) || sparse) && addsUp(2) >= someAddUp,
			plain && last && bare && t.filled(r)[0] == label,
			(plain || summary) && sparse && i > 0,
			sparse && words == 0 && last && addsUp(2) >= someAddUp,
			closed && (sparse || summary && bare): // tax below a subtotal
			dropped.addRow(t.grid, r)
			since, closed = adder{next: len(data)}, inTail
			continue
		case label != "" && (bare || summary && words == 1 || last && (plain || addsUp(2) >= someAddUp)),
			sparse && t.rows[r].afterGap && i > 0,
			last && bare && len(data) < smallTable && addsUp(4) >= someAddUp:
			doubted.addRow(t.grid, r)
		}
		data, closed = append(data, index), false
	}
	t.data = data
	if dropped.count > 0 {
		t.remark("left out as totals: %s.%s", dropped, i18n.ForModel(" To keep them, set all_rows."))
	}
	if doubted.count > 0 {
		t.note("counted as data, though it may be a total or a balance: %s.%s", doubted, i18n.ForModel(" If it is one, leave it out with WHERE."))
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

// labelOf returns the first cell of a row that calls it a total or a summary, or "".
func (t *table) labelOf(r int) string {
	for i := t.first(r); i < int(t.rows[r].end); i++ {
		if text := t.at(i); isTotalLabel(text) || isSummaryLabel(text) {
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
	if text == "" || len(text) > 16 || text[0] < 0x80 && strings.IndexByte("tsgz", text[0]|0x20) < 0 {
		return false
	}
	switch strings.TrimSuffix(strings.ToLower(text), "：") {
	case "total", "totals", "subtotal", "sub-total", "grand total", "sum",
		"summe", "gesamt", "gesamtsumme", "gesamtergebnis", "gesamtbetrag", "zwischensumme", "sous-total", "total général", "totale", "totaal",
		"suma", "summa", "итого", "合计", "总计", "小计", "汇总", "合計", "総計", "總計", "小計", "합계":
		return true
	}
	return false
}

// isSummaryLabel accepts the names of balances and averages, which no sum can confirm.
func isSummaryLabel(text string) bool {
	if len(text) < 4 || len(text) > 60 || isDigit(text[0]) {
		return false
	}
	for _, label := range &summaryLabels {
		if len(text) >= len(label) && text[1]|0x20 == label[1]|0x20 && strings.EqualFold(text[:len(label)], label) &&
			(strings.Contains(label, " ") || !strings.ContainsFunc(text[len(label):], unicode.IsLetter)) {
			return true
		}
	}
	return false
}

var summaryLabels = [...]string{
	"average", "mean", "mittelwert", "平均", "opening balance", "closing balance", "beginning balance", "ending balance",
	"balance brought", "balance carried", "kontostand", "anfangssaldo", "endsaldo", "ancien solde", "nouveau solde", "solde au",
	"saldo anterior", "saldo do dia", "saldo inicial", "saldo final", "saldo inizial", "期初余额", "期末余额", "繰越",
}

// An agreement says how many of a row's figures are the sums of their columns.
type agreement uint8

const (
	noneAddUp agreement = iota
	someAddUp
	allAddUp
)

// An adder keeps the sums of columns over a run of rows, and brings them up to date only when asked.
type adder struct {
	next int // in data
	rows int
	sums [][2]float64 // with a decimal point, and with a decimal comma
}

// addsUp compares row r with the sums of the columns in data, if those are over at least the fewest rows.
func (a *adder) addsUp(t *table, data []int32, r, fewest int) agreement {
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
	if a.rows < fewest {
		return noneAddUp
	}
	var figures, sums int
	for column, sum := range a.sums {
		point, comma, ok := t.bothValues(r, column)
		if !ok || point == 0 {
			continue
		}
		figures++
		above, _, _ := t.bothValues(int(data[len(data)-1]), column)
		countsOn := above == 2 && point == 3 && t.cell(r, column) == t.filled(r)[0] // as ids do, of which 1 and 2 make 3
		if !countsOn && min(math.Abs(point-sum[0]), math.Abs(comma-sum[1])) < 0.006 {
			sums++
		}
	}
	switch sums {
	case 0:
		return noneAddUp
	case figures:
		return allAddUp
	}
	return someAddUp
}

func (t *table) bothValues(r, column int) (point, comma float64, ok bool) {
	n, ok := t.number(r, column)
	if ok {
		point, _ = n.value(decimalPoint)
		comma, _ = n.value(decimalComma)
	}
	return point, comma, ok
}
