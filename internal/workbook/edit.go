package workbook

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"
	"time"

	"steward/internal/i18n"
	"steward/internal/workbook/formula"
)

// maxEditedCells bounds the cells that one edit names.
const maxEditedCells = 100_000

// An Edit is a change to one sheet.
type Edit struct {
	// Sheet may be empty if only one is not hidden.
	Sheet string
	Cells []Assignment
	// Append adds rows below the last record, from the first column that the records use. They take its
	// styles, and its formulas where they have no value. Totals below it move down and take them in.
	Append [][]Input
	// Today is for TODAY.
	Today time.Time
}

// An Assignment sets a cell, or each of a range such as D2:D9, which a formula is filled into as by copying.
// With no value and no formula it clears them, unless it has a format, which is then all that changes.
type Assignment struct {
	Cells string
	Input
}

// An editor applies one Edit.
type editor struct {
	*patch
	sheet  *Sheet
	model  *model
	styles *stylesheet
	report *report
	survey *survey
	// changes are the cells that get a new value or formula, and restyled those that get only a format.
	changes  map[formula.Place]*change
	restyled map[formula.Address]string
	growth   growth
	// lostFormula is set once a cell that had a formula has none.
	lostFormula bool
}

// A change is a cell's new content. Its Format is the one that was asked for, if any.
type change struct {
	Cell
	style int // that it is a variant of
	// kept marks a cell that was only moved, or whose formula follows one that was.
	kept bool
}

// Apply returns the workbook with the edit made. Only the bytes of the changed cells differ, with the
// values of formulas that depend on them: those are computed anew, or else removed.
func (edit Edit) Apply(ctx context.Context, file io.ReaderAt, size int64) (Result, error) {
	p, err := openForChange(ctx, file, size)
	if err != nil {
		return Result{}, err
	}
	e := &editor{patch: p, changes: map[formula.Place]*change{}, restyled: map[formula.Address]string{}}
	if e.sheet, err = p.book.editedSheet(edit.Sheet); err != nil {
		return Result{}, err
	}
	inputs, err := edit.inputs()
	if err != nil {
		return Result{}, err
	}
	if e.styles, err = p.stylesheet(ctx); err != nil {
		return Result{}, err
	}
	if e.model, err = p.book.loadModel(ctx); err != nil {
		return Result{}, err
	}
	if e.survey, err = e.sheet.survey(ctx, inputs); err != nil {
		return Result{}, err
	}
	e.model.Today, e.report = edit.Today, p.book.newReport(e.model.sheets[e.sheet])
	if err := e.append(ctx, edit.Append); err != nil {
		return Result{}, err
	}
	for _, at := range slices.SortedFunc(maps.Keys(inputs), formula.Address.Compare) {
		if err := e.assign(at, inputs[at]); err != nil {
			return Result{}, err
		}
	}
	if err := e.compute(ctx); err != nil {
		return Result{}, err
	}
	return e.save(ctx)
}

func (b *Book) editedSheet(name string) (*Sheet, error) {
	var visible []string
	for _, sheet := range b.Sheets {
		if !sheet.Hidden {
			visible = append(visible, sheet.Name)
		}
	}
	if name == "" && len(visible) > 1 {
		return nil, i18n.Errorf("it has several sheets; name one of %q", visible)
	}
	return b.Sheet(name)
}

// inputs returns what is asked for in each cell. Of two assignments to one, the later holds.
func (edit Edit) inputs() (map[formula.Address]Input, error) {
	inputs, count := map[formula.Address]Input{}, 0
	for _, row := range edit.Append {
		count += max(len(row), 1)
	}
	for _, a := range edit.Cells {
		area, ok := formula.ParseArea(a.Cells)
		if !ok {
			return nil, i18n.Errorf("%.40q is no cell; name one as B7, or a range as B7:B9, without its sheet", a.Cells)
		}
		rows, columns := area.Size()
		if count += rows * columns; count > maxEditedCells {
			break
		}
		for i := range rows * columns {
			in, at := a.Input, formula.Address{Row: area.First.Row + i/columns, Column: area.First.Column + i%columns}
			if earlier, set := inputs[at]; set && in.isFormat() && (earlier.Value != nil || earlier.Formula != "") {
				in.Value, in.Formula = earlier.Value, earlier.Formula
			} else if i > 0 {
				in.Formula = formula.Move(in.Formula, i/columns, i%columns)
			}
			inputs[at] = in
		}
	}
	if count == 0 || count > maxEditedCells {
		return nil, i18n.Errorf("an edit sets or appends from 1 to %d cells", maxEditedCells)
	}
	return inputs, nil
}

func (in Input) isFormat() bool { return in.Value == nil && in.Formula == "" && in.Format != "" }

func (e *editor) place(at formula.Address) formula.Place {
	return formula.Place{Sheet: e.model.sheets[e.sheet], Address: at}
}

