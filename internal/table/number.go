package table

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// A ways is a set of the ways in which a cell can be read: decimal marks for a number, and orders for a date.
type ways uint8

const (
	decimalPoint ways = 1 << iota
	decimalComma
)

// A number is a cell that reads as one, with a decimal point, a decimal comma or either.
type number struct {
	ways     ways
	body     string // digits and marks
	exponent int
	negative bool
	unit     string // such as €, USD, % or kg
}

// maxDigits is as many as a float, or a spreadsheet, keeps.
const maxDigits = 15

func parseNumber(text string) (n number, ok bool) {
	if len(text) > 64 || looksISO(text) {
		return n, false
	}
	if !isASCII(text) {
		text = strings.Map(plainSign, text)
	}
	first, last := 0, len(text)
	for first < last && !isDigit(text[first]) {
		first++
	}
	for last > first && !isDigit(text[last-1]) {
		last--
	}
	// Most texts are turned away here, with a word before the digits that is too long for a currency.
	if first == last || first > 4 && isASCII(text[:4]) && allLetters(text[:4]) {
		return n, false
	}
	if first > 0 && (text[first-1] == '.' || text[first-1] == ',') && (first == 1 || !allLetters(text[first-2:first-1])) {
		first-- // .5, but not Rs.5
	}
	if (first > 0 || last < len(text)) && !n.readAffixes(text[:first], text[last:]) {
		return n, false
	}
	n.body = text[first:last]
	if allDigits(n.body) {
		n.ways = decimalPoint | decimalComma
		return n, true
	}
	if e := max(strings.IndexByte(n.body, 'e'), strings.IndexByte(n.body, 'E')); e > 0 {
		exponent, err := strconv.Atoi(n.body[e+1:])
		// 12E3 is more often a code.
		if err != nil || exponent > 99 || exponent < -99 || allDigits(n.body[:e]) && isDigit(n.body[e+1]) {
			return n, false
		}
		n.body, n.exponent = n.body[:e], n.exponent+exponent
	}
	if isGrouped(n.body, '.') {
		n.ways |= decimalPoint
	}
	if isGrouped(n.body, ',') {
		n.ways |= decimalComma
	}
	// Nobody means $1,234 as a little over a dollar.
	if n.ambiguous() && strings.Contains(n.body, ",") && slices.Contains([]string{"$", "£", "¥"}, n.unit) && first > 0 {
		n.ways = decimalPoint
	}
	return n, n.ways != 0
}

// plainSign turns the typographer's and the full-width forms into those of ASCII.
func plainSign(r rune) rune {
	switch r {
	case '−', '–', '‐', '‑', '▲', '△':
		return '-'
	case '’', '‘':
		return '\''
	}
	if folded := width.LookupRune(r).Folded(); folded != 0 {
		return folded
	}
	return r
}

// readAffixes takes the sign and the unit from what stands around the digits.
func (n *number) readAffixes(before, after string) bool {
	if strings.HasPrefix(after, ".-") || strings.HasPrefix(after, ",-") { // 12,- is a whole amount
		after = strings.TrimLeft(after[1:], "-")
	}
	signs := 0
	take := func(affix *string, sign string) bool {
		head, tail, found := strings.Cut(*affix, sign)
		if found {
			*affix = head + tail
			signs++
		}
		return found
	}
	switch trimmed := strings.TrimSpace(before); {
	case len(trimmed) > 1 && strings.HasSuffix(trimmed, "-") && allLetters(trimmed[:len(trimmed)-1]):
		if !strings.Contains(before, " ") { // USD-12 is a code
			return false
		}
	case strings.Contains(before, "(") && take(&after, ")"):
		before, n.negative = strings.Replace(before, "(", "", 1), true
	}
	n.negative = take(&before, "-") || take(&after, "-") || n.negative
	_ = take(&before, "+") || take(&after, "+")
	spaced := strings.HasPrefix(after, " ")
	before, after = strings.TrimSpace(before), strings.TrimSpace(after)
	if side := strings.ToUpper(after); side == "CR" || side == "DR" {
		after, n.negative = "", n.negative || side == "DR"
		signs++
	}
	switch n.unit = strings.TrimSpace(before + " " + after); {
	case signs > 1:
		return false
	case n.unit == "%":
		n.exponent = -2
		return true
	case before != "" && after != "":
		return isCurrency(before) && isCurrency(after) // $12 USD
	case n.unit == "" || isCurrency(n.unit):
		return true
	}
	return before == "" && isMeasure(after, spaced)
}

