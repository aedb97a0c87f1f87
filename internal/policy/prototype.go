package policy

import (
	"steward/internal/capability"
	"steward/protocol"
)

var _ capability.Gallery = handles{}

func (h handles) ShowPrototype(shown protocol.PrototypeShown) error {
	return h.pipeline.task.Emit(shown)
}

func (h handles) Prototypes() ([]protocol.PrototypeShown, error) {
	events, err := h.pipeline.task.Logged(protocol.PrototypeShown{})
	shown := make([]protocol.PrototypeShown, len(events))
	for i, event := range events {
		shown[i], _ = event.Body.(protocol.PrototypeShown)
	}
	return shown, err
}
