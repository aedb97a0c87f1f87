package cli

import (
	"strings"
	"testing"

	_ "steward/internal/mcp/mcptest" // the server of mcp.txtar
	"steward/protocol"
)

func TestTypedAnswersAboutServers(t *testing.T) {
	grantable := protocol.Card{Tools: []string{"search (notes)"}}
	asking := protocol.Card{Question: &protocol.Question{Server: "notes", Options: []string{"Yes"}, Closed: true}}
	for _, c := range []struct {
		card          protocol.Card
		offered, line string
		want          protocol.Decision
	}{
		{grantable, "a always allows search (notes)", "a", protocol.DecisionAllowTool},
		{asking, "- to decline", "-", protocol.DecisionApprove},
		{asking, "option's number", "1", protocol.DecisionAnswer},
	} {
		answer, err := parseTyped(c.line, c.card)
		if err != nil || answer.Decision != c.want || !strings.Contains(choices(c.card), c.offered) {
			t.Errorf("%q after %q gives %+v, %v", c.line, choices(c.card), answer, err)
		}
	}
}
