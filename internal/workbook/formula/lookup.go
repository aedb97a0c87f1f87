package formula

func lookupFunctions() library {
	// position takes the formula's own cell for an argument that is left out.
	position := func(vertical bool) function {
		return ofRanges(0, 1, func(e *evaluator, a []Value) Value {
			g := e.reference(e.sheet, Area{e.cell.Address, e.cell.Address}).grid
			if len(a) > 0 {
				g = a[0].cells()
			}
			switch {
			case g.sheet == nil:
				return e.giveUp()
			case vertical:
				e.needsArray = e.needsArray || g.rows > 1 && !e.takesArrays
				return array(g.rows, 1, func(row, _ int) Value { return integer(g.area.First.Row + row) })
			}
			e.needsArray = e.needsArray || g.columns > 1 && !e.takesArrays
			return array(1, g.columns, func(_, column int) Value { return integer(g.area.First.Column + column) })
		})
	}
	return library{
		"ROW":     position(true),
		"COLUMN":  position(false),
		"ROWS":    typed("r", func(_ *evaluator, a []Value) Value { return integer(a[0].cells().rows) }),
		"COLUMNS": typed("r", func(_ *evaluator, a []Value) Value { return integer(a[0].cells().columns) }),
		"INDEX":   typed("rnN", index),
		"MATCH":   typed("vrN", match),
		"XLOOKUP": {3, 6, xlookup},
		"VLOOKUP": typed("vrnB", func(e *evaluator, a []Value) Value { return e.lookUpRow(a[1].cells(), a) }),
		"HLOOKUP": typed("vrnB", func(e *evaluator, a []Value) Value { return e.lookUpRow(a[1].cells().transposed(), a) }),
		"OFFSET": typed("rnnNN", func(e *evaluator, a []Value) Value {
			g := a[0].cells()
			rows, columns := a[3].or(float64(g.rows)).whole(), a[4].or(float64(g.columns)).whole()
			if g.sheet == nil || rows < 1 || columns < 1 {
				return e.giveUp()
			}
			return e.part(g, a[1].whole(), a[2].whole(), rows, columns)
		}),
	}
}

// part returns the cells of that size from a place of a grid. Those of a range may reach beyond it.
func (e *evaluator) part(g *grid, top, left, rows, columns int) Value {
	if g.sheet == nil {
		return array(rows, columns, func(row, column int) Value { return Value{grid: g}.stretched(top+row, left+column) })
	}
	first := Address{g.area.First.Row + top, g.area.First.Column + left}
	return e.reference(g.sheet, Area{first, Address{first.Row + rows - 1, first.Column + columns - 1}})
}

func (g *grid) transposed() *grid {
	return &grid{
		rows: g.columns, columns: g.rows, usedRows: g.usedColumns, usedColumns: g.usedRows,
		at: func(row, column int) Value { return g.at(column, row) },
	}
}

// upright returns a single row or column as a column, and nil for anything wider.
func (g *grid) upright() *grid {
	switch {
	case g.columns == 1:
		return g
	case g.rows == 1:
		return g.transposed()
	}
	return nil
}

// find returns the row whose first cell is the wanted one, or -1. With an order of 1 or -1 it takes the
// nearest before it in a column that is sorted that way; in one that is not, programs disagree.
func (e *evaluator) find(g *grid, wanted Value, order int) int {
	found, previous, passed := -1, Value{}, false
	for row := range e.places(g.usedRows, 1) {
		v := g.at(row, 0)
		switch {
		case v.Kind != wanted.Kind || v.Kind == Blank:
			continue
		case order == 0 && e.equals(v, wanted):
			return row
		case order == 0:
			continue
		case previous.Kind != Blank && compare(previous, v)*order > 0:
			e.giveUp()
			return -1
		}
		if passed = passed || compare(v, wanted)*order > 0; !passed {
			found = row
		}
		previous = v
	}
	return found
}

func (e *evaluator) lookUpRow(table *grid, a []Value) Value {
	row, column := e.find(table, a[0], a[3].or(1).whole()), a[2].whole()
	switch {
	case column < 1:
		return errValue
	case column > table.columns:
		return errReference
	case row < 0:
		return errMissing
	}
	return table.at(row, column-1)
}

func match(e *evaluator, a []Value) Value {
	if line := a[1].cells().upright(); line != nil {
		if row := e.find(line, a[0], compare(a[2].or(1), Value{})); row >= 0 {
			return integer(row + 1)
		}
	}
	return errMissing
}

func index(e *evaluator, a []Value) Value {
	g, row, column := a[0].cells(), a[1].whole(), a[2].whole()
	if a[2].Kind == Blank && g.rows == 1 {
		row, column = 1, row
	}
	switch {
	case row < 0 || column < 0:
		return errValue
	case row > g.rows || column > g.columns:
		return errReference
	}
	rows, columns := 1, 1
	if row == 0 {
		row, rows = 1, g.rows
	}
	if column == 0 {
		column, columns = 1, g.columns
	}
	return e.part(g, row-1, column-1, rows, columns)
}

// xlookup computes an exact match from the top, which is what XLOOKUP does unless it is told otherwise.
func xlookup(e *evaluator, nodes []*node) Value {
	a := append(e.evalAll(nodes), Value{}, Value{}, Value{})
	wanted, keys, results := a[0].first(), a[1].cells(), a[2].cells()
	line := keys.upright()
	switch {
	case a[0].several() || wanted.Kind == Blank || a[4].first().Number != 0 || a[5].first().or(1).Number != 1:
		return e.giveUp()
	case wanted.failed():
		return wanted
	case line == nil, line == keys && keys.rows != results.rows, line != keys && keys.columns != results.columns:
		return errValue
	}
	for i := range e.places(line.usedRows, 1) {
		if v := line.at(i, 0); v.Kind != wanted.Kind || compare(v, wanted) != 0 {
			continue
		} else if line == keys {
			return e.part(results, i, 0, 1, results.columns)
		}
		return e.part(results, 0, i, results.rows, 1)
	}
	if a[3] == (Value{}) {
		return errMissing
	}
	return a[3]
}
