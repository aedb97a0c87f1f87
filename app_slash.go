//go:build desktop || dev

package main

import (
	"context"

	"steward/internal/slash"
	"steward/protocol"
)

//revive:disable:exported // see App

func (a *App) CompleteSlash(stance protocol.Stance, line string) []protocol.SlashRow {
	return append([]protocol.SlashRow{}, slash.Commands{Engine: a.engine()}.Complete(a.ctx, stance, line)...)
}

// RunSlash returns nil for a line that is no command. It stops the command before, if that is still running.
func (a *App) RunSlash(stance protocol.Stance, line string) (*protocol.SlashResult, error) {
	commands := slash.Commands{Engine: a.engine()}
	if !commands.Is(line) {
		return nil, nil
	}
	ctx, cancel := context.WithCancel(a.ctx)
	defer cancel()
	if stop := a.cancelSlash.Swap(&cancel); stop != nil {
		(*stop)()
	}
	result, err := commands.Run(ctx, stance, line)
	return &result, err
}

// CancelSlash stops a command that waits for a server or maps the workspace.
func (a *App) CancelSlash() {
	if stop := a.cancelSlash.Load(); stop != nil {
		(*stop)()
	}
}
