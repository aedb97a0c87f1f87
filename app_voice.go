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

func (a *App) TestDictation(settings protocol.DictationSettings) error {
	return a.engine().TestDictation(a.ctx, settings)
}

func (a *App) CheckDictation(conversation string) error {
	return a.engine().CheckDictation(conversation)
}

func (a *App) Transcribe(recording protocol.Recording) (string, error) {
	return a.engine().Transcribe(recording)
}

func (a *App) CancelTranscription(id string) { a.engine().CancelTranscription(id) }
