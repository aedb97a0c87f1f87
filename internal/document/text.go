package document

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"unicode/utf8"

	"steward/internal/textedit"
)

const (
	// pageChars is the most characters on a page of a text file. Stored
	// citations name these pages, so the way they are cut must not change.
	pageChars = 4000
	scanBytes = 64 << 10
)

// readText goes through the whole file to count its pages, and keeps only those wanted.
func readText(ctx context.Context, req Request) (Document, error) {
	if req.Size > maxTextBytes {
		return Document{}, tooLarge(maxTextBytes)
	}
	reader, err := textedit.Open(io.NewSectionReader(req.File, 0, req.Size), "")
	if err != nil {
		return Document{}, unreadable(err)
	}
	scanner := reader.Scanner(scanBytes)
	found := collector{room: req.MaxBytes}
	p := paginator{emit: func(number int, text []byte) {
		if found.stopped == 0 && req.Pages.contains(number) {
			found.add(Page{Number: number, Text: string(text)})
		}
	}}
	for scanner.Scan() {
		if err := ctx.Err(); err != nil {
			return Document{}, err
		}
		p.write(scanner.Bytes())
	}
	if err := scanner.Err(); err != nil {
		return Document{}, unreadable(err)
	}
	p.finish()
	if err := req.Pages.check(p.count); err != nil {
		return Document{}, err
	}
	doc := found.document(req.Pages, p.count)
	for _, page := range doc.Pages {
		doc.Note = cmp.Or(doc.Note, reader.Caveat(page.Text))
	}
	return doc, nil
}

// A paginator cuts text into pages at form feeds, and otherwise at the last
// line end that fits; failing that at the last space, or after pageChars.
type paginator struct {
	emit  func(number int, text []byte) // text is valid only during the call
	page  []byte
	chars int
	count int
}

// write takes a scanned line. Every ending becomes LF, so that pages do not
// depend on the system that saved the file.
func (p *paginator) write(line []byte) {
	text := textedit.TrimEnding(line)
	ended := len(text) < len(line)
	for {
		before, after, feed := bytes.Cut(text, []byte("\f"))
		p.add(before)
		if !feed {
			break
		}
		p.cut(len(p.page))
		if text = after; len(text) == 0 {
			return // the line end after a form feed belongs to neither page
		}
	}
	if ended {
		p.add([]byte("\n"))
	}
}

func (p *paginator) add(text []byte) {
	p.page = append(p.page, text...)
	p.chars += utf8.RuneCount(text)
	for p.chars > pageChars {
		full := 0
		for range pageChars {
			_, size := utf8.DecodeRune(p.page[full:])
			full += size
		}
		if i := bytes.LastIndexByte(p.page[:full], '\n'); i >= 0 {
			full = i + 1
		} else if i := bytes.LastIndexByte(p.page[:full], ' '); i >= 0 {
			full = i + 1
		}
		p.cut(full)
	}
}

func (p *paginator) cut(n int) {
	p.count++
	p.emit(p.count, p.page[:n])
	p.page = append(p.page[:0], p.page[n:]...)
	p.chars = utf8.RuneCount(p.page)
}

func (p *paginator) finish() {
	if len(p.page) > 0 || p.count == 0 {
		p.cut(len(p.page))
	}
}
