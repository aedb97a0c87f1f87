// Package document turns a user's file into numbered pages of text: PDFs by
// their own pages, presentations by slide, and the rest in stable pages of about
// 4,000 characters. format.go has the table of formats.
//
// Its errors are clauses for the user or the model, and leave out the file's name.
package document

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"steward/internal/config"
	"steward/internal/i18n"
)

const (
	// maxFileBytes is the size from which a file of any format is refused.
	maxFileBytes = 2e9
	maxPDFBytes  = maxFileBytes
	maxTextBytes = 1 << 30
	// maxResultBytes bounds the text of one Read, whatever its request allows.
	maxResultBytes = 64 << 20
)

// A Page is the text of one page.
type Page struct {
	Number int `json:"page"`
	// Label is the page's heading, slide title or sheet name, if it has one.
	Label string `json:"label,omitempty"`
	// Columns is the first row of the table that the page continues, if Text starts within one.
	Columns string `json:"columns,omitempty"`
	Text    string `json:"text"`
	// Scan marks a page whose picture stayed unread. Text then has at most what stands beside it, such as a stamp.
	Scan bool `json:"scan,omitempty"`
	// RecognisedBy names the program or model that read the page's picture, and so may have misread it.
	RecognisedBy string `json:"recognised_by,omitempty"`
	// Edition tells the file in which the page was recognised from a later version.
	Edition string `json:"edition,omitempty"`
	// Whole is a digest of the page's text, if Text has only parts of that.
	Whole string `json:"whole,omitempty"`
}

// Only returns the page with parts in place of its text.
func (p Page) Only(parts []string) Page {
	p.Whole, p.Text = digest(p.Text), strings.Join(parts, "\n\uFFFC\n") // which no quote can span
	return p
}

func digest(text string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text))) }

// A Document holds the pages that were read, in order.
type Document struct {
	Format    Format `json:"format"`
	Title     string `json:"title,omitempty"`
	PageCount int    `json:"page_count"`
	Pages     []Page `json:"pages"`
	// Note says what is missing from the text of Pages, and why.
	Note string `json:"note,omitempty"`
	// Rest is the part of the range that did not fit, as ParseRange takes it.
	Rest string `json:"-"`
}

// A Request names a file and the pages wanted from it.
type Request struct {
	Name  string // the content decides how a file is read, and the name only where that is in doubt
	File  io.ReaderAt
	Size  int64
	Pages Range
	// Password opens a file that is locked.
	Password string
	// Recognisers, unless nil, returns those that are tried in turn on a scan. It is called only if there is one.
	Recognisers func(context.Context) []Recogniser
	// MaxBytes stops the read before the page whose text would pass it. The
	// first page is always read. Zero means 64 MiB, which is also the most.
	MaxBytes int
}

// A Reader reads documents. It is safe for concurrent use.
type Reader struct {
	pdf   *engine
	cache cache
}

// NewReader returns a Reader that costs nothing until it meets a PDF.
func NewReader() *Reader {
	return &Reader{pdf: newEngine(config.Cache("pdfium")), cache: cache{config.Cache("pages")}}
}

// Read returns the requested pages, or ctx's error as soon as ctx ends.
func (r *Reader) Read(ctx context.Context, req Request) (doc Document, err error) {
	if err := ctx.Err(); err != nil {
		return Document{}, err
	}
	if req.Size <= 0 {
		return Document{}, i18n.New("it is empty (0 bytes); if it was downloaded or copied, do that again")
	}
	if req.MaxBytes <= 0 || req.MaxBytes > maxResultBytes {
		req.MaxBytes = maxResultBytes
	}
	defer survive(&err)
	src, h, err := r.identify(req)
	if err != nil {
		return Document{}, err
	}
	if doc, err = h.read(ctx, src); err != nil && !errors.Is(err, ErrScan) {
		return Document{}, err
	}
	doc.Format = h.format
	return doc, err
}

// Format tells the format of a file without reading it, or why [Reader.Read] would refuse it unread.
func (r *Reader) Format(req Request) (_ Format, err error) {
	defer survive(&err)
	_, h, err := r.identify(req)
	return h.format, err
}

// survive, when deferred, turns a parser's panic into a refusal of the file.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = i18n.Errorf("it is damaged, or has something that cannot be read (%v); open it and save it again", cause)
	}
}

// Warm gets the PDF engine ready, which takes seconds the first time on a machine.
func (r *Reader) Warm(ctx context.Context) error {
	_, err := r.pdf.ready(ctx)
	return err
}

// WarmOnce is [Reader.Warm], unless this version of the program has filled the cache before.
// The engine then starts quickly enough to wait for the first PDF, and takes no memory until then.
func (r *Reader) WarmOnce(ctx context.Context, version string) error {
	mark := filepath.Join(r.pdf.cacheDir, "filled-by-"+version)
	if _, err := os.Stat(mark); err == nil || r.pdf.cacheDir == "" {
		return nil
	}
	if err := r.Warm(ctx); err != nil {
		return err
	}
	return os.WriteFile(mark, nil, 0o600)
}

// Close ends the PDF reads under way and frees the engine, waiting for neither.
func (r *Reader) Close() error {
	r.pdf.close()
	return nil
}

// bytes returns the n bytes from offset on, or as many as the file has.
func (req Request) bytes(offset, n int64) ([]byte, error) {
	data, err := io.ReadAll(io.NewSectionReader(req.File, offset, min(n, req.Size-offset)))
	if err != nil {
		return nil, unreadable(err)
	}
	return data, nil
}

func unreadable(err error) error {
	return i18n.Errorf("it could not be read from the disk (%w); check that it is available and try again", err)
}

func tooLarge(limit int64) error {
	return i18n.Errorf("it is larger than the limit of %d GB; split it into smaller files", limit/1e9)
}

// A collector gathers pages until one does not fit.
type collector struct {
	pages   []Page
	room    int
	stopped int // the page that did not fit, or 0
}

func (c *collector) add(page Page) {
	if c.room -= len(page.Text); c.room < 0 && len(c.pages) > 0 {
		c.stopped = page.Number
		return
	}
	c.pages = append(c.pages, page)
}

func (c *collector) document(wanted Range, pageCount int) Document {
	doc := Document{PageCount: pageCount, Pages: c.pages}
	if c.stopped > 0 {
		doc.Rest = wanted.within(c.stopped, pageCount).String()
	}
	return doc
}
