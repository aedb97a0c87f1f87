package document

import (
	"strconv"
	"strings"

	"steward/internal/convert"
	"steward/internal/i18n"
)

// frameBytes is about what it takes to say which page a text is, or that there is none.
const frameBytes = 32

// An Excerpt is as much of a document's pages as fits in one result.
type Excerpt struct {
	Document
	// Next is where the first page of Rest goes on, in bytes, if Pages has only a part of it.
	Next int
}

// Excerpt returns about maxBytes of the pages, from offset bytes into the first.
// It cuts a page only if that alone is too long, as a dense PDF page or a slide may be.
func (d Document) Excerpt(offset, maxBytes int) (Excerpt, error) {
	if len(d.Pages) == 0 {
		return Excerpt{Document: d}, nil
	}
	first := d.Pages[0]
	if offset < 0 || offset > 0 && offset >= len(first.Text) {
		return Excerpt{}, i18n.Errorf("page %d has no offset %d; leave the offset out to read it from its start", first.Number, offset)
	}
	left := first.Text[offset:]
	part := convert.Cut(left, maxBytes)
	first.Text = strings.ToValidUTF8(part, "") // an offset that the model made up may split a character

	e, unread := Excerpt{Document: d}, d.Pages
	e.Pages = []Page{first}
	if len(part) < len(left) {
		e.Next = offset + len(part)
	} else {
		room := maxBytes - first.bytes()
		for unread = unread[1:]; len(unread) > 0 && unread[0].bytes() <= room; unread = unread[1:] {
			e.Pages, room = append(e.Pages, unread[0]), room-unread[0].bytes()
		}
	}
	e.Rest = withPages(unread, d.Rest)
	return e, nil
}

func (p Page) bytes() int { return frameBytes + len(p.Label) + len(p.Columns) + len(p.Text) }

// withPages returns the range of pages and of rest, which comes after them.
func withPages(pages []Page, rest string) string {
	var parts []string
	for _, page := range pages {
		parts = append(parts, strconv.Itoa(page.Number))
	}
	all, _ := ParseRange(strings.Join(append(parts, rest), ","))
	return all.String()
}
