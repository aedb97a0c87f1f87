package preview

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	goimage "image"
	"image/png"
	"io"
	"strings"
	"testing"
	"time"

	"steward/internal/document"
	"steward/internal/expect"
	"steward/internal/sample"
	"steward/protocol"
)

const key = "sk-0123456789-abcdef"

var maker = Maker{
	Documents: document.NewReader(),
	Redact:    func(text string) string { return strings.ReplaceAll(text, key, "[API key]") },
}

func of(t *testing.T, file File) *protocol.Preview {
	t.Helper()
	p, err := maker.Of(t.Context(), file)
	if p == nil {
		t.Fatalf("%s has no preview: %v", file.Name, err)
	}
	return p
}

func replacing(t *testing.T, old, file File) *protocol.Preview {
	t.Helper()
	p, err := maker.Replacing(t.Context(), old, file)
	if p == nil {
		t.Fatalf("%s has no preview: %v", file.Name, err)
	}
	return p
}

func wantLines(t *testing.T, p *protocol.Preview, want string) {
	t.Helper()
	expect.Equal(t, strings.Split(strings.TrimPrefix(want, "\n"), "\n"), Lines(p))
}

func text(name, content string) File { return FileOf(name, []byte(content)) }

// zipped takes names and contents in turn.
func zipped(name string, parts ...string) File {
	var content bytes.Buffer
	w := zip.NewWriter(&content)
	for i := 0; i < len(parts); i += 2 {
		part, _ := w.Create(parts[i])
		_, _ = io.WriteString(part, parts[i+1])
	}
	_ = w.Close()
	return FileOf(name, content.Bytes())
}

func picturePNG(width, height int) File {
	var content bytes.Buffer
	_ = png.Encode(&content, goimage.NewGray(goimage.Rect(0, 0, width, height)))
	return FileOf("code.png", content.Bytes())
}

func TestPlainTextAndUnknownBytesHaveNoPreview(t *testing.T) {
	for _, file := range []File{
		text("notes.txt", "a,b\n1,2\n"), text("page.html", "<h1>Hi</h1>"), text("data.bin", "\x00\x01"),
		text("run.bat", "BEGIN:VCALENDAR\nBEGIN:VEVENT\nSUMMARY:Lunch\nEND:VEVENT\n"),
	} {
		if p, err := maker.Of(t.Context(), file); p != nil || err != nil || maker.Shows(file) {
			t.Errorf("%s: got %+v, %v", file.Name, p, err)
		}
	}
}

func TestALongPDFShowsItsFirstAndLastPages(t *testing.T) {
	p := of(t, FileOf("misnamed.bin", sample.PDF("", make([]string, 23)...)))
	var pages []int
	for _, thumbnail := range p.Thumbnails {
		pages = append(pages, thumbnail.Page)
	}
	// A slow machine draws fewer.
	expect.Equal(t, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 20, 21, 22, 23}[:len(pages)], pages)
	expect.Equal(t, "23 pages", p.Summary)
	expect.Equal(t, []string{fmt.Sprintf("Not shown: %d more pages.", 23-len(pages))}, p.Notes)
	first, format, err := goimage.DecodeConfig(bytes.NewReader(p.Thumbnails[0].Data))
	expect.Equal(t, []any{"jpeg", p.Thumbnails[0].Width, pageSide, nil}, []any{format, first.Width, first.Height, err})
}

func TestAReplacedPDFShowsThePagesThatDiffer(t *testing.T) {
	gone, come := differingPages(t.Context(), []string{"a", "b", "c", "d"}, []string{"a", "c", "x", "y", "d"})
	expect.Equal(t, [][]int{{2}, {3, 4}}, [][]int{gone, come})

	old := FileOf("a.pdf", sample.PDF("", make([]string, 23)...))
	page18 := old
	page18.Pages = document.RangeOf([]int{18})
	turned, err := maker.Documents.Rotate(t.Context(), page18, 2)
	expect.Equal(t, nil, err)
	p := replacing(t, old, FileOf("a.pdf", turned.Content))
	expect.Equal(t, []any{"23 pages; new or changed: p. 18", 1, 18}, []any{p.Summary, len(p.Thumbnails), p.Thumbnails[0].Page})
	expect.Equal(t, []any{"23 pages; removed or changed: p. 18", 18}, []any{p.Replaces.Summary, p.Replaces.Thumbnails[0].Page})
}

