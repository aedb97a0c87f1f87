//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) WebSetup() (protocol.WebSetup, error) { return a.engine().WebSetup() }

func (a *App) SaveWebSearch(search protocol.WebSearch) (protocol.WebSetup, error) {
	return a.engine().SaveWebSearch(search)
}

func (a *App) ForgetSearchKey(service protocol.SearchService) (protocol.WebSetup, error) {
	return a.engine().ForgetSearchKey(service)
}

func (a *App) TestWebSearch(search protocol.WebSearch) ([]protocol.SearchHit, error) {
	return a.engine().TestWebSearch(a.ctx, search)
}

func (a *App) AllowHost(host string) (protocol.WebSetup, error) { return a.engine().AllowHost(host) }

func (a *App) DisallowHost(host string) (protocol.WebSetup, error) {
	return a.engine().DisallowHost(host)
}
