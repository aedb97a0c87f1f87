package agent

import (
	"errors"

	"steward/internal/model"
	"steward/protocol"
)

const (
	// mostTokens keeps each request affordable in a window that would hold far more.
	mostTokens = 200_000
	// worstSkew bounds what one odd count from a server can do.
	worstSkew = 4
)

// A gauge knows how large a request to one model may be.
type gauge struct {
	Model  string `json:"model"`
	Window int    `json:"window"`
	// Limit is the most tokens in a request. It leaves a quarter of the window for the reply.
	Limit int `json:"limit"`
	// Skew is the server's count of tokens for each estimated one, and at least 1.
	Skew float64 `json:"skew"`
}

// use forgets what was learnt of another model.
func (g *gauge) use(name string, window int) {
	if g.Model != name || g.Window != window {
		*g = gauge{Model: name, Window: window, Limit: min(window*3/4, mostTokens), Skew: 1}
	}
}

// limit is in estimated tokens.
func (g *gauge) limit() int { return int(float64(g.Limit) / g.Skew) }

// calibrate compares a request's estimate with what the server counted. A lower count
// proves nothing, since some servers leave out what they had in their cache.
func (g *gauge) calibrate(estimate int, reply model.Reply) {
	if !reply.Estimated {
		g.Skew = min(max(float64(reply.InputTokens)/float64(estimate), 1), worstSkew)
	}
}

// fill returns how much of the window a request and its reply take.
func (g *gauge) fill(estimate int, cost protocol.Usage) protocol.Context {
	return protocol.Context{Used: max(estimate, cost.InputTokens) + cost.OutputTokens, Window: g.Window, Limit: g.Limit}
}

// overflowed lowers the limit below a request that the server found too long.
func (g *gauge) overflowed(estimate int, err error) {
	refused := int(float64(estimate) * g.Skew)
	if named, ok := errors.AsType[model.WindowError](err); ok && int(named)*3/4 < min(g.Limit, refused) {
		g.Limit = int(named) * 3 / 4
	} else if refused <= g.Limit+g.Limit/leastRoom { // otherwise the user's message alone was too long, which says nothing new
		g.Limit = min(g.Limit, refused) * 2 / 3
	}
}
