package workbook

import (
	"cmp"
	"context"
	"slices"

	"steward/internal/i18n"
	"steward/internal/workbook/formula"
)

// A survey is what an edit has to know of its sheet beforehand.
type survey struct {
	protected bool
	// merged has the merged areas by each row of theirs that is edited.
	merged       map[int][]formula.Area
	cellStyles   map[formula.Address]int // of the edited cells
	rowStyles    map[int]int
	columnStyles []columnStyle
	// left is the first column of any row with several cells, which leaves out titles.
	left int
	// bottom holds the last rows that are not empty.
	bottom []storedRow
}

type columnStyle struct{ first, last, style int }

// bottomRows is how far from a sheet's end its totals are looked for.
const bottomRows = 10

func (sh *Sheet) survey(ctx context.Context, edited map[formula.Address]Input) (*survey, error) {
	v := &survey{merged: map[int][]formula.Area{}, cellStyles: map[formula.Address]int{}, rowStyles: map[int]int{}}
	var rows []int
	for at := range edited {
		rows = append(rows, at.Row)
	}
	slices.Sort(rows)
	rows = slices.Compact(rows)
	hasCells, merges := false, 0
	other := func(s *scanner) {
		switch {
		case s.at("sheetData"):
			hasCells = true
		case s.at("sheetProtection"):
			v.protected = s.flag("sheet")
		case s.at("col") && s.integer("style") != 0 && len(v.columnStyles) < formula.MaxColumns:
			v.columnStyles = append(v.columnStyles, columnStyle{s.integer("min"), s.integer("max"), s.integer("style")})
		case s.at("mergeCell"):
			area, _ := formula.ParseArea(s.attribute("ref"))
			for i, _ := slices.BinarySearch(rows, area.First.Row); i < len(rows) && rows[i] <= area.Last.Row && merges < maxListed; i++ {
				if len(v.merged[rows[i]]) < formula.MaxColumns {
					v.merged[rows[i]], merges = append(v.merged[rows[i]], area), merges+1
				}
			}
		}
	}
	err := sh.walk(ctx, other, func(row *storedRow) error {
		if _, isEdited := slices.BinarySearch(rows, row.number); isEdited {
			v.rowStyles[row.number] = row.style
			for _, cell := range row.cells {
				at := formula.Address{Row: row.number, Column: cell.Column}
				if _, isEdited := edited[at]; isEdited {
					v.cellStyles[at] = cell.style
				}
			}
		}
		if first := slices.IndexFunc(row.cells, storedCell.isFilled); first >= 0 {
			v.keep(row)
			if column := row.cells[first].Column; slices.ContainsFunc(row.cells[first+1:], storedCell.isFilled) {
				v.left = min(cmp.Or(v.left, column), column)
			}
		}
		return nil
	})
	if err == nil && !hasCells {
		err = i18n.Errorf("its sheet %q is a chart or the like, and has no cells; name another", sh.Name)
	}
	return v, err
}

func (v *survey) keep(row *storedRow) {
	var spare []storedCell
	if len(v.bottom) == bottomRows {
		spare = v.bottom[0].cells[:0]
		v.bottom = slices.Delete(v.bottom, 0, 1)
	}
	kept := *row
	spare = append(spare, row.cells...)
	kept.cells = spare
	v.bottom = append(v.bottom, kept)
}

// styleAt returns a cell's own style, or the one that it takes from its row or column.
func (v *survey) styleAt(at formula.Address) int {
	if style, stored := v.cellStyles[at]; stored {
		return style
	}
	if style := v.rowStyles[at.Row]; style != 0 {
		return style
	}
	for _, c := range v.columnStyles {
		if c.first <= at.Column && at.Column <= c.last {
			return c.style
		}
	}
	return 0
}

// mergedOver returns the merged area that hides a cell.
func (v *survey) mergedOver(at formula.Address) (formula.Area, bool) {
	for _, area := range v.merged[at.Row] {
		if area.Contains(at) && area.First != at {
			return area, true
		}
	}
	return formula.Area{}, false
}

func (row *storedRow) cell(column int) (storedCell, bool) {
	i, found := slices.BinarySearchFunc(row.cells, column, func(c storedCell, column int) int { return c.Column - column })
	if !found {
		return storedCell{}, false
	}
	return row.cells[i], true
}
