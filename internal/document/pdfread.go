package document

import (
	"bytes"
	"context"
	"errors"
	"image"
	"io"
	"slices"

	"steward/internal/i18n"
)

// maxSnapshotBytes is the size up to which a file's pages are cached. Knowing a file takes reading all of it.
const maxSnapshotBytes = 32 << 20

// ErrScan reports a PDF of which every page is blank or a scan that stayed unread.
// [Reader.Read] returns the document beside it.
var ErrScan = i18n.New("it is a scan or holds only pictures, with no text to read")

var (
	errBlank     = i18n.New("its pages are blank or damaged, with no text to read; check it in a PDF viewer")
	errNotCached = errors.New("not in the cache")
)

// An extract is what has been read of a PDF so far.
type extract struct {
	Title     string
	PageCount int
	Pages     map[int]Page
}

func (r *Reader) readPDF(ctx context.Context, req Request) (Document, error) {
	req, known, err := r.snapshot(req)
	if err != nil {
		return Document{}, err
	}
	doc, err := r.printedPages(ctx, req, known)
	if err != nil {
		return Document{}, err
	}
	scans := recognition{cache: r.cache, req: req, file: known, draw: func(number int) (*image.RGBA, error) {
		return r.drawScan(ctx, req, number)
	}}
	if doc, err = scans.read(ctx, doc); err != nil {
		return Document{}, err
	}
	return explainGaps(doc, scans.obstacle())
}

// snapshot returns a request whose content cannot change, and its key. The key is nil for a file that is not cached.
func (r *Reader) snapshot(req Request) (Request, *key, error) {
	if r.cache.dir == "" || req.Size > maxSnapshotBytes {
		return req, nil, nil
	}
	content := make([]byte, req.Size)
	if _, err := io.ReadFull(io.NewSectionReader(req.File, 0, req.Size), content); err != nil {
		return req, nil, unreadable(err)
	}
	req.File = bytes.NewReader(content)
	return req, new(keyOf(content, req.Password)), nil
}

// printedPages returns the wanted pages with the text that the PDF holds. It extracts only those that are not cached.
func (r *Reader) printedPages(ctx context.Context, req Request, known *key) (Document, error) {
	found := extract{Pages: map[int]Page{}}
	if known != nil && r.cache.load(*known, &found) {
		doc, err := found.collect(req, func(int) (Page, error) { return Page{}, errNotCached })
		if !errors.Is(err, errNotCached) {
			return doc, err
		}
	}
	doc, err := withPDF(ctx, r.pdf, req, func(pdf *openPDF, pageCount int, progress func()) (Document, error) {
		found.Title, found.PageCount = pdf.title(), pageCount
		return found.collect(req, func(number int) (Page, error) {
			progress()
			return pdf.page(number)
		})
	})
	if err == nil && known != nil {
		r.cache.store(*known, found)
	}
	return doc, err
}

// collect gathers the wanted pages, and adds to e those that it has to fetch.
func (e *extract) collect(req Request, fetch func(number int) (Page, error)) (Document, error) {
	if err := req.Pages.check(e.PageCount); err != nil {
		return Document{}, err
	}
	found := collector{room: req.MaxBytes}
	for number := 1; number <= e.PageCount && found.stopped == 0; number++ {
		if !req.Pages.contains(number) {
			continue
		}
		if _, ok := e.Pages[number]; !ok {
			page, err := fetch(number)
			if errors.Is(err, errNotCached) {
				return Document{}, err
			} else if err != nil {
				return Document{}, damagedPage(number, e.PageCount)
			}
			e.Pages[number] = page
		}
		found.add(e.Pages[number])
	}
	doc := found.document(req.Pages, e.PageCount)
	doc.Title = e.Title
	return doc, nil
}

func damagedPage(number, count int) error {
	return i18n.Errorf("page %d of %d is damaged or too complex to read; "+
		"leave it out, or get a new copy", number, count)
}

// explainGaps refuses a PDF of which nothing could be read, and notes the blank pages of another.
// PDFium reads a page whose content is damaged as a blank one.
func explainGaps(doc Document, obstacle error) (Document, error) {
	isScan := func(p Page) bool { return p.Scan }
	isBlank := func(p Page) bool { return !p.Scan && p.Text == "" }
	nothing := len(doc.Pages) == doc.PageCount && !slices.ContainsFunc(doc.Pages, Page.WasRead)
	switch {
	case nothing && slices.ContainsFunc(doc.Pages, isScan):
		return doc, i18n.Errorf("%w; %w", ErrScan, obstacle)
	case nothing:
		return Document{}, errBlank
	case doc.Note == "" && slices.ContainsFunc(doc.Pages, isBlank):
		doc.Note = "some pages are blank or damaged, with no text to read"
	}
	return doc, nil
}
