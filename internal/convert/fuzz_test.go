package convert

import (
	"archive/zip"
	"context"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// survives checks that a conversion either refuses, or gives pages of valid text that fit.
func (c conversion) survives(t *testing.T, cut bool) {
	text, err := c(t.Context())
	if err == nil && len(text.Pages) == 0 {
		t.Fatal("there is no page")
	}
	for _, page := range text.Pages {
		if !utf8.ValidString(page.Label + page.Text) {
			t.Fatalf("invalid text: %q", page)
		}
		if cut && page.Text != "" {
			checkPage(t, page)
		}
	}
}

// fuzzParts replaces one part of a document at a time, since few changes to an archive leave it readable.
func fuzzParts(f *testing.F, converter func(context.Context, *zip.Reader) (Text, error), cut bool, documents ...parts) {
	for i, document := range documents {
		for j, name := range slices.Sorted(maps.Keys(document)) {
			f.Add(uint8(i), uint8(j), document[name])
		}
	}
	f.Fuzz(func(t *testing.T, i, j uint8, content string) {
		document := maps.Clone(documents[int(i)%len(documents)])
		document[slices.Sorted(maps.Keys(document))[int(j)%len(document)]] = content
		document.as(t, converter).survives(t, cut)
	})
}

func FuzzDOCX(f *testing.F) {
	var body strings.Builder
	for _, name := range slices.Sorted(maps.Keys(wordRuns)) {
		body.WriteString(wordRuns[name].body)
	}
	fuzzParts(f, DOCX, true, annotated(), numbered(), word(body.String(), parts{"chart1.xml": salesChart, "page.html": "<p>a"}))
}

func FuzzPPTX(f *testing.F) { fuzzParts(f, PPTX, false, deck()) }

func FuzzOpenDocument(f *testing.F) { fuzzParts(f, OpenDocument, false, openText(), openSheets()) }

func FuzzEPUB(f *testing.F) { fuzzParts(f, EPUB, true, book()) }

func FuzzHTML(f *testing.F) {
	for page := range webPages {
		f.Add(prefix(page, 300))
	}
	f.Fuzz(func(t *testing.T, page string) { streamed(page, HTML).survives(t, true) })
}

func FuzzEML(f *testing.F) {
	f.Add(invoiceMail)
	f.Add("Content-Type: text/plain; format=flowed; delsp=yes\n\n> one \n> two")
	f.Fuzz(func(t *testing.T, mail string) {
		IsMail([]byte(mail))
		streamed(mail, EML).survives(t, true)
	})
}

// BenchmarkDOCX reads about 500 pages.
func BenchmarkDOCX(b *testing.B) {
	run := formatted(`<w:rFonts w:ascii="Calibri"/><w:sz w:val="22"/>`, strings.Repeat("word ", 10))
	document := word(strings.Repeat(para(`<w:jc w:val="both"/>`, strings.Repeat(run, 8)), 5000), nil).as(b, DOCX)
	for b.Loop() {
		document.text(b)
	}
}
