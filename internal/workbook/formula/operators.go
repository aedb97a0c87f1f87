package formula

import "math"

func (e *evaluator) operate(n *node) Value {
	if n.body == "{" {
		return array(len(n.args), len(n.args[0].args), func(row, column int) Value { return e.eval(n.args[row].args[column]) })
	}
	args := e.evalAll(n.args)
	switch {
	case n.body == ":":
		from, to := args[0].cells(), args[1].cells()
		if from.sheet == nil || from.sheet != to.sheet {
			return e.giveUp()
		}
		return e.reference(from.sheet, from.area.Union(to.area))
	case n.body == "%":
		return e.lift(args, func(a []Value) Value { return e.combine("/", a[0], number(100)) })
	case len(args) == 1 && n.body == "+":
		return args[0]
	case len(args) == 1:
		args = []Value{number(0), args[0]}
	}
	return e.lift(args, func(a []Value) Value { return e.combine(n.body, a[0], a[1]) })
}

func (e *evaluator) combine(sign string, a, b Value) Value {
	if sign == "&" {
		a, b = asText(a), asText(b)
	} else if !startsWithAny(sign, "<=>") {
		a, b = e.asNumber(a), e.asNumber(b)
	}
	x, y := a.Number, b.Number
	switch {
	case a.failed():
		return a
	case b.failed():
		return b
	case sign == "&":
		return text(a.Text + b.Text)
	case sign == "+":
		return number(add(x, y))
	case sign == "-":
		return number(add(x, -y))
	case sign == "*":
		return number(x * y)
	case sign == "/":
		return divide(x, y)
	case sign == "^":
		return power(x, y)
	}
	return truth(holds(sign, compare(a, b)))
}

// add gives 0 for what only rounding keeps from cancelling, as spreadsheets do.
func add(x, y float64) float64 {
	if nearlyEqual(x, -y) {
		return 0
	}
	return x + y
}

func divide(x, y float64) Value {
	if y == 0 {
		return errDivision
	}
	return number(x / y)
}

func power(x, y float64) Value {
	switch {
	case x == 0 && y == 0:
		return errNumber
	case x == 0 && y < 0:
		return errDivision
	}
	return number(math.Pow(x, y))
}