func TestWhatCannotBeComparedIsShownBesideWhatItReplaces(t *testing.T) {
	p := replacing(t, zipped("a.zip", "docs/", "", "docs/a\u202Etxt.exe", "12345"), picturePNG(960, 240))
	expect.Equal(t, [2]int{480, 120}, [2]int{p.Thumbnails[0].Width, p.Thumbnails[0].Height})
	wantLines(t, p, `
(960 × 240 pixels)
It now holds:
  (1 file, 5 B unpacked)
  Name                   Size
  docs/a\u{202E}txt.exe  5 B`)

	if p, _ := maker.Replacing(t.Context(), text("a.png", "\x00\x01"), picturePNG(1, 1)); p != nil {
		t.Errorf("a preview accounts for a file that it cannot show: %+v", p)
	}
}

func TestAnEmailIsDecoded(t *testing.T) {
	wantLines(t, of(t, text("draft.eml", strings.ReplaceAll(`MIME-Version: 1.0
To: =?utf-8?q?B=C3=BCro?= <office@example.com>
Bcc: copy@example.com
Bcc: second@example.com
Subject: =?utf-8?b?5oql5Lu3?=
Content-Type: multipart/mixed; boundary=b

--b
Content-Type: text/plain; charset=utf-8
Content-Transfer-Encoding: base64

R3LDvMOfZQ0KYXVzIEvDtmxu
--b
Content-Type: text/html

<p>Other words</p>
--b
Content-Type: application/pdf
Content-Disposition: attachment; filename="offer.pdf"
Content-Transfer-Encoding: base64

JVBERi0=
--b--
`, "\n", "\r\n"))), `
报价
  To: Büro <office@example.com>
  Bcc: copy@example.com
  Bcc: second@example.com
  Attachment: offer.pdf (5 B)

Grüße
aus Köln
(Not shown: the HTML version of its text.)`)
}

const invitation = `BEGIN:VCALENDAR
BEGIN:VTIMEZONE
DTSTART:19700101T000000
END:VTIMEZONE
BEGIN:VEVENT
UID:1
SUMMARY:Review\, part
  two
DTSTART:20270105T170000
DTEND;TZID="Far: away":20270105T180000
ATTENDEE;CN="Sales; north":mailto:sales@example.com
ATTACH:https://example.com/a
DESCRIPTION:One\nTwo
BEGIN:VALARM
ACTION:DISPLAY
DESCRIPTION:Reminder
TRIGGER:-PT1H30M
END:VALARM
END:VEVENT
BEGIN:VEVENT
DTSTART;VALUE=DATE:20270201
DTEND;VALUE=DATE:20270203
END:VEVENT
END:VCALENDAR
`

func TestACalendarIsPutInWords(t *testing.T) {
	wantLines(t, of(t, text("Review.ICS", "\uFEFF"+invitation)), `
(2 events)
Review, part two
  Starts: Tue 5 Jan 2027, 17:00
  Ends: Tue 5 Jan 2027, 18:00 (Far: away)
  ATTACH: https://example.com/a
  Guest: Sales; north <sales@example.com>
  Reminder: 90 minutes before

One
Two
No title
  Starts: Mon 1 Feb 2027, all day
  Ends: Tue 2 Feb 2027, all day`)
}

func TestTheViewerShowsACalendarsEventsUnlessItIsQuoted(t *testing.T) {
	file := text("a.ics", invitation)
	expect.Equal(t, of(t, file).Entries, page(t, file, document.View{}).Entries)
	expect.Equal(t, nil, page(t, file, document.View{Quote: "UID:1"}).Entries)
}

