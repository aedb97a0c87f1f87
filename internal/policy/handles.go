package policy

import (
	"context"
	"errors"
	"io/fs"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/protocol"
)

// handles are what Run gets. They reach the paths of one call's approved reads.
type handles struct {
	capability.Conductor
	pipeline *Pipeline
	reply    *reply
	call     *call
}

// place resolves a path again, since a link may have appeared in it after the decision.
func (h handles) place(path string) (pathguard.Place, error) {
	for _, row := range h.call.ticked() {
		if row.Kind != protocol.EffectRead || row.asked != path {
			continue
		}
		place, err := h.pipeline.Guard.Resolve(path)
		if err == nil && place.Path != row.Path {
			err = i18n.Errorf("%s leads somewhere else than it did when the call was checked", path)
		}
		return place, err
	}
	return pathguard.Place{}, i18n.Errorf("reading %s is not among the approved effects", path)
}

func (h handles) Open(path string) (capability.File, error) {
	place, err := h.place(path)
	if err != nil {
		return nil, err
	}
	file, err := pathguard.Open(place.Path)
	switch {
	case pathguard.IsAbsent(err):
		return nil, changeset.Missing(place.Path)
	case errors.Is(err, pathguard.ErrNotFile):
		return nil, i18n.Errorf("%w; list a folder with fs_list_directory", err)
	case err != nil:
		return nil, err
	}
	return file, nil
}

func (h handles) Tree(path string) (fs.FS, string, error) {
	place, err := h.place(path)
	if err != nil {
		return nil, "", err
	}
	return h.pipeline.tree(place)
}

func (h handles) ReadDocument(ctx context.Context, request document.Request) (document.Document, error) {
	request.Recognisers = h.pipeline.Recognisers
	return h.pipeline.Documents.Read(ctx, request)
}

func (h handles) Load(group capability.Group) ([]string, error) {
	members := h.pipeline.inScope.Where(func(c *capability.Capability) bool { return c.Group == group })
	return members.Names(), h.pipeline.load(group)
}
