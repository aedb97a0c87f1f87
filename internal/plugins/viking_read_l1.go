package plugins

import (
	"fmt"
	"strings"

	"steward/internal/capability"
)

type overviewArgs struct {
	wikiArgs
	Offset int `json:"offset,omitempty" jsonschema:"minimum=0" jsonschema_description:"How many entries or sections to skip"`
}

func init() {
	registerDepth(capability.Descriptor{
		Name:        "viking_read_l1",
		Description: "Get an overview from the wiki: a folder's entries with their abstracts, or a page's lead and outline.",
		Title:       "Read a wiki overview",
		About:       "List a folder of the wiki, or outline a page.",
		Manual:      "wiki.md#three-depths",
	}, readOverview)
}

func readOverview(spot wikiSpot, args overviewArgs) (capability.Result, error) {
	const tool, most = "viking_read_l1", 6000 // bytes of outline, so that an overview stays one
	if spot.Folder {
		return spot.list(tool, args.Offset)
	}
	page, err := spot.pages.Read(spot.Entry)
	if err != nil {
		return capability.Result{}, err
	}
	var shown []string
	if !strings.HasPrefix(page.Lead, strings.TrimSuffix(page.Abstract, "…")) {
		shown = append(shown, page.Abstract)
	}
	if page.Lead != "" {
		shown = append(shown, page.Lead)
	}
	lines := strings.Count(strings.TrimSuffix(page.Text, "\n"), "\n") + 1
	head := strings.Join(append([]string{fmt.Sprintf("%s (%s), to line %d", spot.Address(), page.Title, lines)}, shown...), "\n")
	outline := newPage(spot.handles, tool, args.Offset)
	outline.room = min(outline.room-len(head), most)
	for _, s := range page.Sections[min(args.Offset, len(page.Sections)):] {
		if !outline.add(strings.TrimSpace(fmt.Sprintf("%s %s [line %d] %s", strings.Repeat("#", s.Level), s.Heading, s.Line, s.Opening))) {
			break
		}
		shown = append(shown, s.Heading, s.Opening)
	}
	return capability.Result{Text: head + "\n" + outline.text("[It has no sections.]"), Read: spot.reading(shown...)}, nil
}
