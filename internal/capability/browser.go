package capability

import (
	"context"
	"time"

	"steward/internal/browser"
	"steward/protocol"
)

// A BrowserStep is what a call would do in the browser. The host makes a send of it, and adds
// the page's address, what the action is aimed at, and whether it needs a card of its own.
type BrowserStep struct {
	// Action is a short verb.
	Action string
	// Payload is what the model has chosen to put into the page.
	Payload string
	// Address is where the action [BrowserOpen] goes.
	Address string
	// Frame is the address of the frame that is meant, if that is not the page itself.
	Frame string
	// Detail is what else the host needs to know of the action.
	Detail any
}

// The actions on tabs, which [Driver.Steer] carries out.
const (
	// BrowserOpen has the detail true for a new tab.
	BrowserOpen    = protocol.ActionOpen
	BrowserBack    = "back"
	BrowserForward = "forward"
	BrowserReload  = "reload"
	// BrowserSwitch and BrowserClose have the tab's number as their detail.
	BrowserSwitch = "switch"
	BrowserClose  = "close"
)

// The actions that concern no page: [Driver.Tabs] and [Driver.Places].
const (
	BrowserListTabs = "list tabs"
	BrowserSearch   = "search history"
)

// Browse asks for a step in the browser. The call's Run takes it, through a [Driver].
func Browse(step BrowserStep) Effect {
	return Effect{Effect: protocol.Effect{Kind: protocol.EffectSend}, Step: &step}
}

// A Driver is [Handles] that take a call's approved steps in the browser. Its results name their source, and end with the tab's news.
type Driver interface {
	// Drive lends out the current tab, if it is still on the approved site.
	Drive(ctx context.Context, use func(*browser.Page) (Result, error)) (Result, error)
	// Steer carries out the call's action on tabs.
	Steer(ctx context.Context) (Result, error)
	// AwaitAddress is [browser.Seat.AwaitAddress] from the approved page.
	AwaitAddress(ctx context.Context, part string, limit time.Duration) (Result, error)
	// Tabs returns the open tabs. Those that the approval does not cover have only their numbers.
	Tabs(ctx context.Context) ([]browser.Tab, error)
	// Places is [browser.Browser.Places].
	Places(ctx context.Context, bookmarks, history bool, visit func(browser.Place) bool) error
}
