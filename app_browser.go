//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) BrowserSetup() (protocol.BrowserSetup, error) { return a.engine().BrowserSetup() }

func (a *App) SaveBrowser(chosen protocol.BrowserSettings) (protocol.BrowserSetup, error) {
	return a.engine().SaveBrowser(chosen)
}

func (a *App) ShowBrowser() error { return a.engine().ShowBrowser() }

func (a *App) ClearBrowser() error { return a.engine().ClearBrowser() }
