//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) Conversation(id string) (protocol.Conversation, error) {
	return a.engine().Conversation(id)
}

func (a *App) Thread(query protocol.ThreadQuery) (protocol.Thread, error) {
	return a.engine().Thread(query)
}

func (a *App) Outline(conversation string) (protocol.Outline, error) {
	return a.engine().Outline(conversation)
}

func (a *App) Reversals(task string) ([]protocol.Event, error) { return a.engine().Reversals(task) }

func (a *App) Search(text string) ([]protocol.Hit, error) { return a.engine().Search(text) }

func (a *App) FindText(conversation, text string) ([]protocol.Occurrence, error) {
	return a.engine().FindText(conversation, text)
}

func (a *App) Amend(conversation string, amendment protocol.Amendment) error {
	return a.engine().Amend(conversation, amendment)
}

func (a *App) DeleteConversation(id string) error { return a.engine().DeleteConversation(id) }

func (a *App) ShowVersion(task string) error { return a.engine().ShowVersion(task) }

func (a *App) GoBack(task string) error { return a.engine().GoBack(task) }

func (a *App) NameCheckpoint(task, name string) error { return a.engine().NameCheckpoint(task, name) }

func (a *App) LaterChanges(task string, revised bool) ([]protocol.Leftover, error) {
	return a.engine().LaterChanges(task, revised)
}