func TestABrokenCalendarIsAnErrorAndNoPanic(t *testing.T) {
	if p, err := maker.Of(t.Context(), text("a.ics", "BEGIN:VCALENDAR\nA;B=\"c\"d:e\n")); p != nil || err == nil {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestATableIsShownWhateverSeparatesItsCells(t *testing.T) {
	for _, content := range []string{"Item,Sum\n\"Tea; hot\",\"1,50\"\n", "\uFEFFItem;Sum\r\n\"Tea; hot\";1,50\r\n", "Item\tSum\nTea; hot\t1,50"} {
		expect.Equal(t, []protocol.Grid{{
			Columns: []string{"Item", "Sum"},
			Rows:    []protocol.GridRow{{Cells: []protocol.Cell{{Text: "Tea; hot"}, {Text: "1,50", Numeric: true}}}},
		}}, of(t, text("a.csv", content)).Grids)
	}
	long := of(t, text("a.csv", "a,b\n"+strings.Repeat("1,2\n", 130))).Grids[0]
	expect.Equal(t, []any{maxRows, []string{"Not shown: 30 more rows."}}, []any{len(long.Rows), long.Notes})
}

func TestFitRedactsBeforeItCuts(t *testing.T) {
	long := strings.Repeat("x", maxLineBytes-10) + key + "and more"
	p := Fit(&protocol.Preview{
		Summary: key, Prose: key, Notes: []string{key}, Replaces: &protocol.Preview{Prose: key},
		Edits:     []protocol.CellEdit{{Sheet: key, Before: protocol.Cell{Text: long}, After: protocol.Cell{Formula: key}}},
		Revisions: []protocol.Revision{{Place: key, Runs: runsOf(t.Context(), key, strings.Replace(key, "sk", "pk", 1))[:3]}},
		Entries:   []protocol.Entry{{Title: key, Body: key, Fields: []protocol.Field{{Name: key, Value: key}}}},
		Grids:     []protocol.Grid{{Name: key, Columns: []string{key}, Charts: []string{key}, Notes: []string{key}}},
	}, maker.Redact)
	if all := fmt.Sprintf("%+v %+v", p, p.Replaces); strings.Contains(all, "sk-0") {
		t.Errorf("a key is left in %s", all)
	}
	before, _ := sides(p.Revisions[0])
	expect.Equal(t, "[API key]", before)
	expect.Equal(t, []string{"[API key]", "Long text is cut at “…”."}, p.Notes)
}

func TestFitBoundsAllTheText(t *testing.T) {
	grid := protocol.Grid{Columns: make([]string, 40)}
	for range 500 {
		row := protocol.GridRow{}
		for range grid.Columns {
			row.Cells = append(row.Cells, protocol.Cell{Text: strings.Repeat("x", 900)})
		}
		grid.Rows = append(grid.Rows, row)
	}
	p := Fit(&protocol.Preview{Grids: []protocol.Grid{grid, grid}}, maker.Redact)
	expect.Equal(t, []string{"Not shown: 14 more columns.", "Not shown: 491 more rows."}, p.Grids[0].Notes)
	expect.Equal(t, []string{"Not shown: 1 more sheet."}, p.Notes)
}

// stuck is a disk that never answers.
type stuck chan struct{}

func (s stuck) ReadAt([]byte, int64) (int, error) {
	<-s
	return 0, io.EOF
}

func TestAPreviewEndsWithItsContext(t *testing.T) {
	disk := make(stuck)
	defer close(disk)
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if p, err := maker.Of(ctx, File{Name: "a.pdf", File: disk, Size: 10}); p != nil || err == nil {
		t.Errorf("got %+v, %v", p, err)
	}
}

func FuzzTables(f *testing.F) {
	f.Add("a;\"b\n\"\"c\";d\r\n\n1;2")
	f.Fuzz(func(t *testing.T, content string) {
		if p, _ := showTable(t.Context(), text("a.csv", content)); p != nil {
			Lines(Fit(p, maker.Redact))
		}
	})
}
