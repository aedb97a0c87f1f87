package phrase

import (
	"testing"

	"steward/protocol"
)

func TestSendsAreToldByTheirChannel(t *testing.T) {
	var all []protocol.Effect
	for _, c := range []struct {
		send protocol.Send
		want string
	}{
		{protocol.Send{URL: "https://a.test/x"}, "fetched https://a.test/x"},
		{protocol.Send{URL: "https://a.test/x", Action: "PUT"}, "sent a PUT request to https://a.test/x"},
		{protocol.Send{Channel: protocol.ChannelSearch, URL: "https://s.test/", Payload: "tea"}, "searched for “tea” with s.test"},
		{protocol.Send{Channel: protocol.ChannelSearch, URL: "https://\u0430pple.com:8/", Payload: "x"}, "searched for “x” with xn--pple-43d.com:8"},
		{protocol.Send{Channel: protocol.ChannelBrowser, URL: "https://a.test/x", Action: "open"}, "opened https://a.test/x in the browser"},
		{protocol.Send{Channel: protocol.ChannelBrowser, URL: "https://a.test/x", Action: "nudge", Target: "a box"}, "nudge a box on a.test"},
		{protocol.Send{Channel: protocol.ChannelMCP, To: "notes", Action: "add"}, "used add on the MCP server notes"},
	} {
		effect := protocol.Effect{Kind: protocol.EffectSend, Send: &c.send}
		if all = append(all, effect); English.Row(effect, Done, nil) != c.want {
			t.Errorf("got %q, want %q", English.Row(effect, Done, nil), c.want)
		}
	}
	const want = "fetch 1 web page, send 1 web request, run 2 web searches, take 2 browser steps and make 1 MCP call"
	if got := English.Summary(all, Proposed); got != want {
		t.Errorf("got %q", got)
	}
}
