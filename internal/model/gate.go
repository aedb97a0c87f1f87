package model

import (
	"context"
	"net/netip"

	"steward/internal/i18n"
)

// ErrLocalOnly matches the error for a request that a gate kept on this PC.
var ErrLocalOnly = i18n.New("it may go only to a model on this PC")

type gateKey struct{}

// WithGate returns a context under which every [Client] that is not [Client.OnThisPC], however it
// is wrapped, asks gate before each attempt at a request. With an error, it sends nothing.
func WithGate(ctx context.Context, gate func() error) context.Context {
	return context.WithValue(ctx, gateKey{}, gate)
}

// OnThisPC is stricter than [Local]: the address is a loopback one by its spelling, which no name
// server and no HTTP_PROXY can redirect, and the server does not say that it passes requests on.
func (c *Client) OnThisPC(ctx context.Context) bool {
	return c.seemsOnThisPC() && c.describe(ctx).relay == ""
}

func (c *Client) seemsOnThisPC() bool {
	address, _ := netip.ParseAddr(c.base.Hostname()) // a name gives the zero address
	return (address.Unmap().IsLoopback() || c.base.Hostname() == "localhost") && !isOllamaCloud(c.model)
}

// Admit returns the error of a request under ctx to a party that may not be on this PC, or nil if it may be sent.
// It asks the gate first, since that seldom objects and a server may be slow to say what it is.
func Admit(ctx context.Context, onThisPC func(context.Context) bool) error {
	gate, gated := ctx.Value(gateKey{}).(func() error)
	if !gated {
		return nil
	}
	if err := gate(); err != nil && !onThisPC(ctx) {
		return final("%v", err).of(ErrLocalOnly).of(err)
	}
	return nil
}
