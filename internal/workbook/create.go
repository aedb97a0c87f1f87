package workbook

import (
	"bytes"
	"context"
	"time"

	"steward/internal/workbook/formula"
)

// Create makes a workbook as [Write] does, with its formulas vetted and computed. Today is for TODAY.
func Create(ctx context.Context, today time.Time, drafts ...Draft) (Result, error) {
	names, err := draftNames(nil, drafts)
	if err != nil {
		return Result{}, err
	}
	m := formula.NewModel(names...)
	m.Today = today
	var r report
	if len(drafts) == 1 {
		r.home = m.Sheets()[0]
	}
	sheets, err := build(ctx, m, drafts, &r, func(formula.Place) string { return "" })
	if err != nil {
		return Result{}, err
	}
	var file bytes.Buffer
	err = Write(ctx, &file, sheets...)
	return r.result(file.Bytes()), err
}

// draftNames returns the names that drafts get after the sheets that there are.
func draftNames(existing []*Sheet, drafts []Draft) ([]string, error) {
	var sheets []NewSheet
	for _, draft := range drafts {
		sheets = append(sheets, NewSheet{Name: draft.Name})
	}
	return sheetNames(existing, sheets)
}

// build fills the model's last sheets from drafts, and computes it. FormatAt tells the formats of its other sheets.
func build(ctx context.Context, m *formula.Model, drafts []Draft, r *report, formatAt func(formula.Place) string) ([]NewSheet, error) {
	b := &builder{model: m, report: r, grids: map[*formula.Sheet]*grid{}, formatElsewhere: formatAt}
	own := m.Sheets()[len(m.Sheets())-len(drafts):]
	for i, draft := range drafts {
		g := &grid{builder: b, Draft: draft, sheet: own[i]}
		if b.grids[own[i]] = g; ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err := g.fill(); err != nil {
			return nil, err
		}
	}
	if err := m.Compute(ctx); err != nil {
		return nil, err
	}
	sheets := make([]NewSheet, len(drafts))
	for i := range sheets {
		var err error
		if sheets[i], err = b.grids[own[i]].finish(); err != nil {
			return nil, err
		}
	}
	return sheets, nil
}

// A builder holds what the new sheets of a workbook share.
type builder struct {
	model           *formula.Model
	report          *report
	grids           map[*formula.Sheet]*grid
	formatElsewhere func(formula.Place) string
}

func (b *builder) formatAt(at formula.Place) string {
	g := b.grids[at.Sheet]
	if g == nil {
		return b.formatElsewhere(at)
	}
	if row := at.Row - g.top(); row >= 0 && row < len(g.cells) && at.Column <= len(g.cells[row]) {
		return g.cells[row][at.Column-1].formatCode()
	}
	return ""
}
