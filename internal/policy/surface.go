package policy

import (
	"steward/internal/a2ui"
	"steward/internal/i18n"
	"steward/protocol"
)

// Draw logs the surfaces that change returns. The floor keeps subtasks from undoing each other's changes.
func (h handles) Draw(change func(a2ui.Surfaces) ([]protocol.Surface, error)) error {
	p := h.pipeline
	p.takeFloor(h.reply)
	before, err := p.task.Surfaces()
	if err != nil {
		return err
	}
	changed, err := change(before)
	if err != nil {
		return err
	}
	concerns, err := p.afterSuspects(i18n.Text("Made"))
	for _, surface := range changed {
		if surface.Warnings = concerns; err == nil {
			err = p.task.Emit(protocol.SurfaceUpdated{Surface: surface})
		}
	}
	return err
}
