package capability

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"
)

// ServerPrefix begins the name of an MCP server's group, and so of its tools. No other name has it.
const ServerPrefix = "mcp_"

// OfServer reports whether the group is an MCP server's.
func (g Group) OfServer() bool { return strings.HasPrefix(string(g), ServerPrefix) }

// Finder returns the name of the capability that finds those of a server's tools which a request has no room for.
func (g Group) Finder() string { return string(g) + "__find" }

// A Finder is [Handles] that serve a [Group.Finder].
type Finder interface {
	// FindTools has the tools that match best offered from now on, and names them.
	FindTools(words string) (Result, error)
}

// A Connector is [Handles] that reach the user's MCP servers.
type Connector interface {
	// Connect is [Handles.Load] for those of the groups that are servers, which it starts. Its result tells the model what they offer.
	Connect(ctx context.Context, groups []Group) (Result, error)
	// CallServer makes the call's approved send, and returns the first page of the answer.
	CallServer(ctx context.Context) (Result, error)
	// ServerPage returns a further page of an answer that this conversation got.
	ServerPage(id string, page int) (Result, error)
}

// WithServers returns s with a [Loader] that also takes the groups of servers.
func (s Set) WithServers(groups []Group) Set {
	at := slices.IndexFunc(s, func(c *Capability) bool { return c.Name == Loader })
	if at < 0 || len(groups) == 0 {
		return s
	}
	loader := *s[at]
	schema := replaceGroups(loader.Schema(), append(loadableGroups(), groups...))
	loader.servers, loader.arguments = &groups, argumentsBy(func() json.RawMessage { return schema })
	return slices.Replace(slices.Clone(s), at, at+1, &loader)
}

func loadableGroups() (groups []Group) {
	for _, loadable := range Loadable {
		groups = append(groups, loadable.Group)
	}
	return groups
}

// replaceGroups returns the loader's schema with these groups to choose from.
func replaceGroups(schema json.RawMessage, groups []Group) json.RawMessage {
	const key = `"enum":`
	before, rest, _ := bytes.Cut(schema, []byte(key))
	_, after, _ := bytes.Cut(rest, []byte("]"))
	return slices.Concat(before, []byte(key), must(json.Marshal(groups)), after)
}
