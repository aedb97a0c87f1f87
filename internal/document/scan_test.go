package document

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// smallScan is a picture on a page so small that it is quick to draw.
const smallScan = "q 20 0 0 20 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "

func smallPDF(contents ...string) string {
	return testPDF{page: "/MediaBox [0 0 24 24]"}.with(contents...)
}

// An eye is a recogniser that notes what it is given.
type eye struct {
	name, text string
	err        error
	sizes      []image.Point
}

func withEyes(req Request, eyes ...*eye) Request {
	req.Recognisers = func(context.Context) (all []Recogniser) {
		for _, e := range eyes {
			all = append(all, Recogniser{Name: e.name, MaxPages: 3, Read: func(_ context.Context, page *image.RGBA) (string, error) {
				e.sizes = append(e.sizes, page.Rect.Size())
				return e.text, e.err
			}})
		}
		return all
	}
	return req
}

func TestWhatCountsAsAScan(t *testing.T) {
	const (
		logo     = "q 80 0 0 80 50 700 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "
		halfSize = "q 250 0 0 350 100 300 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "
	)
	filed := sayAt(20, 820, "Case 1:23-cv-01234-ABC Document 12 Filed 01/02/23 Page 3 of 10 PageID 45")
	paragraph := strings.Repeat(sayAt(72, 500, "The quarter ended well for all of us.")+"1 0 0 1 0 -20 cm ", 3)
	cases := []struct {
		name, content string
		scan          bool
	}{
		{"page number", fullPicture + sayAt(290, 30, "7"), true},
		{"court's stamp", fullPicture + filed, true},
		{"stamp across it", fullPicture + sayAt(200, 400, "PAID 3 MAY"), true},
		{"small receipt and a watermark", halfSize + sayAt(400, 20, "Scanned with an app"), true},
		{"wrapped in a form", "/X Do " + filed, true},
		{"scanner's own text", fullPicture + "3 Tr " + sayAt(200, 400, "Total 4.50"), false},
		{"text on a background", fullPicture + paragraph, false},
		{"title under a logo", logo + sayAt(200, 400, "Annual report"), false},
		{"figure with a caption", halfSize + sayAt(200, 280, "Figure 1"), false},
	}
	var contents []string
	for _, c := range cases {
		contents = append(contents, c.content)
	}
	form := testPDF{resources: "/XObject << /X 4 0 R >>", extra: []string{stream("/Subtype /Form /BBox [0 0 595 842]", fullPicture)}}
	for i, page := range read(t, request(t, "a.pdf", form.with(contents...), "")).Pages {
		if page.Scan != cases[i].scan || page.Text == "" {
			t.Errorf("%s: got %+v", cases[i].name, page)
		}
	}
}

func TestAnUnreadScanComesWithItsPages(t *testing.T) {
	req := request(t, "a.pdf", smallPDF(smallScan, smallScan), "")
	broken := &eye{name: "ocr", err: errors.New("no memory")}
	for cause, req := range map[string]Request{
		"install the text recognition": req,
		"no legible text":              withEyes(req, &eye{}),
		"ocr failed: no memory":        withEyes(req, broken),
	} {
		doc, err := reader.Read(t.Context(), req)
		want := []Page{{Number: 1, Scan: true}, {Number: 2, Scan: true}}
		if !errors.Is(err, ErrScan) || !strings.Contains(err.Error(), cause) || !reflect.DeepEqual(doc.Pages, want) || !strings.Contains(doc.Note, "pages 1-2") {
			t.Errorf("%s: got %+v, %v", cause, doc, err)
		}
	}
	if len(broken.sizes) != 1 {
		t.Errorf("one that failed was tried %d times", len(broken.sizes))
	}
}

