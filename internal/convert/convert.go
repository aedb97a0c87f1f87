// Package convert turns office documents, e-books, web pages and mail into pages of Markdown-like text.
//
// The line of a paragraph holds only the document's own words, as they now read, with no escapes
// or emphasis marks, so that any of them can be quoted. All else that there is to say about them,
// such as a footnote, a comment or a tracked change, follows on lines in square brackets.
//
// Its errors are clauses for the user or the model, and leave out the file's name.
package convert

import (
	"bytes"
	"context"
	"io"
	"net/url"
	"strings"

	"steward/internal/i18n"
)

const (
	// maxMarkupBytes limits the XML and HTML of a document. A thousand pages from Word have about 20 MB.
	maxMarkupBytes = 100e6
	// maxTags limits their tags and attributes, which is what takes time. That much from Word has about 7 million.
	maxTags = 10_000_000
	// These limit one tag, or the text between two. A web page may have a whole photo there.
	maxXMLTokenBytes, maxHTMLTokenBytes = 4e6, 16e6
	// maxValueBytes is how much of an attribute is kept. A style's may be looked through for each paragraph.
	maxValueBytes = 8 << 10
	// maxElements limits the elements that are held at once, and maxDepth their nesting.
	maxElements = 2_000_000
	maxDepth    = 256
	// maxTextBytes limits what is made of them. Text counts again for each table, note or box that it is in.
	maxTextBytes = 64e6
)

var (
	errMarkup = i18n.Errorf("its text and formatting take more than the limit of %d MB; split it into smaller files",
		int(maxMarkupBytes/1e6))
	errTags     = i18n.Errorf("it has more than the limit of %d tags and attributes; split it into smaller files", maxTags)
	errElements = i18n.Errorf("it has more than the limit of %d elements; split it into smaller files", maxElements)
	errDepth    = i18n.Errorf("its parts are nested more than the limit of %d deep; save it as PDF", maxDepth)
	errText     = i18n.Errorf("its text expands to more than the limit of %d MB; split it into smaller files",
		int(maxTextBytes/1e6))
)

func errToken(limit int) error {
	return i18n.Errorf("one of its elements is larger than the limit of %d MB; save it as PDF", limit/1e6)
}

// ErrLocked reports an office document that is encrypted.
var ErrLocked = i18n.New("it is locked with a password; open it, remove the password and save a copy")

// A Text is a whole document. It has at least one page.
type Text struct {
	Title string
	Pages []Page
}

// OnlyPictures reports whether the document has pictures and nothing else, as when a scan was pasted in.
func (t Text) OnlyPictures() (found bool) {
	for _, page := range t.Pages {
		for line := range strings.Lines(page.Text) {
			if found = strings.HasPrefix(line, "[Picture"); !found {
				return false
			}
		}
	}
	return found
}

// A Page is a slide, or else a stretch of at most 4,000 characters.
type Page struct {
	// Label is the slide's title, or the heading under which the page starts.
	Label string
	// Columns is the first row of the table that the page continues, if it starts within one.
	Columns string
	// Text ends in a line end, unless its last line goes on in the next page.
	Text string
}

// A job is one conversion. It keeps the first failure, after which all its work ends early,
// so that the code which walks a document need not pass errors up.
type job struct {
	ctx context.Context
	err error
	// base is the address of a page from the web, and nil for a file.
	base *url.URL
	// These count what has been used so far.
	markup, tags, elements, text, parts int64
}

func (j *job) fail(err error) {
	if j.err == nil {
		j.err = err
	}
}

// going reports whether there is reason to go on.
func (j *job) going() bool {
	j.fail(j.ctx.Err())
	return j.err == nil
}

// spend accounts for n bytes of text that are about to be made, and reports whether they may be.
func (j *job) spend(n int) bool {
	if j.text += int64(n); j.text > maxTextBytes {
		j.fail(errText)
	}
	return j.going()
}

// admit accounts for n bytes of markup that are about to be read, and reports whether they may be.
func (j *job) admit(n int64) bool {
	if j.markup += n; j.markup > maxMarkupBytes {
		j.fail(errMarkup)
	}
	return j.going()
}

// A tagCounter is given markup before that is parsed, since counting is a hundred times as quick.
type tagCounter struct{ *job }

func (c tagCounter) Write(markup []byte) (int, error) {
	if c.tags += int64(bytes.Count(markup, []byte("<")) + bytes.Count(markup, []byte("="))); c.tags > maxTags {
		c.fail(errTags)
	}
	return len(markup), c.err
}

// hold accounts for n more elements in memory, and reports whether there is room.
func (j *job) hold(n int) bool {
	if j.elements += int64(n); j.elements > maxElements {
		j.fail(errElements)
	}
	return j.going()
}

func (j *job) result(title string, pages []Page) (Text, error) {
	if !j.going() {
		return Text{}, j.err
	}
	if len(pages) == 0 {
		pages = []Page{{}}
	}
	return Text{Title: clip(oneLine(title), maxLabelChars), Pages: pages}, nil
}

// A watchedReader ends with its job.
type watchedReader struct {
	io.Reader
	job *job
}

func (r watchedReader) Read(p []byte) (int, error) {
	if !r.job.going() {
		return 0, r.job.err
	}
	return r.Reader.Read(p)
}
