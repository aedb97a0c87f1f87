package word

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/png"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"
	"testing"

	"steward/internal/expect"
	"steward/internal/i18n"
	"steward/internal/markdown"
)

func section(data []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
}

// unpack returns a file's parts, and checks that those in XML are well-formed.
func unpack(t testing.TB, content []byte) map[string]string {
	t.Helper()
	r, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		t.Fatal(err)
	}
	parts := map[string]string{}
	for _, f := range r.File {
		data, err := fs.ReadFile(r, f.Name)
		for d := xml.NewDecoder(bytes.NewReader(data)); err == nil && !strings.Contains(f.Name, "media"); {
			_, err = d.Token()
		}
		if err != nil && !errors.Is(err, io.EOF) {
			t.Fatalf("%s: %v\n%s", f.Name, err, data)
		}
		parts[f.Name] = string(data)
	}
	return parts
}

func openPicture(name string) (*io.SectionReader, error) {
	var b bytes.Buffer
	switch name {
	case "wide.png":
		_ = png.Encode(&b, image.NewGray(image.Rect(0, 0, 1000, 10)))
	case `my pictures\_small (1).png`, "a b.png":
		_ = png.Encode(&b, image.NewGray(image.Rect(0, 0, 96, 48)))
	case "notes.png":
		b.WriteString("no picture")
	default:
		return nil, errors.New(name + " is missing")
	}
	return section(b.Bytes()), nil
}

func create(t testing.TB, markdown string) Result {
	t.Helper()
	made, err := Create(t.Context(), Manuscript{Markdown: markdown, Open: openPicture})
	if err != nil {
		t.Fatal(err)
	}
	return made
}

func textOf(t testing.TB, xml string) string {
	t.Helper()
	s, err := scan(t.Context(), "", []byte(xml))
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSuffix(s.text, "\n")
}

const sample = "# Plan\n\n3. a\n   - b[^n]\n4. *c* [d](https://example.com/?a=1&b=2)\n\n> e\n\n    f\n\n" +
	"| g | h | i |\n|---|:-:|---|\n| j | k | 1,200.50 |\n\n![l](wide.png)\n\n[^n]: [m](https://example.com/m)\n"

func TestCreate(t *testing.T) {
	made := create(t, sample)
	parts := unpack(t, made.Content)
	body := parts["word/document.xml"]
	expect.Contains(t, body, `<w:pStyle w:val="Heading1"/>`, `<w:pStyle w:val="Quote"/>`, `<w:pStyle w:val="SourceCode"/>`, `<w:i/>`,
		`<w:ilvl w:val="1"/><w:numId w:val="2"/>`, `<w:tblHeader/>`, `<w:jc w:val="center"/>`, `<w:jc w:val="right"/>`,
		`<w:footnoteReference w:id="1"/>`, `cx="5731510" cy="57315"`, `descr="l"`)
	expect.Contains(t, parts["word/numbering.xml"], `<w:num w:numId="1"><w:abstractNumId w:val="1"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="3"/>`)
	expect.Contains(t, parts["word/_rels/document.xml.rels"], `Target="https://example.com/?a=1&amp;b=2" TargetMode="External"`)
	expect.Contains(t, parts["word/_rels/footnotes.xml.rels"], "https://example.com/m")
	expect.Contains(t, parts["docProps/core.xml"], "<dc:title>Plan</dc:title>")

	each := func(pattern, text string, check func(string)) {
		for _, found := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
			check(found[1])
		}
	}
	each(`Style w:val="(\w+)"`, body, func(id string) { expect.Contains(t, parts["word/styles.xml"], `w:styleId="`+id+`"`) })
	each(`r:(?:id|embed)="(\w+)"`, body, func(id string) { expect.Contains(t, parts["word/_rels/document.xml.rels"], `Id="`+id+`"`) })
	each(`Target="([^":]+)"`, parts["word/_rels/document.xml.rels"], func(target string) {
		if parts["word/"+target] == "" {
			t.Errorf("%s is missing", target)
		} else if path.Ext(target) == ".xml" {
			expect.Contains(t, parts["[Content_Types].xml"], `"/word/`+target+`"`)
		}
	})
	if !bytes.Equal(made.Content, create(t, sample).Content) {
		t.Error("a second document has other bytes")
	}
}

