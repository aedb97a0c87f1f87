package document

import (
	"context"
	"slices"
	"strings"

	"steward/internal/quote"
	"steward/protocol"
)

const (
	// searchedBytes is how far into a text file a quote is looked for.
	searchedBytes = 8 << 20
	// wholeBytes is the size up to which a text file is shown in one piece, unless a page is asked for.
	wholeBytes = 100 << 10
)

// A View says how a page is to be shown.
type View struct {
	// Page may be past the end of a file that has shrunk, which then shows its last. Zero means the start.
	Page  int
	Quote string
	// Width is that of a PDF page's picture, in pixels.
	Width int
}

// View returns one page of the request's file, with the quote marked if it is there.
// Unlike [Reader.Read], it shows scans too.
func (r *Reader) View(ctx context.Context, req Request, view View) (_ protocol.Sheet, err error) {
	defer survive(&err)
	var sheet protocol.Sheet
	src, h, err := r.identify(req)
	if err == nil && h.format == PDF {
		return r.viewPDF(ctx, req, view)
	} else if err == nil {
		sheet, err = viewText(ctx, src, h, view)
		sheet.Prose = !slices.Contains([]Format{Text, XLSX, ZIP, Picture}, h.format)
	}
	if view.Quote != "" && sheet.Quote == "" && h.format != Text {
		// A web page, a message or Rich Text that was read by lines is quoted by its source.
		src = source{Request: req}
		if src.head, _ = req.bytes(0, headBytes); isText(src) {
			if lines, err := viewText(ctx, src, plainText, view); err == nil && lines.Quote != "" {
				return lines, nil
			}
		}
	}
	return sheet, err
}

func viewText(ctx context.Context, src source, h handler, view View) (protocol.Sheet, error) {
	src.Pages, src.MaxBytes = Range{}, searchedBytes
	doc, err := h.read(ctx, src)
	if err != nil {
		return protocol.Sheet{}, err
	}
	if h.format == Text && view.Page == 0 && src.Size <= wholeBytes {
		var whole strings.Builder
		for _, page := range doc.Pages {
			whole.WriteString(page.Text)
		}
		return marked(Page{Number: 1, Text: whole.String()}, 1, view.Quote), nil
	}
	number := min(max(view.Page, 1), doc.PageCount)
	if number > len(doc.Pages) {
		src.Pages = Range{[]span{{number, number}}}
		if doc, err = h.read(ctx, src); err != nil {
			return protocol.Sheet{}, err
		}
		return marked(doc.Pages[0], doc.PageCount, view.Quote), nil
	}
	sheet := marked(doc.Pages[number-1], doc.PageCount, view.Quote)
	if sheet.Quote != "" || view.Quote == "" {
		return sheet, nil
	}
	// A file that was read by lines is cited as page 1, and its quote may even run over the end of a page.
	for i, page := range doc.Pages {
		text := page.Text
		if i+1 < len(doc.Pages) {
			text += doc.Pages[i+1].Text
		}
		if start, end := quote.Find(text, view.Quote); start < end && start < len(page.Text) {
			return sheetOf(page, doc.PageCount, start, min(end, len(page.Text))), nil
		}
	}
	return sheet, nil
}

func marked(page Page, count int, quoted string) protocol.Sheet {
	start, end := quote.Find(page.Text, quoted)
	return sheetOf(page, count, start, end)
}

func sheetOf(page Page, count, start, end int) protocol.Sheet {
	return protocol.Sheet{
		Page: page.Number, PageCount: count, Label: page.Label, Columns: page.Columns,
		Before: page.Text[:start], Quote: page.Text[start:end], After: page.Text[end:],
	}
}

// Shows reports whether a sheet has the number and the text of one of pages.
func Shows(sheet protocol.Sheet, pages []Page) bool {
	text := sheet.Before + sheet.Quote + sheet.After
	return slices.ContainsFunc(pages, func(page Page) bool {
		if page.Number != sheet.Page {
			return false
		}
		return page.Text == text || page.Whole == digest(text) || sheet.Picture != nil && glyphs(page.Text) == glyphs(text)
	})
}
