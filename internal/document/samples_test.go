package document

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// publicSample returns the path and a request for one of py-pdf's sample files.
func publicSample(t testing.TB, name string) (string, Request) {
	t.Helper()
	path := filepath.Join(cmp.Or(os.Getenv("STEWARD_TEST_DATA"), "../../../shared/data"), "pdf", name+".pdf")
	data, err := os.ReadFile(path)
	if err != nil {
		t.Skipf("set STEWARD_TEST_DATA as docs/pdf.md says: %v", err)
	}
	return path, request(t, path, string(data), "")
}

func pdftotext(t testing.TB, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not installed")
	}
	text, err := exec.CommandContext(t.Context(), "pdftotext", append(args, "-")...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestPublicSamplesAgreeWithPdftotext(t *testing.T) {
	for name, least := range map[string]float64{
		"002-trivial-libre-office-writer": 1,
		"crazyones-pdfa":                  1,
		"google-doc-document":             1,
		"libreoffice-writer-password":     1,
		"minimal-document":                1,
		"multicolumn":                     1,
		"pdflatex-4-pages":                1,
		"pdflatex-outline":                1,
		"GeoTopo-komprimiert":             0.95, // the two space formulae differently
	} {
		t.Run(name, func(t *testing.T) {
			path, req := publicSample(t, name)
			req.Password = "openpassword"
			reference := pdftotext(t, "-upw", req.Password, path)
			got, want := texts(read(t, req)), strings.Split(strings.TrimSuffix(reference, "\f"), "\f")
			if len(got) != len(want) {
				t.Fatalf("got %d pages, want %d", len(got), len(want))
			}
			byPage := wordF1(got, want)
			got, want = []string{strings.Join(got, "\n")}, []string{reference}
			whole := []float64{
				f1(got, want, strings.Fields), f1(got, want, folded(strings.Fields)), f1(got, want, runsOfLetters), wordF1(got, want),
			}
			t.Logf("word F1 %.3f by page. Whole, as written and folded: %.3f between spaces, %.3f in runs of letters", byPage, whole[:2], whole[2:])
			if byPage < least || slices.Min(whole) < 0.95 {
				t.Errorf("want at least %.3f by page, and 0.95 each", least)
			}
		})
	}
}

func TestPublicBillsKeepTheirRows(t *testing.T) {
	for name, rows := range map[string][]string{
		"RECEIPT-2024-TXN-98765_retail_purchase": {"AUDIO-5521 1 @ $349.99", "Member Discount $-50.00", "TOTAL $821.14"},
		"REPAIR-2022-INV-001_multipage":          {"Hours Rate Cost", "Paint Labor 1.5 150 225", "Sales Tax 10.20% 278.46", "GRAND TOTAL 211,522"},
	} {
		_, req := publicSample(t, "../office/"+name)
		lines := strings.Split(strings.Join(texts(read(t, req)), "\n"), "\n")
		for _, row := range rows {
			if !slices.Contains(lines, row) {
				t.Errorf("%s lacks the row %q", name, row)
			}
		}
	}
}

// pdftotext is no reference for these: it reverses the Arabic, and names no fields.
func TestOtherPublicSamples(t *testing.T) {
	for name, want := range map[string]string{
		"habibi":                      "habibi حَبيبي",
		"libreoffice-form":            "[First Name: Alice]",
		"imagemagick-images":          ErrScan.Error(),
		"libreoffice-writer-password": ErrLocked.Error(),
	} {
		t.Run(name, func(t *testing.T) {
			_, req := publicSample(t, name)
			doc, err := reader.Read(t.Context(), req)
			got := strings.Join(texts(doc), "\n")
			if err != nil {
				got = err.Error()
			}
			if !strings.Contains(got, want) {
				t.Errorf("got %q, want %q in it", got, want)
			}
		})
	}
}

func runsOfLetters(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Number) })
}

func folded(words func(string) []string) func(string) []string {
	return func(text string) []string { return words(strings.ToLower(norm.NFKC.String(text))) }
}

func wordF1(got, want []string) float64 { return f1(got, want, folded(runsOfLetters)) }

// f1 compares the words of each page with those of the same page, in any order.
func f1(got, want []string, words func(string) []string) float64 {
	var shared, total int
	for i := range got {
		unmatched := map[string]int{}
		for _, w := range words(want[i]) {
			unmatched[w]++
			total++
		}
		for _, w := range words(got[i]) {
			if unmatched[w]--; unmatched[w] >= 0 {
				shared++
			}
			total++
		}
	}
	return 2 * float64(shared) / float64(total)
}

// BenchmarkBook reads the 117-page book with the engine ready. Each read is followed by a run of
// pdftotext on the whole book, and their ratio is reported.
func BenchmarkBook(b *testing.B) {
	path, book := publicSample(b, "GeoTopo-komprimiert")
	onePage := book
	onePage.Pages = Range{[]span{{60, 60}}}
	read(b, onePage)
	measure := func(name string, req Request, cacheDir func(*testing.B) string) {
		b.Run(name, func(b *testing.B) {
			var theirs time.Duration
			for b.Loop() {
				r := &Reader{pdf: reader.pdf, cache: cache{cacheDir(b)}}
				if _, err := r.Read(b.Context(), req); err != nil {
					b.Fatal(err)
				}
				b.StopTimer()
				start := time.Now()
				pdftotext(b, path)
				theirs += time.Since(start)
				b.StartTimer()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(theirs), "of-pdftotext")
			b.ReportMetric(theirs.Seconds()*1000/float64(b.N), "ms-pdftotext")
		})
	}
	filled, _ := cachingReaders(b)
	if _, err := filled.Read(b.Context(), book); err != nil {
		b.Fatal(err)
	}
	measure("first read", book, (*testing.B).TempDir)
	measure("second read", book, func(*testing.B) string { return filled.cache.dir })
	measure("one page", onePage, (*testing.B).TempDir)
}
