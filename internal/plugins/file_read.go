package plugins

import (
	"context"
	"errors"
	"fmt"

	"steward/internal/capability"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/textedit"
	"steward/protocol"
)

type readArgs struct {
	pathArgs
	Offset int `json:"offset,omitempty" jsonschema:"minimum=0" jsonschema_description:"The first line, counted from 1"`
	Limit  int `json:"limit,omitempty" jsonschema:"minimum=0" jsonschema_description:"The most lines to read"`
}

func init() {
	register(capability.Spec[readArgs]{
		Descriptor: capability.Descriptor{
			Name:        "file_read",
			Description: "Read lines of a text file; cite them as page 1. For a PDF or Office file, use read_document.",
			Title:       "Read a text file",
			About:       "Read the lines of notes, lists and other plain text.",
			Manual:      "documents.md#reading",
			Group:       capability.Core,
			Effects:     kinds{protocol.EffectRead},
		},
		Prepare: prepareRead[readArgs],
		Run:     readLines,
	})
}

func readLines(_ context.Context, handles capability.Handles, args readArgs) (capability.Result, error) {
	file, err := handles.Open(args.Path)
	if err != nil {
		return capability.Result{}, err
	}
	defer file.Close()
	lines, err := textedit.ReadLines(file, args.Offset, args.Limit, handles.PageBytes())
	if errors.Is(err, textedit.ErrBinary) {
		err = i18n.Errorf("%w; for a PDF or Office file, use read_document", err)
	}
	if err != nil {
		return capability.Result{}, i18n.Errorf("cannot read %s: %w", args.Path, err)
	}
	reading := &capability.Reading{Pages: []document.Page{{Number: 1, Text: lines.Text}}}
	return capability.Result{Text: tellLines("file_read", lines), Read: reading}, nil
}

// tellLines returns lines with what the model should know of them, such as how to get the rest.
func tellLines(tool string, lines textedit.Lines) string {
	text := lines.Text
	switch {
	case lines.Last == 0:
		text = "[The file is empty.]"
	case lines.More:
		text += fmt.Sprintf("\n[Lines %d-%d. For the rest, call %s with offset %d.]", lines.First, lines.Last, tool, lines.Last+1)
	}
	if lines.Note != "" {
		text += "\n[" + lines.Note + "]"
	}
	if lines.Split {
		text += "\n[A very long line counts as several here.]"
	}
	return text
}
