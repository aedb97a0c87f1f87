// Package word makes Word documents from Markdown, and replaces text in those that exist.
//
// Its errors are clauses for the user or the model, and leave out the document's name.
package word

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"

	"steward/internal/i18n"
)

// MaxMarkdownBytes limits the text that a document is made from.
const MaxMarkdownBytes = 1 << 20

// A Manuscript is what a document is made from.
type Manuscript struct {
	Markdown string
	// Letter chooses US Letter paper over A4.
	Letter, Landscape bool
	// Open opens a picture by its path. Its error names the file.
	Open func(path string) (*io.SectionReader, error)
}

// A Result is the content of a DOCX file, with what the user should know of it.
type Result struct {
	Content []byte
	// Notes are reasons to look twice, and Remarks only good to know.
	Notes, Remarks []i18n.Deferred
}

// Create returns a new document. The same manuscript always gives the same bytes.
func Create(ctx context.Context, m Manuscript) (Result, error) {
	source, root, err := parseMarkdown(m.Markdown)
	if err != nil {
		return Result{}, err
	}
	w := &writer{
		Manuscript: m, source: source, stopped: ctx.Err,
		definitions: definitions(root, source), footnoteNumbers: map[string]int{}, media: map[string]*medium{},
	}
	w.part = &w.body
	w.blocks(root, setting{})
	if w.err != nil {
		return Result{}, w.err
	}
	content, err := w.pack()
	return Result{Content: content, Notes: w.notes}, err
}

// A writer turns a tree of Markdown into the parts of a document. Its first failure stays in err.
type writer struct {
	Manuscript
	source  []byte
	stopped func() error

	*part           // the one that is being written
	body, footnotes part
	definitions     map[string]ast.Node // of footnotes, by label
	footnoteNumbers map[string]int
	lists           []list
	media           map[string]*medium // by path
	files           []file
	drawings        int
	title           string

	notes []i18n.Deferred
	err   error
}

func (w *writer) fail(err error) { w.err = cmp.Or(w.err, err) }

// A part is the XML of some text, and what it refers to.
type part struct {
	strings.Builder
	relations []string
}

func (p *part) printf(format string, args ...any) { fmt.Fprintf(p, format, args...) }

const relationTypes = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

// relate returns the id by which the part refers to another, or to an address.
func (p *part) relate(kind, target string) string {
	id, mode := fmt.Sprintf("rId%d", len(p.relations)+1), ""
	if kind == "hyperlink" {
		mode = ` TargetMode="External"`
	}
	p.relations = append(p.relations, fmt.Sprintf(`<Relationship Id="%s" Type="%s/%s" Target="%s"%s/>`, id, relationTypes, kind, escape(target), mode))
	return id
}

func relationships(relations ...string) string {
	return declaration + `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` +
		strings.Join(relations, "") + `</Relationships>`
}

// Lengths are in twips, of which an inch has 1,440.
const margin = 1440

func (m Manuscript) paper() (width, height int) {
	width, height = 11906, 16838
	if m.Letter {
		width, height = 12240, 15840
	}
	if m.Landscape {
		return height, width
	}
	return width, height
}

// room returns the size that text has on a page.
func (m Manuscript) room() (width, height int) {
	width, height = m.paper()
	return width - 2*margin, height - 2*margin
}

const (
	declaration = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	mainSpace   = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"

	footer = `<w:p><w:pPr><w:pStyle w:val="Footer"/></w:pPr><w:fldSimple w:instr=" PAGE "><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p>`
	// Without the last setting, Word opens the document in its compatibility mode.
	settings = `<w:footnotePr><w:footnote w:id="-1"/><w:footnote w:id="0"/></w:footnotePr>` +
		`<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>`
	separators = `<w:footnote w:type="separator" w:id="-1"><w:p><w:r><w:separator/></w:r></w:p></w:footnote>` +
		`<w:footnote w:type="continuationSeparator" w:id="0"><w:p><w:r><w:continuationSeparator/></w:r></w:p></w:footnote>`
)

//go:embed styles.xml
var styles string

type file struct{ name, content string }

