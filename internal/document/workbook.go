package document

import (
	"context"

	"steward/internal/workbook"
)

// readWorkbook goes through all rows to count the pages, and keeps the text only of those that it returns.
func readWorkbook(ctx context.Context, src source) (Document, error) {
	book, err := workbook.FromArchive(ctx, src.zip)
	if err != nil {
		return Document{}, err
	}
	room := src.MaxBytes
	found, err := book.Pages(ctx, func(number, length int) bool {
		// A length is less than its text's, so pagesOf stops within the pages that are kept.
		kept := room >= 0 && src.Pages.contains(number)
		if kept {
			room -= length
		}
		return kept
	})
	if err != nil {
		return Document{}, err
	}
	pages := make([]Page, len(found))
	for i, page := range found {
		pages[i] = Page{Label: page.Sheet.Name, Text: page.Text}
	}
	return pagesOf(src.Request, pages)
}
