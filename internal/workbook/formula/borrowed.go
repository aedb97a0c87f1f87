package formula

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"

	"steward/internal/workbook/numfmt"
)

const (
	scratchSheet = "Sheet1"
	// A call costs callSteps, and each number of a list that it is given listSteps more.
	callSteps, listSteps = 300, 100
	// longestList and longestArgument bound what one call can cost, since it cannot be stopped.
	longestList, longestArgument = 100_000, 2000
	// march1900 is the day from which programs agree on dates.
	march1900 = 61
)

// borrowedFunctions are computed by excelize, one call at a time, from values that have been found here.
//
// It is not given whole formulas: it takes only the first cell of a range in arithmetic, passes over errors
// in a total, does not find a blank equal to "", and rounds 4.35 down to 4.34, each without saying so.
func borrowedFunctions() library {
	all := library{}
	// Before the colon are the arguments, as for typed; d is a date and r a list of numbers. After it is the result.
	for signature, names := range map[string]string{
		"n:n":     "ABS COS DEGREES EXP HOUR LN LOG10 MINUTE RADIANS SECOND SIGN SIN SQRT TAN",
		"nN:n":    "LOG",
		"nn:n":    "EFFECT MOD NOMINAL QUOTIENT",
		"nnn:n":   "SLN",
		"nnnNN:n": "FV NPER PMT PV",
		"d:n":     "DAY ISOWEEKNUM MONTH YEAR",
		"dN:n":    "WEEKDAY",
		"dd:n":    "DAYS",
		"ddt:n":   "DATEDIF",
		"ddR:n":   "NETWORKDAYS",
		"dn:d":    "EDATE EOMONTH",
		"nnn:d":   "DATE",
		"rn:n":    "LARGE PERCENTILE PERCENTILE.INC QUARTILE QUARTILE.INC SMALL",
		"rN:n":    "IRR",
		"t:n":     "LEN",
		"t:t":     "LOWER PROPER TRIM UPPER",
		"tN:t":    "LEFT RIGHT",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = borrowed(name, signature)
		}
	}
	for name := range strings.FieldsSeq("MEDIAN PRODUCT STDEV STDEV.P STDEV.S STDEVP VAR VAR.P VAR.S VARP") {
		all[name] = ofRanges(1, manyArguments, func(e *evaluator, args []Value) Value {
			list := e.list(args...)
			if list.failed() {
				return list
			}
			return e.ask(name+"("+list.Text+")", 'n')
		})
	}
	return all
}

func borrowed(name, signature string) function {
	kinds, result, _ := strings.Cut(signature, ":")
	return typed(strings.ReplaceAll(kinds, "d", "n"), func(e *evaluator, args []Value) Value {
		var written []string
		for i, arg := range args {
			if arg == (Value{}) {
				break
			}
			if result == "d" && math.Abs(arg.Number) > numfmt.LastDay { // for which excelize can take many seconds
				return errNumber
			}
			if arg = e.argument(arg, unicode.ToLower(rune(kinds[i]))); arg.failed() {
				return arg
			}
			written = append(written, arg.Text)
		}
		return e.ask(name+"("+strings.Join(written, ",")+")", result[0])
	})
}

// argument returns a value as the Text that stands for it in a call, or a failure.
func (e *evaluator) argument(v Value, kind rune) Value {
	switch kind {
	case 'r':
		return e.list(v)
	case 't':
		if len(v.Text) > longestArgument || strings.HasPrefix(v.Text, "#") || !e.spend(len(v.Text)) {
			return e.giveUp()
		}
		return text(`"` + strings.ReplaceAll(v.Text, `"`, `""`) + `"`)
	case 'd':
		if v.Number += e.Epoch.Offset(); v.Number < march1900 || v.Number > numfmt.LastDay {
			return e.giveUp()
		}
	}
	if size := math.Abs(v.Number); size > 1e15 || size < 1e-15 && size > 0 {
		return e.giveUp()
	}
	return text(strconv.FormatFloat(v.Number, 'f', -1, 64))
}

// list puts the numbers among values in the scratch sheet, and returns their range as Text.
func (e *evaluator) list(values ...Value) Value {
	return e.summarise(values, func(xs []float64) Value {
		if len(xs) == 0 || len(xs) > longestList || !e.spend(listSteps*len(xs)) {
			return e.giveUp()
		}
		for i, x := range xs {
			if e.scratchFile().SetCellFloat(scratchSheet, "B"+strconv.Itoa(i+1), x, -1, 64) != nil {
				return e.giveUp()
			}
		}
		return text("B1:B" + strconv.Itoa(len(xs)))
	})
}

func (m *Model) scratchFile() *excelize.File {
	if m.scratch == nil {
		m.scratch = excelize.NewFile()
	}
	return m.scratch
}

// ask has excelize compute a call whose result is a number (n), a date (d) or text (t).
func (e *evaluator) ask(call string, kind byte) (result Value) {
	defer func() {
		if recover() != nil {
			e.scratch, result = nil, e.giveUp()
		}
	}()
	if !e.spend(callSteps) || e.scratchFile().SetCellFormula(scratchSheet, "A1", call) != nil {
		return e.giveUp()
	}
	answer, err := e.scratch.CalcCellValue(scratchSheet, "A1", excelize.Options{RawCellValue: true})
	x, notNumber := strconv.ParseFloat(answer, 64)
	switch {
	case err != nil && strings.HasPrefix(answer, "#") && errorLength(answer) == len(answer):
		return Value{Kind: Error, Text: answer}
	case err == nil && kind == 't':
		return text(answer)
	case err != nil || notNumber != nil, kind == 'd' && (x < march1900 || x > numfmt.LastDay):
		return e.giveUp()
	case kind == 'd':
		return number(x - e.Epoch.Offset())
	}
	return number(x)
}