func (w *writer) pack() ([]byte, error) {
	types := `<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>` +
		`<Default Extension="png" ContentType="image/png"/><Default Extension="jpeg" ContentType="image/jpeg"/>` +
		`<Override PartName="/docProps/core.xml" ContentType="application/vnd.openxmlformats-package.core-properties+xml"/>`
	var parts []file
	add := func(name, kind, root, content string) {
		types += fmt.Sprintf(`<Override PartName="/word/%s.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.%s+xml"/>`, name, kind)
		parts = append(parts, file{"word/" + name + ".xml",
			fmt.Sprintf(`%s<w:%s xmlns:w="%s" xmlns:r="%s">%s</w:%[2]s>`, declaration, root, mainSpace, relationTypes, content)})
	}
	attach := func(kind, root, content string) string {
		add(kind, kind, root, content)
		return w.body.relate(kind, kind+".xml")
	}
	attach("styles", "styles", eastAsian(w.Markdown).Replace(styles)+headingStyles())
	attach("numbering", "numbering", numbering(w.lists))
	attach("settings", "settings", settings)
	attach("footnotes", "footnotes", separators+w.footnotes.String())
	section := w.section(attach("footer", "ftr", footer))
	add("document", "document.main", "document", "<w:body>"+w.body.String()+section+"</w:body>")

	files := append([]file{
		{"[Content_Types].xml", declaration + `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` + types + `</Types>`},
		{"_rels/.rels", relationships(
			`<Relationship Id="rId1" Type="`+relationTypes+`/officeDocument" Target="word/document.xml"/>`,
			`<Relationship Id="rId2" Type="http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties" Target="docProps/core.xml"/>`)},
		{"word/_rels/document.xml.rels", relationships(w.body.relations...)},
		{"word/_rels/footnotes.xml.rels", relationships(w.footnotes.relations...)},
		{"docProps/core.xml", declaration + `<cp:coreProperties xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties"` +
			` xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>` + escape(w.title) + `</dc:title></cp:coreProperties>`},
	}, parts...)
	return zipped(append(files, w.files...))
}

func (m Manuscript) section(footerID string) string {
	width, height := m.paper()
	orientation := "portrait"
	if m.Landscape {
		orientation = "landscape"
	}
	return fmt.Sprintf(`<w:sectPr><w:footerReference w:type="default" r:id="%s"/><w:pgSz w:w="%d" w:h="%d" w:orient="%s"/>`+
		`<w:pgMar w:top="%d" w:right="%[5]d" w:bottom="%[5]d" w:left="%[5]d" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>`,
		footerID, width, height, orientation, margin)
}

// eastAsian fills in the styles' East Asian font and language. The same character has other shapes in each.
func eastAsian(text string) *strings.Replacer {
	font, language := "Microsoft YaHei", "zh-CN"
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Hiragana, unicode.Katakana) }) {
		font, language = "Yu Gothic", "ja-JP"
	} else if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Hangul, r) }) {
		font, language = "Malgun Gothic", "ko-KR"
	}
	return strings.NewReplacer("{font}", font, "{language}", language)
}

func headingStyles() (xml string) {
	for level, halfPoints := range []int{36, 28, 24, 22, 22, 20} {
		xml += fmt.Sprintf(`<w:style w:type="paragraph" w:styleId="Heading%d"><w:name w:val="heading %[1]d"/>`+
			`<w:basedOn w:val="Normal"/><w:next w:val="BodyText"/><w:uiPriority w:val="9"/><w:qFormat/>`+
			`<w:pPr><w:keepNext/><w:keepLines/><w:spacing w:before="%d" w:after="100"/><w:outlineLvl w:val="%d"/></w:pPr>`+
			`<w:rPr><w:b/><w:bCs/><w:color w:val="1F3864"/><w:sz w:val="%d"/><w:szCs w:val="%[4]d"/></w:rPr></w:style>`,
			level+1, 10*halfPoints, level, halfPoints)
	}
	return xml
}

func zipped(files []file) ([]byte, error) {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, f := range files {
		if err := addPart(w, f.name, []byte(f.content)); err != nil {
			return nil, err
		}
	}
	err := w.Close()
	return b.Bytes(), err
}
