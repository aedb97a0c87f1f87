package agent

import (
	"cmp"
	"maps"
	"slices"

	"steward/internal/capability"
	"steward/internal/model"
)

const (
	// maxTools is the most that some model servers take in one request.
	maxTools = 128
	// serversShare is the part of a request that the tools of MCP servers may take.
	serversShare = 3
)

// fit leaves out the tools of MCP servers that a request has no room for. Those that the model asked for
// stay first, and then whole servers, from the smallest. Only a server that lost some keeps its finder.
func fit(offered capability.Set, tokens int) capability.Set {
	optional := func(c *capability.Capability) bool { return c.Group.OfServer() && !c.Essential }
	cost := func(set capability.Set) int { return model.EstimateTokens(model.Request{Tools: toolsOf(set)}) }
	slots, kept := maxTools-len(offered)+len(offered.Where(optional)), map[string]bool{}
	keep := func(set capability.Set) {
		if len(set) > slots || cost(set) > tokens {
			return
		}
		slots, tokens = slots-len(set), tokens-cost(set)
		for _, c := range set {
			kept[c.Name] = true
		}
	}

	tools := offered.Where(optional)
	slices.SortStableFunc(tools, func(a, b *capability.Capability) int { return b.Wanted - a.Wanted })
	rest := map[capability.Group]capability.Set{}
	for i, c := range tools {
		if c.Wanted > 0 {
			if i == 0 { // whatever its size, or no search could ever bring it
				tokens = max(tokens, cost(tools[:1]))
			}
			keep(capability.Set{c})
		}
		if !kept[c.Name] {
			rest[c.Group] = append(rest[c.Group], c)
		}
	}
	for _, group := range slices.SortedFunc(maps.Keys(rest), func(a, b capability.Group) int {
		return cmp.Or(cost(rest[a])-cost(rest[b]), cmp.Compare(a, b))
	}) {
		keep(rest[group])
		kept[group.Finder()] = !kept[rest[group][0].Name]
	}
	return offered.Where(func(c *capability.Capability) bool {
		return kept[c.Name] || !optional(c) && c.Name != c.Group.Finder()
	})
}
