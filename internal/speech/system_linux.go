package speech

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"steward/internal/child"
	"steward/internal/i18n"
	"steward/internal/phrase"
)

// inherited are the variables that a program gets. A secret can have any name, so all others are left out.
var inherited = []string{
	"PATH", "HOME", "LANG", "LD_LIBRARY_PATH", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "DBUS_SESSION_BUS_ADDRESS",
	"PULSE_SERVER", "PULSE_SINK", "PIPEWIRE_REMOTE", "ALSA_CONFIG_PATH", "ESPEAK_DATA_PATH", "SPEECHD_ADDRESS",
}

var (
	errNoVoice  = i18n.New("This computer has no voice of its own, so install one with “sudo apt install espeak-ng”, or choose a speech server in Settings.")
	errNoPlayer = i18n.New("This computer has no program that plays sound, so install one with “sudo apt install pulseaudio-utils”.")
)

// SystemVoice returns the name of the voice that needs no set-up.
func SystemVoice() (string, error) {
	switch {
	case installed("espeak-ng") && CanPlay() == nil:
		return "espeak-ng", nil
	case installed("spd-say"):
		return "Speech Dispatcher", nil
	case installed("espeak-ng"):
		return "", errNoPlayer
	}
	return "", errNoVoice
}

// CanPlay returns why a server's audio could not be played, or nil.
func CanPlay() error {
	if !installed("pacat") && !installed("aplay") {
		return errNoPlayer
	}
	return nil
}

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// prepare prefers eSpeak NG, whose sound ends with Steward. That of Speech Dispatcher is a service's.
// It does not let eSpeak play, since that reports success where there is nothing to play on.
func (v systemVoice) prepare(ctx context.Context, s Sentence) (Sound, error) {
	name, err := SystemVoice()
	if err != nil {
		return nil, err
	}
	if name != "espeak-ng" {
		return func(ctx context.Context) error { return v.dispatch(ctx, s) }, nil
	}
	const wordsPerMinute = 175 // its usual speed
	voice := s.Language
	if voice == "zh" {
		voice = "cmn-latn-pinyin" // the plain one spells its own pinyin out in English
	}
	return Speakers{Play: play}.Playing(func(ctx context.Context, text string) ([]byte, error) {
		return run(ctx, []byte(text), "espeak-ng", "--stdin", "--stdout", "-b", "1", "-v", voice, "-s", strconv.Itoa(int(v.speed*wordsPerMinute)))
	})(ctx, s)
}

// dispatch has Speech Dispatcher say a sentence.
func (v systemVoice) dispatch(ctx context.Context, s Sentence) error {
	// The first client starts the service, which is the whole desktop's. In that client's process group, its voices
	// would be ended with the first sentence. So one that says nothing goes ahead, in a session of its own.
	_, _ = run(ctx, nil, "setsid", "--fork", "--wait", "spd-say", "--pipe-mode") // the next one reports the same failure
	flags := []string{"--pipe-mode", "--application-name", "Steward", "--priority", "text", "--language", s.Language}
	if v.speed != 1 { // or else the user's own rate holds
		flags = append(flags, "--rate="+strconv.Itoa(min(int(100*(v.speed-1)), 100)))
	}
	_, err := run(ctx, []byte(s.Text+"\n"), "spd-say", append(flags, "--wait")...)
	if ctx.Err() != nil {
		// The service speaks on without its client. Another text takes this one's place, while --cancel would silence a screen reader too.
		hush, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_, _ = run(hush, []byte(" \n"), "spd-say", flags...) // at worst the sentence is heard to its end
	}
	return err
}

func play(ctx context.Context, audio Audio) error {
	rate, channels := "--rate="+strconv.Itoa(audio.Rate), "--channels="+strconv.Itoa(audio.Channels)
	err := errNoPlayer
	if installed("pacat") {
		_, err = run(ctx, audio.Samples, "pacat", "--raw", "--format=s16le", rate, channels, "--latency-msec=60", "--client-name=Steward")
	} else if installed("aplay") {
		_, err = run(ctx, audio.Samples, "aplay", "--quiet", "--file-type=raw", "--format=S16_LE", rate, channels)
	}
	return err
}

// run gives a program its input through a pipe, so that no text is an argument or is left on the disk.
func run(ctx context.Context, input []byte, program string, args ...string) ([]byte, error) {
	var output, complaints bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(input), &output, &complaints
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !slices.Contains(inherited, name)
	})
	if err := child.Run(ctx, cmd); err != nil {
		cause, _, _ := strings.Cut(strings.TrimSpace(complaints.String()+"\n"+err.Error()), "\n")
		return nil, i18n.Errorf("Reading aloud failed (%s: %s), so check that this computer can play sound.", program, phrase.Clip(cause, 200))
	}
	return output.Bytes(), nil
}
