// Package numfmt shows numbers by a spreadsheet's formats, such as "#,##0.00" or "d mmm yyyy".
//
// excelize does the formatting. What Excel takes from the reader's system is fixed: the decimal mark
// is a point, and the system's own date formats are ISO 8601. Padding is left out.
package numfmt

import (
	"math"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"
)

// MaxLength is the most characters that Excel allows a format. A longer one is taken as General.
const MaxLength = 255

// A Format is a parsed number format. The nil Format is General.
type Format struct {
	code            string
	isDate, isClock bool
}

// Parse accepts any code. One with conditions is General, since excelize can drop a minus sign from it.
func Parse(code string) *Format {
	sections := sectionsOf(code)
	if len(sections) == 0 || code == "@" || slices.ContainsFunc(sections, func(s nfp.Section) bool { return has(s, nfp.TokenTypeCondition) }) {
		return nil
	}
	f := &Format{code: code, isClock: has(sections[0], nfp.TokenTypeDateTimes, nfp.TokenTypeElapsedDateTimes)}
	shows := func(units string) bool {
		return slices.ContainsFunc(sections[0].Items, func(t nfp.Token) bool {
			return t.TType == nfp.TokenTypeDateTimes && strings.IndexAny(strings.ToLower(t.TValue), units) == 0
		})
	}
	// An m is a month unless there are hours or seconds.
	f.isDate = shows("ydeg") || f.isClock && !shows("hs") && !has(sections[0], nfp.TokenTypeElapsedDateTimes)
	f.isClock = f.isClock && !f.isDate
	return f
}

func sectionsOf(code string) (sections []nfp.Section) {
	defer func() { _ = recover() }() // and the format is General
	if code == "" || utf8.RuneCountInString(code) > MaxLength {
		return nil
	}
	parser := nfp.NumberFormatParser()
	return parser.Parse(code)
}

func has(s nfp.Section, kinds ...string) bool {
	return slices.ContainsFunc(s.Items, func(t nfp.Token) bool { return slices.Contains(kinds, t.TType) })
}

// IsDate reports whether the format shows a year, a month or a day.
func (f *Format) IsDate() bool { return f != nil && f.isDate }

// IsClock reports whether the format shows a time of day or a duration, and no date.
func (f *Format) IsClock() bool { return f != nil && f.isClock }

// Number shows x, which for a date is a count of days from the epoch.
func (f *Format) Number(x float64, epoch Epoch) string {
	switch plain := Plain(x); {
	case f == nil || !(math.Abs(x) < 1e15):
		return General(x)
	case f.isClock && x < 0:
		return "-" + f.Number(-x, epoch)
	case f.isDate && x < 0, (f.isDate || f.isClock) && x >= LastDay+1: // where Excel fills the cell with #
		return General(x)
	case f.isDate:
		x += epoch.Offset()
	case !f.isClock && len(plain) < 13 && strings.Contains(plain, ".") && strings.HasSuffix(plain, "5"):
		x = Trim(x * (1 + 1e-13)) // so that 1.005, whose float64 is a little less, is rounded up
	}
	shown, ok := scratch.show(x, f.code)
	if !ok {
		return General(x)
	}
	if !strings.ContainsAny(shown, "123456789") && strings.Contains(shown, "0") {
		shown = strings.TrimPrefix(shown, "-")
	}
	return strings.Join(strings.Fields(shown), " ")
}

// A scratchCell is a cell to put numbers in, since excelize formats nothing else.
type scratchCell struct {
	mu     sync.Mutex
	file   *excelize.File
	styles map[string]int // by format
}

var scratch scratchCell

func (c *scratchCell) show(x float64, code string) (shown string, ok bool) {
	const sheet, cell, mostStyles = "Sheet1", "A1", 200
	c.mu.Lock()
	defer c.mu.Unlock()
	defer func() {
		if recover() != nil {
			c.file = nil
		}
	}()
	if c.file == nil || len(c.styles) > mostStyles {
		c.file, c.styles = excelize.NewFile(), map[string]int{}
	}
	if _, known := c.styles[code]; !known {
		c.styles[code], _ = c.file.NewStyle(&excelize.Style{CustomNumFmt: &code}) // or General
	}
	if c.file.SetCellStyle(sheet, cell, cell, c.styles[code]) != nil || c.file.SetCellFloat(sheet, cell, x, -1, 64) != nil {
		return "", false
	}
	shown, err := c.file.GetCellValue(sheet, cell)
	return shown, err == nil
}

// Valid reports whether Excel would accept a new format. It calls a file damaged that has one which it does not.
func Valid(code string) bool {
	sections := sectionsOf(code)
	return code == "" || len(sections) > 0 && len(sections) <= 4 && wellQuoted(code) && !slices.ContainsFunc(sections, func(s nfp.Section) bool {
		isMoment := has(s, nfp.TokenTypeDateTimes, nfp.TokenTypeElapsedDateTimes)
		return has(s, nfp.TokenTypeUnknown) || isMoment && has(s, nfp.TokenTypeHashPlaceHolder, nfp.TokenTypePercent) ||
			isMoment && has(s, nfp.TokenTypeZeroPlaceHolder) && !strings.Contains(strings.ToLower(code), "s.0")
	})
}

// wellQuoted reports whether quotes and brackets end, and hold all letters that mean nothing.
func wellQuoted(code string) bool {
	code = strings.NewReplacer("general", "", "am/pm", "", "a/p", "", "e+", "", "e-", "").Replace(strings.ToLower(code))
	for code != "" {
		var ok bool
		r, size := utf8.DecodeRuneInString(code)
		switch code = code[size:]; r {
		case '"':
			_, code, ok = strings.Cut(code, `"`)
		case '[':
			_, code, ok = strings.Cut(code, "]")
		case '\\', '_', '*':
			_, size = utf8.DecodeRuneInString(code)
			code, ok = code[size:], size > 0
		default:
			ok = r >= ' ' && r != ']' && (r < 'a' || r > 'z' || strings.ContainsRune("ymdhs", r))
		}
		if !ok {
			return false
		}
	}
	return true
}
