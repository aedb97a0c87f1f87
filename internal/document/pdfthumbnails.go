package document

import (
	"bytes"
	"context"
	"image/jpeg"

	"steward/protocol"
)

const thumbnailQuality = 70

// Thumbnails draws the wanted pages of a PDF with no side longer than side, and counts all its pages.
func (r *Reader) Thumbnails(ctx context.Context, req Request, side int, wanted func(page, count int) bool) ([]protocol.Thumbnail, int, error) {
	type strip struct {
		thumbnails []protocol.Thumbnail
		count      int
	}
	drawn, err := withPDF(ctx, r.pdf, req, func(pdf *openPDF, count int, progress func()) (strip, error) {
		s := strip{count: count}
		for number := 1; number <= count; number++ {
			if !wanted(number, count) {
				continue
			}
			progress()
			paper, err := pdf.draw(pdf.ref(number), side, side)
			var file bytes.Buffer
			if err != nil || jpeg.Encode(&file, paper, &jpeg.Options{Quality: thumbnailQuality}) != nil {
				return strip{}, damagedPage(number, count)
			}
			s.thumbnails = append(s.thumbnails, protocol.Thumbnail{
				Page: number, Width: paper.Rect.Dx(), Height: paper.Rect.Dy(), Data: file.Bytes(),
			})
		}
		return s, nil
	})
	return drawn.thumbnails, drawn.count, err
}
