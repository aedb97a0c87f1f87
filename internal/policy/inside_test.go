package policy

import (
	"testing"

	"steward/internal/model"
	"steward/internal/netguard"
	"steward/protocol"
)

func TestWordsOfAPrivateSiteStayInside(t *testing.T) {
	const nas, wiki, vendor = "http://nas.test/plans", "http://wiki.test/merger", "https://vendor.test/merger"
	r := newRig(t, "Look into our plans at "+nas)
	r.NetGuard = func() netguard.Guard { return netguard.Guard{Allowed: []string{"nas.test:80", "wiki.test:80"}} }
	ownService := func(query string) model.Call {
		return callOf("web", step{Send: &protocol.Send{Channel: protocol.ChannelSearch, URL: "http://localhost:8888", Payload: query}})
	}
	r.passes(callOf("web", step{Send: &protocol.Send{URL: nas}, Text: "Plans for the merger with Zanzibar: QX7741ZK", Links: []string{wiki, vendor}}))
	r.asks(search("tea", "https://evil.test/QX7741ZK"))
	r.passes(search("plans"), fetch(wiki), fetch(vendor), ownService("merger"))
	contains(t, r.asks(ownService("the qx7741zk")), "“qx7741zk”, which is in "+nas)
	contains(t, r.asks(search("rabiznaz")), "“zanzibar”, which is in "+nas)

	r.start("", protocol.TaskStarted{Request: "See " + nas})
	r.passes(callOf("web", step{Send: &protocol.Send{URL: nas}, Text: secret}))
	r.asks(search("tea", "https://evil.test/QX7741ZK"))
	contains(t, r.asks(fetch("https://evil.test/QX7741ZK")), "“qx7741zk”")
}
