package workbook

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"steward/internal/workbook/formula"
	"steward/internal/workbook/numfmt"
)

// storable returns the cell with a date's number set, and with what no cell can hold put into words.
func (c Cell) storable() Cell {
	switch {
	case c.Kind == Date:
		var ok bool
		if c.Number, ok = c.epoch.Days(c.Time); !ok {
			c.Kind, c.Text = Text, strings.TrimSuffix(c.Time.Format(time.DateTime), " 00:00:00")
		}
	case math.IsInf(c.Number, 0) || math.IsNaN(c.Number):
		c.Kind, c.Text = Error, "#NUM!"
	}
	return c
}

// needsQuote reports whether the cell is text that would turn into a formula or a number if a person
// edited it. A style with a quote prefix prevents that.
func (c Cell) needsQuote() bool {
	if c.Kind != Text || c.Formula != "" {
		return false
	}
	first, _ := utf8.DecodeRuneInString(strings.TrimSpace(c.Text))
	return strings.ContainsRune("=+-@'＝＋－＠$€£¥0123456789", first)
}

// appendCell appends the element of a storable cell.
func appendCell(xml []byte, address string, style int, cell Cell) []byte {
	xml = appendCellStart(xml, address, style, cell)
	if cell.array != (formula.Address{}) {
		xml = appendAll(xml, `<f t="array" ref="`, cell.array.String(), `">`, escape(cell.Formula), "</f>")
	} else if cell.Formula != "" {
		xml = appendAll(xml, "<f>", escape(cell.Formula), "</f>")
	}
	return appendCellEnd(xml, cell)
}

// appendCellStart appends what comes before a cell's formula.
func appendCellStart(xml []byte, address string, style int, cell Cell) []byte {
	xml = appendAll(xml, `<c r="`, address, `"`)
	if style != 0 {
		xml = appendAll(xml, ` s="`, strconv.Itoa(style), `"`)
	}
	if cell.metadata != 0 {
		xml = appendAll(xml, ` cm="`, strconv.Itoa(cell.metadata), `"`)
	}
	switch {
	case cell.Kind == Text && cell.Formula == "":
		xml = append(xml, ` t="inlineStr"`...)
	case cell.Kind == Text:
		xml = append(xml, ` t="str"`...)
	case cell.Kind == Error:
		xml = append(xml, ` t="e"`...)
	case cell.Kind == Bool:
		xml = append(xml, ` t="b"`...)
	}
	return append(xml, '>')
}

// appendCellEnd appends what comes after a cell's formula.
func appendCellEnd(xml []byte, cell Cell) []byte {
	switch {
	case cell.Kind == Empty:
		return append(xml, "</c>"...)
	case cell.Kind == Text && cell.Formula == "":
		spaced := strings.TrimSpace(cell.Text) != cell.Text || strings.ContainsAny(cell.Text, "\n\t")
		return appendAll(xml, "<is><t", ifSet(spaced, ` xml:space="preserve"`), ">", escape(strings.ReplaceAll(cell.Text, "\r\n", "\n")), "</t></is></c>")
	case cell.Kind == Text || cell.Kind == Error:
		return appendAll(xml, "<v>", escape(cell.Text), "</v></c>")
	}
	notation := byte('f')
	if size := math.Abs(cell.Number); size >= 1e15 || size < 1e-9 && size > 0 {
		notation = 'E'
	}
	return append(strconv.AppendFloat(append(xml, "<v>"...), cell.Number, notation, -1, 64), "</v></c>"...)
}

func appendAll(xml []byte, pieces ...string) []byte {
	for _, piece := range pieces {
		xml = append(xml, piece...)
	}
	return xml
}

// A look is how a cell of a new sheet is to appear.
type look struct {
	format                                      string
	header, total, left, right, wrapped, quoted bool
}

// firstCustomFormat is the lowest number that a workbook may give a format of its own.
const firstCustomFormat = 164