func TestRecognisersAreTriedInTurn(t *testing.T) {
	const white = "1 g 0 0 24 24 re f"
	first, second := &eye{name: "first"}, &eye{name: "second", text: "7\r\n\r\nTotal\t4.50\x1b\n"}
	doc := read(t, withEyes(request(t, "a.pdf", smallPDF(sayAt(2, 8, "hi"), smallScan+sayAt(2, 8, "7"), white), ""), first, second))
	want := []Page{{Number: 1, Text: "hi"}, {Number: 2, Text: "7\n\nTotal 4.50", RecognisedBy: "second", Edition: doc.Pages[1].Edition}, {Number: 3}}
	if !reflect.DeepEqual(doc.Pages, want) {
		t.Errorf("got %+v", doc.Pages)
	}
	if want := []image.Point{{100, 100}}; !slices.Equal(first.sizes, want) || !slices.Equal(second.sizes, want) {
		t.Errorf("they were given %v and %v, and not one page at 300 dots an inch", first.sizes, second.sizes)
	}
}

func TestAReadRecognisesOnlyWhatItReturns(t *testing.T) {
	data := smallPDF(slices.Repeat([]string{smallScan}, 5)...)
	for room, pages := range map[int]int{0: 3, usualPageBytes + 1: 1} {
		e := &eye{name: "ocr", text: "Total"}
		req := withEyes(request(t, "a.pdf", data, ""), e)
		req.MaxBytes = room
		if doc := read(t, req); len(doc.Pages) != pages || len(e.sizes) != pages || doc.Rest != fmt.Sprintf("%d-5", pages+1) {
			t.Errorf("with room for %d: got %+v after %d recognitions", room, doc, len(e.sizes))
		}
	}
}

// tiffOf returns a TIFF with a page of each width, one pixel high.
func tiffOf(widths ...uint16) string {
	file := []byte("II*\x00\x10\x00\x00\x00\x00\xff\x00\xff\x00\xff\x00\xff")
	for i, width := range widths {
		tags := [][2]uint16{{256, width}, {257, 1}, {258, 8}, {262, 1}, {273, 8}, {279, width}}
		file = binary.LittleEndian.AppendUint16(file, uint16(len(tags)))
		for _, tag := range tags {
			file, _ = binary.Append(file, binary.LittleEndian, [6]uint16{tag[0], 3, 1, 0, tag[1], 0})
		}
		next := len(file) + 4
		if i == len(widths)-1 {
			next = 16 // a loop, as in a damaged file
		}
		file = binary.LittleEndian.AppendUint32(file, uint32(next))
	}
	return string(file)
}

func TestPicturesAreReadBelowTheirMetadata(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, &image.Gray{Pix: []byte{0, 255}, Stride: 2, Rect: image.Rect(0, 0, 2, 1)}); err != nil {
		t.Fatal(err)
	}
	req, e := request(t, "receipt.png", file.String(), ""), &eye{name: "ocr", text: "Total 4.50"}
	unread, page := read(t, req).Pages[0], read(t, withEyes(req, e)).Pages[0]
	if !unread.Scan || !strings.Contains(unread.Text, "PNG") || page.Text != unread.Text+"\nTotal 4.50" || page.RecognisedBy != "ocr" {
		t.Errorf("got %+v, and then %+v", unread, page)
	}

	e.sizes = nil
	doc := read(t, withEyes(request(t, "fax.tif", tiffOf(2, 4, 6), "2-"), e))
	if doc.PageCount != 3 || !slices.Equal(texts(doc), []string{e.text, e.text}) || !slices.Equal(e.sizes, []image.Point{{4, 1}, {6, 1}}) {
		t.Errorf("got %+v from %v", doc, e.sizes)
	}
	doc = read(t, withEyes(request(t, "cut.png", file.String()[:40], ""), e))
	if !doc.Pages[0].Scan || !strings.Contains(doc.Note, "cannot be decoded") {
		t.Errorf("got %+v", doc)
	}
}

func FuzzPictureText(f *testing.F) {
	f.Add(tiffOf(2, 4))
	f.Fuzz(func(t *testing.T, data string) {
		doc, err := reader.Read(t.Context(), withEyes(request(t, "a.tif", "II*\x00"+data[min(len(data), 4):], ""), &eye{text: "a"}))
		if err == nil && len(doc.Pages) == 0 || strings.Contains(fmt.Sprint(err), "runtime error") {
			t.Errorf("got %+v, %v", doc, err)
		}
	})
}
