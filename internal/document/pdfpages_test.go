package document

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/klippa-app/go-pdfium/requests"
)

// chapters has three pages, which are objects 9, 11 and 13, and bookmarks to each.
var chapters = testPDF{catalog: "/Outlines 4 0 R", extra: []string{
	"<< /First 5 0 R >>",
	"<< /Title (One) /Dest [9 0 R /Fit] /First 6 0 R /Next 7 0 R >>",
	"<< /Title (One and a half) /Dest [11 0 R /Fit] >>",
	"<< /Title <FEFF4E8C> /A << /S /GoTo /D [13 0 R /Fit] >> >>",
}}.with(say("first"), say("second"), say("third"))

// inspect returns each page's text and quarter turns, and then the bookmarks.
func inspect(t *testing.T, made Assembly) string {
	t.Helper()
	req := request(t, "made.pdf", string(made.Content), "")
	facts, err := withPDF(t.Context(), reader.pdf, req, func(pdf *openPDF, pageCount int, _ func()) (facts []string, err error) {
		if pageCount != made.PageCount {
			t.Errorf("it has %d pages, and claims %d", pageCount, made.PageCount)
		}
		for number := 1; number <= pageCount; number++ {
			lines, _ := pdf.lines(pdf.ref(number))
			rotation, _ := pdf.FPDFPage_GetRotation(&requests.FPDFPage_GetRotation{Page: pdf.ref(number)})
			facts = append(facts, joinLines(lines)+strings.Repeat("↻", int(rotation.PageRotation)))
		}
		for _, mark := range pdf.outline() {
			facts = append(facts, fmt.Sprintf("%s%s→%d", strings.Repeat(">", mark.depth), mark.title, mark.page))
		}
		return facts, nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(facts, "|")
}

func split(t *testing.T, pdf string, parts ...string) ([]Assembly, error) {
	return reader.Split(t.Context(), request(t, "a.pdf", pdf, ""), func(int) (sequences []Sequence, err error) {
		for _, part := range parts {
			sequence, _ := ParseSequence(part)
			sequences = append(sequences, sequence)
		}
		return sequences, nil
	})
}

func TestMergeKeepsBookmarksAndWhatWasFilledIn(t *testing.T) {
	form := testPDF{
		catalog: "/AcroForm << /Fields [4 0 R] /NeedAppearances true /DA (/Helv 12 Tf) >>", page: "/Annots [5 0 R]",
		extra: []string{"<< /FT /Tx /T (Name) /V (Filled) /Kids [5 0 R] >>", "<< /Subtype /Widget /Parent 4 0 R /Rect [72 600 300 620] >>"},
	}.with(say("Form"))
	merged, err := reader.Merge(t.Context(), []Request{request(t, `in\表 (1).pdf`, form, ""), request(t, "book.PDF", chapters, "")})
	if err != nil {
		t.Fatal(err)
	}
	const want = "Form\nFilled|first|second|third|表 (1)→1|book→2|>One→2|>>One and a half→3|>二→4"
	if got := inspect(t, merged); got != want {
		t.Errorf("got %q", got)
	}
	if len(merged.Caveats) != 2 || !strings.Contains(merged.Caveats[0].English(), "become fixed text") {
		t.Errorf("%d caveats", len(merged.Caveats))
	}
}

func TestSplitTakesPagesInOrderAndNoOthers(t *testing.T) {
	parts, err := split(t, chapters, "3,1,1", "2-9")
	if err != nil {
		t.Fatal(err)
	}
	got := []string{inspect(t, parts[0]), inspect(t, parts[1])}
	if !slices.Equal(got, []string{"third|first|first|One→2|二→1", "second|third|One and a half→1|二→2"}) {
		t.Errorf("got %q", got)
	}
	if count := bytes.Count(parts[1].Content, []byte("endstream")); count != 3 { // two pages and the font's map
		t.Errorf("the second part holds %d streams", count)
	}
}

func TestAnOutlineThatRunsInACircleEnds(t *testing.T) {
	circle := testPDF{catalog: "/Outlines 4 0 R", extra: []string{"<< /First 5 0 R >>", "<< /Title (Again) /First 5 0 R /Next 6 0 R >>", "<< /Next 5 0 R >>"}}
	if parts, err := split(t, circle.with(say("page")), "1"); err != nil || inspect(t, parts[0]) != "page" {
		t.Error(err)
	}
}

func TestRotateAddsToWhatIsThere(t *testing.T) {
	once, err := reader.Rotate(t.Context(), request(t, "a.pdf", chapters, "2-"), -1)
	if err != nil {
		t.Fatal(err)
	}
	twice, err := reader.Rotate(t.Context(), request(t, "a.pdf", string(once.Content), "3"), 2)
	if err != nil {
		t.Fatal(err)
	}
	if got := inspect(t, twice); got != "first|second↻↻↻|third↻|One→1|>One and a half→2|二→3" {
		t.Errorf("got %q", got)
	}
}

func TestRearrangingRefusals(t *testing.T) {
	merge := func(second Request) error {
		_, err := reader.Merge(t.Context(), []Request{request(t, "a.pdf", chapters, ""), second})
		return err
	}
	vast := request(t, "b.pdf", chapters, "")
	vast.Size = maxBoundBytes + 1
	_, pastTheEnd := split(t, chapters, "1,4")
	_, tooMany := split(t, chapters, strings.Repeat("1-3,", maxBoundPages))
	for want, err := range map[string]error{
		"cannot merge b.txt: it is not a PDF":         merge(request(t, "b.txt", "text", "")),
		"cannot merge b.pdf: it is damaged or cut":    merge(request(t, "b.pdf", chapters[:500], "")),
		"b.pdf: it is larger than the limit of 200 M": merge(vast),
		"there is no page 4":                          pastTheEnd,
		"limit of 20000 pages":                        tooMany,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLabelsSortInOrder(t *testing.T) {
	for pages, want := range map[string]string{"4-4": "004", "101-150": "101-117", "3,1-2": "003,001-002", "": "001-117"} {
		if sequence, _ := ParseSequence(pages); sequence.Label(117) != want {
			t.Errorf("%q is labelled %s", pages, sequence.Label(117))
		}
	}
}
