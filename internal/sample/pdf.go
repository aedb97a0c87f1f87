package sample

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf16"

	"golang.org/x/text/encoding/charmap"
)

// Measures of an A4 page, in points.
const (
	pageWidth   = 595.0
	pageHeight  = 842.0
	pageMargin  = 72.0
	bodySize    = 11.0
	headingSize = 20.0
	lineSpacing = 1.45 // times the type size
	boldWidth   = 1.12 // Helvetica-Bold runs at most about this much wider
)

// helveticaWidths holds the advance of each character from space to tilde, in thousandths of the type size.
var helveticaWidths = [...]int16{
	278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278,
	556, 556, 556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556,
	1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778,
	667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556,
	333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556,
	556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
}

// PDF returns an A4 document with one page for each of pages, or one blank page
// for none. A page's first line is its heading and each later line a paragraph.
// A full page is set in smaller type, so that text stays on the page it was
// given for. Characters outside Windows-1252 print as question marks.
func PDF(title string, pages ...string) []byte {
	if len(pages) == 0 {
		pages = []string{""}
	}
	const font = "<< /Type /Font /Subtype /Type1 /BaseFont /%s /Encoding /WinAnsiEncoding >>"
	objects := []string{
		"<< /Type /Catalog /Pages 2 0 R >>",
		"", // the page tree, once its pages have numbers
		fmt.Sprintf("<< /Title %s >>", pdfUnicode(title)),
		fmt.Sprintf(font, "Helvetica"),
		fmt.Sprintf(font, "Helvetica-Bold"),
	}
	var kids []string
	for _, page := range pages {
		content := pageContent(page)
		objects = append(objects, fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(content), content))
		objects = append(objects, fmt.Sprintf("<< /Type /Page /Parent 2 0 R /Contents %d 0 R >>", len(objects)))
		kids = append(kids, fmt.Sprintf("%d 0 R", len(objects)))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d /MediaBox [0 0 %g %g] "+
		"/Resources << /Font << /Body 4 0 R /Heading 5 0 R >> >> >>",
		strings.Join(kids, " "), len(kids), pageWidth, pageHeight)

	var file, xref bytes.Buffer
	file.WriteString("%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")
	for i, object := range objects {
		fmt.Fprintf(&xref, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(&file, "xref\n0 %[1]d\n0000000000 65535 f \n%[2]s"+
		"trailer\n<< /Size %[1]d /Root 1 0 R /Info 3 0 R >>\nstartxref\n%[3]d\n%%%%EOF\n",
		len(objects)+1, xref.String(), file.Len())
	return file.Bytes()
}

func pageContent(text string) string {
	if strings.TrimSpace(text) == "" {
		return ""
	}
	for scale := 1.0; ; scale *= 0.9 {
		if content, fits := typeset(text, scale); fits {
			return content
		}
	}
}

// typeset returns the drawing commands of a page, and whether they stay within its margins.
func typeset(text string, scale float64) (content string, fits bool) {
	const width = pageWidth - 2*pageMargin
	var out strings.Builder
	y := pageHeight - pageMargin
	set := func(paragraph, font string, size, room float64) {
		for _, line := range wrapParagraph(paragraph, room/size) {
			y -= size * lineSpacing
			fmt.Fprintf(&out, "BT /%s %.2f Tf %g %.2f Td <%x> Tj ET\n", font, size, pageMargin, y, winAnsi(line))
		}
		y -= size / 2
	}
	heading, body, _ := strings.Cut(text, "\n")
	out.WriteString("0.12 0.2 0.33 rg\n")
	set(heading, "Heading", headingSize*scale, width/boldWidth)
	fmt.Fprintf(&out, "0.75 G 0.75 w %g %.2f m %g %.2f l S\n0.1 g\n", pageMargin, y, pageMargin+width, y)
	y -= bodySize * scale
	for paragraph := range strings.Lines(body) {
		set(paragraph, "Body", bodySize*scale, width)
	}
	return out.String(), y >= pageMargin
}

// wrapParagraph breaks text between words into lines of at most room times the type size.
func wrapParagraph(text string, room float64) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && textWidth(lines[last]+" "+word) <= room {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func textWidth(text string) float64 {
	total := 0
	for _, r := range text {
		if r < ' ' || r > '~' {
			r = 'O' // as wide as most accented letters get
		}
		total += int(helveticaWidths[r-' '])
	}
	return float64(total) / 1000
}

func winAnsi(text string) []byte {
	var out []byte
	for _, r := range text {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if !ok {
			b = '?'
		}
		out = append(out, b)
	}
	return out
}

func pdfUnicode(text string) string {
	var digits strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		fmt.Fprintf(&digits, "%04X", unit)
	}
	return "<FEFF" + digits.String() + ">"
}
