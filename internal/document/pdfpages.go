package document

import (
	"bytes"
	"context"
	"path"
	"strings"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"steward/internal/i18n"
)

const (
	// maxBoundBytes limits the PDFs whose pages are rearranged, since PDFium holds them and their copies in its memory.
	maxBoundBytes = 200e6
	// maxSplitBytes is larger, as each part repeats the fonts.
	maxSplitBytes = 1e9
	maxBoundPages = 20_000
)

var (
	errNotPDF       = i18n.New("it is not a PDF; save or print it as one first")
	errTooManyPages = i18n.Errorf("the result would have more than the limit of %d pages; take fewer", maxBoundPages)
	errNotCopied    = i18n.New("its pages are damaged or too large to copy; print it to a new PDF, or take fewer pages")
)

// An Assembly is a PDF that was made of the pages of others.
type Assembly struct {
	Content   []byte
	PageCount int
	// Caveats are sentences on what it lacks that its sources had.
	Caveats []i18n.Deferred
}

// Merge returns the requests' PDFs as one, with a bookmark for each. Its error names the file at fault.
func (r *Reader) Merge(ctx context.Context, files []Request) (Assembly, error) {
	var size int64
	for _, req := range files {
		if err := req.checkBindable(); err != nil {
			return Assembly{}, i18n.Errorf("cannot merge %s: %w", req.Name, err)
		}
		size += req.Size
	}
	if size > maxBoundBytes {
		return Assembly{}, i18n.Errorf("together they are larger than the limit of %d MB; merge fewer", int(maxBoundBytes/1e6))
	}
	return run(ctx, r.pdf, func(instance pdfium.Pdfium, progress func()) (Assembly, error) {
		return bind(instance, func(b *binding) error {
			for _, req := range files {
				progress()
				_, err := openIn(instance, req, func(pdf *openPDF, pageCount int) (struct{}, error) {
					b.outline = append(b.outline, bookmark{title: stem(req.Name), page: b.PageCount + 1})
					return struct{}{}, b.add(pdf.survey(req.Name, pageCount), Sequence{}, 1)
				})
				if err != nil {
					return i18n.Errorf("cannot merge %s: %w", req.Name, err)
				}
			}
			return nil
		})
	})
}

// Split returns a PDF for each sequence of pages that cut asks for.
func (r *Reader) Split(ctx context.Context, req Request, cut func(pageCount int) ([]Sequence, error)) ([]Assembly, error) {
	if err := req.checkBindable(); err != nil {
		return nil, err
	}
	return withPDF(ctx, r.pdf, req, func(pdf *openPDF, pageCount int, progress func()) (parts []Assembly, err error) {
		sequences, err := cut(pageCount)
		if err != nil {
			return nil, err
		}
		from, size := pdf.survey(req.Name, pageCount), 0
		for _, sequence := range sequences {
			progress()
			part, err := bind(pdf.Pdfium, func(b *binding) error { return b.add(from, sequence, 0) })
			if err != nil {
				return nil, err
			}
			if size += len(part.Content); size > maxSplitBytes {
				return nil, i18n.Errorf("its parts would be larger than the limit of %d GB; make fewer at a time", int(maxSplitBytes/1e9))
			}
			parts = append(parts, part)
		}
		return parts, nil
	})
}

// Rotate returns the request's PDF with the request's pages turned clockwise, and all else as it was.
func (r *Reader) Rotate(ctx context.Context, req Request, quarterTurns int) (Assembly, error) {
	if err := req.checkBindable(); err != nil {
		return Assembly{}, err
	}
	return withPDF(ctx, r.pdf, req, func(pdf *openPDF, pageCount int, progress func()) (Assembly, error) {
		if err := req.Pages.check(pageCount); err != nil {
			return Assembly{}, err
		}
		for _, number := range req.Pages.numbers(pageCount) {
			progress()
			if err := pdf.turn(number, quarterTurns); err != nil {
				return Assembly{}, damagedPage(number, pageCount)
			}
		}
		content, err := save(pdf.Pdfium, pdf.doc)
		return Assembly{Content: content, PageCount: pageCount, Caveats: pdf.signatureCaveat(req.Name)}, err
	})
}

