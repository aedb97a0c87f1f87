package document

import "slices"

// pagesOf answers a request from all the pages of a document, which it numbers.
func pagesOf(req Request, all []Page) (Document, error) {
	if err := req.Pages.check(len(all)); err != nil {
		return Document{}, err
	}
	found := collector{room: req.MaxBytes}
	for i, page := range all {
		if page.Number = i + 1; found.stopped == 0 && req.Pages.contains(page.Number) {
			found.add(page)
		}
	}
	return found.document(req.Pages, len(all)), nil
}

// cutUp cuts one labelled part of a document into pages, as a text file is cut.
func cutUp(label, text string) []Page {
	var pages []Page
	p := paginator{emit: func(_ int, text []byte) { pages = append(pages, Page{Label: label, Text: string(text)}) }}
	// The paginator copies what it holds at each cut, so it must not be given much at once.
	for part := range slices.Chunk([]rune(text), pageChars) {
		p.add([]byte(string(part)))
	}
	p.finish()
	return pages
}
