//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) Collections() ([]protocol.Collection, error) { return a.engine().Collections() }

func (a *App) AddToCollection(name string, sources []protocol.CollectionSource) error {
	return a.engine().AddToCollection(name, sources)
}

func (a *App) RemoveFromCollection(name, address string) error {
	return a.engine().RemoveFromCollection(name, address)
}

func (a *App) DeleteCollection(name string) error { return a.engine().DeleteCollection(name) }

func (a *App) PauseCollection(name string, paused bool) error {
	return a.engine().PauseCollection(name, paused)
}

func (a *App) RescanCollection(name string) error { return a.engine().RescanCollection(name) }

func (a *App) CollectionFiles(name string) ([]protocol.IndexedFile, error) {
	return a.engine().CollectionFiles(name)
}

func (a *App) SetExtras(name string, extras protocol.Extras) error {
	return a.engine().SetExtras(name, extras)
}
