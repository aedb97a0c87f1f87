// Package capability says what a capability is: a descriptor, the effects it
// may propose, and the handles it may be given.
//
// A capability never asks for permission or rates itself. It describes what it
// would do as data, and the host decides, previews and applies that.
package capability

import (
	"context"
	"encoding/json"
	"slices"

	"steward/internal/i18n"
	"steward/protocol"
)

// Idempotency says what a second call with the same arguments does.
type Idempotency int

const (
	// Repeatable calls run again, since their answer may have changed.
	Repeatable Idempotency = iota
	// Once calls get the recorded result while the first call's effects still hold.
	Once
)

// A Descriptor is all that is known of a capability before it is called.
type Descriptor struct {
	Name        string
	Description string
	// Title and About are what people are told of it, as Description is what a model is.
	Title, About i18n.Message
	// Manual is the page in docs that covers its topic, such as "tidying.md#duplicates". The reference links to it.
	Manual string
	Group  Group
	// Shelf is where people find it in the tool panel, if not under its group.
	Shelf Group
	// Essential is true of a capability that the loop cannot do without. No switch or assistant takes it away.
	Essential bool
	// Effects are the only kinds that Prepare may return.
	Effects []protocol.EffectKind
	// Governs is a kind of effect that no other capability may have once the user has taken this one away.
	Governs     protocol.EffectKind
	Idempotency Idempotency
	// Steers is true of a capability that directs the task itself. It runs after the other calls of its reply.
	Steers bool
	// Looks is true of a capability that sends only in order to read, and so stays in scope in the mode "read only".
	Looks bool
}

// ReadOnly reports whether the capability can change nothing.
func (d Descriptor) ReadOnly() bool {
	return !slices.ContainsFunc(d.Effects, func(kind protocol.EffectKind) bool { return kind != protocol.EffectRead })
}

// Alters reports whether the capability can change something on this computer, which a send does not.
func (d Descriptor) Alters() bool {
	return slices.ContainsFunc(d.Effects, func(kind protocol.EffectKind) bool { return kind != protocol.EffectRead && kind != protocol.EffectSend })
}

// A Spec defines a capability whose arguments are the struct A.
//
// An error from either function goes back to the model, and so says how to mend the call.
type Spec[A any] struct {
	Descriptor
	// Prepare changes nothing, and returns what the call would do. It is nil if there are no effects.
	Prepare func(view View, args A) ([]Effect, error)
	// Run is nil if the effects say it all: the host applies exactly what was previewed.
	Run func(ctx context.Context, handles Handles, args A) (Result, error)
}

// A Capability is a [Spec] with the type of its arguments hidden.
type Capability struct {
	Descriptor
	// Wanted is above zero for an MCP server's tool that the model has found or called, and highest for the latest.
	Wanted    int
	arguments *arguments
	decode    func(valid []byte) (Call, error)
	// servers are the further groups that a [Loader] takes.
	servers *[]Group
}

// Define returns the capability that spec describes.
func Define[A any](spec Spec[A]) *Capability {
	decode := func(valid []byte) (Call, error) {
		var args A
		err := json.Unmarshal(valid, &args)
		call := Call{Arguments: string(valid)}
		if spec.Prepare != nil {
			call.Prepare = func(view View) ([]Effect, error) { return spec.Prepare(view, args) }
		}
		if spec.Run != nil {
			call.Run = func(ctx context.Context, h Handles) (Result, error) { return spec.Run(ctx, h, args) }
		}
		return call, err
	}
	return &Capability{Descriptor: spec.Descriptor, arguments: argumentsOf[A](), decode: decode}
}

// Schema returns the JSON Schema of the arguments.
func (c *Capability) Schema() json.RawMessage { return c.arguments.schema() }

// Bind checks arguments, as a model wrote them, against the schema.
func (c *Capability) Bind(arguments string) (Call, error) {
	valid, err := c.arguments.check(arguments)
	if err != nil {
		return Call{}, err
	}
	return c.decode(valid)
}

// A Call is a capability with valid arguments. Its functions are nil where the [Spec]'s are.
type Call struct {
	// Arguments are in one spelling, so that equal calls have equal text.
	Arguments string
	Prepare   func(View) ([]Effect, error)
	// Run is for package policy alone.
	Run func(context.Context, Handles) (Result, error)
}
