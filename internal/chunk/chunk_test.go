package chunk

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"steward/internal/document"
	"steward/internal/index"
	"steward/internal/quote"
)

func TestMain(m *testing.M) {
	_, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true")
	m.Run()
}

func pagesOf(texts ...string) (pages []document.Page) {
	for i, text := range texts {
		pages = append(pages, document.Page{Number: i + 1, Text: text})
	}
	return pages
}

func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestChunksCarryTheirHeadings(t *testing.T) {
	got := Split("Policy", pagesOf(
		"Preface.\n\n# Cover\n\n## Fire\n\nAll of it.\n\n```sh\n# no heading\n```\n## Flood\nNone.\n",
		"Still none.\n\n# Renewal\n\nIn March.\n",
	))
	want := []index.Chunk{
		{Page: 1, Context: "Policy", Text: "Preface."},
		{Page: 1, Context: "Policy › Cover › Fire", Text: "# Cover\n\n## Fire\n\nAll of it.\n\n```sh\n# no heading\n```"},
		{Page: 1, Context: "Policy › Cover › Flood", Text: "## Flood\nNone."},
		{Page: 2, Context: "Policy › Cover › Flood", Text: "Still none."},
		{Page: 2, Context: "Policy › Renewal", Text: "# Renewal\n\nIn March."},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestHeadingsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string][]string{
		"Meals\n=====\n\nSoup\n----\nLentils.\n\nCake\n---\n\nEggs.": {"Meals › Soup", "Meals › Cake"},
		"One line,\nand another\n---\n\n- item\n---\n\n| a |\n---\n": {""},
		"---\ntags: [food]\n# a comment\n---\n# Soup\nLentils.":      {"Soup"},
		"---\ntags: [food]\n---\n":                                   {""},
		"# Lease\n\n# Rent\n\nMonthly.\n\n# Pets\n\nNone.":           {"Lease › Rent", "Lease › Pets"},
		"# Rent\n\nMonthly.\n\n# Pets\n\n# Keys\n\nTwo.":             {"Rent", "Keys"},
	} {
		var got []string
		for _, c := range Split("", pagesOf(text)) {
			got = append(got, c.Context)
		}
		if !slices.Equal(want, got) {
			t.Errorf("%q has the contexts %q, want %q", text, got, want)
		}
	}
}

func TestChunksEndAtTheWidestSeam(t *testing.T) {
	for name, c := range map[string]struct{ text, start, end string }{
		"paragraphs":    {numbered(40, "Start %d is here. It has two more. This is the end\n\n"), "Start", "the end"},
		"items":         {numbered(60, "- Item %d is here. It goes on\n  to the end\n"), "- Item", "the end"},
		"wrapped lines": {numbered(60, "Start %d goes on, e.g. over\nthe line, and has an “end.” "), "Start", "end.”"},
		"Chinese":       {numbered(80, "保单第%d号，将在三月续期，他说“请付款。”"), "保单", "。”"},
		"code":          {"```\n" + numbered(90, "call(%d, a. B)\n"), "", "B)"},
		"numbers":       {numbered(200, "共计1,%03d.50元"), "", ""},
	} {
		chunks := Split("", pagesOf(c.text))
		if len(chunks) < 3 {
			t.Errorf("%s: only %d chunks", name, len(chunks))
		}
		for _, chunk := range chunks {
			if !strings.HasPrefix(chunk.Text, c.start) || !strings.HasSuffix(chunk.Text, c.end) || weigh(chunk.Text) < chunkRoom/6 {
				t.Errorf("%s: badly cut: %q", name, chunk.Text)
			}
			if !quote.Fold(c.text).Contains(quote.Fold(chunk.Text)) {
				t.Errorf("%s: the gate would refuse %q", name, chunk.Text)
			}
		}
	}
}

