package document

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"steward/internal/i18n"
)

const (
	tailBytes     = 64 << 10
	maxTitleChars = 300
	// reopenBytes is how much of a file PDFium may read before the document is
	// opened anew. It keeps all it has read, such as each page of a scan, until then.
	reopenBytes = 32 << 20
)

// ErrScan reports a PDF that has pictures and no text on any page.
var ErrScan = i18n.New("it is a scan or holds only pictures, with no text to read; " +
	"use a text recognition (OCR) program on it first")

var (
	errLocked    = i18n.New("it is locked with a password; open it with the password and save or print an unlocked copy")
	errProtected = i18n.New("it is protected by a certificate or rights management; ask its sender for an unprotected copy")
	errDamaged   = i18n.New("it is a damaged PDF; get a new copy, or open it in a PDF viewer and save it again")
	errBlank     = i18n.New("its pages are blank or damaged, with no text to read; check it in a PDF viewer")
	errCutShort  = i18n.New("it is damaged or cut short, as an unfinished download is; download or copy it again")
)

func (r *Reader) readPDF(ctx context.Context, req Request) (Document, error) {
	return withPDF(ctx, r.pdf, req, func(pdf *openPDF, pageCount int, progress func()) (Document, error) {
		return extract(pdf, pageCount, req, progress)
	})
}

// withPDF opens the request's file in an instance of its own, for use.
func withPDF[T any](ctx context.Context, e *engine, req Request, use func(pdf *openPDF, pageCount int, progress func()) (T, error)) (result T, err error) {
	if err := req.checkWhole(); err != nil {
		return result, err
	}
	return run(ctx, e, func(instance pdfium.Pdfium, progress func()) (T, error) {
		return openIn(instance, req, func(pdf *openPDF, pageCount int) (T, error) { return use(pdf, pageCount, progress) })
	})
}

// checkWhole refuses a PDF that is too large or cut short.
func (req Request) checkWhole() error {
	if req.Size >= maxPDFBytes {
		return tooLarge(maxPDFBytes)
	}
	tail, err := req.bytes(max(req.Size-tailBytes, 0), tailBytes)
	if err != nil {
		return err
	}
	// PDFium would rebuild what it can of a partial file, and not say what is missing.
	if end := bytes.LastIndex(tail, []byte("startxref")); end < 0 || bytes.Contains(tail[end:], []byte(" 0 obj")) {
		return errCutShort
	}
	return nil
}

// openIn opens the request's file in an instance, until use returns.
func openIn[T any](instance pdfium.Pdfium, req Request, use func(pdf *openPDF, pageCount int) (T, error)) (result T, err error) {
	var none T
	pdf := &openPDF{Pdfium: instance, file: &watchedFile{ReaderAt: req.File}, size: req.Size}
	defer func() {
		if pdf.file.err != nil {
			result, err = none, unreadable(pdf.file.err)
		}
	}()
	if err := pdf.open(); err != nil {
		return none, err
	}
	defer pdf.release()
	counted, err := pdf.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: pdf.doc})
	if err != nil || counted.PageCount < 1 {
		return none, errDamaged
	}
	return use(pdf, counted.PageCount)
}

// A watchedFile remembers a failed read, which PDFium takes for missing content.
type watchedFile struct {
	io.ReaderAt
	err       error
	bytesRead int
}

func (f *watchedFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.ReaderAt.ReadAt(p, offset)
	f.bytesRead += n
	if n < len(p) {
		f.err = err
	}
	return n, err
}

// An openPDF is a document within an instance of PDFium.
type openPDF struct {
	pdfium.Pdfium
	file *watchedFile
	size int64
	doc  references.FPDF_DOCUMENT
	form references.FPDF_FORMHANDLE // empty until a field is met
}

