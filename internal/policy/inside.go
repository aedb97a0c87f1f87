package policy

import (
	"slices"
	"strings"

	"steward/internal/netguard"
	"steward/internal/task"
	"steward/protocol"
)

// isInside reports whether an address is known to be on this computer or a private network.
func (p *Pipeline) isInside(text string) bool {
	address, err := netguard.Parse(text)
	return err == nil && p.NetGuard != nil && p.NetGuard().IsInside(address)
}

// fromInside objects to a send that carries words of a private site, such as an intranet, to the outside.
// Such a site's pages end no grant, so that research there takes one card as it does elsewhere.
func (g gate) fromInside(send protocol.Send) (objection string, err error) {
	var inside, outside []task.Intake
	for _, in := range g.held.intakes {
		if in.Inside != "" {
			in.Public, in.Parties = false, []string{in.Inside}
			inside = append(inside, in)
		} else if in.Public {
			outside = append(outside, in)
		}
	}
	chosen := chosenIn(send)
	switch {
	case inside == nil, send.Opens() && slices.ContainsFunc(inside, linksTo(send.URL)):
		return "", nil
	case !g.isInside(send.URL):
	case isSearch(send): // a service of the user's own passes the query on
		chosen = strings.Join(slices.DeleteFunc(slices.Collect(wordsOf(chosen)), func(word string) bool { return !isCode(word) }), " ")
	default:
		return "", nil
	}
	if err := g.study(g.grants.inside, append(inside, outside...), g.held.typed); err != nil {
		return "", err
	}
	if word, source := g.grants.inside.find(chosen, siteOf(send.URL)); word != "" {
		return carrying(word, source), nil
	}
	return "", nil
}
