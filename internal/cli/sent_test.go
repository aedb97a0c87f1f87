package cli

import (
	"strings"
	"testing"

	"steward/protocol"
)

func TestSentShowsEachAddressAndPayloadWhole(t *testing.T) {
	var shown strings.Builder
	printRecipient(&shown, protocol.Recipient{Name: "a.test", Summary: "Two.", Items: []protocol.SentItem{
		{Summary: "Fetched http://a.test/lo…", Address: "http://a.test/long"},
		{Summary: "Sent to http://a.test/", Address: "http://a.test/", Payload: "X: 1\n\x1b[2J"},
	}})
	const want = `  a.test: Two.
    • Fetched http://a.test/lo…
      http://a.test/long
    • Sent to http://a.test/
      > X: 1
      > \u{1B}[2J
`
	if shown.String() != want {
		t.Errorf("it shows:\n%s", &shown)
	}
}
