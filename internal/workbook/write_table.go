package workbook

import (
	"bytes"
	"compress/flate"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/width"

	"steward/internal/i18n"
	"steward/internal/workbook/formula"
)

const (
	maxTextLength = 32767
	// Widths are in digits of the default font. Longer text wraps.
	minWidth, maxWidth = 9.0, 60.0
	boldScale          = 1.1
	// portraitWidth is about what fits across an upright page.
	portraitWidth = 90
	// Heights are in points.
	lineHeight, maxHeight = 16, 409
)

// A tableWriter makes the XML of a new sheet.
type tableWriter struct {
	NewSheet
	style   func(look) int
	columns []column
	formats map[string]*numberFormat
	// last is the last row, and lastRecord the last before any totals.
	last, lastRecord int

	header      []byte
	headerLines int
	body        bytes.Buffer // the rows, compressed
	deflater    *flate.Writer
}

type column struct {
	name            string
	width           float64
	numbers, others int
	// measured holds the largest and smallest number of each format that the width allows for.
	measured map[string][2]float64
}

func newTableWriter(sheet NewSheet, style func(look) int) *tableWriter {
	t := &tableWriter{NewSheet: sheet, style: style, formats: map[string]*numberFormat{}}
	t.deflater, _ = flate.NewWriter(&t.body, 3) // twice as fast as the default, for a tenth more
	if len(sheet.Header) > 0 {
		t.last, t.lastRecord = 1, 1
	}
	return t
}

func (t *tableWriter) writeRows(ctx context.Context) error {
	if err := t.widen(len(t.Header)); err != nil {
		return err
	}
	for i, title := range t.Header {
		if err := checkLength(title, formula.Address{Row: 1, Column: i + 1}); err != nil {
			return err
		}
	}
	if t.Rows == nil {
		return nil
	}
	var xml []byte
	for cells, err := range t.Rows {
		if err == nil {
			err = ctx.Err()
		}
		if err == nil {
			xml, err = t.appendRow(xml[:0], cells)
		}
		if err != nil {
			return err
		}
		_, _ = t.deflater.Write(xml) // to memory
	}
	return nil
}

func (t *tableWriter) widen(columns int) error {
	if columns > formula.MaxColumns {
		return i18n.Errorf("a sheet holds at most %d columns", formula.MaxColumns)
	}
	for len(t.columns) < columns {
		t.columns = append(t.columns, column{name: ColumnName(len(t.columns) + 1), measured: map[string][2]float64{}})
	}
	return nil
}

func (t *tableWriter) appendRow(xml []byte, cells []Cell) ([]byte, error) {
	if t.last++; t.last > formula.MaxRows {
		return nil, i18n.Errorf("a sheet holds at most %d rows; save it as CSV", formula.MaxRows)
	}
	if err := t.widen(len(cells)); err != nil {
		return nil, err
	}
	if t.lastRecord == t.last-1 && (len(cells) == 0 || !cells[0].Bold) {
		t.lastRecord = t.last
	}
	row := strconv.Itoa(t.last)
	xml = appendAll(xml, `<row r="`, row, `"`)
	attributesEnd, lines := len(xml), 1
	xml = append(xml, '>')
	for i, cell := range cells {
		if cell.Kind == Empty && cell.Formula == "" && !cell.Bold {
			continue
		}
		if err := checkLength(cell.Text, formula.Address{Row: t.last, Column: i + 1}); err != nil {
			return nil, err
		}
		cell.epoch = t.epoch
		cell = cell.storable()
		look := look{format: cell.formatCode(), total: cell.Bold, quoted: cell.needsQuote()}
		if t.formats[look.format] == nil {
			t.formats[look.format] = newNumberFormat(look.format)
		}
		cell.format = t.formats[look.format].parsed
		needed := t.columns[i].fit(cell, look.format)
		look.wrapped, look.left, lines = needed > 1, cell.Kind == Date, max(lines, needed)
		xml = appendCell(xml, t.columns[i].name+row, t.style(look), cell)
	}
	return append(slices.Insert(xml, attributesEnd, []byte(height(lines))...), `</row>`...), nil
}

// height returns the attribute for a row of several lines, which not every program fits by itself.
func height(lines int) string {
	if lines <= 1 {
		return ""
	}
	return fmt.Sprintf(` ht="%d"`, min(lines*lineHeight, maxHeight))
}

func checkLength(text string, at formula.Address) error {
	if len(text) > maxTextLength && len(utf16.Encode([]rune(text))) > maxTextLength {
		return i18n.Errorf("the text for cell %s is longer than the %d characters that a cell holds", at, maxTextLength)
	}
	return nil
}

// fit widens the column for a cell, and returns how many lines the cell takes.
func (c *column) fit(cell Cell, format string) (lines int) {
	if cell.Kind == Number || cell.Kind == Clock {
		c.numbers++
	} else if cell.Kind != Empty {
		c.others++
	}
	if cell.Kind != Text {
		// Showing a number is slow, and in a long column it is the extremes that are widest.
		const sample = 100
		seen, long := c.measured[format], c.numbers+c.others > sample
		if cell.Kind == Empty || long && cell.Number <= seen[0] && cell.Number >= seen[1] {
			return 1
		}
		if long && cell.Kind == Number {
			cell.Number *= 2
		}
		c.measured[format] = [2]float64{max(seen[0], cell.Number), min(seen[1], cell.Number)}
	}
	if cell.Bold {
		return c.fitText(cell.Shown(), boldScale, 2)
	}
	return c.fitText(cell.Shown(), 1, 2)
}

