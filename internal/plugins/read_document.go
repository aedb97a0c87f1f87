package plugins

import (
	"context"
	"fmt"
	"strings"

	"steward/internal/capability"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

type documentArgs struct {
	pathArgs
	Pages string `json:"pages,omitempty" jsonschema_description:"Such as \"2-5\". Default: from the start"`
}

func init() {
	register(capability.Spec[documentArgs]{
		Descriptor: capability.Descriptor{
			Name:        "read_document",
			Description: "Read what a text file or PDF says, by pages that can be cited.",
			Title:       "Read a document",
			About:       "Read a PDF or text file by pages, so that answers can cite them.",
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
	file, err := handles.Open(args.Path)
	if err != nil {
		return capability.Result{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return capability.Result{}, err
	}
	doc, err := handles.ReadDocument(ctx, document.Request{
		Name: args.Path, File: file, Size: info.Size(), Pages: pages, MaxBytes: handles.PageBytes(),
	})
	if err != nil {
		return capability.Result{}, i18n.Errorf("cannot read %s: %w", args.Path, err)
	}
	reading := &capability.Reading{PageCount: doc.PageCount, Pages: doc.Pages}
	return capability.Result{Text: showPages(args.Path, doc), Read: reading}, nil
}

func showPages(path string, doc document.Document) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s has %s.\n", path, phrase.English.Count(doc.PageCount, "page"))
	for _, page := range doc.Pages {
		if page.Label == "" {
			fmt.Fprintf(&text, "\n[Page %d]\n", page.Number)
		} else {
			fmt.Fprintf(&text, "\n[Page %d: %s]\n", page.Number, page.Label)
		}
		switch {
		case page.Scan:
			text.WriteString("[This page is a scan: a picture with no text to read.]\n")
		case page.Text == "":
			text.WriteString("[This page is blank.]\n")
		default:
			text.WriteString(page.Text + "\n")
		}
	}
	if doc.Note != "" {
		text.WriteString("\n[" + doc.Note + "]")
	}
	if doc.Rest != "" {
		fmt.Fprintf(&text, "\n[For the rest, call read_document with pages %q.]", doc.Rest)
	}
	return text.String()
}
