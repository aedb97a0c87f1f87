package preview

import (
	"fmt"
	"html"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"steward/internal/document"
	"steward/internal/expect"
	"steward/protocol"
)

// docx makes a heading of a paragraph that starts with "# ".
func docx(paragraphs ...string) File {
	var body strings.Builder
	for _, paragraph := range paragraphs {
		style := ""
		if title, ok := strings.CutPrefix(paragraph, "# "); ok {
			paragraph, style = title, `<w:pPr><w:outlineLvl w:val="0"/></w:pPr>`
		}
		fmt.Fprintf(&body, `<w:p>%s<w:r><w:t xml:space="preserve">%s</w:t></w:r></w:p>`, style, html.EscapeString(paragraph))
	}
	return zipped("a.docx", "[Content_Types].xml", "<Types/>",
		"_rels/.rels", `<Relationships><Relationship Id="1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument" Target="word/document.xml"/></Relationships>`,
		"word/document.xml", `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>`+body.String()+`</w:body></w:document>`)
}

func TestADocumentShowsItsStartAndSaysSo(t *testing.T) {
	wantLines(t, of(t, docx("# Lease", "The key is "+key+".")), `
(2 paragraphs)
# Lease

The key is [API key].`)

	line := strings.Repeat("word ", 99) + "end."
	p := of(t, docx(slices.Repeat([]string{line}, 60)...))
	expect.Equal(t, []any{"60 paragraphs", []string{"Not shown: the rest."}}, []any{p.Summary, p.Notes})
	expect.Equal(t, slices.Repeat([]string{line}, 47), paragraphsOf(p.Prose))
}

func TestAReplacedDocumentShowsTheWordsThatChange(t *testing.T) {
	wantLines(t, replacing(t,
		docx("# Rent", "It is 1,200.50 euros a month.", "No pets are allowed.", "Pay by transfer.", "# 期限", "租期为三年。", "End."),
		docx("# Rent", "It is 1,250.50 US dollars a month.", "Pay by\u202E transfer.", "# 期限", "租期为五年。", "End.", "Signed."),
	), `
(5 paragraphs changed)
Changed · Rent: It is [-1,200.50 euros-]{+1,250.50 US dollars+} a month.
Removed · Rent: [-No pets are allowed.-]
Changed · Rent: Pay by{+\u{202E}+} transfer.
Changed · 期限: 租期为[-三-]{+五+}年。
Added · 期限: {+Signed.+}
(Only the text is compared, not its formatting or pictures.)`)

	expect.Equal(t, "The text stays the same", replacing(t, docx("Same."), docx("Same.")).Summary)
}

func TestReplacingEverywhereLeavesOutWhatStays(t *testing.T) {
	var before, after []string
	for n := range 300 {
		before = append(before, fmt.Sprintf("Clause %d binds the Seller.", n), fmt.Sprintf("Note %d.", n))
		after = append(after, fmt.Sprintf("Clause %d binds the Vendor.", n), fmt.Sprintf("Note %d.", n))
	}
	p := replacing(t, docx(before...), docx(after...))
	expect.Equal(t, []any{"300 paragraphs changed", "Not shown: 100 more paragraphs."}, []any{p.Summary, p.Notes[1]})
	expect.Equal(t, "Clause 150 binds the [-Seller-]{+Vendor+}.", revisionText(p.Revisions[150]))
}

func TestRunsSpellBothVersions(t *testing.T) {
	paragraph := rapid.StringOf(rapid.SampledFrom([]rune("ab12., 年é")))
	rapid.Check(t, func(t *rapid.T) {
		before, after := paragraph.Draw(t, "before"), paragraph.Draw(t, "after")
		if was, is := sides(protocol.Revision{Runs: runsOf(t.Context(), before, after)}); was != before || is != after {
			t.Fatalf("got %q and %q", was, is)
		}
	})
}

func page(t *testing.T, file File, view document.View) protocol.Sheet {
	t.Helper()
	sheet, err := Page(t.Context(), maker.Documents, file, view)
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

func TestAPageOfADocumentIsProseUnlessItsSourceIsQuoted(t *testing.T) {
	sheet := page(t, docx("# Rent", "It is due monthly."), document.View{Page: 1, Quote: "due monthly"})
	expect.Equal(t, []any{true, "Rent", "due monthly"}, []any{sheet.Prose, sheet.Label, sheet.Quote})

	sheet = page(t, text("a.html", `<p class="due">Rent</p>`), document.View{Page: 1, Quote: `class="due"`})
	expect.Equal(t, []any{false, `class="due"`}, []any{sheet.Prose, sheet.Quote})
}
