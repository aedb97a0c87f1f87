package workbook

import (
	"slices"

	"steward/internal/i18n"
	"steward/internal/workbook/formula"
)

// splitBottom divides the sheet's last rows before the first that sums up those above it, and is no subtotal.
func (e *editor) splitBottom() (records, totals []storedRow) {
	rows, sheet := e.survey.bottom, e.model.sheets[e.sheet]
	var subtotal formula.Address
	for i := 1; i < len(rows); i++ {
		closesTable := slices.ContainsFunc(e.model.tables, func(t table) bool {
			return t.Sheet == sheet && t.TotalRows > 0 && t.Area.Last.Row == rows[i].number
		})
		cell, sumsUp := e.totalIn(&rows[i], &rows[i-1])
		at := formula.Address{Row: rows[i].number, Column: cell.Column}
		switch g := (growth{e.sheet.Name, rows[i-1].number, 1, at.Row}); {
		case closesTable:
			return rows[:i], rows[i:]
		case sumsUp && isSubtotal(at, rows[i+1:]):
			subtotal = at
		case sumsUp:
			if !takesIn(g.remap(cell.Formula, true, g.extend), formula.Address{Row: g.last + 1, Column: at.Column}) {
				e.noteShortTotal(at)
			}
			return rows[:i], rows[i:]
		}
	}
	if subtotal.Row > 0 {
		e.noteShortTotal(subtotal)
	}
	return rows, nil
}

// totalIn returns the first cell of a row that sums up its column.
func (e *editor) totalIn(row, above *storedRow) (storedCell, bool) {
	for _, cell := range row.cells {
		previous, _ := above.cell(cell.Column)
		if cell.Formula == "" || cell.Formula == formula.Move(previous.Formula, row.number-above.number, 0) {
			continue
		}
		at := e.place(formula.Address{Row: row.number, Column: cell.Column})
		if shape := e.model.Shape(cell.Formula, at.Sheet); totalsAbove(shape, at, above.number) || addsCellsAbove(shape, at) {
			return cell, true
		}
	}
	return storedCell{}, false
}

// addsCellsAbove is true of B2+B3+B4 in B5.
func addsCellsAbove(s *formula.Shape, at formula.Place) bool {
	return s != nil && s.Operator == "+" && len(s.Operands) == 2 && !slices.ContainsFunc(s.Operands, func(operand *formula.Shape) bool {
		isAbove := operand.Sheet == at.Sheet && operand.Area.First.Column == at.Column && operand.Area.Last.Row < at.Row
		return !isAbove && !addsCellsAbove(operand, at)
	})
}

// isSubtotal reports whether more records follow a sum. Figures that are added to it, such as postage, are none.
func isSubtotal(sum formula.Address, below []storedRow) bool {
	figures := 0
	for _, row := range below {
		switch cell, _ := row.cell(sum.Column); {
		case cell.Formula != "":
			return figures > 1 && !takesIn(cell.Formula, sum)
		case cell.Kind == Number:
			figures++
		}
	}
	return figures > 1
}

// takesIn reports whether a formula refers to that address.
func takesIn(text string, at formula.Address) (found bool) {
	formula.Remap(text, func(_ string, area formula.Area, _ bool) formula.Area {
		found = found || area.Contains(at)
		return area
	})
	return found
}

func (e *editor) noteShortTotal(at formula.Address) {
	e.report.more = append(e.report.more, i18n.Defer("The total that was in %s leaves out the new rows.", at))
}

// totalsAbove reports whether a formula at a place sums up the rows of its own column that end just above it,
// or above the blank rows or totals that it follows.
func totalsAbove(s *formula.Shape, at formula.Place, lastRecord int) bool {
	if s == nil {
		return false
	}
	if end := s.Area.Last; s.Sheet == at.Sheet && s.Area.First.Column == at.Column && end.Column == at.Column && lastRecord <= end.Row && end.Row < at.Row {
		return true
	}
	for _, operand := range s.Operands {
		isRange := operand.Sheet == nil || operand.Area.First != operand.Area.Last || s.Operator == "SUM"
		if isRange && totalsAbove(operand, at, lastRecord) {
			return true
		}
	}
	return false
}
