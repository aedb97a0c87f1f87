//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) Wiki() ([]protocol.WikiEntry, error) { return a.engine().Wiki() }

func (a *App) WikiPage(address string) (protocol.WikiPage, error) {
	return a.engine().WikiPage(address)
}

func (a *App) SaveWikiPage(edit protocol.WikiEdit) (protocol.WikiChange, error) {
	return a.engine().SaveWikiPage(edit)
}

func (a *App) DeleteFromWiki(address string) (protocol.WikiChange, error) {
	return a.engine().DeleteFromWiki(address)
}

func (a *App) OpenWikiFolder() error { return a.engine().OpenWikiFolder() }

func (a *App) SearchWiki(query string) ([]protocol.Excerpt, error) {
	return a.engine().SearchWiki(a.ctx, query)
}
