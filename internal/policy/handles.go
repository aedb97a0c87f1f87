package policy

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/protocol"
)

// A view is what Prepare sees.
type view struct {
	guard *pathguard.Guard
	plan  *changeset.Plan
	// guarded are the reads that the model could not have made without a card.
	guarded []capability.Effect
	read    map[string]bool // by path
}

func (v *view) ReadFile(path string) ([]byte, error) {
	place, err := v.guard.Resolve(path)
	if err != nil {
		return nil, err
	}
	if origin := v.plan.Origin(place.Path); origin != "" && origin != place.Path {
		// An earlier call of the reply brings it here, and no one has approved that yet.
		before, err := v.guard.Classify(origin)
		if err != nil || before.Grant == "" || before.Secret {
			return nil, i18n.Errorf("%s is only there once the earlier calls are approved; send this call in a later reply", path)
		}
	}
	if place.Grant == "" || place.Secret {
		v.guarded = append(v.guarded, capability.Read(path))
	}
	v.read[place.Path] = true
	return v.plan.ReadFile(place.Path)
}

func (*view) Now() time.Time { return time.Now() }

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
	if _, err := pathguard.Lstat(place.Path); pathguard.IsAbsent(err) {
		return nil, "", changeset.Missing(place.Path)
	}
	fsys, name := h.pipeline.Guard.Tree(place)
	return fsys, name, nil
}

func (h handles) ReadDocument(ctx context.Context, request document.Request) (document.Document, error) {
	return h.pipeline.Documents.Read(ctx, request)
}

func (h handles) Load(group capability.Group) ([]string, error) {
	members := h.pipeline.inScope.Where(func(c *capability.Capability) bool { return c.Group == group })
	return members.Names(), h.pipeline.load(group)
}