func TestTextStaysText(t *testing.T) {
	for markdown, want := range map[string]string{
		"Dear <Name> & \"Co\"\x01 </w:t>":   `Dear <Name> & "Co" </w:t>`,
		"\uFEFFAnn Lee\r\n12 High St":       "Ann Lee\n12 High St",
		"2*3*4, 5~7 or 8~9, a_b_c, ~~x~~":   "2*3*4, 5~7 or 8~9, a_b_c, x",
		"**注意：**请付款":                        "注意：请付款",
		`\*a\* &amp; b<br>c`:                "*a* & b\nc",
		"[run](file:///c:/x.exe) [top](#a)": "run (file:///c:/x.exe) top",
		"```\n\t<a>\n\n*b*\n```":            "\t<a>\n\n*b*",
		"<div>a</div>":                      "<div>a</div>",
		"- [x] a\n-\n- b":                   "☒ a\n\nb",
		"a\n\n[^1]: unused":                 "a\nunused",
		"#\u00A0a\u00A0b":                   "a\u00A0b",
		"%d 100%":                           "%d 100%",
	} {
		parts := unpack(t, create(t, markdown).Content)
		if got := textOf(t, parts["word/document.xml"]); got != want {
			t.Errorf("%q gives %q", markdown, got)
		}
		if strings.Contains(parts["word/_rels/document.xml.rels"], "External") {
			t.Errorf("%q gives a link", markdown)
		}
	}
}

func TestPictures(t *testing.T) {
	for _, markdown := range []string{`![](my pictures\_small (1).png)`, "![](a%20b.png)", "![](<a b.png>)"} {
		expect.Contains(t, unpack(t, create(t, markdown).Content)["word/document.xml"], `cx="914400" cy="457200"`)
	}
	made := create(t, "![logo](https://example.com/a.png)")
	expect.Contains(t, unpack(t, made.Content)["word/document.xml"], "<w:hyperlink", ">logo<")
	expect.Contains(t, made.Notes[0](i18n.Current()), "nothing is fetched")
}

func TestCreateRefuses(t *testing.T) {
	for markdown, want := range map[string]string{
		"\x00":                                  "no text",
		"![](gone.png)":                         "gone.png is missing",
		"![](notes.png)":                        "cannot use the picture notes.png",
		"![](data:image/png,a)":                 "path of its file",
		"|a|\n|-|\n|1|2|":                       "more cells than",
		strings.Repeat("a", MaxMarkdownBytes+1): "limit of 1 MB",
		strings.Repeat(">", 200):                "too deeply",
		strings.Repeat("*a ", 200) + strings.Repeat("b* ", 200):     "too deeply",
		strings.Repeat("|a", 64) + "\n" + strings.Repeat("|-", 64):  "63 columns",
		"a|b\n-|-\n" + strings.Repeat("c\n", markdown.MaxCells/2+1): "200000 cells",
	} {
		if _, err := Create(t.Context(), Manuscript{Markdown: markdown, Open: openPicture}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30q: %v", markdown, err)
		}
	}
}

func FuzzCreate(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, markdown string) {
		if made, err := Create(t.Context(), Manuscript{Markdown: markdown, Open: openPicture}); err == nil {
			unpack(t, made.Content)
		}
	})
}

func TestMarksAreCountedByTheParagraph(t *testing.T) {
	half := strings.Repeat("*a* ", markdown.MaxMarks/3)
	if _, _, err := parseMarkdown(half + "\n\n" + half); err != nil {
		t.Error(err)
	}
	for _, marks := range []string{"*a _b ", "[a]("} {
		if _, _, err := parseMarkdown(strings.Repeat(marks, markdown.MaxMarks) + "\n\nend"); err == nil || !strings.Contains(err.Error(), "marks") {
			t.Errorf("%q: got %v", marks, err)
		}
	}
}
