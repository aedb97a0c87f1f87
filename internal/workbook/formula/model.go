package formula

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"steward/internal/workbook/numfmt"
)

// A Model holds a workbook's cells, and computes those of its formulas whose values are [Unknown].
type Model struct {
	Epoch numfmt.Epoch
	// Today is for TODAY, which is not computed while it is zero.
	Today time.Time

	sheets  []*Sheet
	byName  map[string]*Sheet
	names   map[scopedName]string
	tables  map[string]Table
	steps   int // of all computing so far
	depth   int
	scratch *excelize.File // see borrowedFunctions
	waiting []*Cell        // each for the next one's value
}

type scopedName struct {
	name  string
	sheet *Sheet // or nil, for the whole workbook
}

// A Sheet holds the cells of one sheet.
type Sheet struct {
	Name string
	// HiddenRows matter to SUBTOTAL.
	HiddenRows map[int]bool

	columns  map[int][]*Cell // each by row
	last     Address         // no cell is below or to the right of it
	formulas []*Cell
	omitted  int // the first row that lacks cells, or 0
}

// A Cell is a value, and the formula that gave it, if any.
type Cell struct {
	Address
	Value   Value
	Formula string
	// Array is set for an array formula. Computing sets it for a New formula that has to be one.
	Array bool
	// Fills is the area of an array formula or a data table that the cell is a part of, if that has several cells.
	Fills *Area
	// New marks a formula that no spreadsheet program has seen. It means what it would in today's Excel.
	New bool
	// Format is for the caller.
	Format *string
	// Stale is set by [Model.Invalidate].
	Stale bool
	// Fault is set by computing.
	Fault Fault
	// SkipsNumbers is set by computing, if a total passed over text that reads as a number.
	SkipsNumbers bool

	state progress
}

// A Fault is why a New formula has no value in any program.
type Fault uint8

// The faults.
const (
	Circular Fault = iota + 1 // it depends on itself
	Spills                    // it gives several values
)

type progress uint8

const (
	untouched progress = iota
	underWay
	finished
)

// A Table is an area whose columns formulas can name.
type Table struct {
	Name                  string
	Sheet                 *Sheet
	Area                  Area
	HeaderRows, TotalRows int
	Columns               []string
}

// NewModel returns a model with empty sheets of those names.
func NewModel(sheets ...string) *Model {
	m := &Model{byName: map[string]*Sheet{}, names: map[scopedName]string{}, tables: map[string]Table{}}
	for _, name := range sheets {
		sheet := &Sheet{Name: name, HiddenRows: map[int]bool{}, columns: map[int][]*Cell{}}
		m.sheets, m.byName[strings.ToLower(name)] = append(m.sheets, sheet), sheet
	}
	return m
}

// Sheets returns the sheets, in the order in which they were named.
func (m *Model) Sheets() []*Sheet { return m.sheets }

// Define names a formula in one sheet, or with nil in all.
func (m *Model) Define(name string, scope *Sheet, formula string) {
	m.names[scopedName{strings.ToLower(name), scope}] = formula
}

// AddTable adds a table, or replaces the one of that name.
func (m *Model) AddTable(table Table) { m.tables[strings.ToLower(table.Name)] = table }

// Set adds a cell or replaces the one at its address. It is quickest from the top down.
func (s *Sheet) Set(cell *Cell) {
	column := s.columns[cell.Column]
	if i, found := findRow(column, cell.Row); found {
		column[i].Formula, column[i].Fills = "", nil // which is how s.formulas forgets it
		column[i] = cell
	} else {
		s.columns[cell.Column] = slices.Insert(column, i, cell)
	}
	s.last = Address{max(s.last.Row, cell.Row), max(s.last.Column, cell.Column)}
	if cell.isComputed() {
		s.formulas = append(s.formulas, cell)
	}
}

// Omit records that a cell of a row was left out. What refers to that row or a later one is not computed.
func (s *Sheet) Omit(row int) { s.omitted = cmp.Or(s.omitted, row) }

// Cell returns the cell at an address, or nil.
func (s *Sheet) Cell(at Address) *Cell {
	column := s.columns[at.Column]
	if i, found := findRow(column, at.Row); found {
		return column[i]
	}
	return nil
}

// Formulas returns the cells whose values come from formulas, in the order in which they were set.
func (s *Sheet) Formulas() []*Cell {
	s.formulas = slices.DeleteFunc(s.formulas, func(c *Cell) bool { return !c.isComputed() })
	return s.formulas
}

