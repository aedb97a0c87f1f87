//go:build desktop || dev

package main

import (
	"context"
	"errors"

	"steward/protocol"
)

//revive:disable:exported // see App

func (a *App) MCPServers() ([]protocol.MCPServer, error) { return a.engine().MCPServers() }

func (a *App) PreviewMCP(paste protocol.MCPPaste) (protocol.MCPPreview, error) {
	return a.engine().PreviewMCP(paste)
}

func (a *App) AddMCP(paste protocol.MCPPaste) ([]protocol.MCPServer, error) {
	return a.engine().AddMCP(paste)
}

func (a *App) RemoveMCP(name string) error { return a.engine().RemoveMCP(name) }

func (a *App) SwitchMCP(name string, on bool) error { return a.engine().SwitchMCP(name, on) }

// RestartMCP returns nil if the user does something else to the server meanwhile, as SignInMCP does.
func (a *App) RestartMCP(name string) error {
	return unlessCancelled(a.engine().RestartMCP(a.ctx, name))
}

func (a *App) SignInMCP(name string) error {
	e := a.engine()
	return unlessCancelled(e.SignInMCP(a.ctx, name, e.OpenLink))
}

func unlessCancelled(err error) error {
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

func (a *App) SignOutMCP(name string) error { return a.engine().SignOutMCP(name) }

func (a *App) MCPLog(name string) ([]protocol.MCPLogLine, error) { return a.engine().MCPLog(name) }

func (a *App) RevokeMCPGrant(server, tool string) error {
	return a.engine().RevokeMCPGrant(server, tool)
}
