package convert

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// Stored citations name these pages, so the cuts are pinned.
func TestWherePagesAreCut(t *testing.T) {
	p := func(chars int) string { return "<p>" + strings.Repeat("word ", chars/5) }
	page := "<h1>One</h1>" + p(500) + "<h2>Joins a short page</h2>" + p(600) + "<h3>Minor</h3>" + p(100) +
		"<h2>Two</h2>" + p(3500) + "<h3>Stays with its text</h3>" + p(3000) + p(5000) +
		"<h1>Table</h1><table><tr><td>Item<td>Price" + strings.Repeat("<tr><td>Tea<td>3", 400)
	var got []string
	for _, page := range streamed(page, HTML).text(t).Pages {
		got = append(got, fmt.Sprintf("%s, %q: %.8q, %d", page.Label, page.Columns, page.Text, len(page.Text)))
	}
	want := []string{
		`One, "": "# One\n\nw", 1243`,
		`Two, "": "## Two\n\n", 3508`,
		`Stays with its text, "": "### Stay", 3025`,
		`Stays with its text, "": "word wor", 4000`,
		`Stays with its text, "": "word wor", 1000`,
		`Table, "": "# Table\n", 3996`,
		`Table, "| Item | Price |": "| Tea | ", 840`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestPagesLoseNothing(t *testing.T) {
	blocks := rapid.Custom(func(t *rapid.T) block {
		unit := rapid.SampledFrom([]string{"a", "中", "word ", "句。", "line\nx"}).Draw(t, "unit")
		count := rapid.SampledFrom([]int{1, 200, 990, 2990, 3997, 3998, 3999, 4000, 4001}).Draw(t, "count")
		return block{kind: kind(rapid.IntRange(0, int(aside)).Draw(t, "kind")), level: 1, text: strings.Repeat(unit, count)}
	})
	rapid.Check(t, func(t *rapid.T) {
		f := flow(rapid.SliceOfN(blocks, 1, 6).Draw(t, "blocks"))
		var joined strings.Builder
		for _, page := range f.pages() {
			checkPage(t, page)
			joined.WriteString(page.Text)
		}
		unspaced := strings.NewReplacer("\n\n", "\n")
		if unspaced.Replace(joined.String()) != unspaced.Replace(f.page("").Text) {
			t.Fatal("the pages do not add up to the text")
		}
	})
}

func checkPage(t interface{ Fatalf(string, ...any) }, page Page) {
	if n := utf8.RuneCountInString(page.Text); n == 0 || n > pageChars || !utf8.ValidString(page.Text) {
		t.Fatalf("a page has %d characters: %.50q", n, page.Text)
	}
}