func extract(pdf *openPDF, pageCount int, req Request, progress func()) (Document, error) {
	if err := req.Pages.check(pageCount); err != nil {
		return Document{}, err
	}
	found := collector{room: req.MaxBytes}
	for number := 1; number <= pageCount && found.stopped == 0; number++ {
		if !req.Pages.contains(number) {
			continue
		}
		progress()
		page, err := pdf.page(number)
		if err != nil {
			return Document{}, damagedPage(number, pageCount)
		}
		found.add(page)
	}
	doc := found.document(req.Pages, pageCount)
	doc.Title = pdf.title()
	return explainGaps(doc)
}

func damagedPage(number, count int) error {
	return i18n.Errorf("page %d of %d is damaged or too complex to read; "+
		"leave it out, or get a new copy", number, count)
}

// explainGaps refuses a PDF without any text, and notes the pages without any in another.
// PDFium reads a page whose content is damaged as a blank one.
func explainGaps(doc Document) (Document, error) {
	scans, blanks := 0, 0
	for _, page := range doc.Pages {
		if page.Scan {
			scans++
		} else if page.Text == "" {
			blanks++
		}
	}
	switch {
	case blanks == doc.PageCount:
		return Document{}, errBlank
	case scans+blanks == doc.PageCount:
		return Document{}, ErrScan
	case scans > 0:
		doc.Note = "some pages are scans or pictures, with no text to read"
	case blanks > 0:
		doc.Note = "some pages are blank or damaged, with no text to read"
	}
	return doc, nil
}

func (pdf *openPDF) open() error {
	file := io.NewSectionReader(pdf.file, 0, pdf.size)
	opened, err := pdf.OpenDocument(&requests.OpenDocument{FileReader: file, FileReaderSize: pdf.size})
	switch {
	case errors.Is(err, pdfiumerrors.ErrPassword):
		return errLocked
	case errors.Is(err, pdfiumerrors.ErrSecurity):
		return errProtected
	case err != nil:
		return errDamaged
	}
	pdf.doc, pdf.form, pdf.file.bytesRead = opened.Document, "", 0
	return nil
}

// release drops the library's process-wide references to the document.
func (pdf *openPDF) release() {
	if pdf.form != "" {
		_, _ = pdf.FPDFDOC_ExitFormFillEnvironment(&requests.FPDFDOC_ExitFormFillEnvironment{FormHandle: pdf.form})
	}
	_, _ = pdf.FPDF_CloseDocument(&requests.FPDF_CloseDocument{Document: pdf.doc})
}

func (pdf *openPDF) title() string {
	meta, err := pdf.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: pdf.doc, Tag: "Title"})
	if err != nil {
		return ""
	}
	title := strings.Join(strings.Fields(tidy(meta.Value)), " ")
	if title == "(anonymous)" || strings.EqualFold(title, "untitled") { // what PDF writers put for none
		return ""
	}
	return fmt.Sprintf("%.*s", maxTitleChars, title)
}

func (pdf *openPDF) page(number int) (Page, error) {
	if pdf.file.bytesRead > reopenBytes {
		pdf.release()
		if err := pdf.open(); err != nil {
			return Page{}, err
		}
	}
	ref := pdf.ref(number)
	lines, err := pdf.lines(ref)
	if err != nil {
		return Page{}, err
	}
	page := Page{Number: number, Text: joinLines(lines)}
	if page.Text == "" {
		// Any drawing counts, since letters may have been turned into outlines.
		objects, err := pdf.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: ref})
		if err != nil {
			return Page{}, err
		}
		page.Scan = objects.Count > 0
	}
	return page, nil
}

func (pdf *openPDF) ref(number int) requests.Page {
	return requests.Page{ByIndex: &requests.PageByIndex{Document: pdf.doc, Index: number - 1}}
}

// lines returns those of a page, in reading order.
func (pdf *openPDF) lines(page requests.Page) ([]line, error) {
	printed, err := pdf.printedLines(page)
	if err != nil {
		return nil, err
	}
	filled, err := pdf.filledLines(page)
	return layOut(printed, filled), err
}
