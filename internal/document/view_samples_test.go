package document

import (
	"encoding/xml"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"steward/protocol"
)

var quotedSamples = []string{
	"002-trivial-libre-office-writer", "crazyones-pdfa", "google-doc-document", "minimal-document",
	"multicolumn", "pdflatex-4-pages", "pdflatex-outline", "GeoTopo-komprimiert",
}

// quotesOf draws three runs of ten words from each page as a model reads it, or from every fourth of a book.
func quotesOf(doc Document) (views []View) {
	const length = 10
	random := rand.New(rand.NewPCG(1, 2))
	for _, page := range doc.Pages {
		words := strings.Fields(page.Text)
		if len(words) <= length || doc.PageCount > 100 && page.Number%4 != 0 {
			continue
		}
		for range 3 {
			start := random.IntN(len(words) - length)
			views = append(views, View{Page: page.Number, Quote: strings.Join(words[start:start+length], " ")})
		}
	}
	return views
}

func TestPublicSamplesAreMarkedWherePdftotextHasTheQuote(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not installed")
	}
	for _, name := range quotedSamples {
		t.Run(name, func(t *testing.T) {
			path, req := publicSample(t, name)
			views, agreed := quotesOf(read(t, req)), 0
			for _, v := range views {
				sheet := view(t, req, v)
				if len(sheet.Marks) == 0 {
					t.Errorf("page %d: %q is not marked", v.Page, v.Quote)
				}
				under := wordsUnder(t, path, sheet)
				if under == v.Quote || wordF1([]string{spelledOut(under)}, []string{spelledOut(v.Quote)}) >= 0.9 {
					agreed++
				} else {
					t.Logf("page %d: the marks for %q cover %q", v.Page, v.Quote, under)
				}
			}
			t.Logf("the marks cover the quote in %d of %d", agreed, len(views))
			if agreed*10 < len(views)*9 {
				t.Error("want at least nine in ten")
			}
		})
	}
}

// spelledOut makes a word of each letter and digit, since the two tools part words differently.
func spelledOut(text string) string {
	letters := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, norm.NFKC.String(text))
	return strings.Join(strings.Split(letters, ""), " ")
}

// wordsUnder returns the words whose centres, by pdftotext, lie under a sheet's marks.
func wordsUnder(t *testing.T, path string, sheet protocol.Sheet) string {
	t.Helper()
	number := strconv.Itoa(sheet.Page)
	listing, err := exec.CommandContext(t.Context(), "pdftotext", "-bbox", "-f", number, "-l", number, path, "-").Output()
	if err != nil {
		t.Fatal(err)
	}
	var found struct {
		Page struct {
			Width  float64 `xml:"width,attr"`
			Height float64 `xml:"height,attr"`
			Words  []struct {
				Left   float64 `xml:"xMin,attr"`
				Top    float64 `xml:"yMin,attr"`
				Right  float64 `xml:"xMax,attr"`
				Bottom float64 `xml:"yMax,attr"`
				Text   string  `xml:",chardata"`
			} `xml:"word"`
		} `xml:"body>doc>page"`
	}
	// Formulae give control characters, which XML does not allow.
	wellFormed := slices.DeleteFunc(listing, func(b byte) bool { return b < ' ' && b != '\n' })
	if err := xml.Unmarshal(wellFormed, &found); err != nil {
		t.Fatal(err)
	}
	var under []string
	for _, word := range found.Page.Words {
		x, y := (word.Left+word.Right)/2/found.Page.Width, (word.Top+word.Bottom)/2/found.Page.Height
		if slices.ContainsFunc(sheet.Marks, func(m protocol.Mark) bool {
			return m.Left <= x && x <= m.Left+m.Width && m.Top <= y && y <= m.Top+m.Height
		}) {
			under = append(under, word.Text)
		}
	}
	return strings.Join(under, " ")
}

// BenchmarkViewPublicSamples opens, searches and draws a page for each quote, as wide as the panel first asks.
func BenchmarkViewPublicSamples(b *testing.B) {
	var times []time.Duration
	for b.Loop() {
		for _, name := range quotedSamples {
			_, req := publicSample(b, name)
			for _, v := range quotesOf(read(b, req)) {
				v.Width = 800
				start := time.Now()
				if _, err := reader.View(b.Context(), req, v); err != nil {
					b.Fatal(err)
				}
				times = append(times, time.Since(start))
			}
		}
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2].Milliseconds()), "median-ms")
	b.ReportMetric(float64(times[len(times)*95/100].Milliseconds()), "p95-ms")
}
