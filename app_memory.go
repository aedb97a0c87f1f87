//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) Memory(query string) (protocol.Memory, error) { return a.engine().Memory(a.ctx, query) }

func (a *App) Facts(ids []string) ([]protocol.Fact, error) { return a.engine().Facts(ids) }

func (a *App) WriteFact(id, text string) (string, error) { return a.engine().WriteFact(id, text) }

func (a *App) DeleteFacts(ids []string) error { return a.engine().DeleteFacts(ids) }

func (a *App) ClearMemory() error { return a.engine().ClearMemory() }

func (a *App) ExportMemory() (string, error) { return a.engine().ExportMemory() }

func (a *App) SwitchMemory(on bool) error { return a.engine().SwitchMemory(on) }
