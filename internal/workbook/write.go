package workbook

import (
	"archive/zip"
	"context"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode/utf16"

	"steward/internal/i18n"
	"steward/internal/workbook/formula"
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
}

// Write makes a workbook whose columns fit their content, and which prints on the width of a page.
// Text stays text whatever it starts with. A formula is written as it is given, with the cell's value.
// The same sheets always give the same bytes, and only their compressed form is held in memory.
func Write(ctx context.Context, to io.Writer, sheets ...NewSheet) error {
	names, err := sheetNames(sheets)
	if err != nil {
		return err
	}
	out := &packer{Writer: zip.NewWriter(to)}
	out.put("[Content_Types].xml", contentTypes(sheets))
	out.put("_rels/.rels", linksXML(link{"rId1", "officeDocument", "xl/workbook.xml"}))
	var tabs, defined strings.Builder
	var styles newStyles
	links := []link{{"styles", "styles", "styles.xml"}}
	for i, sheet := range sheets {
		n := i + 1
		table := newTableWriter(sheet, styles.index)
		if err := table.writeRows(ctx); err != nil {
			return err
		}
		table.pack(out, fmt.Sprintf("xl/worksheets/sheet%d.xml", n))
		if sheet.chart != nil {
			sheet.chart.pack(out, n, names[i], table.chartArea())
		}
		links = append(links, link{fmt.Sprint("rId", n), "worksheet", fmt.Sprintf("worksheets/sheet%d.xml", n)})
		fmt.Fprintf(&tabs, `<sheet name="%s" sheetId="%d" r:id="rId%[2]d"/>`, escape(names[i]), n)
		defined.WriteString(table.definedNames(i, names[i]))
	}
	book := `<bookViews><workbookView/></bookViews><sheets>` + tabs.String() + `</sheets>`
	if defined.Len() > 0 {
		book += `<definedNames>` + defined.String() + `</definedNames>`
	}
	out.put("xl/workbook.xml", xmlHeader+`<workbook xmlns="`+mainSpace+`" xmlns:r="`+linkSpace+`">`+book+`<calcPr fullCalcOnLoad="1"/></workbook>`)
	out.put("xl/_rels/workbook.xml.rels", linksXML(links...))
	out.put("xl/styles.xml", styles.xml())
	return out.close()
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

func sheetNames(sheets []NewSheet) ([]string, error) {
	if len(sheets) == 0 || len(sheets) > maxSheets {
		return nil, i18n.Errorf("a workbook needs from 1 to %d sheets", maxSheets)
	}
	names, taken := make([]string, len(sheets)), map[string]bool{}
	for i, sheet := range sheets {
		if names[i] = sheet.Name; sheet.Name == "" {
			names[i] = fmt.Sprint("Sheet", i+1)
		}
		if err := checkName(names[i]); err != nil {
			return nil, err
		}
		if taken[strings.ToLower(names[i])] {
			return nil, i18n.Errorf("two sheets are named %q; rename one", names[i])
		}
		taken[strings.ToLower(names[i])] = true
	}
	return names, nil
}

func contentTypes(sheets []NewSheet) string {
	types := xmlHeader + `<Types xmlns="` + schemas + `package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>` +
		contentType("xl/workbook.xml", "spreadsheetml.sheet.main") + contentType("xl/styles.xml", "spreadsheetml.styles")
	for i, sheet := range sheets {
		types += contentType(fmt.Sprintf("xl/worksheets/sheet%d.xml", i+1), "spreadsheetml.worksheet")
		if sheet.chart != nil {
			types += contentType(fmt.Sprintf("xl/drawings/drawing%d.xml", i+1), "drawing") +
				contentType(fmt.Sprintf("xl/charts/chart%d.xml", i+1), "drawingml.chart")
		}
	}
	return types + `</Types>`
}

func contentType(part, kind string) string {
	return `<Override PartName="/` + part + `" ContentType="` + partTypes + kind + `+xml"/>`
}

func linksXML(links ...link) string {
	text := xmlHeader + `<Relationships xmlns="` + schemas + `package/2006/relationships">`
	for _, l := range links {
		text += l.xml()
	}
	return text + `</Relationships>`
}

func (l link) xml() string {
	return `<Relationship Id="` + l.id + `" Type="` + linkSpace + "/" + l.kind + `" Target="` + l.target + `"/>`
}

// definedNames returns the names by which a workbook knows a sheet's filter and printed header.
func (t *tableWriter) definedNames(index int, sheet string) string {
	filter, ok := t.filter()
	if !ok {
		return ""
	}
	fixed := escape(filter.Fixed(sheet))
	return fmt.Sprintf(`<definedName name="_xlnm._FilterDatabase" localSheetId="%d" hidden="1">%s</definedName>`+
		`<definedName name="_xlnm.Print_Titles" localSheetId="%[1]d">%[3]s!$1:$1</definedName>`,
		index, fixed, escape(formula.QuoteSheet(sheet)))
}

// A packer writes an archive's parts, and keeps the first error for close.
type packer struct {
	*zip.Writer
	err error
}

// partHeader dates a part 1 January 1980, as Excel does.
func partHeader(name string) *zip.FileHeader {
	const version, firstDay = 20, 1<<5 | 1
	return &zip.FileHeader{Name: name, Method: zip.Deflate, CreatorVersion: version, ReaderVersion: version, ModifiedDate: firstDay} //nolint:staticcheck // Modified would add a field that depends on the time zone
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
