package workbook

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"steward/internal/phrase"
	"steward/internal/workbook/formula"
)

const (
	// pageChars is about how much of a sheet one page holds. It is never less than a row.
	pageChars = 4000
	// maxRemarked is how many formulas, or merged ranges, a page lists.
	maxRemarked = 40
)

// A Page is a sheet, or some rows of a long one.
type Page struct {
	Sheet *Sheet
	// First and Last are row numbers, and 0 for a sheet without rows.
	First, Last int
	// Text has the column letters, then each row after its number, then bracketed lines on all else.
	Text string
}

// Pages cuts the workbook into pages. Only those get their Text that wanted accepts, given
// their number from 1 and a length that their Text has at least. Where pages end depends on nothing but the file.
func (b *Book) Pages(ctx context.Context, wanted func(number, length int) bool) ([]Page, error) {
	var all []Page
	for _, sheet := range b.Sheets {
		p := pager{sheet: sheet, columns: map[int]bool{}}
		p.wanted = func(length int) bool { return wanted(len(all)+len(p.pages)+1, length) }
		if err := sheet.rows(ctx, p.add, p.observe); err != nil {
			return nil, err
		}
		p.endPage()
		if err := p.remark(ctx); err != nil {
			return nil, err
		}
		all = append(all, p.pages...)
	}
	return all, nil
}

// A pager makes the pages of one sheet.
type pager struct {
	sheet  *Sheet
	wanted func(length int) bool
	pages  []Page
	header *line
	hidden [formula.MaxColumns + 2]int // how many more spans hide each column than the one before
	merged []formula.Area

	// The page under way has only the columns that it uses, so that a far cell costs no more than a near one.
	lines   []line
	columns map[int]bool
	// chars counts its text, and numbers estimates the rest.
	chars, numbers int
}

type line Row

func (p *pager) observe(s *scanner) {
	switch {
	case s.at("mergeCell"):
		if area, ok := formula.ParseArea(s.attribute("ref")); ok && len(p.merged) < maxListed {
			p.merged = append(p.merged, area)
		}
	case s.at("col") && s.flag("hidden"):
		if first, last := s.integer("min"), min(s.integer("max"), formula.MaxColumns); first >= 1 && first <= last {
			p.hidden[first]++
			p.hidden[last+1]--
		}
	}
}

func (p *pager) add(row Row) bool {
	const numberChars = 10 // about; showing each number of a long sheet would take too long
	next, chars, numbers, columns := line{row.Number, row.Hidden, slices.Clone(row.Cells)}, len("[1] |\n"), 0, len(p.columns)
	for i := range next.Cells {
		cell := &next.Cells[i]
		if cell.Kind == Text || cell.Kind == Empty {
			cell.Text = phrase.OneLine(cell.Shown())
			chars += utf8.RuneCountInString(cell.Text)
		} else {
			numbers += numberChars
		}
		if !p.columns[cell.Column] {
			columns++
		}
	}
	if len(p.lines) > 0 && p.chars+chars+p.numbers+numbers+(len(p.lines)+1)*columns*len(" | ") > pageChars {
		p.endPage()
	}
	for _, cell := range next.Cells {
		p.columns[cell.Column] = true
	}
	p.lines, p.chars, p.numbers = append(p.lines, next), p.chars+chars, p.numbers+numbers
	return true
}

func (p *pager) endPage() {
	page := Page{Sheet: p.sheet}
	if len(p.lines) > 0 {
		page.First, page.Last = p.lines[0].Number, p.lines[len(p.lines)-1].Number
	}
	if p.wanted(p.chars) {
		page.Text = p.table() + formulasOf(p.lines)
	}
	if p.pages == nil {
		p.header = findHeader(p.lines)
	}
	p.pages, p.lines, p.chars, p.numbers = append(p.pages, page), p.lines[:0], 0, 0
	clear(p.columns)
}

// findHeader returns the first of the top rows that is all text and is no mere title, or nil.
func findHeader(lines []line) *line {
	const top, longestTitle = 10, 60
	lines = lines[:min(len(lines), top)]
	widest := 0
	for _, l := range lines {
		widest = max(widest, len(l.Cells))
	}
	for _, l := range lines {
		if len(l.Cells) > widest/2 && (l.Cells[0].Bold || !slices.ContainsFunc(l.Cells, func(c Cell) bool { return c.Kind != Text })) {
			for i := range l.Cells {
				l.Cells[i].Text = phrase.Head(l.Cells[i].Text, longestTitle)
			}
			return &l
		}
	}
	return nil
}

