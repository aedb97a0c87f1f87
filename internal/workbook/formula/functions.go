package formula

import (
	"maps"
	"math"
	"strings"
	"sync"
	"unicode"

	"steward/internal/workbook/numfmt"
)

const manyArguments = 255

// A function is one that a new formula may use. Without call, it is left for a spreadsheet program to compute.
type function struct {
	least, most int // arguments
	call        func(*evaluator, []*node) Value
}

type library = map[string]function

var (
	loadFunctions sync.Once
	allFunctions  library
)

func lookUp(name string) (function, bool) {
	loadFunctions.Do(func() {
		allFunctions = library{}
		for _, part := range []library{
			logicFunctions(), mathFunctions(), totalFunctions(), lookupFunctions(), textFunctions(), borrowedFunctions(), uncomputedFunctions(),
		} {
			maps.Copy(allFunctions, part)
		}
	})
	f, ok := allFunctions[name]
	return f, ok
}

func (e *evaluator) call(n *node) Value {
	f, _ := lookUp(n.functionName())
	if f.call == nil || len(n.args) < f.least || len(n.args) > f.most {
		return e.giveUp()
	}
	return f.call(e, n.args)
}

// ofRanges is a function that takes its arguments as they are.
func ofRanges(least, most int, apply func(*evaluator, []Value) Value) function {
	return function{least, most, func(e *evaluator, args []*node) Value { return apply(e, e.evalAll(args)) }}
}

// typed is a function of single values. Its signature has a letter for each argument, a capital if it
// may be left out: n for a number, t for text, b for a truth, v for any of them, x for errors too, and
// r for a range, which is passed as it is. Apply gets an argument for each letter, blank if left out.
func typed(signature string, apply func(*evaluator, []Value) Value) function {
	least, kinds := len(strings.TrimRightFunc(signature, unicode.IsUpper)), strings.ToLower(signature)
	return ofRanges(least, len(kinds), func(e *evaluator, given []Value) Value {
		singles := make([]Value, len(given))
		for i, arg := range given {
			if kinds[i] != 'r' {
				singles[i] = arg
			}
		}
		return e.lift(singles, func(singles []Value) Value {
			args := make([]Value, len(kinds))
			for i, arg := range singles {
				switch kinds[i] {
				case 'n':
					arg = e.asNumber(arg)
				case 't':
					arg = asText(arg)
				case 'b':
					arg = asTruth(arg)
				case 'r':
					arg = given[i]
				}
				if args[i] = arg; arg.failed() && kinds[i] != 'x' {
					return arg
				}
			}
			return apply(e, args)
		})
	})
}

// or returns the value, or another in place of an argument that was left out.
func (v Value) or(fallback float64) Value {
	if v.Kind == Blank {
		return number(fallback)
	}
	return v
}

func logicFunctions() library {
	is := func(test func(Value) bool) function {
		return typed("x", func(_ *evaluator, a []Value) Value { return truth(test(a[0])) })
	}
	constant := func(v Value) function { return typed("", func(*evaluator, []Value) Value { return v }) }
	return library{
		"TRUE":     constant(truth(true)),
		"FALSE":    constant(truth(false)),
		"NA":       constant(errMissing),
		"PI":       constant(number(math.Pi)),
		"ISBLANK":  is(func(v Value) bool { return v.Kind == Blank }),
		"ISNUMBER": is(func(v Value) bool { return v.Kind == Number }),
		"ISTEXT":   is(func(v Value) bool { return v.Kind == Text }),
		"ISERROR":  is(Value.failed),
		"ISNA":     is(func(v Value) bool { return v == errMissing }),
		"NOT":      typed("b", func(_ *evaluator, a []Value) Value { return truth(a[0].Number == 0) }),
		"AND":      ofTruths(func(held, all int) bool { return held == all }),
		"OR":       ofTruths(func(held, _ int) bool { return held > 0 }),
		"IF": choice(2, 3, func(_ *evaluator, arg func(int) Value, count int) Value {
			switch test := asTruth(arg(0).first()); {
			case test.failed(), test.Number == 0 && count == 2:
				return test
			case test.Number == 0:
				return arg(2)
			}
			return arg(1)
		}),
		"IFERROR": fallback(Value.failed),
		"IFNA":    fallback(func(v Value) bool { return v == errMissing }),
		"CHOOSE": choice(2, manyArguments, func(e *evaluator, arg func(int) Value, count int) Value {
			if i := e.asNumber(arg(0)); i.failed() {
				return i
			} else if i.whole() >= 1 && i.whole() < count {
				return arg(i.whole())
			}
			return errValue
		}),
		"IFS": choice(2, manyArguments, func(_ *evaluator, arg func(int) Value, count int) Value {
			for i := 0; i+1 < count; i += 2 {
				if test := asTruth(arg(i).first()); test.failed() {
					return test
				} else if test.Number != 0 {
					return arg(i + 1)
				}
			}
			return errMissing
		}),
	}
}

// choice is a function that computes only the arguments that it needs, unless its first is a range.
func choice(least, most int, choose func(e *evaluator, arg func(int) Value, count int) Value) function {
	return function{least, most, func(e *evaluator, args []*node) Value {
		first := e.eval(args[0])
		if first.several() {
			e.needsArray = true // even within SUMPRODUCT
			return e.lift(append([]Value{first}, e.evalAll(args[1:])...), func(a []Value) Value {
				return choose(e, func(i int) Value { return a[i] }, len(a))
			})
		}
		return choose(e, func(i int) Value {
			if i == 0 {
				return first.first()
			}
			return e.eval(args[i])
		}, len(args))
	}}
}

