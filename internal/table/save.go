package table

import (
	"bytes"
	"context"
	"encoding/csv"
	"math"
	"path"
	"strings"
	"time"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/workbook"
)

// maxSaved bounds the text of a result that is saved.
const maxSaved = 200_000_000

// Save returns the whole result as the content of a file of this name, and notes for the user.
func (q Query) Save(ctx context.Context, name string) (content []byte, notes []Note, err error) {
	var s saver
	write := map[string]func() error{
		".xlsx": func() error { return s.workbook(ctx, stem(name)) },
		".csv":  func() error { return s.text(',') },
		".tsv":  func() error { return s.text('\t') },
	}[extension(name)]
	if write == nil {
		return nil, nil, i18n.Errorf("%s must end in .xlsx, .csv or .tsv", name)
	}
	if err := q.Run(ctx, func(result *Result) error { s.Result = result; return write() }); err != nil {
		return nil, nil, err
	}
	header := phrase.Clip(strings.Join(s.Columns, " | "), 200)
	notes = append(notes, remark("%s has %s under the header %s.", name, phrase.Counted(s.count, "row"), header))
	if s.guarded.count > 0 {
		notes = append(notes, remark("An apostrophe keeps a spreadsheet from running this text as a formula: %s.", s.guarded))
	}
	if s.codes.count > 0 {
		notes = append(notes, warning("Excel drops digits of %s when it opens a text file. An .xlsx file keeps them.", s.codes))
	}
	return s.out.Bytes(), append(notes, s.Notes...), nil
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

func stem(name string) string {
	return strings.TrimSuffix(name[strings.LastIndexAny(name, `/\`)+1:], path.Ext(name))
}

type saver struct {
	*Result
	out            bytes.Buffer
	count, size    int
	guarded, codes tally
}

// rows are those of the result, counted and bounded.
func (s *saver) rows(yield func([]any, error) bool) {
	for row, err := range s.Rows {
		s.count++
		for _, value := range row {
			text, _ := value.(string)
			s.size += max(len(text), 4)
		}
		if s.size > maxSaved {
			err = i18n.Errorf("the result is larger than %d MB; select less", maxSaved/1_000_000)
		}
		if !yield(row, err) || err != nil {
			return
		}
	}
}

// text writes what Excel needs to open a file by a double click: UTF-8 with a byte order mark, and CRLF.
func (s *saver) text(delimiter rune) error {
	s.out.WriteString("\uFEFF")
	out := csv.NewWriter(&s.out)
	out.Comma, out.UseCRLF = delimiter, true
	record := make([]string, len(s.Columns))
	for i, name := range s.Columns {
		record[i] = s.field(name)
	}
	if err := out.Write(record); err != nil {
		return err
	}
	for row, err := range s.rows {
		if err != nil {
			return err
		}
		for i, value := range row {
			record[i] = s.field(value)
		}
		if err := out.Write(record); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func (s *saver) field(value any) string {
	text, isText := value.(string)
	switch line := int32(s.count + 1); {
	case !isText:
		return Show(value)
	case guard(text) != text:
		s.guarded.add(line, text)
		return guard(text)
	case allDigits(text) && (len(text) > maxDigits || len(text) > 1 && text[0] == '0'):
		s.codes.add(line, text)
	}
	return text
}

func (s *saver) workbook(ctx context.Context, sheet string) error {
	rows := func(yield func([]workbook.Cell, error) bool) {
		cells := make([]workbook.Cell, len(s.Columns))
		for row, err := range s.rows {
			for i, value := range row {
				cells[i] = s.cell(value)
			}
			if !yield(cells, err) {
				return
			}
		}
	}
	return workbook.Write(ctx, &s.out, workbook.NewSheet{Name: workbook.SheetName(sheet), Header: s.Columns, Rows: rows})
}

func (s *saver) cell(value any) workbook.Cell {
	switch value := value.(type) {
	case nil:
		return workbook.Cell{}
	case int64:
		if value > -1e15 && value < 1e15 {
			return workbook.Cell{Kind: workbook.Number, Number: float64(value)}
		}
	case float64:
		if s.cents && math.Round(value*100)/100 == value && !math.IsInf(value, 0) {
			return workbook.Cell{Kind: workbook.Number, Number: value, Format: "#,##0.00"}
		} else if !math.IsInf(value, 0) {
			return workbook.Cell{Kind: workbook.Number, Number: value}
		}
	case string:
		for _, layout := range []string{time.DateOnly, time.DateTime} {
			if len(value) == len(layout) && value[4] == '-' {
				if at, err := time.Parse(layout, value); err == nil && at.Year() > 1900 {
					return workbook.Cell{Kind: workbook.Date, Time: at}
				}
			}
		}
	}
	return workbook.Cell{Kind: workbook.Text, Text: Show(value)}
}