func TestRowsCarryTheirHeader(t *testing.T) {
	rows := numbered(90, "| Bolt %d | 4.50 |\n")
	for want, c := range map[string]struct {
		format document.Format
		pages  []document.Page
	}{
		"a.docx › Parts\n| Part | Price |": {document.DOCX, pagesOf("# Parts\n\n| Part | Price |\n"+rows, rows)},
		"b.docx\n| Part | Price |":         {document.DOCX, []document.Page{{Columns: "| Part | Price |", Text: rows}}},
		"c.csv\nPart,Price":                {document.Text, pagesOf("Part,Price\n"+numbered(150, "Bolt %d,4.50\n"), "Nut,1\n")},
		"d.xlsx › Stock\n[1] | Part |": {document.XLSX, []document.Page{
			{Label: "Stock", Text: "[Sheet \"Stock\"]\n[row] | A |\n[1] | Part |\n" + numbered(90, "[%d] | Bolt |\n")},
		}},
	} {
		chunks := File(strings.Fields(want)[0], document.Document{Format: c.format, Pages: c.pages})
		if len(chunks) < 3 || slices.ContainsFunc(chunks[1:], func(c index.Chunk) bool { return c.Context != want }) {
			t.Errorf("want %q above each of %+v", want, chunks)
		}
	}
}

func TestAFileIsKnownByItsName(t *testing.T) {
	doc := document.Document{Format: document.Text, Title: "Set-up", Pages: pagesOf("# Install\nrun()\n")}
	if got := File("setup.py", doc)[0].Context; got != "setup.py: Set-up" {
		t.Errorf("a program's context is %q", got)
	}
	chunks := File("a › b.md", doc)
	Rename(chunks, "new.md", doc.Title)
	if diff := cmp.Diff(File("new.md", doc), chunks); diff != "" {
		t.Error(diff)
	}
}

func TestNothingIsLostAndAllFits(t *testing.T) {
	piece := rapid.SampledFrom([]string{
		"\n", "\n\n", "\r\n", " ", "\n# ", "\n### ", "\n```\n", "\n| a | b |", "\n- ", "---\n", "\n===\n", "a: b\n",
		"word ", "Long sentence ends here. ", "x", "12", "保单。", "e\u0301", "😀", "\xff",
	})
	run := rapid.Custom(func(t *rapid.T) string {
		return strings.Repeat(piece.Draw(t, "piece"), rapid.SampledFrom([]int{1, 1, 1, 9, 300}).Draw(t, "times"))
	})
	text := rapid.Map(rapid.SliceOfN(run, 0, 30), func(runs []string) string { return strings.Join(runs, "") })
	rapid.Check(t, func(t *rapid.T) {
		pages := pagesOf(rapid.SliceOfN(text, 1, 3).Draw(t, "pages")...)
		for _, c := range Split(text.Draw(t, "title"), pages) {
			page := &pages[c.Page-1]
			rest, ok := strings.CutPrefix(strings.TrimSpace(page.Text), c.Text)
			if !ok || c.Text == "" || utf8.ValidString(page.Text) && !utf8.ValidString(c.Text) {
				t.Fatalf("%q is not what comes next on its page", c.Text)
			}
			if page.Text = rest; weigh(c.Content()) > chunkRoom+token {
				t.Fatalf("%q weighs %d tokens", c.Content(), weigh(c.Content())/token)
			}
		}
		for _, page := range pages {
			if strings.TrimSpace(page.Text) != "" {
				t.Fatalf("%q was lost", page.Text)
			}
		}
	})
}

// The speed is the same at both sizes.
func BenchmarkOneHugeLine(b *testing.B) {
	for _, unit := range []string{"x", "word ", "。", ")", " "} {
		for _, size := range []int{1 << 18, 1 << 22} {
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				pages := pagesOf(strings.Repeat(unit, size/len(unit)))
				b.SetBytes(int64(size))
				for b.Loop() {
					Split("", pages)
				}
			})
		}
	}
}