func fallback(catches func(Value) bool) function {
	return choice(2, 2, func(_ *evaluator, arg func(int) Value, _ int) Value {
		if v := arg(0); !catches(v) {
			return v
		}
		return arg(1)
	})
}

func ofTruths(verdict func(held, all int) bool) function {
	return ofRanges(1, manyArguments, func(e *evaluator, args []Value) Value {
		held, all := 0, 0
		for _, arg := range args {
			for v := range e.each(arg.cells()) {
				if arg.grid != nil && (v.Kind == Blank || v.Kind == Text) {
					continue
				}
				if v = asTruth(v); v.failed() {
					return v
				}
				held, all = held+v.whole(), all+1
			}
		}
		if all == 0 {
			return errValue
		}
		return truth(verdict(held, all))
	})
}

// mathFunctions round the decimal that a cell shows, and not the float64 that is nearest to it.
func mathFunctions() library {
	binary := func(signature string, f func(x, y float64) Value) function {
		return typed(signature, func(_ *evaluator, a []Value) Value { return f(a[0].Number, a[1].Number) })
	}
	toPlaces := func(round func(float64) float64) func(x, places float64) Value {
		return func(x, places float64) Value {
			n := number(places).whole()
			return number(math.Copysign(numfmt.Round(round(numfmt.Trim(math.Abs(x)*math.Pow10(n)))/math.Pow10(n), n), x))
		}
	}
	toMultiple := func(round func(float64) float64) function {
		return binary("nn", func(x, step float64) Value {
			if x > 0 && step < 0 {
				return errNumber
			} else if step == 0 {
				return number(0)
			}
			return number(numfmt.Trim(round(numfmt.Trim(x/step)) * step))
		})
	}
	return library{
		"INT":       typed("n", func(_ *evaluator, a []Value) Value { return number(math.Floor(numfmt.Trim(a[0].Number))) }),
		"POWER":     binary("nn", power),
		"ROUND":     binary("nn", func(x, places float64) Value { return number(numfmt.Round(x, number(places).whole())) }),
		"ROUNDUP":   binary("nn", toPlaces(math.Ceil)),
		"ROUNDDOWN": binary("nn", toPlaces(math.Floor)),
		"TRUNC":     binary("nN", toPlaces(math.Floor)),
		"CEILING":   toMultiple(math.Ceil),
		"FLOOR":     toMultiple(math.Floor),
		"MROUND":    toMultiple(math.Round),
		"TIME": typed("nnn", func(_ *evaluator, a []Value) Value {
			if seconds := a[0].whole()*3600 + a[1].whole()*60 + a[2].whole(); seconds >= 0 {
				return number(float64(seconds%86400) / 86400)
			}
			return errNumber
		}),
		"TODAY": typed("", func(e *evaluator, _ []Value) Value {
			if days, ok := e.Epoch.Days(e.Today); ok {
				return number(math.Floor(days))
			}
			return e.giveUp()
		}),
	}
}

// uncomputedFunctions are harmless, and each gives one value.
func uncomputedFunctions() library {
	all := library{}
	for arguments, names := range map[[2]int]string{
		{0, 0}:             "NOW RAND",
		{1, 1}:             "ACOS ASIN ATAN CHAR CLEAN CODE DATEVALUE EVEN FACT ISERR ISEVEN ISLOGICAL ISNONTEXT ISODD N ODD T TIMEVALUE UNICHAR UNICODE",
		{1, 2}:             "DOLLAR ROMAN WEEKNUM",
		{1, 3}:             "CEILING.MATH FIXED FLOOR.MATH NUMBERVALUE",
		{2, 2}:             "COMBIN CORREL INTERCEPT PERCENTILE.EXC QUARTILE.EXC RANDBETWEEN RSQ SLOPE TRIMMEAN",
		{2, 3}:             "DAYS360 LOOKUP PERCENTRANK WORKDAY XIRR YEARFRAC",
		{2, 4}:             "NETWORKDAYS.INTL WORKDAY.INTL XMATCH",
		{3, 3}:             "CONVERT FORECAST FORECAST.LINEAR MIRR XNPV",
		{3, 6}:             "RATE",
		{4, 4}:             "NORM.DIST REPLACE SYD",
		{4, 5}:             "DB DDB",
		{4, 6}:             "IPMT PPMT",
		{6, 6}:             "CUMIPMT CUMPRINC",
		{1, manyArguments}: "AVERAGEA GCD GEOMEAN LCM MODE MODE.SNGL SUMSQ XOR",
		{3, manyArguments}: "AGGREGATE SWITCH",
	} {
		for name := range strings.FieldsSeq(names) {
			all[name] = function{least: arguments[0], most: arguments[1]}
		}
	}
	return all
}

// storedName returns a function's name in a file, where those newer than Excel 2007 have a prefix.
func storedName(name string) string {
	const newer = " CONCAT DAYS IFNA IFS ISOWEEKNUM MAXIFS MINIFS NUMBERVALUE SWITCH TEXTJOIN UNICHAR UNICODE XLOOKUP XMATCH XOR "
	if strings.Contains(newer, " "+name+" ") || strings.Contains(name, ".") && !strings.HasSuffix(name, ".INTL") {
		return "_xlfn." + name
	}
	return name
}
