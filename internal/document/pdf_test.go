package document

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

const fullPicture = "q 500 0 0 700 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "

// say draws text at the top of a page, and sayAt anywhere.
func say(text string) string { return sayAt(72, 700, text) }

func sayAt(x, y int, text string) string {
	return fmt.Sprintf("BT /F 12 Tf %d %d Td (%s) Tj ET ", x, y, text)
}

func stream(entries, content string) string {
	return fmt.Sprintf("<< %s /Length %d >>\nstream\n%s\nendstream", entries, len(content), content)
}

// A testPDF is a PDF in the making. Its extra objects are numbered from 4.
// The font /F is Helvetica; in /U, the codes a to c are Arabic letters and d is an emoji.
type testPDF struct {
	catalog, page, resources string // further entries of each
	extra                    []string
}

func pdfOf(contents ...string) string { return testPDF{}.with(contents...) }

// with returns the file, with one page for each content stream.
func (p testPDF) with(contents ...string) string {
	unicodes := stream("", "1 begincodespacerange <00> <ff> endcodespacerange "+
		"4 beginbfchar <61> <0628> <62> <064A> <63> <062A> <64> <D83DDE00> endbfchar")
	objects := append([]string{"<< /Type /Catalog /Pages 2 0 R " + p.catalog + " >>", "", unicodes}, p.extra...)
	var kids []string
	for _, content := range contents {
		objects = append(objects, stream("", content))
		objects = append(objects, fmt.Sprintf("<< /Type /Page /Parent 2 0 R /Contents %d 0 R %s >>", len(objects), p.page))
		kids = append(kids, fmt.Sprintf("%d 0 R", len(objects)))
	}
	const font = "/Type /Font /Subtype /Type1 /BaseFont /Helvetica"
	objects[1] = fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d /MediaBox [0 0 595 842] "+
		"/Resources << /Font << /F << %[3]s >> /U << %[3]s /ToUnicode 3 0 R >> >> %s >> >>",
		strings.Join(kids, " "), len(kids), font, p.resources)

	var file, xref strings.Builder
	file.WriteString("%PDF-1.7\n")
	for i, object := range objects {
		fmt.Fprintf(&xref, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Sprintf("%sxref\n1 %d\n%strailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n",
		file.String(), len(objects), xref.String(), len(objects)+1, file.Len())
}

func TestPDFText(t *testing.T) {
	const long = "a line that is long enough to reach over the footer of the page"
	glyph := func(code, meaning string) string {
		return fmt.Sprintf("/Span << /ActualText <FEFF%s> >> BDC (%s) Tj EMC ", meaning, code)
	}
	for _, c := range []struct{ name, content, want string }{
		{"hyphenated word", say("a docu-") + sayAt(72, 686, "ment"), "a document"},
		{"hyphenated name", say("an Anglo-") + sayAt(72, 686, "Saxon"), "an Anglo-Saxon"},
		{"columns", say("one") + sayAt(72, 686, "two") + sayAt(300, 700, "three"), "one\ntwo\nthree"},
		{"table row", say("Tea") + sayAt(300, 700, "4.50"), "Tea 4.50"},
		{"footer drawn first", sayAt(280, 40, "7") + say(long) + sayAt(72, 686, "short") + sayAt(72, 672, long),
			"7\n" + long + "\nshort\n" + long},
		{"exponent", "BT /F 12 Tf 72 700 Td (10) Tj /F 8 Tf 4 Ts (12) Tj /F 12 Tf 0 Ts ( of 34) Tj ET", "10¹² of 34"},
		{"large currency sign", "BT /F 24 Tf 72 700 Td ($) Tj /F 12 Tf 5 Ts (45) Tj ET", "$45"},
		{"gap after a subscript", "BT /F 12 Tf 72 700 Td (T) Tj /F 8 Tf -2 Ts (s) Tj /F 12 Tf 0 Ts [-50 (S)] TJ ET", "Ts S"},
		{"small capitals", "BT /F 12 Tf 72 700 Td (T) Tj /F 9 Tf [-60 (ITLE)] TJ ET", "TITLE"},
		{"accent drawn over its letter", `BT /F 12 Tf 72 700 Td [(M) -110 (\310) 443 (uller)] TJ ET`, "Mu\u0308ller"},
		{"off the page", say("seen") + sayAt(72, -200, "unseen"), "seen"},
		{"text over a scan", fullPicture + "3 Tr " + say("recognised"), "recognised"},
		{"emoji", "BT /U 12 Tf 72 700 Td (d) Tj ET", "😀"},
		{"Arabic", "BT /U 12 Tf 72 700 Td (cba) Tj ET", "بيت"},
		{"Arabic from a browser", "BT /ReversedChars BMC /F 12 Tf 72 700 Td " +
			glyph("c", "062A") + glyph("b", "064A") + glyph("a", "0628") + "EMC ET", "بيت"},
	} {
		if got := read(t, request(t, "a.pdf", pdfOf(c.content), "")).Pages[0].Text; got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestPDFIsKnownByItsContent(t *testing.T) {
	good := pdfOf(say("hello"))
	for name, data := range map[string]string{
		"download":         good,
		"preamble.PDF":     "Content-Type: application/pdf\r\n\r\n" + good,
		"padded.pdf":       good + strings.Repeat("\x00", 4096),
		"bad offsets.pdf":  strings.ReplaceAll(good, "endobj\n", "endobj\r\n"),
		"marked first.txt": "\uFEFF" + good,
	} {
		if got := texts(read(t, request(t, name, data, ""))); !reflect.DeepEqual(got, []string{"hello"}) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestScannedPagesAreMarked(t *testing.T) {
	data := pdfOf(say("hello"), fullPicture, "")
	doc := read(t, request(t, "a.pdf", data, ""))
	want := []Page{{Number: 1, Text: "hello"}, {Number: 2, Scan: true}, {Number: 3}}
	if !reflect.DeepEqual(doc.Pages, want) || !strings.Contains(doc.Note, "scans") {
		t.Errorf("got %+v", doc)
	}
	if doc := read(t, request(t, "a.pdf", data, "2")); !reflect.DeepEqual(doc.Pages, want[1:2]) {
		t.Errorf("page 2 alone: got %+v", doc)
	}
	if doc := read(t, request(t, "a.pdf", data, "1,3")); !strings.Contains(doc.Note, "blank or damaged") {
		t.Errorf("without the scan: got %+v", doc)
	}
}

func TestFilledForm(t *testing.T) {
	widget := func(y int, entries string) string {
		return fmt.Sprintf("<< /Type /Annot /Subtype /Widget /Rect [150 %d 300 %d] %s >>", y-2, y+12, entries)
	}
	const fields = "4 0 R 5 0 R 6 0 R 7 0 R 8 0 R"
	form := testPDF{
		catalog: "/AcroForm << /Fields [" + fields + "] >>",
		page:    "/Annots [" + fields + " 9 0 R]",
		extra: []string{
			widget(700, "/FT /Tx /T (name) /V (Ada)"),
			widget(650, "/FT /Btn /T (agree) /V /Yes /AS /Yes /AP << /N << /Yes 3 0 R /Off 3 0 R >> >>"),
			widget(600, "/FT /Tx /T (hidden) /V (secret) /F 2"),
			widget(550, "/FT /Tx /T (phone)"),
			widget(500, "/FT /Btn /T (news) /AS /Off"),
			"<< /Type /Annot /Subtype /FreeText /Rect [72 780 300 800] /Contents (Paid) >>",
		},
	}
	got := read(t, request(t, "a.pdf", form.with(say("Name")+sayAt(72, 650, "I agree")), "")).Pages[0].Text
	if want := "Paid\nName\n[name: Ada]\nI agree\n[agree: ticked (Yes)]\n[phone: (empty)]\n[news: not ticked]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// BenchmarkReadPDF reads pages of 50 lines with the engine ready.
func BenchmarkReadPDF(b *testing.B) {
	var page strings.Builder
	for i := range 50 {
		page.WriteString(sayAt(72, 780-14*i, "In 2024 the quarterly report listed costs, revenue and the outlook."))
	}
	for _, count := range []int{1, 100} {
		req := request(b, "a.pdf", pdfOf(slices.Repeat([]string{page.String()}, count)...), "")
		read(b, req)
		b.Run(fmt.Sprintf("pages=%d", count), func(b *testing.B) {
			for b.Loop() {
				read(b, req)
			}
		})
	}
}
