package verify

import (
	"slices"

	"steward/internal/task"
	"steward/protocol"
)

// serversOf names the MCP servers that calls were sent to. One that failed may have done anything by then.
func serversOf(calls ...task.Call) (servers []string) {
	for _, c := range calls {
		for _, e := range c.Effects {
			if c.Attempted && e.Send != nil && e.Send.Channel == protocol.ChannelMCP && !slices.Contains(servers, e.Send.To) {
				servers = append(servers, e.Send.To)
			}
		}
	}
	return servers
}
