package engine

import (
	"slices"
	"strings"

	"steward/internal/quote"
	"steward/internal/task"
	"steward/protocol"
)

// excerptSheet returns the passages that searches showed of one page of a source, with the quote marked.
// They are all that the viewer has of a text, a web page, another computer's document or a recognised scan.
func excerptSheet(calls []task.Call, source protocol.Source, spot protocol.Spot) protocol.Sheet {
	sheet := protocol.Sheet{Path: source.Path, Page: spot.Page, PageCount: 1}
	if !slices.Contains(source.Passages, spot.Page) {
		sheet.Page = source.Passages[0]
	}
	var texts []string
	for _, c := range calls {
		for _, reading := range c.Reading.All() {
			for _, page := range reading.Pages {
				if reading.Excerpt && reading.Path == source.Path && page.Number == sheet.Page && !slices.Contains(texts, page.Text) {
					texts = append(texts, page.Text)
				}
			}
		}
	}
	text := strings.Join(texts, "\n\n…\n\n")
	start, end := quote.Find(text, spot.Quote)
	sheet.Before, sheet.Quote, sheet.After = text[:start], text[start:end], text[end:]
	return sheet
}

// withExcerpts mends a file's page that lacks a quote which a search showed from it. Either it is a scan, or it has changed.
func withExcerpts(sheet, shown protocol.Sheet) protocol.Sheet {
	switch {
	case sheet.Quote != "" || shown.Quote == "":
	case sheet.Picture != nil && strings.TrimSpace(sheet.Before+sheet.After) == "":
		sheet.Before, sheet.Quote, sheet.After = shown.Before, shown.Quote, shown.After
	default:
		sheet.Changed = true
	}
	return sheet
}
