package formula

import (
	"context"
	"iter"
	"slices"
	"strconv"
	"strings"
)

const (
	// maxSteps bounds all the computing in one model, to a few seconds. Looking at a cell is one step.
	maxSteps = 60_000_000
	// maxDepth bounds a chain of formulas that each wait for the next, and so the stack.
	maxDepth = 40_000
)

// An evaluator computes one cell.
type evaluator struct {
	*Model
	ctx   context.Context
	sheet *Sheet
	cell  *Cell
	// unsure is set once anything that the result rests on is not known. No IFERROR can clear it.
	unsure bool
	// takesArrays is set within an argument that every Excel computes for each cell of a range, and
	// needsArray once that has been done anywhere else.
	takesArrays, needsArray bool
}

func (m *Model) valueOf(ctx context.Context, sheet *Sheet, cell *Cell) Value {
	if cell.state == underWay {
		m.blameCircle(cell)
	}
	if cell.Value.Kind != Unknown || cell.state != untouched || cell.Fills != nil {
		return cell.Value
	}
	cell.state, m.waiting = underWay, append(m.waiting, cell)
	defer func() { m.waiting = m.waiting[:len(m.waiting)-1] }()
	e := &evaluator{Model: m, ctx: ctx, sheet: sheet, cell: cell}
	result := e.formula(cell.Formula)
	value := result.first()
	switch {
	case cell.New && result.several():
		cell.Fault = Spills
	case cell.New:
		cell.Array = e.needsArray
	case !cell.Array && (e.needsArray || result.several()):
		e.giveUp() // Excel would take the one cell of each range that is in line with the formula
	}
	if value.Kind == Blank {
		value = number(0)
	}
	if cell.state = finished; !e.unsure && cell.Fault == 0 {
		cell.Value = value
	}
	return cell.Value
}

// blameCircle faults the new formulas of a circle. One that was there before may be meant, and iterated.
func (m *Model) blameCircle(start *Cell) {
	for _, cell := range slices.Backward(m.waiting) {
		if m.steps++; cell.New {
			cell.Fault = Circular
		}
		if cell == start {
			return
		}
	}
}

func (e *evaluator) giveUp() Value {
	e.unsure = true
	return Value{Kind: Unknown}
}

// spend counts work, and reports whether to go on.
func (e *evaluator) spend(steps int) bool {
	const between = 1 << 14 // looks at the context
	if e.steps/between != (e.steps+steps)/between && e.ctx.Err() != nil {
		e.steps = maxSteps
	}
	if e.steps += steps; e.steps > maxSteps {
		e.giveUp()
	}
	return e.steps <= maxSteps
}

func (e *evaluator) formula(text string) Value {
	if !e.spend(len(text)) {
		return e.giveUp()
	}
	root, err := parse(text)
	if err != nil {
		return e.giveUp()
	}
	return e.eval(root)
}

func (e *evaluator) eval(n *node) Value {
	if e.depth++; e.depth > maxDepth || !e.spend(1) {
		e.depth--
		return e.giveUp()
	}
	v := e.evalKind(n)
	e.depth--
	return v
}

func (e *evaluator) evalKind(n *node) Value {
	switch n.kind {
	case spaceToken:
		return Value{}
	case numberToken:
		x, _ := strconv.ParseFloat(n.body, 64)
		return number(x)
	case textToken:
		return text(n.text())
	case errorToken:
		return Value{Kind: Error, Text: strings.ToUpper(n.body)}
	case areaToken:
		return e.reference(e.sheetOf(n.token, e.sheet), n.span.area())
	case functionToken:
		return e.call(n)
	case signToken:
		return e.operate(n)
	}
	return e.named(n.token)
}

func (e *evaluator) named(t token) Value {
	if t.isTruth() {
		return asTruth(text(t.body))
	}
	if definition, ok := e.definition(t, e.sheet); ok && isFixed(definition) {
		return e.formula(definition)
	}
	if sheet, area, ok := e.tableArea(t.source, Place{e.sheet, e.cell.Address}); ok {
		return e.reference(sheet, area)
	}
	return e.giveUp()
}

// isFixed reports whether a name's formula means the same in every cell.
func isFixed(definition string) bool {
	return Move(definition, 1, 1) == Move(definition, 0, 0)
}

func (e *evaluator) reference(sheet *Sheet, area Area) Value {
	if sheet == nil || sheet.omitted > 0 && area.Last.Row >= sheet.omitted {
		return e.giveUp()
	}
	if area.First.Row < 1 || area.First.Column < 1 || area.Last.Row > MaxRows || area.Last.Column > MaxColumns {
		return errReference
	}
	g := &grid{sheet: sheet, area: area}
	g.rows, g.columns = area.Size()
	g.usedRows = max(0, min(g.rows, sheet.last.Row-area.First.Row+1))
	g.usedColumns = max(0, min(g.columns, sheet.last.Column-area.First.Column+1))
	g.at = func(row, column int) Value {
		cell := sheet.Cell(Address{area.First.Row + row, area.First.Column + column})
		if cell == nil {
			return Value{}
		}
		v := e.valueOf(e.ctx, sheet, cell)
		if e.spend(len(v.Text) / 16); v.Kind == Unknown {
			return e.giveUp()
		}
		return v
	}
	return Value{grid: g}
}

// places yields each row and column within a size, for as long as there are steps to spend.
func (e *evaluator) places(rows, columns int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		if rows*columns > maxSteps {
			e.giveUp()
			return
		}
		for i := range rows * columns {
			if !e.spend(1) || !yield(i/columns, i%columns) {
				return
			}
		}
	}
}

// each yields the values of a grid, except for blanks beyond what its sheet uses.
func (e *evaluator) each(g *grid) iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for row, column := range e.places(g.usedRows, g.usedColumns) {
			if !yield(g.at(row, column)) {
				return
			}
		}
	}
}

func (e *evaluator) evalAll(nodes []*node) []Value {
	values := make([]Value, len(nodes))
	for i, n := range nodes {
		values[i] = e.eval(n)
	}
	return values
}

// lift applies a function of single values. Given ranges, it gives an array of its result for each cell.
func (e *evaluator) lift(args []Value, apply func([]Value) Value) Value {
	rows, columns := 1, 1
	for i, arg := range args {
		if arg.several() {
			rows, columns = max(rows, arg.grid.rows), max(columns, arg.grid.columns)
		} else {
			args[i] = arg.first()
		}
	}
	counted := func(args []Value) Value {
		if !e.spend(len(args)) {
			return e.giveUp()
		}
		v := apply(args)
		e.spend(len(v.Text) / 4)
		return v
	}
	if rows*columns == 1 {
		return counted(args)
	}
	e.needsArray = e.needsArray || !e.takesArrays
	return array(rows, columns, func(row, column int) Value {
		picked := make([]Value, len(args))
		for i, arg := range args {
			picked[i] = arg.stretched(row, column)
		}
		return counted(picked).first()
	})
}

// stretched returns what a value has at a place of a larger array: a single row or column repeats.
func (v Value) stretched(row, column int) Value {
	g := v.grid
	if g == nil {
		return v
	}
	if g.rows == 1 {
		row = 0
	}
	if g.columns == 1 {
		column = 0
	}
	if row >= g.rows || column >= g.columns {
		return errMissing
	}
	return g.at(row, column)
}
