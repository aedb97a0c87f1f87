//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) Tools() ([]protocol.ToolCategory, error) { return a.engine().Tools() }

func (a *App) SwitchTools(names []string, on bool) error { return a.engine().SwitchTools(names, on) }

func (a *App) SaveAssistant(assistant protocol.Assistant) (protocol.Assistant, error) {
	return a.engine().SaveAssistant(assistant)
}

func (a *App) DeleteAssistant(id string) error { return a.engine().DeleteAssistant(id) }

func (a *App) ForgetModel(server protocol.Server) (protocol.Setup, error) {
	return a.engine().ForgetModel(server)
}

func (a *App) ChooseWorkspace(folder string) (protocol.Setup, error) {
	return a.engine().ChooseWorkspace(folder)
}
