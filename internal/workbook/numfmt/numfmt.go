// Package numfmt shows values by a spreadsheet's number formats, such as "#,##0.00" or "d mmm yyyy".
//
// What Excel takes from the reader's system is fixed here: the decimal mark is a point, months are
// English, and the system's own date formats are ISO 8601. Colours and padding are left out.
package numfmt

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// MaxLength is the most characters that Excel allows a format. A longer one is taken as General.
const MaxLength = 255

// A Format is a parsed number format. The nil Format is General.
type Format struct {
	numbers []section // for positive numbers, negative numbers and zero, unless they have conditions
	text    *section
}

// A section is what stands between a format's semicolons.
type section struct {
	tokens   []token
	operator string // with operand, a condition such as [>=100]
	operand  float64
}

type token struct {
	kind kind
	text string
}

type kind uint8

const (
	literal kind = iota
	digit        // 0, # or ?
	point
	comma
	percent
	exponent
	slash
	general
	content // @
	calendar
	clock
	minute
	elapsed
	meridiem
)

// Parse accepts any code: what it does not understand is literal text, as in Excel.
func Parse(code string) *Format {
	if code == "" || utf8.RuneCountInString(code) > MaxLength {
		return nil
	}
	f := new(Format)
	for more := true; more; {
		var s section
		code, more = s.parse(code)
		if s.has(content) || len(f.numbers) == 3 {
			f.text = &s
			break
		}
		f.numbers = append(f.numbers, s)
	}
	return f
}

// parse takes one section off code.
func (s *section) parse(code string) (rest string, more bool) {
	defer s.findMinutes()
	for code != "" {
		r, size := utf8.DecodeRuneInString(code)
		switch r {
		case ';':
			return code[1:], true
		case '"':
			var quoted string
			quoted, code, _ = strings.Cut(code[1:], `"`)
			s.add(literal, quoted)
		case '[':
			var inside string
			inside, code, _ = strings.Cut(code[1:], "]")
			s.bracket(inside)
		case '\\', '_', '*':
			_, next := utf8.DecodeRuneInString(code[1:])
			if r == '\\' { // the others pad the cell with the next character, or by its width
				s.add(literal, code[1:1+next])
			}
			code = code[1+next:]
		default:
			kind, length := classify(code, size)
			s.add(kind, code[:length])
			code = code[length:]
		}
	}
	return "", false
}

// classify returns the kind and length of the token at the start of code, whose first character has the given size.
func classify(code string, size int) (kind, int) {
	for _, word := range [...]token{
		{general, "General"}, {general, "G/通用格式"}, {meridiem, "AM/PM"}, {meridiem, "A/P"}, {meridiem, "上午/下午"},
		{exponent, "E+"}, {exponent, "E-"}, {calendar, "aaaa"}, {calendar, "aaa"},
	} {
		if n := len(word.text); len(code) >= n && strings.EqualFold(code[:n], word.text) {
			return word.kind, n
		}
	}
	run := func() int { return len(code) - len(strings.TrimLeft(code, code[:1])) }
	switch code[0] {
	case '0', '#', '?':
		return digit, 1
	case '.':
		return point, 1
	case ',':
		return comma, 1
	case '%':
		return percent, 1
	case '/':
		return slash, 1
	case '@':
		return content, 1
	case 'y', 'Y', 'm', 'M', 'd', 'D', 'e', 'g':
		return calendar, run()
	case 'h', 'H', 's', 'S':
		return clock, run()
	}
	return literal, size
}

func (s *section) add(kind kind, text string) {
	if kind >= calendar && kind != meridiem {
		text = strings.ToLower(text)
	}
	s.tokens = append(s.tokens, token{kind, text})
}

// bracket takes in a currency, a condition or a unit of elapsed time, and passes over colours.
func (s *section) bracket(inside string) {
	switch {
	case inside == "":
	case inside[0] == '$':
		symbol, _, _ := strings.Cut(inside[1:], "-")
		s.add(literal, symbol)
	case strings.ContainsAny(inside[:1], "<>="):
		operand := strings.TrimLeft(inside, "<>=")
		s.operator = inside[:len(inside)-len(operand)]
		s.operand, _ = strconv.ParseFloat(strings.TrimSpace(operand), 64)
	case strings.ContainsAny(inside[:1], "hHmMsS") && strings.Trim(inside, inside[:1]) == "":
		s.add(elapsed, inside)
	}
}

