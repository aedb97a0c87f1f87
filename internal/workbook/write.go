package workbook

import (
	"archive/zip"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf16"

	"steward/internal/i18n"
	"steward/internal/workbook/formula"
	"steward/internal/workbook/numfmt"
)

const (
	xmlHeader = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	schemas   = "http://schemas.openxmlformats.org/"
	mainSpace = schemas + "spreadsheetml/2006/main"
	linkSpace = schemas + "officeDocument/2006/relationships"
	partTypes = "application/vnd.openxmlformats-officedocument."
)

// A NewSheet is a table to write.
type NewSheet struct {
	// Name may be empty, for Sheet1 and so on. [SheetName] makes any text fit.
	Name string
	// Header, if there is one, is row 1: bold, frozen, with filters, and repeated on each printed page.
	Header []string
	// Rows start at column A. Each is used before the next is asked for.
	Rows iter.Seq2[[]Cell, error]

	chart *plot
	epoch numfmt.Epoch
}

// Write makes a workbook whose columns fit their content, and which prints on the width of a page.
// Text stays text whatever it starts with. A formula is written as it is given, with the cell's value.
// The same sheets always give the same bytes, and only their compressed form is held in memory.
func Write(ctx context.Context, to io.Writer, sheets ...NewSheet) error {
	names, err := sheetNames(nil, sheets)
	if err != nil {
		return err
	}
	var types, tabs, defined string
	var styles newStyles
	var tables []*tableWriter
	links := []link{{"rIdStyles", "styles", "styles.xml"}}
	for i, sheet := range sheets {
		sheet.Name = names[i]
		table, l := newTableWriter(sheet, styles.index), sheetLink(fmt.Sprint("rId", i+1), i+1)
		if err := table.writeRows(ctx); err != nil {
			return err
		}
		table.writeHeader()
		tables, links = append(tables, table), append(links, l)
		types, tabs, defined = types+sheet.contentTypes(i+1), tabs+tabXML(sheet.Name, i+1, l.id), defined+table.definedNames(i)
	}
	out := &packer{Writer: zip.NewWriter(to)}
	out.put(typesPath, xmlHeader+`<Types xmlns="`+schemas+`package/2006/content-types">`+
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>`+
		`<Default Extension="xml" ContentType="application/xml"/>`+
		contentType("xl/workbook.xml", "spreadsheetml.sheet.main")+contentType("xl/styles.xml", "spreadsheetml.styles")+types+`</Types>`)
	out.put("_rels/.rels", linksXML(link{"rId1", "officeDocument", "xl/workbook.xml"}))
	out.put("xl/workbook.xml", xmlHeader+`<workbook xmlns="`+mainSpace+`"><bookViews><workbookView/></bookViews><sheets>`+tabs+`</sheets>`+
		ifSet(defined != "", `<definedNames>`+defined+`</definedNames>`)+`<calcPr fullCalcOnLoad="1"/></workbook>`)
	out.put("xl/_rels/workbook.xml.rels", linksXML(links...))
	out.put("xl/styles.xml", styles.xml())
	for i, table := range tables {
		table.pack(out, i+1)
	}
	return out.close()
}

// numberedParts returns the names of the nth new sheet, its drawing and its chart.
func numberedParts(n int) []string {
	return []string{
		fmt.Sprintf("xl/worksheets/sheet%d.xml", n), fmt.Sprintf("xl/drawings/drawing%d.xml", n), fmt.Sprintf("xl/charts/chart%d.xml", n),
	}
}

func sheetLink(id string, n int) link {
	return link{id, "worksheet", strings.TrimPrefix(numberedParts(n)[0], "xl/")}
}

func tabXML(name string, id int, linkID string) string {
	return fmt.Sprintf(`<sheet name="%s" sheetId="%d" r:id="%s" xmlns:r="%s"/>`, escape(name), id, linkID, linkSpace)
}

const (
	maxNameLength = 31
	notInNames    = `:\/?*[]`
)

// SheetName returns the nearest thing to text that a sheet can be named.
func SheetName(text string) string {
	var name []rune
	for _, r := range strings.Trim(text, " '") {
		if r < ' ' || strings.ContainsRune(notInNames, r) {
			r = '-'
		}
		if len(utf16.Encode(append(name, r))) > maxNameLength {
			break
		}
		name = append(name, r)
	}
	if strings.EqualFold(string(name), "History") { // Excel keeps that name for itself
		return string(name) + "_"
	}
	return strings.TrimRight(string(name), " '")
}

func checkName(name string) error {
	if fit := SheetName(name); fit != name {
		return i18n.Errorf("Excel does not allow a sheet to be named %q; use up to %d characters and none of %s, such as %q", name, maxNameLength, notInNames, fit)
	}
	return nil
}

// sheetNames returns the names that sheets get after those that there are.
func sheetNames(existing []*Sheet, sheets []NewSheet) ([]string, error) {
	if len(sheets) == 0 || len(existing)+len(sheets) > maxSheets {
		return nil, i18n.Errorf("a workbook needs from 1 to %d sheets", maxSheets)
	}
	names, taken := make([]string, len(sheets)), map[string]bool{}
	for _, sheet := range existing {
		taken[strings.ToLower(sheet.Name)] = true
	}
	for i, sheet := range sheets {
		names[i] = cmp.Or(sheet.Name, fmt.Sprint("Sheet", len(existing)+i+1))
		if err := checkName(names[i]); err != nil {
			return nil, err
		}
		if taken[strings.ToLower(names[i])] {
			return nil, i18n.Errorf("two sheets would be named %q; choose another name", names[i])
		}
		taken[strings.ToLower(names[i])] = true
	}
	return names, nil
}

func (sheet NewSheet) contentTypes(n int) string {
	parts := numberedParts(n)
	return contentType(parts[0], "spreadsheetml.worksheet") +
		ifSet(sheet.chart != nil, contentType(parts[1], "drawing")+contentType(parts[2], "drawingml.chart"))
}

func contentType(part, kind string) string {
	return `<Override PartName="/` + part + `" ContentType="` + partTypes + kind + `+xml"/>`
}

func linksXML(links ...link) string {
	var all strings.Builder
	for _, l := range links {
		all.WriteString(l.xml())
	}
	return xmlHeader + `<Relationships xmlns="` + schemas + `package/2006/relationships">` + all.String() + `</Relationships>`
}

func (l link) xml() string {
	return `<Relationship Id="` + l.id + `" Type="` + linkSpace + "/" + l.kind + `" Target="` + l.target + `"/>`
}

// definedNames returns the names by which a workbook knows a sheet's filter and printed header.
func (t *tableWriter) definedNames(index int) string {
	filter, ok := t.filter()
	if !ok {
		return ""
	}
	fixed := escape(filter.Fixed(t.Name))
	return fmt.Sprintf(`<definedName name="_xlnm._FilterDatabase" localSheetId="%d" hidden="1">%s</definedName>`+
		`<definedName name="_xlnm.Print_Titles" localSheetId="%[1]d">%[3]s!$1:$1</definedName>`,
		index, fixed, escape(formula.QuoteSheet(t.Name)))
}

// A packer writes an archive's parts, and keeps the first error for close.
type packer struct {
	*zip.Writer
	err error
}

// partHeader dates a part 1 January 1980, as Excel does.
func partHeader(name string) *zip.FileHeader {
	const version, firstDay = 20, 1<<5 | 1
	return &zip.FileHeader{Name: name, Method: zip.Deflate, CreatorVersion: version, ReaderVersion: version, ModifiedDate: firstDay}
}

func (p *packer) put(name, content string) {
	var part io.Writer
	if p.err == nil {
		part, p.err = p.CreateHeader(partHeader(name))
	}
	if p.err == nil {
		_, p.err = io.WriteString(part, content)
	}
}

func (p *packer) close() error {
	if p.err != nil {
		return p.err
	}
	return p.Close()
}
