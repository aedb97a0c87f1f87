package formula

import (
	"context"
	"slices"
	"strings"
)

// A Place is a cell's address in the workbook.
type Place struct {
	Sheet *Sheet
	Address
}

// Invalidate marks each formula that may depend on a changed cell as Stale, and makes its value Unknown.
// It errs towards too many: a formula that finds its cells only as it is computed depends on all.
func (m *Model) Invalidate(ctx context.Context, changed []Place) error {
	w := watchers{Model: m, areas: map[bucket][]watcher{}, queue: slices.Clone(changed)}
	for _, sheet := range m.sheets {
		for _, cell := range sheet.Formulas() {
			if err := ctx.Err(); err != nil {
				return err
			}
			at := Place{sheet, cell.Address}
			switch {
			case cell.Fills != nil && cell.Address != cell.Fills.First:
				w.watch(at, sheet, Area{cell.Fills.First, cell.Fills.First})
			case cell.Formula == "" || !w.watchFormula(at, cell.Formula, 0):
				w.mark(at)
			}
		}
	}
	for len(w.queue) > 0 && w.work < maxSteps {
		at := w.queue[0]
		w.queue = w.queue[1:]
		w.notify(bucket{at.Sheet, at.Row}, at.Address)
		w.notify(bucket{at.Sheet, 0}, at.Address)
	}
	if w.work >= maxSteps {
		for _, sheet := range m.sheets {
			for _, cell := range sheet.Formulas() {
				w.mark(Place{sheet, cell.Address})
			}
		}
	}
	return nil
}

// watchers knows which formulas use which areas.
type watchers struct {
	*Model
	areas map[bucket][]watcher
	queue []Place // changed or stale, and not yet followed
	work  int
}

// A bucket holds the areas within one row of a sheet, or for row 0 all that are taller.
type bucket struct {
	sheet *Sheet
	row   int
}

type watcher struct {
	area Area
	user Place
}

func (w *watchers) watch(user Place, sheet *Sheet, area Area) {
	const cost = 16 // which keeps all watchers within a few hundred megabytes
	b := bucket{sheet: sheet}
	if area.First.Row == area.Last.Row {
		b.row = area.First.Row
	}
	w.areas[b], w.work = append(w.areas[b], watcher{area, user}), w.work+cost
}

// watchFormula reports whether the formula's text tells all the cells that it uses.
func (w *watchers) watchFormula(user Place, formula string, depth int) bool {
	const deepestName = 8
	if w.work += len(formula) / 4; w.work >= maxSteps || depth > deepestName {
		return false
	}
	tokens := tokenize(formula)
	for _, t := range tokens {
		switch {
		case strings.Contains(t.sheet, "["), t.isTruth(): // another file is not changed here
		case t.kind == areaToken && w.sheetOf(t, user.Sheet) != nil:
			w.watch(user, w.sheetOf(t, user.Sheet), t.span.area())
		case t.kind == areaToken, t.source == ":", t.kind == strayToken:
			return false
		case t.kind == functionToken && (t.functionName() == "INDIRECT" || t.functionName() == "OFFSET"):
			return false
		case t.kind == functionToken && resizesRange(t, tokens):
			return false
		case t.kind == nameToken || t.kind == tableToken || t.kind == functionToken:
			if !w.watchName(user, t, depth) {
				return false
			}
		}
	}
	return true
}

func (w *watchers) watchName(user Place, t token, depth int) bool {
	if definition, ok := w.definition(t, user.Sheet); ok {
		return isFixed(definition) && w.watchFormula(user, definition, depth+1)
	}
	if sheet, area, ok := w.tableArea(t.source, user); ok {
		w.watch(user, sheet, area)
		return true
	}
	return t.kind != tableToken
}

// resizesRange reports whether a function may be a SUMIF(A1:A9,"x",B1), which adds up B1:B9.
func resizesRange(function token, tokens []token) bool {
	if name := function.functionName(); name != "SUMIF" && name != "AVERAGEIF" {
		return false
	}
	var sizes [][2]int
	for i, t := range tokens {
		if t.kind == areaToken && (!t.span.single || i+1 < len(tokens) && tokens[i+1].source == ")") {
			rows, columns := t.span.area().Size()
			sizes = append(sizes, [2]int{rows, columns})
		}
	}
	return len(slices.Compact(sizes)) > 1
}

func (w *watchers) notify(b bucket, changed Address) {
	w.work += len(w.areas[b]) / 4
	w.areas[b] = slices.DeleteFunc(w.areas[b], func(watcher watcher) bool {
		uses := watcher.area.Contains(changed)
		if uses {
			w.mark(watcher.user)
		}
		return uses
	})
}

func (w *watchers) mark(at Place) {
	if cell := at.Sheet.Cell(at.Address); !cell.Stale {
		cell.Stale, cell.Value = true, Value{Kind: Unknown}
		w.queue = append(w.queue, at)
	}
}
