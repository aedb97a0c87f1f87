// Package speech reads answers aloud, sentence by sentence.
//
// A splitter turns Markdown into what a person would say, a narration picks the sentences that are
// worth saying from a task's events, and a queue has a [Voice] say them in order.
package speech

import (
	"context"
	"strings"
	"unicode"

	"steward/internal/phrase"
)

// A Sentence is plain text that a [Voice] says in one go.
type Sentence struct {
	Text string
	// Language is a guess, as a code of two letters.
	Language string
}

// A Voice gets a sentence ready to be heard. It is called while the one before still sounds.
// Its errors, and those of its sounds, are sentences for the user.
type Voice func(ctx context.Context, s Sentence) (Sound, error)

// A Sound returns once it has been heard, or falls silent when ctx ends.
type Sound func(ctx context.Context) error

// A Player makes audio heard, as a [Sound] does.
type Player func(ctx context.Context, audio Audio) error

// Speakers are the ways in which a computer makes itself heard.
type Speakers struct {
	Voice Voice
	Play  Player
}

// System returns this computer's own speakers, with a voice that is speed times as fast as usual.
// Nothing is looked for until they are used.
func System(speed float64) Speakers { return Speakers{Voice: systemVoice{speed}.prepare, Play: play} }

type systemVoice struct{ speed float64 }

// Playing returns the voice that plays the WAV files that synthesise makes.
func (s Speakers) Playing(synthesise func(ctx context.Context, text string) ([]byte, error)) Voice {
	return func(ctx context.Context, sentence Sentence) (Sound, error) {
		file, err := synthesise(ctx, sentence.Text)
		if err != nil {
			return nil, err
		}
		audio, err := decodeWAV(file)
		if err != nil {
			return nil, err
		}
		return func(ctx context.Context) error {
			if len(audio.Samples) == 0 { // a server may find nothing to say in a sign or a foreign word
				return nil
			}
			return s.Play(ctx, audio)
		}, nil
	}
}

// inert returns text on one line, and without what a voice would obey instead of saying it: eSpeak's
// [[phonemes]] and control codes, Kokoro's [pause:9s], tags, and the !-! of a command to Speech Dispatcher.
func inert(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '[', r == ']', unicode.IsControl(r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, text)
	text = strings.ReplaceAll(text, "<", " < ")
	return strings.TrimLeft(phrase.OneLine(text), "! ")
}
