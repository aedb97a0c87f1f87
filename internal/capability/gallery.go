package capability

import (
	"steward/internal/a2ui"
	"steward/protocol"
)

// A Gallery holds a conversation's surfaces and prototypes. The host's [Handles] are one too:
// that interface was released without these methods, and so cannot gain them.
type Gallery interface {
	// Draw shows the surfaces that change returns, given those of the conversation.
	Draw(change func(a2ui.Surfaces) ([]protocol.Surface, error)) error
	// ShowPrototype puts a page of HTML into the conversation.
	ShowPrototype(shown protocol.PrototypeShown) error
	// Prototypes returns those that were shown, oldest first.
	Prototypes() ([]protocol.PrototypeShown, error)
}
