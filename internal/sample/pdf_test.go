package sample_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"steward/internal/document"
	"steward/internal/sample"
)

func TestPDFReadsBack(t *testing.T) {
	for _, cache := range []string{"XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(cache, t.TempDir())
	}
	reader := document.NewReader()
	defer reader.Close()

	const title = "Résumé (draft) 😀"
	pages := []string{
		"Café costs\nThey rose by €5 (or 12%) \\ “as planned”.\n\nA second paragraph.",
		"",
		"A full page\n" + strings.Repeat("Many words that have to wrap and then shrink. ", 400),
	}
	data := sample.PDF(title, pages...)
	doc, err := reader.Read(t.Context(), document.Request{File: bytes.NewReader(data), Size: int64(len(data))})
	if err != nil || doc.Title != title || len(doc.Pages) != len(pages) {
		t.Fatalf("got %q with %d pages, %v", doc.Title, len(doc.Pages), err)
	}
	for i, page := range doc.Pages {
		if !slices.Equal(strings.Fields(page.Text), strings.Fields(pages[i])) || page.Scan {
			t.Errorf("page %d reads %.200q", page.Number, page.Text)
		}
	}
}
