package plugins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"steward/internal/capability"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/wiki"
	"steward/protocol"
)

type wikiArgs struct {
	Path string `json:"path,omitempty" jsonschema_description:"A page or a folder, such as viking://home/boiler.md. The default is viking://"`
}

func (a wikiArgs) address() string { return a.Path }

// A wikiSpot is a page or a folder that a call has found.
type wikiSpot struct {
	wiki.Entry
	pages   wiki.Wiki
	handles capability.Handles
}

// registerDepth registers a capability that reads what is at an address.
func registerDepth[A interface{ address() string }](d capability.Descriptor, read func(wikiSpot, A) (capability.Result, error)) {
	d.Group, d.Effects = capability.Wiki, kinds{protocol.EffectRead}
	register(capability.Spec[A]{
		Descriptor: d,
		Prepare:    func(capability.View, A) (effects, error) { return effects{capability.ReadWiki()}, nil },
		Run: func(_ context.Context, handles capability.Handles, args A) (result capability.Result, err error) {
			reader, ok := handles.(capability.WikiReader)
			if !ok {
				return result, errors.ErrUnsupported
			}
			spot := wikiSpot{handles: handles}
			if spot.pages, err = reader.Wiki(); err != nil {
				return result, err
			}
			if spot.Entry, err = spot.pages.Find(args.address()); err != nil {
				return result, err
			}
			result, err = read(spot, args)
			result.Source, result.Summary = spot.Address(), i18n.Sprintf("looked at %s", spot.Address())
			return result, err
		},
	})
}

// reading returns the evidence that these parts of the page were shown. None of the host's words is in it.
func (s wikiSpot) reading(parts ...string) *capability.Reading {
	return &capability.Reading{Path: s.Address(), Pages: []document.Page{{Number: 1, Text: strings.Join(parts, "\n\n")}}}
}

// list gives a folder's gist, and those of what is directly in it.
func (s wikiSpot) list(tool string, offset int) (capability.Result, error) {
	gists, err := s.pages.Survey(s.Entry)
	if err != nil {
		return capability.Result{}, err
	}
	listing, seen := newPage(s.handles, tool, offset), 0
	for _, gist := range gists[1:] {
		if gist.Parent() != s.Name {
			continue
		}
		if seen++; seen > offset && !listing.add(gistLine(gist)) {
			break
		}
	}
	return capability.Result{Text: folderHeading(gists[0]) + "\n" + listing.text("It is empty.")}, nil
}

func folderHeading(gist wiki.Gist) string {
	return fmt.Sprintf("%s (folder, %s)", gist.Address(), phrase.English.Count(gist.Pages, "page"))
}

func gistLine(gist wiki.Gist) string {
	switch {
	case gist.Fault != nil:
		return fmt.Sprintf("[%v]", gist.Fault)
	case gist.Folder:
		return strings.TrimSuffix(folderHeading(gist)+": "+gist.Abstract, ": ")
	}
	return fmt.Sprintf("%s (%s): %s", gist.Address(), gist.Title, cmp.Or(gist.Abstract, "[no prose]"))
}