func (pdf *openPDF) turn(number, quarterTurns int) error {
	now, err := pdf.FPDFPage_GetRotation(&requests.FPDFPage_GetRotation{Page: pdf.ref(number)})
	if err != nil {
		return err
	}
	rotation := enums.FPDF_PAGE_ROTATION((int(now.PageRotation) + quarterTurns) & 3)
	_, err = pdf.FPDFPage_SetRotation(&requests.FPDFPage_SetRotation{Page: pdf.ref(number), Rotate: rotation})
	return err
}

func (req Request) checkBindable() error {
	head, err := req.bytes(0, pdfHeaderBytes)
	switch {
	case err != nil:
		return err
	case req.Size > maxBoundBytes:
		return i18n.Errorf("it is larger than the limit of %d MB; use a PDF editor", int(maxBoundBytes/1e6))
	case !isPDF(source{Request: req, head: head}):
		return errNotPDF
	}
	return req.checkWhole()
}

// A binding is a PDF in the making.
type binding struct {
	Assembly
	doc     references.FPDF_DOCUMENT
	outline []bookmark
}

// bind returns the PDF that fill adds pages to.
func bind(instance pdfium.Pdfium, fill func(*binding) error) (Assembly, error) {
	created, err := instance.FPDF_CreateNewDocument(&requests.FPDF_CreateNewDocument{})
	if err != nil {
		return Assembly{}, errNotCopied
	}
	b := &binding{doc: created.Document}
	defer func() { _, _ = instance.FPDF_CloseDocument(&requests.FPDF_CloseDocument{Document: b.doc}) }()
	if err := fill(b); err != nil {
		return Assembly{}, err
	}
	if b.Content, err = save(instance, b.doc); err == nil {
		b.Content, err = appendOutline(b.Content, b.outline)
	}
	return b.Assembly, err
}

// add appends pages, with the bookmarks that lead to them at a depth in the outline.
func (b *binding) add(from *donor, pages Sequence, depth int) error {
	numbers, err := pages.numbers(from.pageCount)
	if err != nil {
		return err
	}
	if b.PageCount+len(numbers) > maxBoundPages {
		return errTooManyPages
	}
	indexes, placed, fixed := make([]int, len(numbers)), map[int]int{}, false
	for i, number := range numbers {
		indexes[i] = number - 1
		if placed[number] == 0 {
			placed[number] = b.PageCount + i + 1
		}
		hadFields, err := from.flatten(number)
		if err != nil {
			return errNotCopied
		}
		fixed = fixed || hadFields
	}
	_, err = from.FPDF_ImportPagesByIndex(&requests.FPDF_ImportPagesByIndex{
		Source: from.doc, Destination: b.doc, PageIndices: indexes, Index: b.PageCount,
	})
	if err != nil {
		return errNotCopied
	}
	b.PageCount += len(numbers)
	for _, mark := range from.outline {
		if page := placed[mark.page]; page > 0 {
			b.outline = append(b.outline, bookmark{title: mark.title, page: page, depth: depth + mark.depth})
		}
	}
	b.Caveats = append(b.Caveats, from.caveats...)
	if fixed {
		b.Caveats = append(b.Caveats, i18n.Defer("The form fields of %s become fixed text.", from.name))
	}
	return nil
}

func save(instance pdfium.Pdfium, doc references.FPDF_DOCUMENT) ([]byte, error) {
	var content cappedBuffer
	_, err := instance.FPDF_SaveAsCopy(&requests.FPDF_SaveAsCopy{Document: doc, Flags: requests.SaveFlagNoIncremental, FileWriter: &content})
	if err != nil {
		return nil, errNotCopied
	}
	return content.Bytes(), nil
}

// A cappedBuffer stops a small file from being saved as a vast one, as packed objects can be.
type cappedBuffer struct{ bytes.Buffer }

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if b.Len()+len(p) > 2*maxBoundBytes {
		return 0, errNotCopied
	}
	return b.Buffer.Write(p)
}

// stem returns a file's name without its folders and extension.
func stem(name string) string {
	name = path.Base(strings.ReplaceAll(name, `\`, "/"))
	return strings.TrimSuffix(name, path.Ext(name))
}
