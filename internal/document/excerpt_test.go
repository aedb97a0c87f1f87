package document

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestExcerptsFitAndLoseNothing(t *testing.T) {
	page := rapid.Custom(func(t *rapid.T) Page {
		unit := rapid.SampledFrom([]string{"", "a", "中", "word ", "line\n"}).Draw(t, "unit")
		return Page{Text: strings.Repeat(unit, rapid.IntRange(0, 300).Draw(t, "count"))}
	})
	rapid.Check(t, func(t *rapid.T) {
		const room = 200
		pages := rapid.SliceOfN(page, 1, 20).Draw(t, "pages")
		got := make([]string, len(pages))
		for rest, offset := "1-", 0; rest != ""; {
			wanted, _ := ParseRange(rest)
			doc, _ := pagesOf(Request{Pages: wanted, MaxBytes: room}, pages)
			excerpt, err := doc.Excerpt(offset, room)
			if err != nil {
				t.Fatal(err)
			}
			size := -frameBytes
			for _, page := range excerpt.Pages {
				got[page.Number-1] += page.Text
				size += page.bytes()
			}
			if size > room {
				t.Fatalf("pages %s take %d bytes", rest, size)
			}
			rest, offset = excerpt.Rest, excerpt.Next
		}
		for i, page := range pages {
			if got[i] != page.Text {
				t.Fatalf("page %d came as %q", i+1, got[i])
			}
		}
	})
}

func TestAnOffsetOutsideThePage(t *testing.T) {
	for _, offset := range []int{-1, 4} {
		_, err := Document{Pages: []Page{{Number: 3, Text: "text"}}}.Excerpt(offset, 100)
		if err == nil || !strings.Contains(err.Error(), "page 3 has no offset") {
			t.Errorf("%d: got %v", offset, err)
		}
	}
}
