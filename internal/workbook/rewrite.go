package workbook

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"steward/internal/workbook/formula"
)

// A rewriter finds the splices for one sheet's cells.
type rewriter struct {
	*editor
	part  string
	cells *formula.Sheet
	// pending holds the changed and restyled cells that have not been reached, in order.
	pending []formula.Address
	// orphans are the shared formulas whose leading cell is changed, so that the others need their own text.
	orphans map[int]bool
	data    tag // sheetData
	rowsEnd int
}

func (e *editor) rewrite(ctx context.Context, sheet *Sheet) error {
	w := &rewriter{editor: e, part: sheet.path, cells: e.model.sheets[sheet], orphans: map[int]bool{}}
	for at := range e.changes {
		if at.Sheet == w.cells {
			w.pending = append(w.pending, at.Address)
		}
	}
	for at := range e.restyled {
		if sheet == e.sheet {
			w.pending = append(w.pending, at)
		}
	}
	slices.SortFunc(w.pending, formula.Address.Compare)
	w.pending = slices.Compact(w.pending)
	if err := sheet.walk(ctx, w.other, w.row); err != nil {
		return err
	}
	rest, err := w.rowsBefore(formula.MaxRows + 1)
	if open, empty := strings.CutSuffix(w.data.text, "/>"); empty && rest != "" {
		w.splice(w.part, splice{w.data.start, w.data.end, open + ">" + qualify(w.data.prefix, rest+"</sheetData>")})
	} else {
		w.replace(w.rowsEnd, w.rowsEnd, rest)
	}
	return err
}

func (w *rewriter) replace(start, end int, xml string) {
	if start < end || xml != "" {
		w.splice(w.part, splice{start, end, qualify(w.data.prefix, xml)})
	}
}

func (w *rewriter) other(s *scanner) {
	g := w.growth
	switch name := string(s.name); {
	case name == "sheetData":
		w.data, w.rowsEnd = s.tag(), s.end
	case w.cells != w.model.sheets[w.sheet]:
	case name == "dimension":
		g.remapAttribute(w.patch, w.part, s, "ref", func(used formula.Area) formula.Area {
			for _, at := range w.pending {
				used = used.Union(formula.Area{First: at, Last: at})
			}
			return used
		})
	case g.rows == 0:
	case name == "autoFilter":
		g.remapAttribute(w.patch, w.part, s, "ref", g.extend)
	case name == "conditionalFormatting" || name == "dataValidation":
		g.remapAttribute(w.patch, w.part, s, "sqref", g.extend)
	case name == "sqref": // of an extension's conditional format or validation
		w.rewriteText(w.part, s, func(areas string) string { return g.remap(areas, true, g.extend) })
	case name == "mergeCell" || name == "hyperlink":
		g.remapAttribute(w.patch, w.part, s, "ref", g.follow)
	case name == "formula" || name == "formula1" || name == "formula2":
		if string(s.prefix) == w.data.prefix { // and not an extension's, which holds further elements
			w.rewriteText(w.part, s, func(text string) string { return g.remap(text, true, g.follow) })
		}
	}
}

func (w *rewriter) row(row *storedRow) error {
	missing, err := w.rowsBefore(row.number)
	if err != nil {
		return err
	}
	w.replace(row.start, row.start, missing)
	for i := range row.cells {
		stored := &row.cells[i]
		at := formula.Address{Row: row.number, Column: stored.Column}
		if missing, err = w.cellsBefore(at); err != nil {
			return err
		}
		w.replace(stored.start, stored.start, missing)
		if len(w.pending) > 0 && w.pending[0] == at {
			w.pending = w.pending[1:]
		}
		if err := w.cell(at, stored); err != nil {
			return err
		}
	}
	missing, err = w.cellsBefore(formula.Address{Row: row.number + 1})
	end := row.body
	if len(row.cells) > 0 {
		end = row.cells[len(row.cells)-1].end
	}
	if row.body == row.end && missing != "" { // <row/>
		w.splice(w.part, splice{end - len("/>"), end, ">" + qualify(w.data.prefix, missing+"</row>")})
	} else {
		w.replace(end, end, missing)
	}
	w.rowsEnd = row.end
	return err
}

