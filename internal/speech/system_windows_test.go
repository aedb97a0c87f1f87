package speech

import (
	"context"
	"errors"
	"testing"
)

func TestAVoiceIsKnownByItsFirstLanguage(t *testing.T) {
	for _, c := range []struct {
		attribute, code string
		want            bool
	}{{"409;9", "en", true}, {"809", "en", true}, {"804;409", "zh", true}, {"804;409", "en", false}, {"C0A", "es", true}, {"", "en", false}} {
		if speaks(c.attribute, c.code) != c.want {
			t.Errorf("%+v", c)
		}
	}
}

func TestAScriptThatNoVoiceKnowsIsNotPassedOverInSilence(t *testing.T) {
	sound, err := System(1).Voice(t.Context(), Sentence{Text: "ᚠᚢᚦ", Language: "none"})
	if err == nil {
		err = sound(t.Context())
	}
	if !errors.Is(err, errNoVoice) {
		t.Errorf("got %v", err)
	}
}

func TestSoundIsPlayedToItsEndOrStopped(t *testing.T) {
	if err := CanPlay(); err != nil {
		t.Skip(err)
	}
	silence := func(millis int) Audio { return Audio{Rate: 8000, Channels: 1, Samples: make([]byte, 16*millis)} }
	if err := play(t.Context(), silence(10)); err != nil {
		t.Error(err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if err := play(stopped, silence(600_000)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