// currencies are the codes and words that stand for money. All signs such as € do too.
const currencies = " USD EUR GBP JPY CNY RMB CHF CAD AUD NZD HKD SGD TWD KRW INR SEK NOK DKK " +
	"PLN CZK HUF RON RUB UAH TRY BRL MXN ZAR AED SAR ILS THB MYR IDR PHP VND " +
	"kr kr. Kr zł Kč Ft lei Fr. SFr. Rs Rs. Rp RM руб. 元 円 圓 원 "

func isCurrency(unit string) bool {
	sign, size := utf8.DecodeLastRuneInString(unit)
	if country := unit[:len(unit)-size]; unicode.Is(unicode.Sc, sign) {
		return country == "" || len(country) <= 3 && allLetters(country) // US$
	}
	return !strings.Contains(unit, " ") && strings.Contains(currencies, " "+unit+" ")
}

// isMeasure reports whether a word after a number may be its unit. A letter right after one is part of a code.
func isMeasure(unit string, spaced bool) bool {
	word := strings.Trim(strings.ReplaceAll(unit, "/", ""), "°²³.")
	return allLetters(word) && len(word) <= 6 && (spaced || slices.Contains([]string{"kg", "km", "cm", "mm", "ml", "°C", "个", "件", "個"}, unit))
}

// isGrouped reports whether body is a number with this decimal mark, and with any thousands marked in one way.
func isGrouped(body string, decimal byte) bool {
	whole := body
	if at := strings.IndexByte(body, decimal); at >= 0 {
		if whole = body[:at]; !allDigits(body[at+1:]) {
			return false
		}
	}
	at := strings.IndexFunc(whole, func(r rune) bool { return !isDigit(r) })
	if at < 0 {
		return true
	}
	mark := whole[at : at+1]
	if at == 0 || at > 3 || whole[0] == '0' || !strings.ContainsAny(mark, "., '") {
		return false
	}
	for rest, more := whole[at+1:], true; more; {
		var group string
		group, rest, more = strings.Cut(rest, mark)
		lakh := more && mark == "," && len(group) == 2 // 12,34,567
		if !allDigits(group) || len(group) != 3 && !lakh {
			return false
		}
	}
	return true
}

// ambiguous reports whether the value depends on the decimal mark, as that of 1.234 does.
func (n number) ambiguous() bool {
	return n.ways == decimalPoint|decimalComma && !allDigits(n.body) && strings.ContainsAny(n.body, ".,")
}

// isCode reports whether the digits are a name, which a number would not keep: 007, or a card's number.
func (n number) isCode(text string) bool {
	if !allDigits(n.body) {
		return false
	}
	phone := text[0] == '+' && len(n.body) > 9
	return phone || len(n.body) > maxDigits || len(n.body) > 1 && text[0] == '0' && n.unit == ""
}

// value reads the number in the preferred way if it can be, and counts its decimal places.
func (n number) value(preferred ways) (x float64, places int) {
	decimal := byte('.')
	if n.ways == decimalComma || n.ways&preferred == decimalComma {
		decimal = ','
	}
	digits := make([]byte, 0, 80)
	if n.negative {
		digits = append(digits, '-')
	}
	for i := range len(n.body) {
		if c := n.body[i]; isDigit(c) {
			digits = append(digits, c)
		} else if c == decimal {
			places = len(n.body) - i - 1
		}
	}
	places -= n.exponent
	x, _ = strconv.ParseFloat(string(strconv.AppendInt(append(digits, 'e'), int64(-places), 10)), 64) // the exponent is bounded
	return x, max(places, 0)
}

// isPlaceholder reports whether text stands for no value.
func isPlaceholder(text string) bool {
	if len(text) > 8 {
		return false
	}
	switch strings.ToLower(strings.Trim(text, "$€£¥ ")) {
	case "", "-", "--", "---", "–", "—", "－", "/", "?", ".", "n/a", "n.a.", "na", "#n/a", "null", `\n`, "nil", "none", "nan", "无", "なし":
		return true
	}
	return false
}
