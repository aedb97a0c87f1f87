package workbook

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"

	"steward/internal/i18n"
	"steward/internal/workbook/formula"
)

// AddSheets returns a workbook with more sheets after its last, made as by [Create].
// Their formulas can use the sheets that it has, which stay as they are.
func AddSheets(ctx context.Context, file io.ReaderAt, size int64, today time.Time, drafts ...Draft) (Result, error) {
	p, err := openForChange(ctx, file, size)
	if err != nil {
		return Result{}, err
	}
	names, err := draftNames(p.book.Sheets, drafts)
	if err != nil {
		return Result{}, err
	}
	styles, err := p.stylesheet(ctx)
	if err != nil {
		return Result{}, err
	}
	if !strings.Contains(styles.root.text, mainSpace) || path.Dir(p.book.path) != "xl" {
		return Result{}, i18n.New("it is a Strict Open XML workbook or another that takes no new sheet; save it as an ordinary .xlsx")
	}
	m, err := p.book.loadModel(ctx, names...)
	if err != nil {
		return Result{}, err
	}
	m.Today = today
	r := p.book.newReport(nil)
	sheets, err := build(ctx, m.Model, drafts, r, m.formatAt)
	if err != nil {
		return Result{}, err
	}
	if err := p.addSheets(ctx, sheets, styles); err != nil {
		return Result{}, err
	}
	if err := styles.save(ctx); err != nil {
		return Result{}, err
	}
	changed, err := p.apply(ctx)
	return r.result(changed), err
}

func (p *patch) addSheets(ctx context.Context, sheets []NewSheet, styles *stylesheet) error {
	change := bookChange{recalculate: true}
	var types []string
	var links []link
	n, id := 0, 0
	for _, sheet := range p.book.Sheets {
		id = max(id, sheet.id)
	}
	for i, sheet := range sheets {
		for n++; slices.ContainsFunc(numberedParts(n), p.book.has); {
			n++
		}
		table, n := newTableWriter(sheet, styles.look), n
		if err := table.writeRows(ctx); err != nil {
			return err
		}
		table.writeHeader()
		p.added = append(p.added, func(out *packer) { table.pack(out, n) })
		l := sheetLink(p.unusedLinkID(fmt.Sprint("Sheet", n)), n)
		types, links = append(types, sheet.contentTypes(n)), append(links, l)
		change.sheets = append(change.sheets, tabXML(sheet.Name, id+i+1, l.id))
		if names := table.definedNames(len(p.book.Sheets) + i); names != "" {
			change.names = append(change.names, names)
		}
	}
	if err := p.register(ctx, types, links...); err != nil {
		return err
	}
	return p.changeBook(ctx, change)
}

// newReport returns a report on changes to the workbook, with what any change to it brings about.
func (b *Book) newReport(home *formula.Sheet) *report {
	r := &report{home: home}
	if b.has("_xmlsignatures/origin.sigs") {
		r.more = append(r.more, i18n.Defer("The workbook is signed, and the change makes its signature invalid."))
	}
	return r
}
