package workbook

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"steward/internal/i18n"
	"steward/internal/workbook/formula"
)

// A growth is the rows that are added below a sheet's last record.
type growth struct {
	sheet      string
	last, rows int
	// end is the last row of the totals that move down, or of the records if there are none.
	end int
}

// follow returns an area whose corners stay with the totals that they are on.
func (g growth) follow(area formula.Area) formula.Area {
	if area.First.Row > g.last && area.Last.Row <= g.end {
		area.First.Row += g.rows
	}
	if area.Last.Row > g.last && area.Last.Row <= g.end {
		area.Last.Row += g.rows
	}
	return area
}

// extend is like follow, but an area that ends on the last record takes in the new ones too.
func (g growth) extend(area formula.Area) formula.Area {
	if area.Last.Row == g.last {
		area.Last.Row += g.rows
		return area
	}
	return g.follow(area)
}

// remap changes a formula's references to the sheet. Home says whether the formula is on it.
func (g growth) remap(text string, home bool, ranges func(formula.Area) formula.Area) string {
	return formula.Remap(text, func(sheet string, area formula.Area, isRange bool) formula.Area {
		switch {
		case !strings.EqualFold(sheet, g.sheet) && (sheet != "" || !home):
			return area
		case isRange:
			return ranges(area)
		}
		return g.follow(area)
	})
}

func (g growth) rename(name, text string) string {
	if name == "_xlnm._FilterDatabase" || name == "_xlnm.Print_Area" {
		return g.remap(text, false, g.extend)
	}
	return g.remap(text, false, g.follow)
}

// remapAttribute has the ranges that the current tag applies to grow.
func (g growth) remapAttribute(p *patch, part string, s *scanner, key string, change func(formula.Area) formula.Area) {
	areas, changed := strings.Fields(s.attribute(key)), false
	for i, text := range areas {
		if area, ok := formula.ParseArea(text); ok && change(area) != area {
			areas[i], changed = change(area).String(), true
		}
	}
	if changed {
		p.splice(part, s.tag().with(key, strings.Join(areas, " ")).splice())
	}
}

func (e *editor) append(ctx context.Context, rows [][]Input) error {
	if len(rows) == 0 {
		return nil
	}
	records, totals := e.splitBottom()
	var last storedRow
	g := growth{sheet: e.sheet.Name, rows: len(rows)}
	if len(records) > 0 {
		last = lastRecord(records)
		g.last, g.end = last.number, e.survey.bottom[len(e.survey.bottom)-1].number
	}
	if e.growth = g; g.end+g.rows > formula.MaxRows {
		return i18n.Errorf("a sheet holds at most %d rows; save it as CSV", formula.MaxRows)
	}
	e.followTotals(&last)
	if err := e.moveTotals(totals); err != nil {
		return err
	}
	left := 1
	if first := slices.IndexFunc(last.cells, storedCell.isFilled); first >= 0 {
		left = min(cmp.Or(e.survey.left, formula.MaxColumns), last.cells[first].Column)
	}
	if !slices.ContainsFunc(last.cells, func(c storedCell) bool { return c.isFilled() && (!c.Bold || c.Kind != Text) }) {
		last.cells = nil // a header, which is nothing to copy
	}
	for i, inputs := range rows {
		if err := e.appendRow(g.last+1+i, left, inputs, &last); err != nil {
			return err
		}
	}
	e.report.remarks = append(e.report.remarks, i18n.Defer("The new rows start at %s.", formula.Address{Row: g.last + 1, Column: left}))
	if len(totals) > 0 {
		e.report.remarks = append(e.report.remarks, i18n.Defer("The totals move down to row %d.", totals[0].number+g.rows))
	}
	return e.growAttached(ctx)
}

// lastRecord returns the last row without a formula that stands apart beside the table, as a summary does.
func lastRecord(records []storedRow) storedRow {
	last := records[len(records)-1]
	if len(records) < 3 { // the row above may be the header
		return last
	}
	above, apart, next := &records[len(records)-2], false, 0
	last.cells = slices.DeleteFunc(slices.Clone(last.cells), func(cell storedCell) bool {
		previous, _ := above.cell(cell.Column)
		left, _ := above.cell(cell.Column - 1)
		apart, next = apart || next > 0 && cell.Column > next && !left.isFilled(), cell.Column+1
		return apart && cell.Formula != "" && cell.Formula != formula.Move(previous.Formula, last.number-above.number, 0)
	})
	return last
}

