package formula

import "strings"

// conditional is SUMIF if it has two or three arguments, and SUMIFS if more. Without a summary, it counts.
func conditional(least, most int, summarise summary) function {
	return ofRanges(least, most, func(e *evaluator, pairs []Value) Value {
		var values *grid
		switch {
		case summarise == nil:
		case most == 3:
			tested := pairs[0].cells()
			if values = tested; len(pairs) == 3 {
				values = e.part(pairs[2].cells(), 0, 0, tested.rows, tested.columns).cells()
			}
			pairs = pairs[:2]
		default:
			values, pairs = pairs[0].cells(), pairs[1:]
		}
		if len(pairs)%2 != 0 {
			return e.giveUp()
		}
		var criteria []Value
		for i := 1; i < len(pairs); i += 2 {
			criteria = append(criteria, pairs[i])
		}
		return e.lift(criteria, func(criteria []Value) Value {
			for i, criterion := range criteria {
				pairs[2*i+1] = criterion
			}
			return e.matching(values, pairs, summarise)
		})
	})
}

// matching summarises the values at each place where every range meets the criterion that follows it.
func (e *evaluator) matching(values *grid, pairs []Value, summarise summary) Value {
	if values == nil {
		values = pairs[0].cells()
	}
	type condition struct {
		*grid
		met func(Value) bool
	}
	var conditions []condition
	rows, columns, blanksMatch := values.usedRows, values.usedColumns, true
	for i := 0; i < len(pairs); i += 2 {
		c := condition{pairs[i].cells(), e.criterion(pairs[i+1])}
		if c.sheet == nil || values.sheet == nil {
			return e.giveUp() // Excel takes only ranges here
		} else if c.rows != values.rows || c.columns != values.columns {
			return errValue
		}
		rows, columns, blanksMatch = max(rows, c.usedRows), max(columns, c.usedColumns), blanksMatch && c.met(Value{})
		conditions = append(conditions, c)
	}
	matches := func(row, column int) bool {
		for _, c := range conditions {
			if !e.spend(1) || !c.met(c.at(row, column)) {
				return false
			}
		}
		return true
	}
	if summarise != nil {
		return e.summarise([]Value{array(rows, columns, func(row, column int) Value {
			if matches(row, column) {
				return values.at(row, column)
			}
			return Value{}
		})}, summarise)
	}
	count := 0
	if blanksMatch {
		count = values.rows*values.columns - rows*columns
	}
	for row, column := range e.places(rows, columns) {
		if matches(row, column) {
			count++
		}
	}
	return integer(count)
}

// criterion returns the test that a value such as 5, ">=5" or "app*" stands for.
func (e *evaluator) criterion(wanted Value) func(Value) bool {
	sign := ""
	switch wanted.Kind {
	case Blank:
		wanted = number(0)
	case Text:
		if t := tokenize(wanted.Text[:min(2, len(wanted.Text))]); startsWithAny(wanted.Text, "<=>") {
			sign = t[0].source
		}
		wanted = text(wanted.Text[len(sign):])
		if x, ok := e.readNumber(wanted.Text); ok {
			wanted = number(x)
		} else if truth := asTruth(wanted); !truth.failed() {
			wanted = truth
		} else if strings.HasPrefix(wanted.Text, "#") && errorLength(wanted.Text) == len(wanted.Text) {
			wanted = Value{Kind: Error, Text: strings.ToUpper(wanted.Text)}
		}
	}
	// Text such as 1/2/2026 or 1,000 is a number to Excel, but which one depends on the country.
	local := wanted.Kind == Text && looksLocal(wanted.Text)
	return func(v Value) bool {
		if local && v.Kind == Number {
			e.giveUp()
		}
		switch sign {
		case "":
			return e.meets(v, wanted) || v.Kind == Blank && wanted == text("")
		case "=", "<>":
			if wanted == text("") {
				return (v.Kind == Blank) == (sign == "=")
			}
			return e.meets(v, wanted) == (sign == "=")
		}
		return v.Kind == wanted.Kind && holds(sign, compare(v, wanted))
	}
}

// meets is like equals, but also takes the text "7" for the number 7.
func (e *evaluator) meets(v, wanted Value) bool {
	if v.Kind == Text && wanted.Kind == Number {
		x, ok := e.readNumber(v.Text)
		return ok && nearlyEqual(x, wanted.Number)
	}
	return e.equals(v, wanted)
}

// equals takes * and ? in the wanted text as wildcards.
func (e *evaluator) equals(v, wanted Value) bool {
	switch {
	case v.Kind != wanted.Kind:
		return false
	case v.Kind != Text && v.Kind != Error:
		return nearlyEqual(v.Number, wanted.Number)
	case v.Kind == Error || !strings.ContainsAny(wanted.Text, "*?~"):
		return strings.EqualFold(v.Text, wanted.Text)
	}
	return e.spend(4+len(v.Text)*len(wanted.Text)/16) && matchesPattern([]rune(strings.ToLower(v.Text)), []rune(strings.ToLower(wanted.Text)))
}

func matchesPattern(text, pattern []rune) bool {
	t, p := 0, 0
	afterStar, retry := -1, 0
	for t < len(text) {
		switch {
		case p < len(pattern) && pattern[p] == '*':
			p++
			afterStar, retry = p, t
		case p+1 < len(pattern) && pattern[p] == '~' && pattern[p+1] == text[t]:
			t, p = t+1, p+2
		case p < len(pattern) && pattern[p] != '~' && (pattern[p] == '?' || pattern[p] == text[t]):
			t, p = t+1, p+1
		case afterStar >= 0:
			retry++
			t, p = retry, afterStar
		default:
			return false
		}
	}
	return strings.Trim(string(pattern[p:]), "*") == ""
}
