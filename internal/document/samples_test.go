package document

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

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

func TestPublicSamplesAgreeWithPdftotext(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("pdftotext is not installed")
	}
	for name, least := range map[string]float64{
		"002-trivial-libre-office-writer": 1,
		"crazyones-pdfa":                  1,
		"google-doc-document":             1,
		"minimal-document":                1,
		"multicolumn":                     1,
		"pdflatex-4-pages":                1,
		"pdflatex-outline":                1,
		"GeoTopo-komprimiert":             0.95, // the two space formulae differently
	} {
		t.Run(name, func(t *testing.T) {
			path, req := publicSample(t, name)
			reference, err := exec.CommandContext(t.Context(), "pdftotext", path, "-").Output()
			if err != nil {
				t.Fatal(err)
			}
			got, want := texts(read(t, req)), strings.Split(strings.TrimSuffix(string(reference), "\f"), "\f")
			if len(got) != len(want) {
				t.Fatalf("got %d pages, want %d", len(got), len(want))
			}
			f1 := wordF1(got, want)
			t.Logf("word F1 %.3f on %d pages", f1, len(got))
			if f1 < least {
				t.Errorf("want at least %.3f", least)
			}
		})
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

// wordF1 compares the words of each page with those of the same page, in any order.
func wordF1(got, want []string) float64 {
	word := regexp.MustCompile(`[\pL\pN]+`)
	words := func(page string) []string { return word.FindAllString(strings.ToLower(norm.NFKC.String(page)), -1) }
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
