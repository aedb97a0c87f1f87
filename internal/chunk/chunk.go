// Package chunk cuts a document into the passages that are searched.
//
// A passage is a stretch of one page, letter for letter, so that a quote from it passes the gate.
// It ends where the document has a seam, and fits a small encoder together with its context:
// the title, the headings above it and, within a table, the header row.
package chunk

import (
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/document"
	"steward/internal/index"
)

// The room for each part of a chunk. An encoder adds a few tokens of its own to make 256.
const (
	chunkRoom  = 250 * token
	titleRoom  = 32 * token
	trailRoom  = 32 * token
	headerRoom = 48 * token
)

// step stands between the title and each heading in a context.
const step = " › "

// Split cuts pages whose headings, lists and tables look like Markdown.
func Split(title string, pages []document.Page) []index.Chunk {
	return split(title, pages, &outline{marked: true})
}

// File is [Split] for a file, whose name joins its title. It knows that a # in
// a program is no heading, and that the first line of a CSV file names its columns.
func File(path string, doc document.Document) []index.Chunk {
	extension := strings.ToLower(filepath.Ext(path))
	o := &outline{
		marked:    doc.Format != document.Text || slices.Contains([]string{"", ".txt", ".md", ".markdown", ".mdx"}, extension),
		delimited: doc.Format == document.Text && slices.Contains([]string{".csv", ".tsv"}, extension),
	}
	return split(fileTitle(path, doc.Title), doc.Pages, o)
}

// Rename gives the chunks of [File] the name that their file has now.
func Rename(chunks []index.Chunk, path, title string) {
	title = label(fileTitle(path, title), titleRoom)
	for i, c := range chunks {
		first, _, _ := strings.Cut(c.Context, "\n")
		old, _, _ := strings.Cut(first, step)
		chunks[i].Context = title + c.Context[len(old):]
	}
}

func fileTitle(path, title string) string {
	name := filepath.Base(path)
	if title == "" || strings.EqualFold(title, name) {
		return name
	}
	return label(name, titleRoom/2) + ": " + title
}

func split(title string, pages []document.Page, o *outline) (chunks []index.Chunk) {
	o.title = label(title, titleRoom)
	for _, page := range pages {
		for _, s := range o.sections(page) {
			for context, text := range s.passages() {
				chunks = append(chunks, index.Chunk{Page: page.Number, Context: context, Text: text})
			}
		}
	}
	return chunks
}

// label returns the start of text that fits the room, as one line that can be told from the next in a context.
func label(text string, room weight) string {
	text = strings.ReplaceAll(text[:fit(text, room)], strings.TrimSpace(step), ">")
	return strings.Join(strings.Fields(text), " ")
}
