package policy

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/document"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/protocol"
)

// remoteMark opens the address of another computer's document, whose path may be that of a different file here.
const remoteMark = "shared:"

// A Library is the user's collections, whole. The pipeline narrows them to what a task may read.
type Library interface {
	// Used reports whether there is anything to search, and Defined returns the collections without their counts. Both are quick.
	Used() (bool, error)
	Defined() ([]protocol.Collection, error)
	Collections(ctx context.Context) ([]protocol.Collection, error)
	Files(ctx context.Context, collection string) ([]protocol.IndexedFile, error)
	Inquire(ctx context.Context, inquiry protocol.Inquiry, reach Reach) (protocol.Findings, error)
}

// Reach is how far an inquiry may go.
type Reach struct {
	// File reports whether a file on this computer may be read.
	File func(path string) bool
	// Wiki and Memory are true if they may be searched too.
	Wiki, Memory bool
}

// offerLibrary has the search offered from the first request on, if there is anything to search.
func (p *Pipeline) offerLibrary() {
	if p.Library != nil && p.Profile != protocol.ProfileShell {
		p.hasLibrary, _ = p.Library.Used() // a search reports the same fault
	}
}

// mayRead reports whether a call may have a path's content: that is free, or under one of the rows that the user approved.
// No card opens a key file to a search.
func (p *Pipeline) mayRead(path string, approved []*row) bool {
	if !filepath.IsAbs(path) {
		return true // a text or a web page, which the user put in the library for this
	}
	place, err := p.Guard.Resolve(path)
	if err != nil || place.Secret {
		return false
	}
	return place.Grant != "" || place.Lent || slices.ContainsFunc(approved, func(r *row) bool { return pathguard.Within(r.Path, place.Path) })
}

func (p *Pipeline) closedSources(collection string, approved []*row) (closed []string, err error) {
	collections, err := p.Library.Defined()
	for _, c := range collections {
		for _, source := range c.Sources {
			if collection != "" && !strings.EqualFold(c.Name, collection) || p.mayRead(source.Address, approved) {
				continue
			}
			if place, err := p.Guard.Resolve(source.Address); err == nil && !place.Secret && !slices.Contains(closed, source.Address) {
				closed = append(closed, source.Address)
			}
		}
	}
	return closed, err
}

// ClosedSources implements [capability.Gatekeeper].
func (v *view) ClosedSources(collection string) ([]string, error) {
	return v.pipeline.closedSources(collection, nil)
}

func (h handles) ClosedSources(collection string) ([]string, error) {
	return h.pipeline.closedSources(collection, h.call.ticked())
}

func (h handles) mayRead(path string) bool { return h.pipeline.mayRead(path, h.call.ticked()) }

// Inquire implements [capability.Librarian]. The cascade goes only where the task's own tools could.
func (h handles) Inquire(ctx context.Context, inquiry protocol.Inquiry) (protocol.Findings, error) {
	p := h.pipeline
	reach := Reach{File: h.mayRead, Wiki: p.inScope.Find("viking_read_l2") != nil, Memory: p.inScope.Find("user_memory_search") != nil}
	findings, err := p.Library.Inquire(ctx, inquiry, reach)
	for i, excerpt := range findings.Excerpts {
		if excerpt.Remote {
			findings.Excerpts[i].Path = remoteMark + excerpt.Path
		}
	}
	return findings, err
}

func (h handles) Collections(ctx context.Context) ([]protocol.Collection, error) {
	collections, err := h.pipeline.Library.Collections(ctx)
	for i, c := range collections {
		collections[i].Sources = slices.DeleteFunc(slices.Clone(c.Sources), func(s protocol.CollectionSource) bool { return !h.mayRead(s.Address) })
	}
	return collections, err
}

func (h handles) CollectionFiles(ctx context.Context, collection string) (open []protocol.IndexedFile, err error) {
	files, err := h.pipeline.Library.Files(ctx, collection)
	for _, file := range files {
		if file.Remote {
			file.Path = remoteMark + file.Path
		}
		if h.mayRead(file.Path) {
			open = append(open, file)
		}
	}
	return open, err
}

// recordExcerpts makes evidence of the excerpts that a result showed, but for those that a model wrote.
// If one tries to instruct an assistant, the result is known by its document.
func (p *Pipeline) recordExcerpts(c *call) {
	for _, excerpt := range c.result.Excerpts {
		if LooksPlanted(excerpt.Text) {
			c.result.Source = excerpt.Path
			if filepath.IsAbs(excerpt.Path) {
				c.result.Source = p.name(excerpt.Path)
			}
		}
		if !excerpt.Kind.Citable() {
			continue
		}
		reading := &capability.Reading{Path: excerpt.Path, Excerpt: true, Pages: []document.Page{{Number: excerpt.Page, Text: excerpt.Text}}}
		if !filepath.IsAbs(excerpt.Path) { // whose name may say nothing
			reading.Pages[0].Label = phrase.Clip(excerpt.Context, 80)
		}
		if c.result.Read == nil {
			c.result.Read = reading
		} else {
			c.result.Read.Others = append(c.result.Read.Others, reading)
		}
	}
}
