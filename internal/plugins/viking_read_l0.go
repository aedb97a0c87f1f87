package plugins

import (
	"steward/internal/capability"
)

func init() {
	registerDepth(capability.Descriptor{
		Name:        "viking_read_l0",
		Description: "Get the abstract of a wiki page or folder, in a sentence or two.",
		Title:       "Read a wiki abstract",
		About:       "See in a sentence or two what a page or a folder of the wiki is about.",
		Manual:      "wiki.md#three-depths",
	}, readAbstract)
}

func readAbstract(spot wikiSpot, _ wikiArgs) (capability.Result, error) {
	gists, err := spot.pages.Survey(spot.Entry)
	if err != nil {
		return capability.Result{}, err
	}
	gist := gists[0]
	result := capability.Result{Text: gistLine(gist)}
	if !spot.Folder {
		result.Read = spot.reading(gist.Abstract)
	}
	return result, gist.Fault
}