// findMinutes tells minutes from months: they follow hours or precede seconds.
func (s *section) findMinutes() {
	previous := &token{text: " "}
	for i := range s.tokens {
		t := &s.tokens[i]
		if t.kind < calendar || t.kind == meridiem {
			continue
		}
		if previous.text[0] == 'h' && t.couldBeMinutes() {
			t.kind = minute
		}
		if t.text[0] == 's' && previous.couldBeMinutes() {
			previous.kind = minute
		}
		previous = t
	}
}

func (t token) couldBeMinutes() bool { return t.kind == calendar && (t.text == "m" || t.text == "mm") }

func (s *section) has(kinds ...kind) bool {
	for _, t := range s.tokens {
		for _, kind := range kinds {
			if t.kind == kind {
				return true
			}
		}
	}
	return false
}

func (s *section) holds(x float64) bool {
	return s.operator == "" ||
		x < s.operand && strings.Contains(s.operator, "<") ||
		x > s.operand && strings.Contains(s.operator, ">") ||
		x == s.operand && strings.Contains(s.operator, "=")
}

// IsDate reports whether the format shows a year, a month or a day.
func (f *Format) IsDate() bool { return f != nil && len(f.numbers) > 0 && f.numbers[0].has(calendar) }

// IsClock reports whether the format shows a time of day or a duration, and no date.
func (f *Format) IsClock() bool {
	return f != nil && len(f.numbers) > 0 && !f.IsDate() && f.numbers[0].has(clock, minute, elapsed)
}

// Number shows x, which for a date is a count of days from the epoch.
func (f *Format) Number(x float64, epoch Epoch) string {
	if f == nil || len(f.numbers) == 0 || math.IsInf(x, 0) || math.IsNaN(x) {
		return General(x)
	}
	s, signed := f.choose(x)
	if !signed {
		x = math.Abs(x)
	}
	if s.has(calendar, clock, minute, elapsed) {
		return strings.TrimSpace(s.moment(x, epoch))
	}
	return s.number(x)
}

// choose returns the section for x, and whether a minus sign has to be put before it.
func (f *Format) choose(x float64) (s *section, signed bool) {
	all := f.numbers
	if all[0].operator != "" || len(all) > 1 && all[1].operator != "" {
		for i := range all {
			if s := &all[i]; s.holds(x) {
				return s, s.operand > 0 || !strings.HasPrefix(s.operator, "<")
			}
		}
		return &section{tokens: []token{{kind: general}}}, true
	}
	switch {
	case x < 0 && len(all) > 1:
		return &all[1], false
	case x == 0 && len(all) > 2:
		return &all[2], false
	}
	return &all[0], true
}

// Text shows the text of a cell.
func (f *Format) Text(text string) string {
	if f == nil || f.text == nil || !f.text.has(content) {
		return text
	}
	var shown strings.Builder
	for _, t := range f.text.tokens {
		if t.kind == content {
			t.text, text = text, "" // once, so that a format cannot multiply a long text
		}
		shown.WriteString(t.text)
	}
	return strings.TrimSpace(shown.String())
}

// Builtin returns the code of a format that workbooks name by number alone, or "" for General.
func Builtin(id int) string {
	switch id {
	case 1:
		return "0"
	case 2:
		return "0.00"
	case 3:
		return "#,##0"
	case 4:
		return "#,##0.00"
	case 5, 6, 37, 38, 41, 42: // some of these and the next have the currency of the reader's system
		return "#,##0;(#,##0)"
	case 7, 8, 39, 40, 43, 44:
		return "#,##0.00;(#,##0.00)"
	case 9:
		return "0%"
	case 10:
		return "0.00%"
	case 11:
		return "0.00E+00"
	case 12:
		return "# ?/?"
	case 13:
		return "# ??/??"
	case 14, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58:
		return "yyyy-mm-dd"
	case 15:
		return "d-mmm-yy"
	case 16:
		return "d-mmm"
	case 17:
		return "mmm-yy"
	case 18:
		return "h:mm AM/PM"
	case 19:
		return "h:mm:ss AM/PM"
	case 20, 32, 34, 55:
		return "h:mm"
	case 21, 33, 35, 56:
		return "h:mm:ss"
	case 22:
		return "yyyy-mm-dd h:mm"
	case 45:
		return "mm:ss"
	case 46:
		return "[h]:mm:ss"
	case 47:
		return "mm:ss.0"
	case 48:
		return "##0.0E+0"
	case 49:
		return "@"
	}
	return ""
}
