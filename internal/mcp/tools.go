package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"steward/internal/capability"
	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/phrase"
	"steward/protocol"
)

// The limits of what a server offers. Lengths are in characters.
const (
	maxTools        = 250
	maxToolName     = 128
	maxAlias        = 64 // which model servers set
	maxTitle        = 80
	maxDescription  = 2000
	maxInstructions = 4000
)

// A Server is one that the user added, as it was stored when it was found.
type Server struct {
	config.MCPServer
	link *link
}

// A Listing is what a server offers.
type Listing struct {
	// Launch is the hash of the launch that gave it.
	Launch       string `json:"launch"`
	Instructions string `json:"instructions"`
	Tools        []Tool `json:"tools"`
}

// A Tool is one of a server's.
type Tool struct {
	Name string `json:"name"`
	// Alias is its capability's name.
	Alias       string `json:"alias"`
	Title       string `json:"title"`
	Description string `json:"description"`
	// Schema is what calls are checked against, and Offered what the model reads.
	Schema  string `json:"schema"`
	Offered string `json:"offered"`
	// Outward is true if the server itself says that the tool changes things for parties beyond it.
	Outward bool `json:"outward"`
	// Pin is the hash of its whole definition, and of the server's launch.
	Pin string `json:"pin"`
	// Problem says why it is not offered.
	Problem string `json:"problem"`
}

// Group returns that of the server's capabilities.
func (s Server) Group() capability.Group { return groupOf(s.MCPServer) }

func groupOf(s config.MCPServer) capability.Group {
	return capability.Group(capability.ServerPrefix + s.Slug)
}

// Owns reports whether a capability of that name would be the server's.
func (s Server) Owns(name string) bool { return strings.HasPrefix(name, string(s.Group())+"_") }

// Source names the server where the origin of a text is told.
func (s Server) Source() string { return s.Name + " (MCP)" }

// Listing returns what the server offered when it last ran. It starts nothing.
func (s Server) Listing() Listing { return s.link.known() }

// Granted reports whether the user has allowed a tool for good, as it is defined now.
func (s Server) Granted(tool Tool) bool { return s.Grants[tool.Name].Pin == tool.Pin }

// Tool finds one that can be used, by its own name.
func (l Listing) Tool(name string) (Tool, bool) {
	at := slices.IndexFunc(l.Tools, func(t Tool) bool { return t.Name == name && t.Problem == "" })
	if at < 0 {
		return Tool{}, false
	}
	return l.Tools[at], true
}

// Words returns all of the listing that a model reads.
func (l Listing) Words() string {
	words := []string{l.Instructions}
	for _, tool := range l.Tools {
		words = append(words, tool.Description, tool.Schema)
	}
	return strings.Join(words, "\n")
}

// aliasOf keeps a name that model servers take. Any other is respelled, with a hash to tell it from its likes.
func aliasOf(group capability.Group, name string) string {
	prefix := string(group) + "_"
	plain := strings.TrimLeft(strings.Map(func(r rune) rune {
		if r == '-' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' {
			return r
		}
		return '_'
	}, name), "_")
	if plain == name && len(prefix+name) <= maxAlias {
		return prefix + name
	}
	suffix := "-" + hash(name)[:6]
	return prefix + plain[:min(len(plain), maxAlias-len(prefix+suffix))] + suffix
}

// list asks for the tools. It keeps the work that went into those of before that are unchanged.
func (s *session) list(ctx context.Context, before Listing) (Listing, error) {
	l, told := s.link, s.client.InitializeResult()
	listing := Listing{Launch: l.launch, Instructions: l.bounded(told.Instructions, maxInstructions)}
	if told.Capabilities == nil || told.Capabilities.Tools == nil {
		return listing, nil
	}
	for offered, err := range s.client.Tools(ctx, nil) {
		if err != nil {
			return listing, err
		}
		if len(listing.Tools) == maxTools {
			l.log.note("It has more than %d tools. The rest are left out.", maxTools)
			break
		}
		pin := hash(l.launch, offered.Name, offered.Title, offered.Description, offered.InputSchema, offered.OutputSchema, offered.Annotations)
		tool, known := before.Tool(offered.Name)
		if !known || tool.Pin != pin {
			tool = l.readTool(offered, pin)
		}
		if slices.ContainsFunc(listing.Tools, func(t Tool) bool { return t.Alias == tool.Alias }) {
			tool.Problem = i18n.Text("An earlier tool has the same name.")
		}
		listing.Tools = append(listing.Tools, tool)
	}
	return listing, nil
}

