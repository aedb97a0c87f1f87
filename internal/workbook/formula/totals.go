package formula

import (
	"math"
	"slices"
	"strings"
)

// A summary makes one value of many numbers, which it may reorder.
type summary func([]float64) Value

func totalFunctions() library {
	of := func(summarise summary) function {
		return ofRanges(1, manyArguments, func(e *evaluator, args []Value) Value { return e.summarise(args, summarise) })
	}
	return library{
		"SUM": of(sum), "AVERAGE": of(average), "MIN": of(least), "MAX": of(greatest),
		"RANK": typed("nrB", rank), "RANK.EQ": typed("nrB", rank),
		"COUNT":      ofRanges(1, manyArguments, countNumbers),
		"COUNTA":     ofRanges(1, manyArguments, countFilled),
		"COUNTBLANK": typed("r", func(e *evaluator, a []Value) Value { return e.matching(nil, []Value{a[0], text("")}, nil) }),
		"SUBTOTAL":   ofRanges(2, manyArguments, subtotal),
		"SUMPRODUCT": {1, manyArguments, sumProduct},
		"NPV":        ofRanges(2, manyArguments, presentValue),
		"COUNTIF":    conditional(2, 2, nil),
		"COUNTIFS":   conditional(2, manyArguments, nil),
		"SUMIF":      conditional(2, 3, sum),
		"AVERAGEIF":  conditional(2, 3, average),
		"SUMIFS":     conditional(3, manyArguments, sum),
		"AVERAGEIFS": conditional(3, manyArguments, average), //nolint:misspell // Excel's name
		"MINIFS":     conditional(3, manyArguments, least),
		"MAXIFS":     conditional(3, manyArguments, greatest),
	}
}

// summarise passes over text and truths in ranges, and takes them as numbers where they are given themselves.
func (e *evaluator) summarise(args []Value, summarise summary) Value {
	const mostNumbers = 4 * MaxRows
	var xs []float64
	for _, arg := range args {
		if arg.grid == nil {
			arg = e.asNumber(arg)
		}
		for v := range e.each(arg.cells()) {
			switch {
			case v.failed():
				return v
			case len(xs) == mostNumbers:
				return e.giveUp()
			case v.Kind == Number:
				xs = append(xs, v.Number)
			case v.Kind == Text && !e.cell.SkipsNumbers:
				_, e.cell.SkipsNumbers = e.readNumber(strings.TrimLeft(strings.ReplaceAll(v.Text, ",", ""), "$€£¥"))
			}
		}
	}
	return summarise(xs)
}

// sum makes up for each addition's rounding, so that a long column of cents adds up exactly.
func sum(xs []float64) Value {
	var total, lost, largest float64
	for _, x := range xs {
		next := total + x
		if math.Abs(total) >= math.Abs(x) {
			lost += total - next + x
		} else {
			lost += x - next + total
		}
		total, largest = next, max(largest, math.Abs(x))
	}
	if nearlyEqual(largest, largest+total+lost) {
		return number(0)
	}
	return number(total + lost)
}

func average(xs []float64) Value {
	total := sum(xs)
	if total.failed() {
		return total
	}
	return divide(total.Number, float64(len(xs)))
}

func least(xs []float64) Value {
	if len(xs) == 0 {
		return number(0)
	}
	return number(slices.Min(xs))
}

func greatest(xs []float64) Value {
	if len(xs) == 0 {
		return number(0)
	}
	return number(slices.Max(xs))
}

func rank(e *evaluator, a []Value) Value {
	return e.summarise(a[1:2], func(xs []float64) Value {
		own, ascending := a[0].Number, a[2].Number != 0
		if !slices.Contains(xs, own) {
			return errMissing
		}
		return integer(1 + len(slices.DeleteFunc(xs, func(x float64) bool { return x == own || x < own != ascending })))
	})
}

func presentValue(e *evaluator, a []Value) Value {
	rate := e.asNumber(a[0].first())
	if rate.failed() {
		return rate
	}
	return e.summarise(a[1:], func(xs []float64) Value {
		for i := range xs {
			xs[i] /= math.Pow(1+rate.Number, float64(i+1))
		}
		return sum(xs)
	})
}

func countNumbers(e *evaluator, args []Value) Value {
	for i, arg := range args {
		if arg.grid == nil {
			args[i] = e.asNumber(arg)
		}
	}
	return e.count(args, func(v Value) bool { return v.Kind == Number })
}

func countFilled(e *evaluator, args []Value) Value {
	return e.count(args, func(v Value) bool { return v.Kind != Blank })
}

func (e *evaluator) count(args []Value, counts func(Value) bool) Value {
	n := 0
	for _, arg := range args {
		for v := range e.each(arg.cells()) {
			if counts(v) {
				n++
			}
		}
	}
	return integer(n)
}

// subtotal passes over other subtotals, and with a code above 100 over hidden rows.
func subtotal(e *evaluator, args []Value) Value {
	code, ranges := e.asNumber(args[0].first()).whole(), args[1:]
	for i, arg := range ranges {
		g := arg.cells()
		if g.sheet == nil {
			return errValue
		}
		visible := *g
		visible.at = func(row, column int) Value {
			at := Address{g.area.First.Row + row, g.area.First.Column + column}
			switch cell := g.sheet.Cell(at); {
			case cell == nil || e.spend(len(cell.Formula)/16) && strings.Contains(cell.Formula, "SUBTOTAL("):
				return Value{}
			case g.sheet.HiddenRows[at.Row] && code > 100:
				return Value{}
			case g.sheet.HiddenRows[at.Row]: // it counts if it was hidden by hand, and not if by a filter
				return e.giveUp()
			}
			return g.at(row, column)
		}
		ranges[i].grid = &visible
	}
	summaries := map[int]summary{1: average, 4: greatest, 5: least, 9: sum}
	switch code := code % 100; {
	case code == 2:
		return countNumbers(e, ranges)
	case code == 3:
		return countFilled(e, ranges)
	case summaries[code] != nil:
		return e.summarise(ranges, summaries[code])
	}
	return e.giveUp()
}

func sumProduct(e *evaluator, nodes []*node) Value {
	outer := e.takesArrays
	e.takesArrays = true
	args := e.evalAll(nodes)
	e.takesArrays = outer
	first, rows, columns := args[0].cells(), 0, 0
	for _, arg := range args {
		if arg.failed() {
			return arg
		}
		g := arg.cells()
		if g.rows != first.rows || g.columns != first.columns {
			return errValue
		}
		rows, columns = max(rows, g.usedRows), max(columns, g.usedColumns)
	}
	return e.summarise([]Value{array(rows, columns, func(row, column int) Value {
		e.spend(len(args))
		result := 1.0
		for _, arg := range args {
			v := arg.stretched(row, column)
			if v.failed() {
				return v
			} else if v.Kind != Number {
				result = 0
			}
			result *= v.Number
		}
		return number(result)
	})}, sum)
}
