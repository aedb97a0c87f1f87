package preview

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strconv"
	"time"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/workbook"
	"steward/protocol"
)

// An audit gathers how two workbooks differ.
type audit struct {
	edits  []protocol.CellEdit
	count  int
	marked map[address]bool
	notes  []string
}

func compareWorkbooks(ctx context.Context, old, file File) (*protocol.Preview, error) {
	before, err := workbook.Open(ctx, old.File, old.Size, "")
	if err != nil {
		return nil, err
	}
	after, err := workbook.Open(ctx, file.File, file.Size, "")
	if err != nil {
		return nil, err
	}
	a := audit{marked: map[address]bool{}}
	// What is lost comes first, so that it is not what a long list leaves out.
	for _, was := range before.Sheets {
		if sheetNamed(after, was.Name) == nil {
			a.notes = append(a.notes, i18n.Sprintf("The sheet “%s” is removed.", was.Name))
			err = cmp.Or(err, a.compare(was.Name, was.Rows(ctx), noRows))
		}
	}
	for _, sheet := range after.Sheets {
		rows := iter.Seq2[workbook.Row, error](noRows)
		if was := sheetNamed(before, sheet.Name); was == nil {
			a.notes = append(a.notes, i18n.Sprintf("The sheet “%s” is new.", sheet.Name))
		} else {
			rows = was.Rows(ctx)
			a.compareCharts(chartsOf(ctx, was), chartsOf(ctx, sheet))
		}
		err = cmp.Or(err, a.compare(sheet.Name, rows, sheet.Rows(ctx)))
	}
	if err != nil {
		return nil, err
	}
	p, err := sheetsOf(ctx, after, a.marked)
	if err != nil {
		return nil, err
	}
	p.Edits, p.Summary = a.edits, i18n.Sprintf("%s changed", phrase.Count(a.count, "cell"))
	if len(a.notes) > maxSheets {
		p.Notes = append(p.Notes, i18n.Text("More sheets or charts come or go."))
	}
	if a.count > len(a.edits) {
		p.Notes = append(p.Notes, moreEdits(a.count-len(a.edits)))
	}
	p.Notes = slices.Concat(a.notes[:min(len(a.notes), maxSheets)], p.Notes, []string{i18n.Text("Colours, borders and pictures are not compared.")})
	return p, nil
}

func noRows(func(workbook.Row, error) bool) {}

func sheetNamed(book *workbook.Book, name string) *workbook.Sheet {
	if at := slices.IndexFunc(book.Sheets, func(s *workbook.Sheet) bool { return s.Name == name }); at >= 0 {
		return book.Sheets[at]
	}
	return nil
}

func (a *audit) compareCharts(before, after []string) {
	for _, chart := range before {
		if !slices.Contains(after, chart) {
			a.notes = append(a.notes, i18n.Sprintf("%s is removed.", chart))
		}
	}
}

// compare goes down two sheets side by side, so that neither is held in memory.
func (a *audit) compare(sheet string, before, after iter.Seq2[workbook.Row, error]) error {
	next, stop := iter.Pull2(before)
	defer stop()
	was, failure, more := next()
	for row, err := range after {
		for ; more && failure == nil && was.Number < row.Number; was, failure, more = next() {
			a.compareRow(sheet, was.Number, was.Cells, nil)
		}
		switch {
		case err != nil || failure != nil:
			return cmp.Or(err, failure)
		case more && was.Number == row.Number:
			a.compareRow(sheet, row.Number, was.Cells, row.Cells)
			was, failure, more = next()
		default:
			a.compareRow(sheet, row.Number, nil, row.Cells)
		}
	}
	for ; more && failure == nil; was, failure, more = next() {
		a.compareRow(sheet, was.Number, was.Cells, nil)
	}
	return failure
}

func (a *audit) compareRow(sheet string, row int, before, after []workbook.Cell) {
	for len(before)+len(after) > 0 {
		var was, is workbook.Cell
		switch {
		case len(after) == 0 || len(before) > 0 && before[0].Column < after[0].Column:
			was, before = before[0], before[1:]
		case len(before) == 0 || after[0].Column < before[0].Column:
			is, after = after[0], after[1:]
		default:
			was, before, is, after = before[0], before[1:], after[0], after[1:]
		}
		if !differs(was, is) {
			continue
		}
		if a.count++; a.count > maxEdits {
			continue
		}
		column := max(was.Column, is.Column)
		edit := protocol.CellEdit{Sheet: sheet, Cell: workbook.ColumnName(column) + strconv.Itoa(row), Before: cellOf(was), After: cellOf(is)}
		if edit.Before.Text == edit.After.Text && exact(was) != exact(is) {
			edit.Before.Text, edit.After.Text = exact(was), exact(is)
		}
		a.edits, a.marked[address{sheet, row, column}] = append(a.edits, edit), true
	}
}

// differs is false of a formula that stays, and whose value one of the files does not store.
func differs(was, is workbook.Cell) bool {
	switch {
	case was.Formula != is.Formula:
		return true
	case was.Formula != "" && (was.Kind == workbook.Empty || is.Kind == workbook.Empty):
		return false
	}
	return was.Kind != is.Kind || was.Text != is.Text || was.Number != is.Number || was.Bold != is.Bold ||
		was.Format != is.Format && was.Shown() != is.Shown()
}

// exact tells apart values that are shown alike, such as 1.001 and 1.002, or a number and the same digits as text.
func exact(cell workbook.Cell) string {
	switch cell.Kind {
	case workbook.Text:
		return i18n.Sprintf("%s (as text)", cell.Text)
	case workbook.Number, workbook.Clock:
		return strconv.FormatFloat(cell.Number, 'f', -1, 64)
	case workbook.Date:
		return cell.Time.Format(time.DateTime)
	}
	return cell.Shown()
}
