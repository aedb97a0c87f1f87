package protocol

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/idna"
)

// A Channel is the way by which something leaves Steward.
type Channel string

// The channels. A request to a web address has none.
const (
	ChannelSearch  Channel = "search"
	ChannelBrowser Channel = "browser"
	ChannelMCP     Channel = "mcp"
	// ChannelClipboard reaches every program on the desktop, and the user's other devices if the system shares it.
	ChannelClipboard Channel = "clipboard"
)

// The browser's actions that the gate tells apart. Only the address of one that opens is the model's choice.
const (
	ActionOpen = "open"
	ActionRead = "read"
	// ActionSubmit has the address that the form goes to.
	ActionSubmit = "submit"
)

// A Send is something that another party is told. With only a URL it is a plain GET, which tells the server its whole address.
type Send struct {
	// URL is the address that is asked for, or that of the browser's page. A server on this computer has none.
	URL string `json:"url"`
	// Typed is true when the host found exactly that address in what the user typed.
	Typed   bool    `json:"typed,omitempty"`
	Channel Channel `json:"channel,omitempty"`
	// To names a recipient that is not known by the address's host, such as an MCP server.
	To string `json:"to,omitempty"`
	// Action is an HTTP method other than GET, what is done in the browser, or an MCP server's tool.
	Action string `json:"action,omitempty"`
	// Target is the host's own description of what the action is aimed at, such as a button.
	Target string `json:"target,omitempty"`
	// Payload is exactly what the model has chosen to send beside the address.
	Payload string `json:"payload,omitempty"`
	// Apart is true of a send that needs a card of its own: it is never free, and no standing grant covers it.
	Apart bool `json:"apart,omitempty"`
	// Secret is true if the payload goes into a password field.
	Secret bool `json:"secret,omitempty"`
}

// Recipient returns who is told. A host is spelled in ASCII, so that it cannot pass for another.
func (s Send) Recipient() string {
	address, err := url.Parse(s.URL)
	if s.To != "" || err != nil {
		return s.To
	}
	if ascii, _ := idna.Lookup.ToASCII(address.Hostname()); strings.Contains(ascii, "xn--") { // it is spelled even if it is not valid
		return strings.Replace(address.Host, address.Hostname(), ascii, 1)
	}
	return address.Host
}

// OnWeb reports whether it is a request or a search, which carry none of the user's cookies.
func (s Send) OnWeb() bool { return s.Channel == "" || s.Channel == ChannelSearch }

// Opens reports whether it only asks for its address, with a plain GET or in the browser.
func (s Send) Opens() bool {
	return s.Payload == "" && (s.Channel == "" && s.Action == "" || s.Channel == ChannelBrowser && s.Action == ActionOpen)
}

// ReadsClipboard reports whether it asks for the clipboard's text, and so tells no one anything.
func (s Send) ReadsClipboard() bool { return s.Channel == ChannelClipboard && s.Action == ActionRead }

// StaysInBrowser reports whether it asks only the browser itself, and so tells no site anything.
func (s Send) StaysInBrowser() bool {
	return s.Channel == ChannelBrowser && (s.URL == "" || s.Action == "list tabs")
}

// Masked returns it as it is shown once it was sent, which is without a password.
func (s Send) Masked() Send {
	if s.Secret {
		s.Payload = "••••••••"
	}
	return s
}

// Looks reports whether it is sent only in order to read.
func (s Send) Looks() bool {
	passive := slices.Contains([]string{ActionRead, "wait", "scroll", "capture", "back", "forward", "reload", "switch", "list tabs", "hand over"}, s.Action)
	return !s.Apart && (s.Opens() || s.Channel == ChannelSearch || s.Channel == ChannelBrowser && passive)
}
