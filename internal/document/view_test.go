package document

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"steward/protocol"
)

func view(t *testing.T, req Request, v View) protocol.Sheet {
	t.Helper()
	sheet, err := reader.View(t.Context(), req, v)
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

// inks counts the pixels of a sheet's picture that pass a test, inside its marks and outside them.
func inks(t *testing.T, sheet protocol.Sheet, test func(r, g, b uint8) bool) (inside, outside int) {
	t.Helper()
	page, err := jpeg.Decode(bytes.NewReader(sheet.Picture))
	if err != nil {
		t.Fatal(err)
	}
	size := page.Bounds().Size()
	var marks []image.Rectangle
	for _, m := range sheet.Marks {
		w, h := float64(size.X), float64(size.Y)
		marks = append(marks, image.Rect(int(m.Left*w), int(m.Top*h), int((m.Left+m.Width)*w)+1, int((m.Top+m.Height)*h)+1))
	}
	for i := range size.X * size.Y {
		at := image.Pt(i%size.X, i/size.X)
		if c := page.(*image.YCbCr).YCbCrAt(at.X, at.Y); !test(color.YCbCrToRGB(c.Y, c.Cb, c.Cr)) {
			continue
		}
		if slices.ContainsFunc(marks, at.In) {
			inside++
		} else {
			outside++
		}
	}
	return inside, outside
}

// The quote is printed in red and the rest in black, so the picture itself says where the marks belong.
func TestMarksCoverTheQuoteAndNothingElse(t *testing.T) {
	const red, black = " Tj 1 0 0 rg ", " Tj 0 g "
	wrapped := "BT /F 20 Tf 30 TL 72 700 Td (In May, )" + red + "(an inter-) Tj T* (national fee)" + black + "( was due) Tj T* (from all) Tj ET"
	chinese := testPDF{
		page: "/Resources << /Font << /C << /Type /Font /Subtype /Type1 /BaseFont /Helvetica /ToUnicode 4 0 R >> >> >>",
		extra: []string{stream("", "1 begincodespacerange <00> <ff> endcodespacerange "+
			"5 beginbfchar <41> <6536> <42> <5165> <43> <589E> <44> <D840DC00> <45> <FB01> endbfchar")},
	}
	for name, c := range map[string]struct{ file, quote string }{
		"hyphenated": {pdfOf(wrapped), "AN international  fee"},
		"turned":     {testPDF{page: "/Rotate 90"}.with(wrapped), "an international fee"},
		"cropped":    {testPDF{page: "/CropBox [50 500 400 800] /Rotate 270"}.with(wrapped), "an international fee"},
		"sideways":   {pdfOf("BT /F 20 Tf 0 1 -1 0 100 100 Tm (It says )" + red + "(this much)" + black + "( only) Tj ET"), "this much"},
		"clear":      {testPDF{page: "/Group << /S /Transparency >>", resources: "/ExtGState << /G << /BM /Multiply >> >>"}.with("/G gs " + wrapped), "an international fee"},
		"Chinese":    {chinese.with("BT /C 20 Tf 30 TL 72 700 Td (DDE )" + red + "(AB) Tj T* (CE)" + black + "( DA) Tj ET"), "收入增fi"},
	} {
		t.Run(name, func(t *testing.T) {
			sheet := view(t, request(t, "a.pdf", c.file, ""), View{Page: 1, Quote: c.quote, Width: 600})
			covered, missed := inks(t, sheet, func(r, g, _ uint8) bool { return r > 150 && g < 90 })
			wrong, rest := inks(t, sheet, func(r, _, _ uint8) bool { return r < 50 })
			if covered < 100 || missed > 0 || wrong > 0 || rest > 100_000 {
				t.Errorf("%q: the marks cover %d red pixels and %d black ones, and leave %d and %d", sheet.Quote, covered, wrong, missed, rest)
			}
		})
	}
}

func TestAScanIsShownAndAPagePastTheEndIsTheLast(t *testing.T) {
	sheet := view(t, request(t, "a.pdf", pdfOf(fullPicture, fullPicture), ""), View{Page: 9, Quote: "gone"})
	if sheet.Page != 2 || sheet.PageCount != 2 || len(sheet.Picture) == 0 || sheet.Quote != "" || sheet.Marks != nil {
		t.Errorf("got page %d of %d, with %q at %v", sheet.Page, sheet.PageCount, sheet.Quote, sheet.Marks)
	}
}

func TestViewOfTextAsUsersSaveIt(t *testing.T) {
	for file, want := range map[string]string{
		"":                          "[]",
		"\uFEFFTea\r\nand café\r\n": "Tea\n[and café]\n",
		"Tea\rand cafe\u0301":       "Tea\n[and cafe\u0301]",
		"\xff\xfea\x00n\x00d\x00 \x00c\x00a\x00f\x00\xe9\x00": "[and café]",
	} {
		sheet := view(t, request(t, "a.txt", file, ""), View{Page: 1, Quote: "and café"})
		if got := sheet.Before + "[" + sheet.Quote + "]" + sheet.After; got != want {
			t.Errorf("%q: got %q, want %q", file, got, want)
		}
	}
}

func TestViewOfText(t *testing.T) {
	var log strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&log, "line %04d\r\n", i) // 400 to a page
	}
	for v, want := range map[View]string{
		{Page: 2, Quote: "LINE 0500"}:           "2/3 line 0500",
		{Page: 1, Quote: "line 0900"}:           "3/3 line 0900",
		{Page: 1, Quote: "line 0399 line 0400"}: "1/3 line 0399\n",
		{Page: 2, Quote: "line 1000"}:           "2/3 ",
		{Page: 7}:                               "3/3 ",
		{}:                                      "1/1 ",
	} {
		sheet := view(t, request(t, "a.log", log.String(), ""), v)
		if got := fmt.Sprintf("%d/%d %s", sheet.Page, sheet.PageCount, sheet.Quote); got != want {
			t.Errorf("%+v: got %q, want %q", v, got, want)
		}
	}
}

func TestAPageIsNotChangedByHowItsWordsAreParted(t *testing.T) {
	sheet := protocol.Sheet{Page: 1, Before: "Mu\u0308ller: Ts S = −1.50", Picture: []byte{0}}
	for stored, want := range map[string]bool{"M¨uller: TsS = −¹.50": true, "M¨uller: TsS = 1.50": false, "M¨uller: TsS = −150": false} {
		if got := Shows(sheet, []Page{{Number: 1, Text: stored}}); got != want {
			t.Errorf("%q: got %v", stored, got)
		}
	}
}

func TestAQuoteFromTheSourceOfRichTextIsShown(t *testing.T) {
	req := request(t, "a.rtf", `{\rtf1 The fee is 600.}`, "")
	if sheet := view(t, req, View{Page: 1, Quote: "fee is 600"}); sheet.Quote != "fee is 600" {
		t.Errorf("got %+v", sheet)
	}
}
