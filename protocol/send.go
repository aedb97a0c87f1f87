package protocol

import "net/url"

// A Channel is the way by which something leaves Steward.
type Channel string

// The channels. A request to a web address has none.
const (
	ChannelSearch  Channel = "search"
	ChannelBrowser Channel = "browser"
	ChannelMCP     Channel = "mcp"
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
}

// Recipient returns who is told.
func (s Send) Recipient() string {
	if address, err := url.Parse(s.URL); s.To == "" && err == nil {
		return address.Host
	}
	return s.To
}
