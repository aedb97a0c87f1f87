package document

import (
	"archive/zip"
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/archive"
	"steward/internal/convert"
	"steward/internal/textedit"
)

// A Format is a kind of file that can be read.
type Format string

// The formats. Text is any plain text, CSV and Markdown included.
const (
	PDF     Format = "pdf"
	DOCX    Format = "docx"
	XLSX    Format = "xlsx"
	PPTX    Format = "pptx"
	ODT     Format = "odt"
	ODS     Format = "ods"
	ODP     Format = "odp"
	EPUB    Format = "epub"
	ZIP     Format = "zip"
	Picture Format = "picture"
	HTML    Format = "html"
	EML     Format = "eml"
	Text    Format = "text"
)

const (
	headBytes = 16 << 10
	// pdfHeaderBytes is how far into a file PDF readers look for its header.
	pdfHeaderBytes = 1024
)

// A handler knows a format by its content, and reads it.
type handler struct {
	format Format
	is     func(source) bool
	read   readFunc
}

type readFunc = func(context.Context, source) (Document, error)

// handlers are asked in order, so each comes before the more general ones that would also take its files.
func (r *Reader) handlers() []handler {
	return []handler{
		{PDF, isPDF, func(ctx context.Context, src source) (Document, error) { return r.readPDF(ctx, src.Request) }},

		// Kinds of ZIP archive.
		{DOCX, isOffice("word"), fromZip(convert.DOCX)},
		{XLSX, isOffice("xl"), readWorkbook},
		{PPTX, isOffice("ppt"), fromZip(convert.PPTX)},
		{ODT, isOpenDocument("text"), fromZip(convert.OpenDocument)},
		{ODS, isOpenDocument("spreadsheet"), fromZip(convert.OpenDocument)},
		{ODP, isOpenDocument("presentation"), fromZip(convert.OpenDocument)},
		{EPUB, isEPUB, fromZip(convert.EPUB)},
		{ZIP, isZIP, listZIP},

		// Other binary files.
		{Picture, isPicture, r.withText(readPicture)},

		// Kinds of text.
		{EML, isEML, fromStream(convert.EML)},
		{HTML, isHTML, fromStream(convert.HTML)},
		plainText,
	}
}

var plainText = handler{Text, isText, func(ctx context.Context, src source) (Document, error) { return readText(ctx, src.Request) }}

// A source is a request's file, opened far enough to tell its format.
type source struct {
	Request
	head []byte
	zip  *zip.Reader // nil unless the file is a ZIP archive, which is then within the limits
}

// identify finds the handler of a file, or says why there is none.
func (r *Reader) identify(req Request) (source, handler, error) {
	if req.Size >= maxFileBytes {
		return source{}, handler{}, tooLarge(maxFileBytes)
	}
	head, err := req.bytes(0, headBytes)
	if err != nil {
		return source{}, handler{}, err
	}
	src := source{Request: req, head: head}
	if src.startsWith(compoundMagic) {
		if src, err = unlock(src); err != nil {
			return source{}, handler{}, err
		}
	}
	if src.startsWith("PK\x03\x04") || src.startsWith("PK\x05\x06") {
		if src.zip, err = archive.Open(src.File, src.Size); err != nil {
			return source{}, handler{}, err
		}
	}
	if err := foreign(src); err != nil {
		return source{}, handler{}, err
	}
	for _, h := range r.handlers() {
		if h.is(src) {
			return src, h, nil
		}
	}
	return source{}, handler{}, refusal(src)
}

func (src source) startsWith(magic string) bool {
	return bytes.HasPrefix(src.head, []byte(magic))
}

// named reports whether the file's name has one of the extensions.
func (src source) named(extensions ...string) bool {
	return slices.Contains(extensions, extension(src.Name))
}

// holds reports whether the file is a ZIP archive with an entry of that name.
func (src source) holds(name string) bool {
	return src.zip != nil && slices.ContainsFunc(src.zip.File, func(f *zip.File) bool {
		return strings.EqualFold(f.Name, name)
	})
}

// isPDF accepts a header after other bytes only where the rest suggests a PDF
// too, since a note may well mention one.
func isPDF(src source) bool {
	at := bytes.Index(src.head[:min(len(src.head), pdfHeaderBytes)], []byte("%PDF-"))
	if at < 0 {
		return false
	}
	return src.named(".pdf") || len(bytes.Trim(src.head[:at], " \t\r\n\x00\uFEFF")) == 0
}

// isText leaves out text under a PDF's name, which is what a failed download gives.
func isText(src source) bool {
	_, err := textedit.Decode(src.head)
	return err == nil && !src.named(".pdf")
}

func extension(name string) string {
	return strings.ToLower(filepath.Ext(name))
}
