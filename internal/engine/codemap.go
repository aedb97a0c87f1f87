package engine

import (
	"context"

	"steward/internal/codemap"
	"steward/internal/config"
	"steward/protocol"
)

// MapWorkspace returns the workspace, and the code map's census of it. It reads as a task would, and tells no model.
func (e *Engine) MapWorkspace(ctx context.Context) (workspace string, census codemap.Census, err error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return "", census, err
	}
	guard, err := e.guard(settings)
	if err != nil {
		return "", census, err
	}
	place, err := guard.Resolve(guard.Workspace())
	if err != nil {
		return "", census, setupError(err)
	}
	if place.Grant == "" {
		return "", census, protocol.Errorf(protocol.CodeSetup, "%s is not a granted folder, so it is not mapped. Choose a project's folder as the workspace.", place.Path)
	}
	fsys, root := guard.Tree(place)
	answer, err := e.services.Maps.Ask(ctx, place.Path, fsys, root, codemap.Question{Verb: codemap.Count})
	if err != nil || answer.Census == nil {
		return "", census, asSentence(protocol.CodeFailed, err)
	}
	return place.Path, *answer.Census, nil
}