func (c *Cell) isComputed() bool { return c.Formula != "" || c.Fills != nil }

func findRow(column []*Cell, row int) (int, bool) {
	if len(column) == 0 || row > column[len(column)-1].Row {
		return len(column), false
	}
	if i := row - column[0].Row; i >= 0 && i < len(column) && column[i].Row == row { // as in a column without gaps
		return i, true
	}
	return slices.BinarySearchFunc(column, row, func(c *Cell, row int) int { return c.Row - row })
}

// Compute gives each formula whose value is Unknown its value, where it can. It fails only when ctx ends.
func (m *Model) Compute(ctx context.Context) error {
	for _, sheet := range m.sheets {
		for _, cell := range sheet.Formulas() {
			m.valueOf(ctx, sheet, cell)
		}
	}
	return ctx.Err()
}

// sheetOf returns the sheet that a token names, or else home. It is nil for several sheets, or another file's.
func (m *Model) sheetOf(t token, home *Sheet) *Sheet {
	if t.sheet == "" {
		return home
	}
	return m.byName[strings.ToLower(t.sheet)]
}

// definition returns the formula that a name stands for.
func (m *Model) definition(t token, home *Sheet) (formula string, ok bool) {
	name, scope := strings.ToLower(t.body), m.sheetOf(t, home)
	if formula, ok = m.names[scopedName{name, scope}]; !ok && scope != nil {
		formula, ok = m.names[scopedName{name, nil}]
	}
	return formula, ok && scope != nil
}

// tableArea resolves Sales, Sales[Amount], Sales[[#This Row],[Net]:[Tax]] and, within a table, [Amount].
func (m *Model) tableArea(reference string, at Place) (*Sheet, Area, bool) {
	name, inside, _ := strings.Cut(reference, "[")
	table, ok := m.tables[strings.ToLower(name)]
	if name == "" {
		table, ok = m.tableAround(at)
	}
	row := at.Row
	if !ok {
		return nil, Area{}, false
	}
	top, bottom := table.Area.First.Row, table.Area.Last.Row
	first, last := top+table.HeaderRows, bottom-table.TotalRows
	var rows, columns []int
	for _, item := range tableItems("[" + inside) {
		switch strings.ToLower(item) {
		case "":
		case "#all":
			rows = append(rows, top, bottom)
		case "#data":
			rows = append(rows, first, last)
		case "#headers":
			rows, ok = append(rows, top), ok && table.HeaderRows > 0
		case "#totals":
			rows, ok = append(rows, bottom), ok && table.TotalRows > 0
		case "#this row":
			rows, ok = append(rows, row), ok && row >= first && row <= last
		default:
			i := slices.IndexFunc(table.Columns, func(title string) bool { return strings.EqualFold(title, item) })
			columns, ok = append(columns, table.Area.First.Column+i), ok && i >= 0
		}
	}
	if rows == nil {
		rows = []int{first, last}
	}
	if columns == nil {
		columns = []int{table.Area.First.Column, table.Area.Last.Column}
	}
	return table.Sheet, Area{Address{slices.Min(rows), slices.Min(columns)}, Address{slices.Max(rows), slices.Max(columns)}}, ok
}

// tableAround finds none if tables overlap, as they may not.
func (m *Model) tableAround(at Place) (found Table, ok bool) {
	if m.steps += len(m.tables); m.steps > maxSteps {
		return Table{}, false
	}
	for _, table := range m.tables {
		if table.Sheet == at.Sheet && table.Area.Contains(at.Address) {
			if ok {
				return Table{}, false
			}
			found, ok = table, true
		}
	}
	return found, ok
}

// tableItems returns what stands in the innermost square brackets, and a "#" for a word outside them.
func tableItems(brackets string) (items []string) {
	var item []byte
	open := false
	for i := 0; i < len(brackets); i++ {
		switch c := brackets[i]; {
		case c == '[':
			item, open = item[:0], true
		case c == ']' && open:
			items, open = append(items, string(item)), false
		case c == '\'' && i+1 < len(brackets):
			i++
			item = append(item, brackets[i])
		case open:
			item = append(item, c)
		case !strings.ContainsRune(",: ]", rune(c)):
			return []string{"#"}
		}
	}
	return items
}
