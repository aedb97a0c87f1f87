//go:build desktop || dev

package main

import "steward/protocol"

//revive:disable:exported // see App

func (a *App) VoiceSetup() (protocol.VoiceSetup, error) { return a.engine().VoiceSetup() }

func (a *App) SaveDictation(settings protocol.DictationSettings) (protocol.VoiceSetup, error) {
	return a.engine().SaveDictation(settings)
}

func (a *App) SaveSpeech(settings protocol.SpeechSettings) (protocol.VoiceSetup, error) {
	return a.engine().SaveSpeech(settings)
}
