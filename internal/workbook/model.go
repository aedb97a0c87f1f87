package workbook

import (
	"context"

	"steward/internal/i18n"
	"steward/internal/workbook/formula"
)

// maxModelCells bounds the values, and again the formulas, that are held for computing. A long text counts as several.
const maxModelCells = 1_000_000

// A model is a workbook's cells in memory, for computing its formulas.
type model struct {
	*formula.Model
	sheets map[*Sheet]*formula.Sheet
	tables []table
}

// A table is what Excel calls one: an area with named columns, which has a part of its own.
type table struct {
	formula.Table
	path string
}

// loadModel reads every sheet. More are the names of sheets that are about to be added.
func (b *Book) loadModel(ctx context.Context, more ...string) (*model, error) {
	var names []string
	for _, sheet := range b.Sheets {
		names = append(names, sheet.Name)
	}
	m := &model{Model: formula.NewModel(append(names, more...)...), sheets: map[*Sheet]*formula.Sheet{}}
	m.Epoch = b.epoch
	var size modelSize
	for i, sheet := range b.Sheets {
		m.sheets[sheet] = m.Sheets()[i]
		if err := size.load(ctx, sheet, m.sheets[sheet]); err != nil {
			return nil, err
		}
		if err := m.loadTables(ctx, sheet); err != nil {
			return nil, err
		}
	}
	m.define(b.names, func(_, text string) string { return text })
	return m, nil
}

func (m *model) define(names []definedName, change func(name, formula string) string) {
	for _, n := range names {
		if n.sheet < 0 {
			m.Define(n.name, nil, change(n.name, n.formula))
		} else if n.sheet < len(m.sheets) {
			m.Define(n.name, m.Sheets()[n.sheet], change(n.name, n.formula))
		}
	}
}

func (m *model) formatAt(at formula.Place) string {
	if cell := at.Sheet.Cell(at.Address); cell != nil && cell.Format != nil {
		return *cell.Format
	}
	return ""
}

type modelSize struct{ values, formulas int }

func (size *modelSize) load(ctx context.Context, from *Sheet, to *formula.Sheet) error {
	filled := map[int]*formula.Area{} // by column, the latest array formula that reaches it
	return from.walk(ctx, nil, func(row *storedRow) error {
		if row.hidden && size.values < maxModelCells {
			to.HiddenRows[row.number] = true
			size.values++
		}
		for i := range row.cells {
			stored := &row.cells[i]
			cell := formula.Cell{
				Address: formula.Address{Row: row.number, Column: stored.Column},
				Value:   stored.value(), Formula: stored.Formula, Array: stored.fills != formula.Area{},
				Format: &from.book.style(stored.style).format.code,
			}
			if area := stored.fills; area.First == cell.Address && (area.Last != area.First || cell.Formula == "") {
				_, columns := area.Size()
				for column := range columns {
					filled[area.First.Column+column] = &area
				}
				size.formulas += columns / 100
			}
			if area := filled[cell.Column]; area != nil && area.Contains(cell.Address) {
				if cell.Fills = area; stored.Kind == Empty {
					cell.Value.Kind = formula.Unknown
				}
			}
			weight := 1 + (len(cell.Formula)+len(stored.Text))/100
			switch {
			case cell.Formula != "" || cell.Fills != nil:
				size.formulas += weight
			case stored.Kind == Empty:
				continue
			case size.values >= maxModelCells:
				to.Omit(row.number)
				continue
			default:
				size.values += weight
			}
			to.Set(new(cell))
		}
		if size.formulas > maxModelCells {
			return i18n.Errorf("it has more than the limit of %d formulas; change it in a spreadsheet program", maxModelCells)
		}
		return nil
	})
}

func (m *model) loadTables(ctx context.Context, sheet *Sheet) error {
	parts, err := sheet.book.ownParts(ctx, sheet.path, "table")
	if err != nil {
		return err
	}
	for _, path := range parts {
		t := table{formula.Table{Sheet: m.sheets[sheet], HeaderRows: 1}, path}
		err := sheet.book.scan(ctx, path, maxIndexBytes, func(s *scanner) {
			if s.at("tableColumn") && len(t.Columns) < formula.MaxColumns {
				t.Columns = append(t.Columns, s.attribute("name"))
			} else if s.count == 1 {
				t.Name, t.TotalRows = s.attribute("displayName"), min(max(s.integer("totalsRowCount"), 0), 1)
				t.Area, _ = formula.ParseArea(s.attribute("ref"))
				if s.attribute("headerRowCount") == "0" {
					t.HeaderRows = 0
				}
			}
		})
		if err != nil {
			return err
		}
		m.AddTable(t.Table)
		m.tables = append(m.tables, t)
	}
	return nil
}

// fillIn computes a formula that was stored without its value, as programs other than spreadsheets store them.
func (sh *Sheet) fillIn(ctx context.Context, cell *storedCell, row int) error {
	b := sh.book
	if b.computed == nil {
		m, err := b.loadModel(ctx)
		if err == nil {
			err = m.Compute(ctx)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if b.computed = m; err != nil { // the formulas are shown instead, and damage is reported where it is met
			b.computed = new(model)
		}
	}
	if sheet := b.computed.sheets[sh]; sheet != nil {
		if found := sheet.Cell(formula.Address{Row: row, Column: cell.Column}); found != nil {
			cell.setValue(found.Value, b.style(cell.style).format)
		}
	}
	return nil
}

// value returns the cell as formulas see it.
func (c Cell) value() formula.Value {
	switch c = c.storable(); c.Kind {
	case Text:
		return formula.Value{Kind: formula.Text, Text: c.Text}
	case Error:
		return formula.Value{Kind: formula.Error, Text: c.Text}
	case Bool:
		return formula.Value{Kind: formula.Bool, Number: c.Number}
	case Number, Date, Clock:
		return formula.Value{Kind: formula.Number, Number: c.Number}
	case Empty:
		if c.Formula != "" {
			return formula.Value{Kind: formula.Unknown}
		}
	}
	return formula.Value{}
}

// setValue gives the cell what its formula came to.
func (c *Cell) setValue(v formula.Value, format *numberFormat) {
	c.Kind, c.Text, c.Number = Empty, v.Text, v.Number
	switch v.Kind {
	case formula.Number:
		c.setNumber(v.Number, format)
	case formula.Text:
		c.Kind = Text
	case formula.Bool:
		c.Kind = Bool
	case formula.Error:
		c.Kind = Error
	case formula.Blank, formula.Unknown:
	}
}