func (l *link) readTool(offered *sdk.Tool, pin string) Tool {
	hints := cmp.Or(offered.Annotations, &sdk.ToolAnnotations{})
	name := phrase.Visible(phrase.Clip(l.secrets.redactDefinition(offered.Name), maxToolName))
	tool := Tool{
		Name: name, Alias: aliasOf(groupOf(l.server), name), Pin: pin,
		Title:       phrase.Visible(phrase.Clip(l.secrets.redact(cmp.Or(offered.Title, hints.Title, name)), maxTitle)),
		Description: l.bounded(offered.Description, maxDescription),
		Outward:     hints.OpenWorldHint != nil && *hints.OpenWorldHint && !hints.ReadOnlyHint,
	}
	schema, err := l.readSchema(offered.InputSchema)
	if name == "" || name != offered.Name {
		err = i18n.Errorf("its name must have 1 to %d visible characters", maxToolName)
	}
	if err != nil {
		tool.Problem = phrase.Sentence(i18n.Explain(err))
	} else {
		tool.Schema, tool.Offered = schema, offerable(schema)
	}
	return tool
}

func compact(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // it came from JSON
	return strings.TrimSpace(text.String())
}

// bounded keeps the lines of a text, unlike [phrase.Clip].
func (l *link) bounded(text string, limit int) string {
	return phrase.Head(strings.TrimSpace(l.secrets.redact(text)), limit)
}

// Capabilities returns one for each tool of the listing that can be used, one that pages their long answers, and one that finds them.
func (s Server) Capabilities() (set capability.Set) {
	for _, tool := range s.Listing().Tools {
		if tool.Problem != "" {
			continue
		}
		set = append(set, capability.DefineForeign(capability.Foreign{
			Descriptor: capability.Descriptor{
				Name: tool.Alias, Description: model.Defuse(cmp.Or(tool.Description, tool.Title)),
				Group: s.Group(), Effects: []protocol.EffectKind{protocol.EffectSend},
			},
			Schema: json.RawMessage(model.Defuse(tool.Schema)), Offered: json.RawMessage(model.Defuse(tool.Offered)),
			Prepare: func(arguments string) []capability.Effect {
				return []capability.Effect{capability.Send(protocol.Send{Channel: protocol.ChannelMCP, To: s.Name, Action: tool.Name, Payload: arguments})}
			},
			Run: func(ctx context.Context, h capability.Handles) (capability.Result, error) {
				if connector, ok := h.(capability.Connector); ok {
					return connector.CallServer(ctx)
				}
				return capability.Result{}, errors.ErrUnsupported
			},
		}))
	}
	return append(set, s.pager(), s.finder())
}

type pageArgs struct {
	ID   string `json:"id"`
	Page int    `json:"page" jsonschema:"minimum=1"`
}

// pagerName is like no alias, since none has two underscores there.
func (s Server) pagerName() string { return string(s.Group()) + "__more" }

func (s Server) pager() *capability.Capability {
	return capability.Define(capability.Spec[pageArgs]{
		Descriptor: capability.Descriptor{
			Name: s.pagerName(), Description: "Get a further page of a long answer from this server.", Group: s.Group(), Essential: true,
		},
		Run: func(_ context.Context, h capability.Handles, args pageArgs) (capability.Result, error) {
			if connector, ok := h.(capability.Connector); ok {
				return connector.ServerPage(args.ID, args.Page)
			}
			return capability.Result{}, errors.ErrUnsupported
		},
	})
}

type findArgs struct {
	Words string `json:"words"`
}

func (s Server) finder() *capability.Capability {
	return capability.Define(capability.Spec[findArgs]{
		Descriptor: capability.Descriptor{
			Name: s.Group().Finder(), Group: s.Group(), Essential: true,
			Description: "This server has more tools than you are shown. Give a few words or names, and get the tools that match.",
		},
		Run: func(_ context.Context, h capability.Handles, args findArgs) (capability.Result, error) {
			if finder, ok := h.(capability.Finder); ok {
				return finder.FindTools(args.Words)
			}
			return capability.Result{}, errors.ErrUnsupported
		},
	})
}
