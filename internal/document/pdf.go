package document

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/responses"
	"golang.org/x/text/unicode/norm"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

const (
	tailBytes     = 64 << 10
	maxTitleChars = 300
	// reopenBytes is how much of a file PDFium may read before the document is
	// opened anew. It keeps all it has read, such as each page of a scan, until then.
	reopenBytes = 32 << 20
)

// The errors of a file that its request's password does not open.
var (
	ErrLocked        = i18n.Errorf("it is locked with a password%s", i18n.ForModel("; ask the user for it, and call again with password"))
	ErrWrongPassword = i18n.Errorf("the password is wrong%s", i18n.ForModel("; do not guess, but ask the user to check it"))
)

var (
	errProtected = i18n.New("it is protected by a certificate or rights management; ask its sender for an unprotected copy")
	errDamaged   = i18n.New("it is a damaged PDF; get a new copy, or open it in a PDF viewer and save it again")
	errCutShort  = i18n.New("it is damaged or cut short, as an unfinished download is; download or copy it again")
)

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
	pdf := &openPDF{Pdfium: instance, file: &watchedFile{ReaderAt: req.File}, size: req.Size, password: req.Password}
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
	file     *watchedFile
	size     int64
	password string
	doc      references.FPDF_DOCUMENT
	form     references.FPDF_FORMHANDLE // empty until a field is met
}

func (pdf *openPDF) open() error {
	file := io.NewSectionReader(pdf.file, 0, pdf.size)
	var opened *responses.OpenDocument
	var err error
	// A pasted password may have a space too many. A file that only forbids printing or copying needs none, and refuses a wrong one.
	for _, password := range slices.Compact([]string{pdf.password, norm.NFKC.String(strings.TrimSpace(pdf.password)), ""}) {
		opened, err = pdf.OpenDocument(&requests.OpenDocument{FileReader: file, FileReaderSize: pdf.size, Password: &password})
		if !errors.Is(err, pdfiumerrors.ErrPassword) {
			break
		}
	}
	switch {
	case errors.Is(err, pdfiumerrors.ErrPassword) && pdf.password == "":
		return ErrLocked
	case errors.Is(err, pdfiumerrors.ErrPassword):
		return ErrWrongPassword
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
	title := phrase.OneLine(tidy(meta.Value))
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
	scan, err := pdf.isScan(ref, lines)
	return Page{Number: number, Text: joinLines(lines), Scan: scan}, err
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