func (p *pager) table() string {
	if len(p.lines) == 0 {
		return "[It has no cells.]\n"
	}
	var text strings.Builder
	text.WriteString("[row] |")
	columns := slices.Sorted(maps.Keys(p.columns))
	hiding, counted := 0, 0
	for _, column := range columns {
		for ; counted <= column; counted++ {
			hiding += p.hidden[counted]
		}
		text.WriteString(" " + ColumnName(column) + ifSet(hiding > 0, " (hidden)") + " |")
	}
	text.WriteByte('\n')
	if p.header != nil {
		p.header.write(&text, columns)
	}
	for _, l := range p.lines {
		l.write(&text, columns)
	}
	return text.String()
}

func (l line) write(text *strings.Builder, columns []int) {
	fmt.Fprintf(text, "[%d%s] |", l.Number, ifSet(l.Hidden, ", hidden"))
	for _, column := range columns {
		i, found := slices.BinarySearchFunc(l.Cells, column, func(c Cell, column int) int { return c.Column - column })
		if i == len(l.Cells) {
			break
		}
		if found {
			text.WriteString(" " + strings.ReplaceAll(phrase.OneLine(l.Cells[i].Shown()), "|", "｜"))
		}
		text.WriteString(" |")
	}
	text.WriteByte('\n')
}

// formulasOf lists the formulas behind the values, and one that is filled down a column only once.
func formulasOf(lines []line) string {
	type run struct {
		formula.Area
		text string
	}
	var runs []*run
	latest, unknown := map[int]*run{}, false
	for _, l := range lines {
		for _, cell := range l.Cells {
			if cell.Formula == "" {
				continue
			}
			at, r := formula.Address{Row: l.Number, Column: cell.Column}, latest[cell.Column]
			if r == nil || r.Last.Row != at.Row-1 || formula.Move(r.text, at.Row-r.First.Row, 0) != cell.Formula {
				r = &run{formula.Area{First: at}, cell.Formula}
				runs, latest[at.Column] = append(runs, r), r
			}
			r.Last, unknown = at, unknown || cell.Kind == Empty
		}
	}
	var listed []string
	for _, r := range runs {
		const longest = 300
		listed = append(listed, r.First.String()+" ="+phrase.Head(r.text, longest)+ifSet(r.Last != r.First, ", filled down to "+r.Last.String()))
	}
	return remarkOn("Formulas", listed) + ifSet(unknown, "[A cell that shows its formula has no value stored, and none could be computed.]\n")
}

// remark adds what is known only once all rows have been read.
func (p *pager) remark(ctx context.Context) error {
	if !slices.ContainsFunc(p.pages, func(page Page) bool { return page.Text != "" }) {
		return nil
	}
	comments, err := p.sheet.comments(ctx)
	if err != nil {
		return err
	}
	drawn, err := p.sheet.drawn(ctx)
	if err != nil {
		return err
	}
	pageOf := func(row int) int {
		return sort.Search(len(p.pages)-1, func(i int) bool { return p.pages[i].Last >= row })
	}
	merged, remarks := map[int][]string{}, map[int][]string{0: drawn}
	for _, area := range p.merged {
		i := pageOf(area.First.Row)
		merged[i] = append(merged[i], area.String())
	}
	for _, c := range comments {
		const longestName = 80
		i := pageOf(c.at.Row)
		remarks[i] = append(remarks[i], bracket("Comment"+ifSet(strings.TrimSpace(c.author) != "", " by "+phrase.Head(c.author, longestName))+" on "+c.at.String(), c.text))
	}
	for i := range p.pages {
		if page := &p.pages[i]; page.Text != "" {
			rows := fmt.Sprintf(", rows %d to %d of %d", page.First, page.Last, p.pages[len(p.pages)-1].Last)
			page.Text = fmt.Sprintf("[Sheet %q%s%s]\n", p.sheet.Name, ifSet(p.sheet.Hidden, ", hidden"), ifSet(len(p.pages) > 1, rows)) +
				page.Text + remarkOn("Merged cells", merged[i]) + strings.Join(remarks[i], "")
		}
	}
	return nil
}

func remarkOn(subject string, items []string) string {
	if len(items) > maxRemarked {
		items = append(items[:maxRemarked], fmt.Sprintf("and %d more", len(items)-maxRemarked))
	}
	return ifSet(items != nil, bracket(subject, strings.Join(items, "; ")))
}

func bracket(subject, text string) string {
	return "[" + phrase.OneLine(subject) + ifSet(strings.TrimSpace(text) != "", ": "+phrase.OneLine(text)) + "]\n"
}

func ifSet(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
