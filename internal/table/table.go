// Package table runs read-only SQL over CSV, TSV and XLSX files as people save them.
//
// A file becomes a grid of text. The header and any totals are found in that, each column gets a
// type from all its cells, and the columns that a query uses go into a database in memory.
// Whatever was left out, guessed or could not be read is in a note that names the option to change it.
package table

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/phrase"
)

const (
	maxBytes   = 200_000_000 // of text, in all the files of a query
	maxCells   = 30_000_000  // in all the files of a query
	maxColumns = 1000
)

var errTooLarge = i18n.Errorf("the files of a query can hold at most %d MB of text and %d million cells; split them, or query fewer at once",
	maxBytes/1_000_000, maxCells/1_000_000)

// Options say how to read a file. Their zero values leave it to the file.
type Options struct {
	Sheet string `json:"sheet,omitempty"`
	// HeaderRow counts from 1, as a sheet's rows or a text's lines do. -1 means that there is none.
	HeaderRow int `json:"header_row,omitempty"`
	// Dates is dmy, mdy or ymd, and Decimal is point or comma. They yield to a column that can be read in only one way.
	Dates    string `json:"dates,omitempty" jsonschema:"enum=dmy,enum=mdy,enum=ymd"`
	Decimal  string `json:"decimal,omitempty" jsonschema:"enum=point,enum=comma"`
	Encoding string `json:"encoding,omitempty"`
	// AsText names columns to keep as they are written.
	AsText []string `json:"as_text,omitempty"`
	// AllRows keeps what looks like totals, footers, units or a repeated header.
	AllRows bool `json:"all_rows,omitempty"`
}

// Or returns o, with other's options where o has none.
func (o Options) Or(other Options) Options {
	return Options{
		cmp.Or(o.Sheet, other.Sheet), cmp.Or(o.HeaderRow, other.HeaderRow), cmp.Or(o.Dates, other.Dates),
		cmp.Or(o.Decimal, other.Decimal), cmp.Or(o.Encoding, other.Encoding), slices.Concat(o.AsText, other.AsText),
		o.AllRows || other.AllRows,
	}
}

// A Source is a file to query.
type Source struct {
	Name string
	File *io.SectionReader
	// Password opens a workbook that is locked.
	Password string
	Options
}

// A table is a file's rows of data, under named and typed columns.
type table struct {
	Source
	outline
	head    int     // the header's row, or -1
	id      string  // t1, t2 and so on
	data    []int32 // the rows of the grid that hold data
	columns []*column
	named   map[string]*column // by name in lower case
}

// readAll reads the sources as t1, t2 and so on.
func readAll(ctx context.Context, sources []Source) ([]*table, error) {
	var tables []*table
	left := room{maxBytes, maxCells}
	for i, source := range sources {
		t := &table{Source: source, id: fmt.Sprint("t", i+1), outline: outline{grid: &grid{room: left}}}
		if err := t.read(ctx); err != nil {
			return nil, cmp.Or(ctx.Err(), i18n.Errorf("cannot read %s: %w", source.Name, err))
		}
		left = room{left.bytes - t.text.Len(), left.cells - max(len(t.ends), len(t.rows)*t.width)}
		tables = append(tables, t)
	}
	restoreZeros(tables)
	return tables, nil
}

func (t *table) read(ctx context.Context) error {
	format, err := new(document.Reader).Format(document.Request{Name: t.Name, File: t.File, Size: t.File.Size()})
	switch {
	case format == document.XLSX || err != nil && t.Password != "":
		err = t.readSheet(ctx, t.File, t.Sheet, t.Password)
	case format == document.Text || err != nil && t.Encoding != "":
		err = t.readText(ctx, t.File, t.Encoding)
	case err != nil && isDelimited(t.Name) && t.File.Size() <= maxBytes:
		err = i18n.Errorf("%w. If it is text with NUL bytes, set encoding, as to utf-8 or utf-16le", err)
	case err == nil:
		err = i18n.New("only CSV, TSV and XLSX files can be queried; save it as one of those, or use read_document")
	}
	if err != nil {
		return err
	}
	if len(t.rows) == 0 {
		return t.emptiness()
	}
	if err := t.findColumns(); err != nil {
		return err
	}
	t.findData()
	t.fillMerged()

	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, c := range t.columns {
		group.Go(func() error { return recovered(func() error { return t.survey(ctx, c) }) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, c := range t.columns {
		t.settle(c)
	}
	return nil
}

func (t *table) emptiness() error {
	if len(t.otherSheets) > 0 {
		return i18n.Errorf("its sheet %q is empty; set sheet to one of %q", t.sheet, t.otherSheets)
	}
	return i18n.New("it is empty")
}

// describe tells a model what it can query.
func (t *table) describe() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s is %s", t.id, t.Name)
	if t.sheet != "" {
		fmt.Fprintf(&text, ", sheet %q", t.sheet)
	}
	fmt.Fprintf(&text, ", with %s. Columns: ", phrase.English.Count(len(t.data), "row"))
	const most = 2500
	for i, c := range t.columns {
		if i > 0 {
			text.WriteString(", ")
		}
		if text.Len() > most {
			fmt.Fprintf(&text, "and %d more", len(t.columns)-i)
			break
		}
		fmt.Fprintf(&text, "%s %s", quoteName(c.name), c.describe())
	}
	if len(t.otherSheets) > 0 {
		fmt.Fprintf(&text, ". For another sheet, set sheet to one of %s", phrase.Clip(fmt.Sprintf("%q", t.otherSheets), most))
	}
	return text.String() + "."
}

// allNotes returns what must be said of the file, and of the columns that the query uses.
func (t *table) allNotes() (notes []Note) {
	for _, c := range t.columns {
		if c.used {
			for _, note := range c.notes {
				notes = append(notes, Note{i18n.Defer("%s, column %q: %s", t.Name, c.name, note), note.Mild})
			}
		}
	}
	for _, note := range t.notes {
		notes = append(notes, Note{i18n.Defer("%s: %s", t.Name, note), note.Mild})
	}
	return notes
}

func quoteName(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
