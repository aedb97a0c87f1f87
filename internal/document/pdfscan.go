package document

import (
	"context"
	"image"
	"math"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

const (
	// What is stamped on a scan has at most so many characters: in all, and outside the margins.
	maxStampChars, maxBodyStampChars = 400, 60
	marginShare                      = 0.12
	// A page's pictures are its content if they cover this share of it: with text in the margins, or in the body too.
	leastCover, leastStampedCover = 0.125, 0.5
	maxSurveyedObjects            = 2000

	scanDPI                    = 300
	maxScanPixels, maxScanSide = 12e6, 10_000
)

// isScan reports whether a page's content is a picture, and its lines no more than a stamp, a number or a watermark.
func (pdf *openPDF) isScan(page requests.Page, lines []line) (bool, error) {
	ink := 0
	for _, l := range lines {
		if ink += countInk(l.text); ink > maxStampChars {
			return false, nil
		}
	}
	objects, err := pdf.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page})
	if err != nil {
		return false, err
	}
	if len(lines) == 0 {
		return objects.Count > 0, nil // any drawing counts, since letters may have been turned into outlines
	}
	bounds, err := pdf.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: page})
	if err != nil {
		return false, err
	}
	paper := boxOf(bounds.Rect)
	inBody := inkInBody(lines, paper)
	if inBody > maxBodyStampChars {
		return false, nil
	}
	s := survey{pdf: pdf}
	for i := range min(objects.Count, maxSurveyedObjects) {
		if got, err := pdf.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: i}); err == nil {
			s.add(got.PageObject, 1)
		}
	}
	cover := s.pictured / float64(paper.width()*paper.height())
	if inBody == 0 {
		return cover >= leastCover, nil
	}
	return cover >= leastStampedCover && !s.hiddenText, nil
}

// inkInBody counts the characters of the lines that do not lie along an edge of the paper.
func inkInBody(lines []line, paper box) (ink int) {
	dx, dy := paper.width()*marginShare, paper.height()*marginShare
	for _, l := range lines {
		body := box{paper.left, paper.bottom + dy, paper.right, paper.top - dy}
		if !l.upright {
			body.left, body.right = body.left+dx, body.right-dx
		}
		if l.box.touches(body) {
			ink += countInk(l.text)
		}
	}
	return ink
}

// A survey adds up what a page draws. It passes over objects that PDFium cannot describe.
type survey struct {
	pdf      *openPDF
	seen     int
	pictured float64 // square points
	// hiddenText is what a scanner's own recognition lays over a picture.
	hiddenText bool
}

// add takes in an object whose area the forms around it multiply by scale.
func (s *survey) add(object references.FPDF_PAGEOBJECT, scale float64) {
	s.seen++
	kind, err := s.pdf.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object})
	if err != nil {
		return
	}
	switch kind.Type {
	case enums.FPDF_PAGEOBJ_TEXT:
		mode, err := s.pdf.FPDFTextObj_GetTextRenderMode(&requests.FPDFTextObj_GetTextRenderMode{PageObject: object})
		s.hiddenText = s.hiddenText || err == nil && mode.TextRenderMode == enums.FPDF_TEXTRENDERMODE_INVISIBLE
	case enums.FPDF_PAGEOBJ_IMAGE:
		s.pictured += scale * s.stretch(object)
	case enums.FPDF_PAGEOBJ_FORM:
		s.addForm(object, scale*s.stretch(object))
	default:
	}
}

func (s *survey) addForm(form references.FPDF_PAGEOBJECT, scale float64) {
	counted, err := s.pdf.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: form})
	for i := 0; err == nil && i < counted.Count && s.seen < maxSurveyedObjects; i++ {
		if got, err := s.pdf.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: form, Index: uint64(i)}); err == nil {
			s.add(got.PageObject, scale)
		}
	}
}

// stretch returns the area that an object's matrix gives a unit square.
func (s *survey) stretch(object references.FPDF_PAGEOBJECT) float64 {
	got, err := s.pdf.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: object})
	if err != nil {
		return 0
	}
	return math.Abs(float64(got.Matrix.A*got.Matrix.D - got.Matrix.B*got.Matrix.C))
}

// drawScan draws a page for recognition. It holds an instance only that long, since recognition is slow.
func (r *Reader) drawScan(ctx context.Context, req Request, number int) (*image.RGBA, error) {
	return withPDF(ctx, r.pdf, req, func(pdf *openPDF, count int, _ func()) (*image.RGBA, error) {
		size, err := pdf.GetPageSize(&requests.GetPageSize{Page: pdf.ref(number)})
		if err != nil {
			return nil, damagedPage(number, count)
		}
		const pointsPerInch = 72.0
		scale := min(scanDPI/pointsPerInch, math.Sqrt(maxScanPixels/(size.Width*size.Height)), maxScanSide/max(size.Width, size.Height))
		drawn, err := pdf.draw(pdf.ref(number), int(math.Ceil(size.Width*scale)), int(math.Ceil(size.Height*scale)))
		if err != nil {
			return nil, damagedPage(number, count)
		}
		return drawn, nil
	})
}
