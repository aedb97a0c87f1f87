package workbook

import (
	"archive/zip"
	"bytes"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
)

type parts map[string]string

// minimal returns the parts of a workbook whose one sheet, Data, has that XML inside it.
// Its styles are General, a date, money, bold, and text.
func minimal(sheet string) parts {
	return parts{
		typesPath:         `<Types><Override PartName="/xl/calcChain.xml" ContentType="chain"/></Types>`,
		"_rels/.rels":     linksXML(link{"r", "officeDocument", "xl/workbook.xml"}),
		"xl/workbook.xml": `<workbook><sheets><sheet name="Data" sheetId="1" r:id="s"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": linksXML(link{"s", "worksheet", "/xl/data.xml"}, link{"t", "sharedStrings", "strings.xml"},
			link{"y", "styles", "styles.xml"}, link{"c", "calcChain", "calcChain.xml"}),
		"xl/strings.xml": `<sst><si><t>Tea</t></si><si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si></sst>`,
		"xl/styles.xml": `<styleSheet xmlns="` + mainSpace + `"><fonts><font/><font><b/></font></fonts><cellXfs count="5"><xf/><xf numFmtId="14"/>` +
			`<xf numFmtId="4"><alignment/></xf><xf fontId="1"/><xf numFmtId="49"/></cellXfs></styleSheet>`,
		"xl/calcChain.xml": `<calcChain/>`,
		"xl/data.xml":      `<worksheet>` + sheet + `</worksheet>`,
	}
}

func (p parts) with(name, content string) parts {
	p[name] = content
	return p
}

func (p parts) replace(name, old, replacement string) parts {
	return p.with(name, strings.Replace(p[name], old, replacement, 1))
}

func (p parts) zipped() []byte {
	var file bytes.Buffer
	out := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(p)) {
		part, _ := out.CreateHeader(&zip.FileHeader{Name: name})
		_, _ = io.WriteString(part, p[name])
	}
	_ = out.Close()
	return file.Bytes()
}

func unzipped(t testing.TB, file []byte) parts {
	t.Helper()
	opened, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	all := parts{}
	for _, f := range opened.File {
		part, err := f.Open()
		if err != nil {
			t.Fatal(err)
		}
		content, err := io.ReadAll(part)
		if err != nil {
			t.Fatal(err)
		}
		all[f.Name] = string(content)
	}
	return all
}

func everyPage(int, int) bool { return true }

func textOf(t testing.TB, file []byte) string {
	t.Helper()
	pages, err := open(t, file).Pages(t.Context(), everyPage)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, page := range pages {
		text.WriteString(page.Text)
	}
	return text.String()
}

func (r Result) said() string {
	var notes []string
	for _, note := range slices.Concat(r.Remarks, r.Notes) {
		notes = append(notes, note.English())
	}
	return strings.Join(notes, "\n")
}

// inputs takes a string that starts with "f:" as a formula, and an int as a number.
func inputs(values ...any) []Input {
	row := make([]Input, len(values))
	for i, value := range values {
		text, _ := value.(string)
		if formula, ok := strings.CutPrefix(text, "f:"); ok {
			row[i].Formula = formula
		} else if n, ok := value.(int); ok {
			row[i].Value = float64(n)
		} else {
			row[i].Value = value
		}
	}
	return row
}
