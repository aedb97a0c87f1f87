package convert

import (
	"slices"
	"strings"
	"unicode"
)

// A flow is the content of a document, or of a cell, note or box within it.
type flow []block

// A block is a paragraph or its like, ready to be written.
type block struct {
	kind  kind
	level int // of a heading from 1 and of an item from 0; a first row's number of cells
	text  string
	// columns is the first row of a later row's table.
	columns string
}

type kind uint8

const (
	plain kind = iota
	heading
	item
	firstRow
	laterRow
	aside   // what the converter says about the block before
	chapter // no text: the place where a page must end
)

const (
	maxListLevel  = 8
	maxLabelChars = 100
	// blockBytes is what a block or cell counts for beside its text, so that empty ones are limited too.
	blockBytes = 32
)

// aside returns a line in brackets, of which the body may be empty.
func (j *job) aside(head, body string) flow {
	if !j.spend(len(head) + len(body) + blockBytes) {
		return nil
	}
	if body = oneLine(body); body != "" {
		head += ": " + body
	}
	return flow{{kind: aside, text: "[" + oneLine(head) + "]"}}
}

// asideOf returns an aside that tells the content of a note or box, or nothing if it has none.
func (j *job) asideOf(head string, content flow) flow {
	words, asides := content.split()
	if words == "" {
		return asides
	}
	return append(j.aside(head, words), asides...)
}

// split returns the document's words in a flow as one line, and its asides.
func (f flow) split() (words string, asides flow) {
	var lines []string
	for _, b := range f {
		if b.kind == aside {
			asides = append(asides, b)
		} else {
			lines = append(lines, b.text)
		}
	}
	return oneLine(strings.Join(lines, " ")), asides
}

// size returns what it costs to use a flow once more.
func (f flow) size() (bytes int) {
	for _, b := range f {
		bytes += len(b.text) + blockBytes
	}
	return bytes
}

// oneLine evens out the spacing of text, and drops characters that show as nothing.
func oneLine(text string) string {
	var line strings.Builder
	line.Grow(len(text))
	spaced := false
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			spaced = line.Len() > 0
		case unicode.IsControl(r), r == '\u00AD', r == '\u034F', r == '\u200B', r == '\uFEFF':
		default:
			if spaced {
				line.WriteByte(' ')
			}
			line.WriteRune(r)
			spaced = false
		}
	}
	return line.String()
}

// tidy is oneLine for each line of text, and drops the empty ones.
func tidy(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = oneLine(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// prefix returns the first n characters of text.
func prefix(text string, n int) string {
	for at := range text {
		if n--; n < 0 {
			return text[:at]
		}
	}
	return text
}

// clip returns text, or about its first n characters and an ellipsis.
func clip(text string, n int) string {
	start := prefix(text, n)
	if len(start) == len(text) {
		return text
	}
	if space := strings.LastIndexByte(start, ' '); space > len(start)/2 {
		start = start[:space]
	}
	return start + "…"
}

// ending is clip for the last n characters.
func ending(text string, n int) string {
	chars := []rune(text[max(len(text)-4*(n+1), 0):])
	if len(chars) <= n {
		return text
	}
	end := string(chars[len(chars)-n:])
	if space := strings.IndexByte(end, ' '); space >= 0 && space < len(end)/2 {
		end = end[space+1:]
	}
	return "…" + end
}

// distinct returns f without the blocks that repeat an earlier one.
func (f flow) distinct() flow {
	seen := map[block]bool{}
	return slices.DeleteFunc(f, func(b block) bool {
		repeated := seen[b]
		seen[b] = true
		return repeated
	})
}
