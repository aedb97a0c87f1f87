package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/mcp"
	"steward/internal/phrase"
	"steward/protocol"
)

// MaxMCPPasteBytes limits the text of a configuration.
const MaxMCPPasteBytes = mcp.MaxPasteBytes

// MCPServers returns those that the user added. It starts none.
func (e *Engine) MCPServers() ([]protocol.MCPServer, error) {
	servers, err := e.services.Servers.Servers()
	described := []protocol.MCPServer{}
	for _, s := range servers {
		described = append(described, s.Describe())
	}
	return described, err
}

// PreviewMCP says what [Engine.AddMCP] would add. It runs and stores nothing.
func (e *Engine) PreviewMCP(paste protocol.MCPPaste) (protocol.MCPPreview, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return protocol.MCPPreview{}, err
	}
	return e.services.Servers.Preview(paste, mcp.Folders{Granted: slices.Concat(settings.Folders, e.options.Folders), LocalOnly: e.localOnlyFolders()})
}

// AddMCP adds the servers of a configuration, and returns all that there are. Only a person's own act may lead here.
func (e *Engine) AddMCP(paste protocol.MCPPaste) ([]protocol.MCPServer, error) {
	if err := e.services.Servers.Add(paste); err != nil {
		return nil, err
	}
	return e.MCPServers()
}

// RemoveMCP stops a server, and forgets it with its secrets and grants.
func (e *Engine) RemoveMCP(name string) error { return e.services.Servers.Remove(name) }

// SwitchMCP switches a server on or off, from the next call of any task in any process.
func (e *Engine) SwitchMCP(name string, on bool) error { return e.services.Servers.Switch(name, on) }

// RestartMCP starts a server afresh, and returns once it has listed its tools.
func (e *Engine) RestartMCP(ctx context.Context, name string) error {
	s, err := e.services.Servers.Find(name)
	if err == nil {
		err = s.Restart(ctx)
	}
	return serverError(name, err)
}

// SignInMCP has the user sign in to a server, on the page that open shows them. Only a person's own act may lead here.
func (e *Engine) SignInMCP(ctx context.Context, name string, open func(address string) error) error {
	return serverError(name, e.services.Servers.SignIn(ctx, name, open))
}

func serverError(name string, err error) error {
	if _, worded := errors.AsType[*protocol.Error](err); err == nil || worded || errors.Is(err, context.Canceled) {
		return err
	}
	return asSentence(protocol.CodeFailed, i18n.Errorf("the MCP server %s is not available: %w", name, err))
}

// SignOutMCP forgets a server's token.
func (e *Engine) SignOutMCP(name string) error { return e.services.Servers.SignOut(name) }

// MCPLog returns the latest lines from and about a server, oldest first.
func (e *Engine) MCPLog(name string) ([]protocol.MCPLogLine, error) {
	s, err := e.services.Servers.Find(name)
	if err != nil {
		return nil, err
	}
	return s.Log(), nil
}

// RevokeMCPGrant has a tool ask again.
func (e *Engine) RevokeMCPGrant(server, tool string) error {
	return e.services.Servers.Revoke(server, tool)
}

// FollowMCP calls changed after a server, its tools or its log have changed, a few times a second at most, until the engine closes.
func (e *Engine) FollowMCP(changed func()) {
	e.background.Go(func() {
		for receive(e.ctx, e.services.Servers.Changes()) {
			changed()
			receive(e.ctx, time.After(200*time.Millisecond))
		}
	})
}

// serverTools returns a category for each server that is on, with the tools that it had when it last ran.
func (e *Engine) serverTools(off []string) (categories []protocol.ToolCategory) {
	servers, _ := e.services.Servers.Servers() // their own page says what is wrong, and the other switches still work
	for _, s := range servers {
		category := protocol.ToolCategory{ID: string(s.Group()), Title: s.Source()}
		for _, tool := range s.Listing().Tools {
			if tool.Problem == "" && !s.Off {
				category.Tools = append(category.Tools, protocol.Tool{
					Name: tool.Alias, Title: tool.Title, Description: phrase.Visible(phrase.Clip(tool.Description, 200)),
					Abilities: []protocol.Ability{protocol.AbilitySends}, On: !slices.Contains(off, tool.Alias),
				})
			}
		}
		if category.Tools != nil {
			categories = append(categories, category)
		}
	}
	return categories
}

func (e *Engine) isServerTool(name string) bool {
	servers, _ := e.services.Servers.Servers() // then there is no such tool
	return slices.ContainsFunc(servers, func(s mcp.Server) bool {
		return slices.ContainsFunc(s.Listing().Tools, func(t mcp.Tool) bool { return t.Alias == name })
	})
}

func (e *Engine) tryMCP(ctx context.Context) (string, error) {
	servers, err := e.services.Servers.Servers()
	var working []string
	for _, s := range servers {
		if s.Off {
			continue
		}
		if failure := s.Start(ctx); failure != nil {
			err = cmp.Or(err, serverError(s.Name, failure))
		}
		working = append(working, fmt.Sprintf("%s answers, with %s.", s.Name, phrase.Count(len(s.Listing().Tools), "tool")))
	}
	if len(working) == 0 {
		return "", cmp.Or(err, unused("No server is switched on."))
	}
	return phrase.Paragraph(working...), err
}
