package policy

import (
	"context"

	"steward/internal/capability"
	"steward/internal/i18n"
)

func (h handles) Look(ctx context.Context, picture []byte, question string) (capability.Sight, error) {
	if h.pipeline.Look == nil {
		return capability.Sight{}, i18n.New("a script has no model to show a picture to")
	}
	return h.pipeline.Look(ctx, picture, question)
}
