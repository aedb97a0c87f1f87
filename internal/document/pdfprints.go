package document

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/klippa-app/go-pdfium/requests"
)

// Fingerprints returns a digest of each page of a PDF: of its text, size, rotation and number of
// objects, which are known without drawing it. It returns none if that takes longer than patience.
func (r *Reader) Fingerprints(ctx context.Context, req Request, patience time.Duration) ([]string, error) {
	return withPDF(ctx, r.pdf, req, func(pdf *openPDF, count int, progress func()) (prints []string, _ error) {
		for number, started := 1, time.Now(); number <= count; number++ {
			if time.Since(started) > patience {
				return nil, nil
			}
			progress()
			digest, err := pdf.fingerprint(number)
			if err != nil {
				return nil, damagedPage(number, count)
			}
			prints = append(prints, digest)
		}
		return prints, nil
	})
}

func (pdf *openPDF) fingerprint(number int) (string, error) {
	page, err := pdf.page(number)
	if err != nil {
		return "", err
	}
	ref := pdf.ref(number)
	rotation, rotationErr := pdf.FPDFPage_GetRotation(&requests.FPDFPage_GetRotation{Page: ref})
	bounds, boundsErr := pdf.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: ref})
	objects, objectsErr := pdf.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: ref})
	if err := errors.Join(rotationErr, boundsErr, objectsErr); err != nil {
		return "", err
	}
	digest := sha256.Sum256(fmt.Appendln(nil, rotation.PageRotation, bounds.Rect, objects.Count, page.Text))
	return string(digest[:]), nil
}
