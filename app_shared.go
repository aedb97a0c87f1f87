//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) SharedLibrary() (protocol.SharedLibrary, error) { return a.engine().SharedLibrary() }

func (a *App) TestSharedLibrary(address protocol.SharedAddress) (protocol.SharedTrial, error) {
	return a.engine().TestSharedLibrary(a.ctx, address)
}

func (a *App) ShareLibrary(address protocol.SharedAddress) (protocol.SharedTrial, error) {
	return a.engine().ShareLibrary(a.ctx, address)
}

func (a *App) StopSharing() error { return a.engine().StopSharing(a.ctx) }
