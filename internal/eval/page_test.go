package eval

import (
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"steward/internal/disktest"
)

// pageOf returns the tags and attributes of a page, and its text.
func pageOf(t *testing.T, write func(io.Writer) error) (markup []string, text string) {
	var page, words strings.Builder
	disktest.Must(t, write(&page))
	root, err := html.Parse(strings.NewReader(page.String()))
	disktest.Must(t, err)
	for node := range root.Descendants() {
		if node.Type != html.TextNode {
			markup = append(markup, node.Data)
		} else if node.Parent.Data != "style" {
			words.WriteString(node.Data + " ")
		}
		for _, attribute := range node.Attr {
			markup = append(markup, attribute.Key+"="+attribute.Val)
		}
	}
	return markup, words.String()
}

// saying returns a report and a comparison in which every text is the same.
func saying(t *testing.T, text string) (Report, Comparison) {
	report := func(results string) Report {
		r := Tabulate(text, text, slices.Concat(tried(text, text, results), tried("other", "other", "s")))
		r.Encoder, r.Notes, r.Run = text, []string{text}, Run{Version: text, Model: text, System: text, Partial: text}
		r.Tables = append(r.Tables, Table{text, text, []Column{{text, text, ""}}, []Row{{text, map[string]float64{text: 1}}}})
		return r
	}
	c, err := compare(report("pp"), report("pf"), text, text)
	disktest.Must(t, err)
	return report("pf"), c
}

func TestTextStaysText(t *testing.T) {
	const markup = `"></title></style><script>alert(1)</script><img src=x><!--&lt;%s`
	report, comparison := saying(t, markup+"\x1b[2J\u202e\x00\nFAILED")
	plainReport, plainComparison := saying(t, "Harmless")
	for _, pages := range [][2]func(io.Writer) error{{report.HTML, plainReport.HTML}, {comparison.HTML, plainComparison.HTML}} {
		got, text := pageOf(t, pages[0])
		want, plainText := pageOf(t, pages[1])
		if !slices.Equal(got, want) || strings.Count(text, markup) != strings.Count(plainText, "Harmless") || strings.ContainsAny(text, "\x1b\u202e") {
			t.Errorf("the page has %q, and reads %q", got, text)
		}
		if slices.ContainsFunc(got, func(m string) bool {
			return m == "script" || strings.HasPrefix(m, "src=") || strings.HasPrefix(m, "href=")
		}) {
			t.Errorf("the page is not whole in itself: %q", got)
		}
	}
	var printed strings.Builder
	disktest.Must(t, report.Print(&printed))
	if strings.ContainsAny(printed.String(), "\x1b\u202e\x00") || strings.Count(printed.String(), "\nFAILED") != 1 {
		t.Errorf("the terminal gets %q", &printed)
	}
}

func TestALongReportLosesNoFailureAndHasThemFirst(t *testing.T) {
	report := reportOf("m", strings.Repeat("p f ", 1000))
	_, text := pageOf(t, report.HTML)
	if failures, _, _ := strings.Cut(text, "Results"); strings.Count(failures, "why ") != 1000 || !strings.Contains(text, "Show all 2000") {
		t.Errorf("the page begins %.500q", text)
	}
	wantPrinted(t, report.Print, "FAILED 49: why 49 And 975 more")
}
