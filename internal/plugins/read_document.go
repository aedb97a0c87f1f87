package plugins

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"steward/internal/capability"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

type documentArgs struct {
	pathArgs
	Pages string `json:"pages,omitempty" jsonschema_description:"Such as \"2-5\". Default: from the start"`
	lockArgs
	Offset int `json:"offset,omitempty" jsonschema_description:"Only as a result tells you"`
}

func init() {
	register(capability.Spec[documentArgs]{
		Descriptor: capability.Descriptor{
			Name:        "read_document",
			Description: "Read a PDF, Office or text file, web page, e-book, email, photo or ZIP, by pages that can be cited.",
			Title:       "Read a document",
			About:       "Read PDFs, Office files, web pages, mail and text by pages, so that answers can cite them.",
			Manual:      "reading.md",
			Group:       capability.Core,
			Effects:     kinds{protocol.EffectRead},
		},
		Prepare: prepareRead[documentArgs],
		Run:     readDocument,
	})
}

func readDocument(ctx context.Context, handles capability.Handles, args documentArgs) (capability.Result, error) {
	pages, err := document.ParseRange(args.Pages)
	if err != nil {
		return capability.Result{}, err
	}
	doc, err := readPages(ctx, handles, document.Request{Name: args.Path, Pages: pages, Password: args.Password, MaxBytes: handles.PageBytes()})
	if err != nil && !errors.Is(err, document.ErrScan) { // a scan is told page by page, and listed on the receipt
		return capability.Result{}, err
	}
	shown, err := doc.Excerpt(args.Offset, handles.PageBytes())
	if err != nil {
		return capability.Result{}, err
	}
	// A page that is shown in parts is recorded whole, since a quote may run from one into the next.
	reading := &capability.Reading{PageCount: doc.PageCount, Pages: doc.Pages[:len(shown.Pages)]}
	return capability.Result{Text: showPages(args.Path, shown), Read: reading}, nil
}

// pageMark matches a line that would pass for one of those that showPages adds.
var pageMark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?im)^([ \t]*)\[(Page \d|This page is|The page goes on|It continues a|Recognised from|For the rest|For totals)`)
})

// readPages opens the file that a request names, and reads it. Its error names the file.
func readPages(ctx context.Context, handles capability.Handles, request document.Request) (document.Document, error) {
	file, err := handles.Open(request.Name)
	if err != nil {
		return document.Document{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return document.Document{}, err
	}
	request.File, request.Size = file, info.Size()
	doc, err := handles.ReadDocument(ctx, request)
	if err != nil {
		err = i18n.Errorf("cannot read %s: %w", request.Name, err)
	}
	return doc, err
}

func showPages(path string, doc document.Excerpt) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s has %s.\n", path, phrase.English.Count(doc.PageCount, "page"))
	writePages(&text, doc)
	name := strings.ToLower(path)
	if doc.Format == document.XLSX || strings.HasSuffix(name, ".csv") || strings.HasSuffix(name, ".tsv") {
		text.WriteString("\n[For totals, counts or lookups, call table_query on this file. Do not add up rows yourself.]")
	}
	writeRest(&text, "read_document", doc)
	return text.String()
}

func writePages(text *strings.Builder, doc document.Excerpt) {
	for _, page := range doc.Pages {
		// The wide bracket is the same character to a quote.
		page.Text = pageMark().ReplaceAllString(page.Text, "${1}［${2}")
		if page.Label == "" {
			fmt.Fprintf(text, "\n[Page %d]\n", page.Number)
		} else {
			fmt.Fprintf(text, "\n[Page %d: %s]\n", page.Number, page.Label)
		}
		if page.Columns != "" {
			fmt.Fprintf(text, "[It continues a table whose first row is %s]\n", page.Columns)
		}
		switch {
		case page.Scan && page.Text == "":
			text.WriteString("[This page is a scan: a picture with no text to read.]\n")
		case page.Scan:
			text.WriteString(page.Text + "\n[This page is a scan or picture, and any text within the picture was not read.]\n")
		case page.RecognisedBy != "":
			fmt.Fprintf(text, "[Recognised from a picture by %s; words and digits may be misread.]\n%s\n", page.RecognisedBy, page.Text)
		case page.Text == "":
			text.WriteString("[This page is blank.]\n")
		default:
			text.WriteString(page.Text + "\n")
		}
	}
	if doc.Note != "" {
		text.WriteString("\n[" + doc.Note + "]")
	}
}

func writeRest(text *strings.Builder, tool string, doc document.Excerpt) {
	if doc.Next > 0 {
		fmt.Fprintf(text, "\n[The page goes on. For the rest, call %s with pages %q and offset %d.]", tool, doc.Rest, doc.Next)
	} else if doc.Rest != "" {
		fmt.Fprintf(text, "\n[For the rest, call %s with pages %q.]", tool, doc.Rest)
	}
}
