//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) SearchSetup() (protocol.SearchSetup, error) { return a.engine().SearchSetup() }

func (a *App) SaveSearchModels(m protocol.SearchModels) error { return a.engine().SaveSearchModels(m) }

func (a *App) TestEmbeddings(m protocol.SearchModels) (int, error) {
	return a.engine().TestEmbeddings(a.ctx, m)
}

// GetSearchModels shows its progress in SearchSetup, as a download that a collection began does.
func (a *App) GetSearchModels() error { return a.engine().GetSearchModels(a.ctx, nil) }

func (a *App) CancelSearchDownload() { a.engine().CancelSearchDownload() }

func (a *App) RemoveSearchDownload(name string) error { return a.engine().RemoveSearchDownload(name) }
