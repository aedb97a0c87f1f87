package formula

import (
	"strings"
	"unicode/utf16"

	"steward/internal/workbook/numfmt"
)

func textFunctions() library {
	concatenate := func(e *evaluator, a []Value) Value { return e.join(a, "", true) }
	return library{
		"MID":   typed("tnn", func(_ *evaluator, a []Value) Value { return middle(a[0].Text, a[1].whole()-1, a[2].whole()) }),
		"EXACT": typed("tt", func(_ *evaluator, a []Value) Value { return truth(a[0].Text == a[1].Text) }),
		"FIND":  typed("ttN", func(_ *evaluator, a []Value) Value { return locate(a[0].Text, a[1].Text, a[2]) }),
		"SEARCH": typed("ttN", func(e *evaluator, a []Value) Value {
			if strings.ContainsAny(a[0].Text, "*?~") {
				return e.giveUp()
			}
			return locate(strings.ToLower(a[0].Text), strings.ToLower(a[1].Text), a[2])
		}),
		"REPT": typed("tn", func(_ *evaluator, a []Value) Value {
			if times := a[1].whole(); times >= 0 && times*length(a[0].Text) <= maxTextLength {
				return text(strings.Repeat(a[0].Text, times))
			}
			return errValue
		}),
		"SUBSTITUTE": typed("tttN", substitute),
		"CONCAT":     ofRanges(1, manyArguments, concatenate),
		"CONCATENATE": ofRanges(1, manyArguments, func(e *evaluator, a []Value) Value {
			return e.lift(a, func(a []Value) Value { return concatenate(e, a) })
		}),
		"TEXTJOIN": ofRanges(3, manyArguments, func(e *evaluator, a []Value) Value {
			separator, skipEmpty := asText(a[0].first()), asTruth(a[1].first())
			if a[0].several() || separator.failed() || skipEmpty.failed() {
				return e.giveUp()
			}
			return e.join(a[2:], separator.Text, skipEmpty.Number != 0)
		}),
		"VALUE": typed("v", func(e *evaluator, a []Value) Value { return e.asNumber(a[0]) }),
		"TEXT": typed("vt", func(e *evaluator, a []Value) Value {
			e.spend(callSteps + 50*len(a[1].Text))
			x, format := e.asNumber(a[0]), numfmt.Parse(a[1].Text)
			if x.Kind != Number || a[0].Kind == Bool || format == nil {
				return e.giveUp()
			}
			return text(format.Number(x.Number, e.Epoch))
		}),
		"HYPERLINK": ofRanges(1, 2, func(_ *evaluator, a []Value) Value { return a[len(a)-1] }),
	}
}

// length counts as Excel does, to which an emoji is two characters.
func length(s string) int { return len(utf16.Encode([]rune(s))) }

func middle(s string, start, count int) Value {
	if start < 0 || count < 0 {
		return errValue
	}
	units := utf16.Encode([]rune(s))
	return text(string(utf16.Decode(units[min(start, len(units)):min(start+count, len(units))])))
}

func locate(sought, within string, from Value) Value {
	skipped := from.or(1).whole() - 1
	rest := middle(within, skipped, maxTextLength)
	before, _, found := strings.Cut(rest.Text, sought)
	if rest.failed() || !found || skipped > length(within) {
		return errValue
	}
	return integer(skipped + length(before) + 1)
}

// substitute is not borrowed, since its result has to be bounded before it is made.
func substitute(_ *evaluator, a []Value) Value {
	s, old, replacement, nth := a[0].Text, a[1].Text, a[2].Text, a[3].whole()
	switch count := strings.Count(s, old); {
	case a[3].Kind != Blank && nth < 1:
		return errValue
	case old == "" || nth > count:
		return a[0]
	case nth > 0:
		pieces := strings.SplitN(s, old, nth+1)
		return text(strings.Join(pieces[:nth], old) + replacement + pieces[nth])
	case count*length(replacement) > maxTextLength:
		return errValue
	}
	return text(strings.ReplaceAll(s, old, replacement))
}

func (e *evaluator) join(args []Value, separator string, skipEmpty bool) Value {
	var joined strings.Builder
	before := ""
	for _, arg := range args {
		g := *arg.cells()
		if !skipEmpty {
			g.usedRows, g.usedColumns = g.rows, g.columns
		}
		for v := range e.each(&g) {
			switch v = asText(v); {
			case v.failed():
				return v
			case joined.Len() > 4*maxTextLength:
				return errValue
			case v.Text != "" || !skipEmpty:
				joined.WriteString(before + v.Text)
				before = separator
			}
		}
	}
	e.spend(joined.Len() / 4)
	return text(joined.String())
}