func (e *editor) assign(at formula.Address, in Input) error {
	if e.growth.rows > 0 && at.Row > e.growth.last {
		return i18n.Errorf("cell %s is where the rows are appended, or below; set it in a later call", at)
	}
	if !in.isFormat() {
		return e.set(at, in, e.survey.styleAt(at))
	}
	format, err := formatNamed(in.Format)
	e.restyled[at] = format
	return err
}

func (e *editor) set(at formula.Address, in Input, style int) error {
	place := e.place(at)
	asked, err := formatNamed(in.Format)
	if err != nil {
		return err
	}
	format := e.book.style(style).format
	if asked != "" {
		format = newNumberFormat(asked)
	} else if format.code == "" && e.holdsNumber(place) {
		format = newNumberFormat("0") // so that "12.50" replaces a number with a number
	}
	cell, err := in.cell(format, e.book.epoch, at)
	if err != nil {
		return err
	}
	if err := e.checkPlace(at, cell); err != nil {
		return err
	}
	if cell.Format = asked; in.Formula != "" {
		if cell.Formula, err = e.report.vet(e.model.Model, in.Formula, place); err != nil {
			return err
		}
	}
	e.report.constant(place, cell, format.code)
	e.changes[place] = &change{Cell: cell, style: style}
	return nil
}

// holdsNumber reports whether a cell has a number now, or for an appended one the last record.
func (e *editor) holdsNumber(at formula.Place) bool {
	if e.growth.rows > 0 {
		at.Row = min(at.Row, e.growth.last)
	}
	cell := at.Sheet.Cell(at.Address)
	return cell != nil && cell.Value.Kind == formula.Number
}

// checkPlace refuses what Excel would not let a person type.
func (e *editor) checkPlace(at formula.Address, cell Cell) error {
	if old := e.place(at).Sheet.Cell(at); old != nil && old.Fills != nil {
		return i18n.Errorf("cell %s is a part of the array formula in %s; change the cells that it uses instead", at, *old.Fills)
	}
	if merged, ok := e.survey.mergedOver(at); ok && (cell.Kind != Empty || cell.Formula != "") {
		return i18n.Errorf("cell %s is hidden within the merged cells %s; set %s instead", at, merged, merged.First)
	}
	for _, t := range e.model.tables {
		if t.Sheet == e.place(at).Sheet && t.HeaderRows > 0 && t.Area.Contains(at) && at.Row == t.Area.First.Row {
			return i18n.Errorf("cell %s is a column's title in the table %s, which formulas refer to; rename it in a spreadsheet program", at, t.Name)
		}
	}
	return nil
}

// compute puts the changes in the model, and gives new values to all that depends on them.
func (e *editor) compute(ctx context.Context) error {
	places := slices.SortedFunc(maps.Keys(e.changes), func(a, b formula.Place) int {
		return cmp.Or(cmp.Compare(a.Sheet.Name, b.Sheet.Name), a.Compare(b.Address))
	})
	var replaced []string
	for _, at := range places {
		c, old := e.changes[at], at.Sheet.Cell(at.Address)
		if old != nil && old.Formula != "" && c.Formula == "" {
			if e.lostFormula = true; e.growth.rows == 0 || at.Row <= e.growth.last {
				replaced = append(replaced, e.report.name(at))
			}
		}
		cell := &formula.Cell{Address: at.Address, Value: c.value(), Formula: c.Formula, New: !c.kept, Array: c.array != formula.Address{}}
		if c.Formula != "" {
			cell.Value = formula.Value{Kind: formula.Unknown}
		}
		at.Sheet.Set(cell)
	}
	if replaced != nil {
		e.report.more = append(e.report.more, i18n.Defer("The formulas that were in %s are removed.", few(replaced)))
	}
	if err := e.model.Invalidate(ctx, places); err != nil {
		return err
	}
	return e.model.Compute(ctx)
}

func (e *editor) save(ctx context.Context) (Result, error) {
	recalculate := false
	for _, sheet := range e.book.Sheets {
		own := e.model.sheets[sheet]
		affected := slices.ContainsFunc(own.Formulas(), func(c *formula.Cell) bool {
			return c.Stale || e.changes[formula.Place{Sheet: own, Address: c.Address}] != nil
		})
		if recalculate = recalculate || affected; affected || sheet == e.sheet {
			if err := e.rewrite(ctx, sheet); err != nil {
				return Result{}, err
			}
		}
	}
	if e.lostFormula {
		if err := e.dropCalculationOrder(ctx); err != nil {
			return Result{}, err
		}
	}
	if err := e.changeBook(ctx, bookChange{recalculate: recalculate, rename: e.growth.rename}); err != nil {
		return Result{}, err
	}
	if err := e.styles.save(ctx); err != nil {
		return Result{}, err
	}
	if e.survey.protected {
		e.report.more = append(e.report.more, i18n.Defer("The sheet is protected against changes. It is changed all the same, and stays protected."))
	}
	if e.book.has(target(e.book.links, "pivotCacheDefinition")) {
		e.report.more = append(e.report.more, i18n.Defer("The workbook's pivot tables show the change only once they are refreshed."))
	}
	file, err := e.apply(ctx)
	return e.report.result(file), err
}