// builtinFormats returns the numbers of the formats that need no definition, and are the same in every country.
func builtinFormats() map[string]int {
	ids := map[string]int{}
	for _, id := range []int{0, 1, 2, 3, 4, 9, 10, 49} {
		ids[numfmt.Builtin(id)] = id
	}
	return ids
}

// Steward's font, fill and border for a header and for totals. The first of each is the default.
const (
	plainFont   = `<font><sz val="11"/><name val="Calibri"/><family val="2"/></font>`
	boldFont    = `<font><b/><sz val="11"/><name val="Calibri"/><family val="2"/></font>`
	headerFill  = `<fill><patternFill patternType="solid"><fgColor rgb="FFDDE6F2"/></patternFill></fill>`
	noBorder    = `<border><left/><right/><top/><bottom/><diagonal/></border>`
	borderBelow = `<border><left/><right/><top/><bottom style="thin"><color rgb="FF44546A"/></bottom><diagonal/></border>`
	borderAbove = `<border><left/><right/><top style="thin"><color rgb="FF44546A"/></top><bottom/><diagonal/></border>`
)

// newStyles numbers the looks of a new workbook.
type newStyles struct {
	looks   []look
	indexes map[look]int
}

func (s *newStyles) index(l look) int {
	if s.indexes == nil { // no cell gets the first style, whose alignment LibreOffice ignores
		s.looks, s.indexes = []look{{}}, map[look]int{}
	}
	index, known := s.indexes[l]
	if !known {
		index = len(s.looks)
		s.looks, s.indexes[l] = append(s.looks, l), index
	}
	return index
}

func (s *newStyles) xml() string {
	s.index(look{})
	ids, custom := builtinFormats(), 0
	var formats, styles strings.Builder
	for _, l := range s.looks {
		if _, known := ids[l.format]; !known {
			ids[l.format] = firstCustomFormat + custom
			formats.WriteString(formatXML(ids[l.format], l.format))
			custom++
		}
		styles.WriteString(l.xml(ids[l.format], dress{boldFont: 1, headerFill: 2, borderBelow: 1, borderAbove: 2}))
	}
	xml := xmlHeader + `<styleSheet xmlns="` + mainSpace + `">` + ifSet(custom > 0, fmt.Sprintf(`<numFmts count="%d">%s</numFmts>`, custom, &formats))
	return xml + `<fonts count="2">` + plainFont + boldFont + `</fonts>` +
		`<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>` + headerFill + `</fills>` +
		`<borders count="3">` + noBorder + borderBelow + borderAbove + `</borders>` +
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>` +
		fmt.Sprintf(`<cellXfs count="%d">%s</cellXfs>`, len(s.looks), &styles) +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`
}

func formatXML(id int, code string) string {
	return fmt.Sprintf(`<numFmt numFmtId="%d" formatCode="%s"/>`, id, escape(code))
}

// A dress says where a workbook's styles list Steward's fonts, fill and borders.
type dress struct{ plainFont, boldFont, headerFill, borderBelow, borderAbove int }

func (l look) xml(formatID int, d dress) string {
	font, fill, border := d.plainFont, 0, 0
	if l.header {
		font, fill, border = d.boldFont, d.headerFill, d.borderBelow
	} else if l.total {
		font, border = d.boldFont, d.borderAbove
	}
	return fmt.Sprintf(`<xf numFmtId="%d" fontId="%d" fillId="%d" borderId="%d" xfId="0"%s applyNumberFormat="1" applyFont="1" `+
		`applyFill="1" applyBorder="1" applyAlignment="1"><alignment vertical="top"%s%s%s/></xf>`,
		formatID, font, fill, border, ifSet(l.quoted, ` quotePrefix="1"`), ifSet(l.wrapped, ` wrapText="1"`),
		ifSet(l.left, ` horizontal="left"`), ifSet(l.right, ` horizontal="right" indent="2"`)) // clear of the filter's button
}