// rowsBefore returns the rows that the sheet lacks above one that it has.
func (w *rewriter) rowsBefore(number int) (string, error) {
	var xml []byte
	for len(w.pending) > 0 && w.pending[0].Row < number {
		row := w.pending[0].Row
		cells, err := w.cellsBefore(formula.Address{Row: row + 1})
		if err != nil {
			return "", err
		}
		if cells != "" {
			xml = appendAll(xml, `<row r="`, strconv.Itoa(row), `">`, cells, "</row>")
		}
	}
	return string(xml), nil
}

// cellsBefore returns the cells that the sheet lacks before an address.
func (w *rewriter) cellsBefore(end formula.Address) (string, error) {
	var xml []byte
	for ; len(w.pending) > 0 && w.pending[0].Compare(end) < 0; w.pending = w.pending[1:] {
		at := w.pending[0]
		c := w.changes[formula.Place{Sheet: w.cells, Address: at}]
		if c == nil {
			c = &change{Cell: Cell{Format: w.restyled[at]}, style: w.survey.styleAt(at)}
		}
		cell, style, err := w.settle(at, c, 0)
		if err != nil {
			return "", err
		}
		if cell.Kind != Empty || cell.Formula != "" || style != w.survey.styleAt(at) {
			xml = appendCell(xml, at.String(), style, cell)
		}
	}
	return string(xml), nil
}

// settle returns a changed cell with its result, and its style.
func (w *rewriter) settle(at formula.Address, c *change, storedStyle int) (Cell, int, error) {
	cell, base, place := c.Cell, c.style, formula.Place{Sheet: w.cells, Address: at}
	if base == ownStyle {
		base = storedStyle
	}
	cell.epoch = w.book.epoch
	own := w.book.style(base).format
	if cell.Formula != "" && !c.kept {
		cell.Format = cmp.Or(cell.Format, ifSet(own.code != textFormat, own.code), inherited(w.model.Shape(cell.Formula, w.cells), w.model.formatAt))
	} else if cell.Format == "" {
		cell.Format = fitting(own.code, cell)
		cell.Format = cell.formatCode()
	}
	format, style := newNumberFormat(cell.Format), base
	if !c.kept {
		style = w.styles.variant(variant{base, format.code, cell.needsQuote() && format.code != textFormat})
	}
	if cell.Formula == "" {
		return cell, style, nil
	}
	result := w.cells.Cell(at)
	if cell.setValue(result.Value, format); result.Array {
		cell.array = at
	}
	return cell, style, w.report.computed(place, result, cell)
}

func (w *rewriter) cell(at formula.Address, stored *storedCell) error {
	place := formula.Place{Sheet: w.cells, Address: at}
	if c := w.changes[place]; c != nil {
		w.orphans[stored.group] = w.orphans[stored.group] || stored.leads
		cell, style, err := w.settle(at, c, stored.style)
		w.replace(stored.start, stored.end, string(appendCell(nil, at.String(), style, cell)))
		return err
	}
	cell, style := stored.storable(), stored.style
	if format, restyled := w.restyled[at]; restyled && w.cells == w.model.sheets[w.sheet] {
		style = w.styles.variant(variant{style, newNumberFormat(format).code, cell.needsQuote()})
		cell.Format, cell.format = format, nil
	}
	differs := style != stored.style
	result := w.cells.Cell(at)
	if result != nil && !result.Stale && cell.Kind == Empty && result.Value.Kind != formula.Unknown {
		// It was stored without its value, or with a 0 that LibreOffice would show beside totals that count the real one.
		cell.setValue(result.Value, w.book.style(stored.style).format)
		differs = true
	} else if result != nil && result.Stale {
		if cell.Formula != "" && formula.ReachesOut(cell.Formula) {
			w.report.outward = append(w.report.outward, w.report.name(place))
		}
		cell.setValue(result.Value, w.book.style(stored.style).format)
		if !formula.Same(cell.value(), stored.value()) || cell.Kind == Empty {
			if differs = true; cell.Formula != "" {
				if err := w.report.computed(place, result, cell); err != nil {
					return err
				}
			}
		}
	}
	switch orphan := stored.group != 0 && w.orphans[stored.group]; {
	case orphan || differs && stored.formulaEnd == 0:
		w.replace(stored.start, stored.end, string(appendCell(nil, at.String(), style, cell)))
	case differs: // around the formula, whose attributes stay
		w.replace(stored.start, stored.formulaStart, string(appendCellStart(nil, at.String(), style, cell)))
		w.replace(stored.formulaEnd, stored.end, string(appendCellEnd(nil, cell)))
	}
	return nil
}
