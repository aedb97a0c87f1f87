//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) Overview(conversation string) (protocol.Overview, error) {
	return a.engine().Overview(conversation)
}

func (a *App) Diff(task string, change protocol.Effect) (string, error) {
	return a.engine().Diff(task, change)
}

func (a *App) CardPreview(task string, change protocol.Effect) (*protocol.Preview, error) {
	return a.engine().CardPreview(task, change)
}

func (a *App) Produced(task string, limit int) ([]protocol.File, error) {
	return a.engine().Produced(task, limit)
}

func (a *App) View(spot protocol.Spot, width int) (protocol.Sheet, error) {
	return a.engine().View(a.ctx, spot, width)
}

func (a *App) SafePage(source string) (string, error) { return a.engine().SafePage(source) }
