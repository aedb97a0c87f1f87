package policy

import (
	"slices"

	"steward/internal/i18n"
	"steward/internal/mcp"
	"steward/internal/task"
	"steward/protocol"
)

// A toolUse is what a send to a server is bound to.
type toolUse struct {
	server mcp.Server
	tool   mcp.Tool
	// uncovered says why the tool's grant does not hold for this call.
	uncovered string
	// grantable is true if the card offers a grant.
	grantable bool
}

// bindTool binds a send to the tool as it is defined now, and has the tool's grant speak for it, if that may.
func (p *Pipeline) bindTool(c *call, row *row) error {
	s, _ := p.ownerOf(c.Name)
	tool, ok := s.Listing().Tool(row.Send.Action)
	if !ok {
		return i18n.Errorf("%s is not available, since %s", c.Name, noLongerOffered)
	}
	held, err := p.holdings()
	if c.Suspect != "" && len(held.suspects) == 0 {
		c.concerns = append(c.concerns, afterSuspects(i18n.Text("Proposed"), []string{c.Suspect}))
	}
	row.use = &toolUse{server: s, tool: tool, grantable: !s.Granted(tool) && c.Suspect == "" && len(held.suspects) == 0}
	if err != nil || !s.Granted(tool) || c.Suspect != "" || p.Mode == protocol.ModeNone {
		return err
	}
	earlier, err := p.task.Earlier(c.Fingerprint)
	if earlier != nil && earlier.Outcome == protocol.OutcomeFailed && len(earlier.Effects) > 0 {
		row.use.uncovered = i18n.Text("The same call failed earlier, and may have taken effect.")
	} else if row.use.uncovered = row.use.beyondGrant(held); row.use.uncovered == "" {
		row.cleared = i18n.Defer("you have allowed %s for good", tool.Name)
	}
	return err
}

const noLongerOffered i18n.Message = "its server is switched off, or no longer offers it"

// beyondGrant says why a grant cannot speak for a call, or returns "". What came from elsewhere could steer the call,
// or leave in it. The server's own answers it knows already, so they count only against a tool that reaches beyond it.
func (u *toolUse) beyondGrant(held holdings) string {
	others := slices.DeleteFunc(slices.Clone(held.intakes), func(in task.Intake) bool {
		return slices.Equal(in.Parties, []string{u.server.Source()}) && (in.Public || !u.tool.Outward)
	})
	if len(others) == 0 {
		return ""
	}
	return i18n.Sprintf("You have allowed %s for good, but the model has read %s, which could steer the call or leave in it.", u.tool.Name, namesOf(others))
}

// addUse says on a card what is particular to a server's tool.
func (c *card) addUse(row *row) {
	u := row.use
	c.warn(i18n.Text("Steward cannot see, confine or undo what an MCP server does."))
	if u.uncovered != "" {
		c.warn(u.uncovered)
	}
	u.grantable = u.grantable && !row.needsPerson
	if name := u.tool.Name + " (" + u.server.Name + ")"; u.grantable && !slices.Contains(c.Tools, name) {
		c.Tools = append(c.Tools, name)
	}
}

// grantTools stores the grants that a card offered, but for a tool that has an unticked row.
func (p *Pipeline) grantTools(card *card) (err error) {
	for _, r := range card.rows {
		unticked := func(other *row) bool {
			return other.skipped && other.use != nil && other.use.tool.Pin == r.use.tool.Pin
		}
		if r.use == nil || !r.use.grantable || slices.ContainsFunc(card.rows, unticked) {
			continue
		}
		refusal := p.Servers.Grant(r.use.server.Name, r.use.tool.Name, r.use.tool.Pin)
		if refusal != nil && protocol.AsError(refusal).Code != protocol.CodeNotFound { // the call to a server that is gone says so
			err = refusal
		}
	}
	return err
}
