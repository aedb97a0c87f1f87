//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) Listen(conversation string) { a.engine().Listen(conversation) }

func (a *App) ReadAloud(task string) error { return a.engine().ReadAloud(task) }

func (a *App) StopSpeaking() { a.engine().StopSpeaking() }

func (a *App) SetReadAloud(on bool) error { return a.engine().SetReadAloud(on) }

func (a *App) TestSpeech(s protocol.SpeechSettings) error { return a.engine().TestSpeech(s) }
