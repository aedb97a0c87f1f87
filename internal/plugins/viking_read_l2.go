package plugins

import (
	"strings"

	"steward/internal/capability"
	"steward/internal/textedit"
)

type wikiPageArgs struct {
	wikiArgs
	Offset int `json:"offset,omitempty" jsonschema:"minimum=0" jsonschema_description:"The first line, counted from 1"`
	Limit  int `json:"limit,omitempty" jsonschema:"minimum=0" jsonschema_description:"The most lines to read"`
}

func init() {
	registerDepth(capability.Descriptor{
		Name:        "viking_read_l2",
		Description: "Read a wiki page in full. Cite it by its viking:// address, as page 1.",
		Title:       "Read a wiki page",
		About:       "Read the whole of a page in the wiki.",
		Manual:      "wiki.md#three-depths",
	}, readWikiPage)
}

func readWikiPage(spot wikiSpot, args wikiPageArgs) (capability.Result, error) {
	const tool = "viking_read_l2"
	if spot.Folder {
		return spot.list(tool, args.Offset)
	}
	page, err := spot.pages.Read(spot.Entry)
	if err != nil {
		return capability.Result{}, err
	}
	lines, err := textedit.ReadLines(strings.NewReader(page.Text), args.Offset, args.Limit, spot.handles.PageBytes())
	if err != nil {
		return capability.Result{}, err
	}
	return capability.Result{Text: tellLines(tool, lines), Read: spot.reading(lines.Text)}, nil
}
