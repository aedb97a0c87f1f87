package jobs

import (
	"context"
	"time"

	"steward/internal/sample"
	"steward/internal/word"
	"steward/internal/workbook"
)

// These make the files that jobs start from. One that cannot be made is empty, and fails its job.

func pdf(pages ...string) string { return string(sample.PDF("", pages...)) }

func docx(markdown string) string {
	made, _ := word.Create(context.Background(), word.Manuscript{Markdown: markdown})
	return string(made.Content)
}

// xlsx returns a workbook of one sheet, with a last row that sums up the columns in totals.
func xlsx(header, totals []string, rows ...row) string {
	draft := workbook.Draft{Header: header, Totals: totals}
	for _, r := range rows {
		var cells []workbook.Input
		for _, value := range r {
			cells = append(cells, workbook.Input{Value: value})
		}
		draft.Rows = append(draft.Rows, cells)
	}
	made, _ := workbook.Create(context.Background(), time.Time{}, draft)
	return string(made.File)
}

// jpeg returns a file that begins as a photo does.
func jpeg(content string) string { return "\xff\xd8\xff\x00" + content }

func webPage(title, body string) string {
	return `<!doctype html><link rel="icon" href="data:,"><title>` + title + "</title>\n<h1>" + title + "</h1>" + body
}