// followTotals has every formula follow the totals that it refers to, and notes those that miss the new rows.
func (e *editor) followTotals(last *storedRow) {
	g := e.growth
	var short []string
	for _, sheet := range e.model.Sheets() {
		home := sheet == e.model.sheets[e.sheet]
		for _, cell := range sheet.Formulas() {
			if home && cell.Row > g.last || cell.Fills != nil {
				continue
			}
			at, followed := formula.Place{Sheet: sheet, Address: cell.Address}, g.remap(cell.Formula, home, g.follow)
			if followed != cell.Formula {
				e.changes[at] = &change{Cell: keptFormula(followed, cell.Array, at.Address), style: ownStyle, kept: true}
			}
			if _, copied := last.cell(cell.Column); (!home || cell.Row != g.last || !copied) && g.remap(cell.Formula, home, g.extend) != followed {
				short = append(short, e.report.name(at))
			}
		}
	}
	if short != nil {
		e.report.more = append(e.report.more, i18n.Defer("The formulas in %s end at row %d, and leave out the new rows.", few(short), g.last))
	}
}

// ownStyle is the style of a change that keeps the one that its cell has.
const ownStyle = -1

func keptFormula(text string, isArray bool, at formula.Address) Cell {
	if isArray {
		return Cell{Formula: text, array: at}
	}
	return Cell{Formula: text}
}

func (e *editor) moveTotals(totals []storedRow) error {
	g := e.growth
	for _, row := range totals {
		for _, cell := range row.cells {
			at := formula.Address{Row: row.number, Column: cell.Column}
			if err := e.checkPlace(at, Cell{}); err != nil {
				return err
			}
			e.changes[e.place(at)] = &change{kept: true}
		}
	}
	for _, row := range totals {
		for _, cell := range row.cells {
			to, moved := formula.Address{Row: row.number + g.rows, Column: cell.Column}, cell.storable()
			if cell.Formula != "" {
				moved = keptFormula(g.remap(cell.Formula, true, g.extend), cell.fills != formula.Area{}, to)
			}
			moved.Format = ""
			e.changes[e.place(to)] = &change{Cell: moved, style: cell.style, kept: true}
		}
	}
	return nil
}

func (e *editor) appendRow(number, left int, inputs []Input, last *storedRow) error {
	if left+len(inputs)-1 > formula.MaxColumns {
		return i18n.Errorf("a sheet holds at most %d columns", formula.MaxColumns)
	}
	if len(e.changes) > maxModelCells {
		return i18n.Errorf("an edit sets or appends from 1 to %d cells", maxEditedCells)
	}
	for _, above := range last.cells {
		at, copied := formula.Address{Row: number, Column: above.Column}, Cell{}
		if above.Formula != "" && above.fills.First == above.fills.Last && !formula.ReachesOut(above.Formula) {
			followed := e.growth.remap(above.Formula, true, e.growth.follow)
			copied = keptFormula(formula.Move(followed, number-last.number, 0), above.fills != formula.Area{}, at)
		}
		e.changes[e.place(at)] = &change{Cell: copied, style: above.style, kept: true}
	}
	for i, in := range inputs {
		at := formula.Address{Row: number, Column: left + i}
		style := e.survey.styleAt(at)
		if above, ok := last.cell(at.Column); ok {
			style = above.style
		}
		if in.Formula != "" || in.Value != nil && in.Value != "" {
			if err := e.set(at, in, style); err != nil {
				return err
			}
		}
	}
	return nil
}

// growAttached has tables and charts take in the new rows, and moves down what is drawn below them.
func (e *editor) growAttached(ctx context.Context) error {
	g := e.growth
	for _, t := range e.model.tables {
		if t.Sheet != e.model.sheets[e.sheet] {
			continue
		}
		t.Area = g.extend(t.Area)
		e.model.AddTable(t.Table)
		if err := e.book.scan(ctx, t.path, maxIndexBytes, func(s *scanner) { g.remapAttribute(e.patch, t.path, s, "ref", g.extend) }); err != nil {
			return err
		}
	}
	e.model.define(e.book.names, g.rename)
	for _, sheet := range e.book.Sheets {
		charts, err := sheet.chartParts(ctx)
		for i := 0; err == nil && i < len(charts); i++ {
			err = e.book.scan(ctx, charts[i], maxIndexBytes, func(s *scanner) {
				if s.at("f") {
					e.rewriteText(charts[i], s, func(text string) string { return g.remap(text, false, g.extend) })
				}
			})
		}
		if err != nil {
			return err
		}
	}
	drawings, err := e.book.ownParts(ctx, e.sheet.path, "drawing")
	if len(drawings) == 0 {
		return err
	}
	from, below := false, false
	return e.book.scan(ctx, drawings[0], maxIndexBytes, func(s *scanner) {
		if s.at("from") || s.at("to") {
			from = s.at("from")
		} else if s.at("row") {
			e.rewriteText(drawings[0], s, func(text string) string {
				row, _ := strconv.Atoi(text) // from 0
				if from {
					below = row >= g.last
				}
				if !below {
					return text
				}
				return strconv.Itoa(min(row+g.rows, formula.MaxRows-1))
			})
		}
	})
}
