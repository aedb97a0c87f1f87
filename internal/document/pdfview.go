package document

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/draw"
	"image/jpeg"
	"unicode"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"

	"steward/protocol"
)

const (
	minPictureWidth, maxPictureWidth = 400, 3200
	maxPictureHeight                 = 4800
	pictureQuality                   = 90
)

func (r *Reader) viewPDF(ctx context.Context, req Request, view View) (protocol.Sheet, error) {
	return withPDF(ctx, r.pdf, req, func(pdf *openPDF, count int, _ func()) (protocol.Sheet, error) {
		number := min(max(view.Page, 1), count)
		ref := pdf.ref(number)
		lines, linesErr := pdf.lines(ref)
		sheet := marked(Page{Number: number, Text: joinLines(lines)}, count, view.Quote)
		boxes, boxesErr := pdf.boxes(ref, lines, countInk(sheet.Before), countInk(sheet.Quote))
		var marksErr, pictureErr error
		sheet.Marks, marksErr = pdf.marks(ref, boxes)
		sheet.Picture, pictureErr = pdf.picture(ref, min(max(view.Width, minPictureWidth), maxPictureWidth))
		if errors.Join(linesErr, boxesErr, marksErr, pictureErr) != nil {
			return protocol.Sheet{}, damagedPage(number, count)
		}
		return sheet, nil
	})
}

// isInk holds for the characters that a page's text and PDFium's list have in common. The text differs in its
// spaces, hyphens and controls, and has one character for a pair of surrogates, of which this counts the first.
func isInk(r rune) bool {
	return !unicode.IsSpace(r) && !unicode.IsControl(r) && r != '-' && r != 0xFFFE && r != 0xFFFF && (r < 0xDC00 || r > 0xDFFF)
}

func countInk(text string) (n int) {
	for _, r := range text {
		if isInk(r) {
			n++
		}
	}
	return n
}

// boxes returns where n characters of ink stand, after the first skip of lines.
func (pdf *openPDF) boxes(page requests.Page, lines []line, skip, n int) ([]box, error) {
	if n == 0 {
		return nil, nil
	}
	t, err := pdf.text(page)
	if err != nil {
		return nil, err
	}
	var boxes []box
	for _, l := range lines {
		ink := countInk(l.text)
		from, to := skip, skip+n
		skip -= ink
		switch {
		case from >= ink || to <= 0:
		case l.start == l.end: // a form field, which has no characters on the page
			boxes = append(boxes, l.box)
		default:
			boxes = append(boxes, t.runs(l, from, to)...)
		}
	}
	return boxes, t.close()
}

// runs returns a box for each run of neighbours among a line's ink, from the from-th character to before the to-th.
func (t *textPage) runs(l line, from, to int) (runs []box) {
	var before box
	for i, nth := l.start, 0; i < l.end && nth < to; i++ {
		r := t.chars[i]
		if isInk(r) {
			nth++
		}
		if nth <= from || !isInk(r) && r != '-' && r != lineEndHyphen {
			continue
		}
		b := t.box(i)
		gap, size := b.shared(before), max(b.width(), b.height(), before.width(), before.height())
		if len(runs) > 0 && max(gap.width(), gap.height()) > 0 && min(gap.width(), gap.height()) > -size {
			runs[len(runs)-1] = runs[len(runs)-1].union(b)
		} else {
			runs = append(runs, b)
		}
		before = b
	}
	return runs
}

// marks places boxes on the page as it is shown: turned, and cropped.
func (pdf *openPDF) marks(page requests.Page, boxes []box) (marks []protocol.Mark, err error) {
	const grid = 10_000
	place := func(x, y float32) image.Point {
		at, failed := pdf.FPDF_PageToDevice(&requests.FPDF_PageToDevice{
			Page: page, SizeX: grid, SizeY: grid, PageX: float64(x), PageY: float64(y),
		})
		if failed != nil {
			err = failed
			return image.Point{}
		}
		return image.Pt(int(int32(at.DeviceX)), int(int32(at.DeviceY)))
	}
	for _, b := range boxes {
		r := image.Rectangle{place(b.left, b.top), place(b.right, b.bottom)}.Canon().Intersect(image.Rect(0, 0, grid, grid))
		if !r.Empty() {
			marks = append(marks, protocol.Mark{
				Left: float64(r.Min.X) / grid, Top: float64(r.Min.Y) / grid,
				Width: float64(r.Dx()) / grid, Height: float64(r.Dy()) / grid,
			})
		}
	}
	return marks, err
}

func (pdf *openPDF) picture(page requests.Page, width int) ([]byte, error) {
	paper, err := pdf.draw(page, width, maxPictureHeight)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = jpeg.Encode(&file, paper, &jpeg.Options{Quality: pictureQuality})
	return file.Bytes(), err
}

// draw returns a page as large as fits within width and height.
func (pdf *openPDF) draw(page requests.Page, width, height int) (*image.RGBA, error) {
	drawn, err := pdf.RenderPageInPixels(&requests.RenderPageInPixels{
		Page: page, Width: width, Height: height, RenderFlags: enums.FPDF_RENDER_FLAG_ANNOT, RenderForm: true,
	})
	if err != nil {
		return nil, err
	}
	defer drawn.Cleanup()
	pixels, ok := drawn.Result.RenderedImage.(*image.RGBA)
	if !ok {
		return nil, errDamaged
	}
	// Whatever their type says, the pixels are not premultiplied. Where they are clear, there is paper.
	paper := image.NewRGBA(pixels.Rect)
	draw.Draw(paper, paper.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(paper, paper.Rect, (*image.NRGBA)(pixels), image.Point{}, draw.Over)
	return paper, nil
}