func (c *column) fitText(text string, scale, margin float64) (lines int) {
	for line := range strings.SplitSeq(text, "\n") {
		needed := textWidth(line)*scale + margin
		c.width, lines = max(c.width, min(needed, maxWidth)), lines+int(math.Ceil(needed/maxWidth))
	}
	return lines
}

func textWidth(line string) (total float64) {
	for _, r := range line {
		switch {
		case r >= 'A' && r <= 'Z', r == 'm', r == 'w', r == '@', r == '%':
			total += 1.3
		case r >= 0x1100 && (width.LookupRune(r).Kind() == width.EastAsianWide || width.LookupRune(r).Kind() == width.EastAsianFullwidth):
			total += 2.1
		default:
			total++
		}
	}
	return total
}

func (t *tableWriter) filter() (formula.Area, bool) {
	return formula.Area{
		First: formula.Address{Row: 1, Column: 1}, Last: formula.Address{Row: t.lastRecord, Column: len(t.columns)},
	}, len(t.Header) > 0
}

// chartArea places a chart under a short table, where both are seen and printed together, or else beside it.
func (t *tableWriter) chartArea() formula.Address {
	if t.last <= 20 {
		return formula.Address{Row: t.last + 2, Column: 1}
	}
	return formula.Address{Row: 3, Column: min(len(t.columns)+2, formula.MaxColumns)}
}

// writeHeader comes after writeRows, since a title is aligned as its column is.
func (t *tableWriter) writeHeader() {
	for i, title := range t.Header {
		c, cell := &t.columns[i], Cell{Kind: Text, Text: title}
		const filterButton = 4
		t.headerLines = max(t.headerLines, c.fitText(title, boldScale, filterButton))
		style := t.style(look{header: true, right: c.numbers > c.others, wrapped: true, quoted: cell.needsQuote()})
		t.header = appendCell(t.header, c.name+"1", style, cell)
	}
}

// head returns the XML up to the first record.
func (t *tableWriter) head() string {
	var xml strings.Builder
	used := formula.Area{First: formula.Address{Row: 1, Column: 1}, Last: formula.Address{Row: max(t.last, 1), Column: max(len(t.columns), 1)}}
	fmt.Fprintf(&xml, `%s<worksheet xmlns="%s" xmlns:r="%s"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><dimension ref="%s"/>`,
		xmlHeader, mainSpace, linkSpace, used)
	if t.header != nil {
		xml.WriteString(`<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>`)
	}
	fmt.Fprintf(&xml, `<sheetFormatPr defaultRowHeight="%d"/>`, lineHeight)
	if len(t.columns) > 0 {
		xml.WriteString(`<cols>`)
		for i, c := range t.columns {
			fmt.Fprintf(&xml, `<col min="%d" max="%[1]d" width="%g" customWidth="1"/>`, i+1, math.Ceil(max(c.width, minWidth)))
		}
		xml.WriteString(`</cols>`)
	}
	xml.WriteString(`<sheetData>`)
	if t.header != nil {
		fmt.Fprintf(&xml, `<row r="1"%s>%s</row>`, height(t.headerLines), t.header)
	}
	return xml.String()
}

func (t *tableWriter) tail() string {
	xml, across := `</sheetData>`, 0.0
	if filter, ok := t.filter(); ok {
		xml += `<autoFilter ref="` + filter.String() + `"/>`
	}
	for _, c := range t.columns {
		across += max(c.width, minWidth)
	}
	orientation := "portrait"
	if across > portraitWidth || t.chart != nil && t.chartArea().Column > 1 {
		orientation = "landscape"
	}
	xml += `<pageMargins left="0.6" right="0.6" top="0.75" bottom="0.75" header="0.3" footer="0.3"/>` +
		`<pageSetup orientation="` + orientation + `" fitToHeight="0"/>` +
		`<headerFooter><oddFooter>&amp;C&amp;P / &amp;N</oddFooter></headerFooter>`
	if t.chart != nil {
		xml += `<drawing r:id="rId1"/>`
	}
	return xml + `</worksheet>`
}

// pack writes the nth sheet. Its head is compressed last and put first, since a flushed Deflate stream
// can be continued by another.
func (t *tableWriter) pack(out *packer, n int) {
	if t.chart != nil {
		t.chart.pack(out, n, t.Name, t.chartArea())
	}
	head := t.head()
	_, tailErr := io.WriteString(t.deflater, t.tail())
	closeErr := t.deflater.Close()

	var packed bytes.Buffer
	t.deflater.Reset(&packed)
	_, headErr := io.WriteString(t.deflater, head)
	flushErr := t.deflater.Flush()
	packed.Write(t.body.Bytes())

	sum := crc32.NewIEEE()
	size, sumErr := io.Copy(sum, flate.NewReader(bytes.NewReader(packed.Bytes())))
	if out.err = errors.Join(out.err, tailErr, closeErr, headErr, flushErr, sumErr); out.err != nil {
		return
	}
	header := partHeader(numberedParts(n)[0])
	header.CRC32, header.UncompressedSize64, header.CompressedSize64 = sum.Sum32(), uint64(size), uint64(packed.Len())
	var part io.Writer
	if part, out.err = out.CreateRaw(header); out.err == nil {
		_, out.err = packed.WriteTo(part)
	}
}
