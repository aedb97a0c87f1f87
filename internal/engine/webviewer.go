package engine

import (
	"slices"
	"strings"

	"steward/internal/quote"
	"steward/internal/task"
	"steward/protocol"
)

// webSheet returns a page from the web as the task read it, with the quote marked. It sends nothing.
// It reports false if the task saw only excerpts of the page, or if only those hold the quote.
func webSheet(calls []task.Call, source protocol.Source, spot protocol.Spot) (protocol.Sheet, bool) {
	sheet := protocol.Sheet{Path: source.Path, Page: 1, PageCount: max(source.PageCount, 1)}
	if len(source.Pages) > 0 {
		sheet.Page = source.Pages[0]
	}
	if 0 < spot.Page && spot.Page <= sheet.PageCount {
		sheet.Page = spot.Page
	}
	var parts []string
	fetched := false
	for _, c := range calls {
		for _, reading := range c.Reading.All() {
			if reading.Excerpt || reading.Path != source.Path {
				continue
			}
			fetched = true
			for _, page := range reading.Pages {
				if page.Number == sheet.Page && !slices.Contains(parts, page.Text) {
					parts, sheet.Label = append(parts, page.Text), page.Label
				}
			}
		}
	}
	text := strings.Join(parts, "\n…\n\n")
	start, end := quote.Find(text, spot.Quote)
	sheet.Before, sheet.Quote, sheet.After = text[:start], text[start:end], text[end:]
	sheet.Prose, sheet.Unread = sheet.PageCount == 1 && sheet.Label != "", parts == nil
	return sheet, source.Passages == nil || fetched && (sheet.Quote != "" || spot.Quote == "")
}
