package capability

import "steward/protocol"

// A Gallery holds a conversation's prototypes. The host's [Handles] are one too:
// that interface was released without these methods, and so cannot gain them.
type Gallery interface {
	// ShowPrototype puts a page of HTML into the conversation.
	ShowPrototype(shown protocol.PrototypeShown) error
	// Prototypes returns those that were shown, oldest first.
	Prototypes() ([]protocol.PrototypeShown, error)
}
