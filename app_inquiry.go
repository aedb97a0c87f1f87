//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) Inquire(inquiry protocol.Inquiry) (protocol.Findings, error) {
	return a.engine().Inquire(a.ctx, inquiry)
}

func (a *App) QuoteExtras(name string) (protocol.ExtrasQuote, error) {
	return a.engine().QuoteExtras(a.ctx, name)
}
