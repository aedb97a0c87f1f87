package engine

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	"steward/internal/config"
	"steward/internal/model"
	"steward/internal/pathguard"
	"steward/internal/voice"
	"steward/protocol"
)

// transcriptions are those under way, by their recording's id.
type transcriptions struct {
	mu      sync.Mutex
	cancels map[string]context.CancelFunc
	// early is the last id that was cancelled while it was not under way: the window's calls can overtake each other.
	early string
}

// begin returns the context of a transcription, and what to call when it has ended.
func (t *transcriptions) begin(ctx context.Context, id string) (context.Context, func()) {
	ctx, cancel := context.WithCancel(ctx)
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.cancels == nil {
		t.cancels = map[string]context.CancelFunc{}
	}
	if t.cancels[id] = cancel; id != "" && id == t.early {
		cancel()
	}
	return ctx, func() {
		cancel()
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.cancels, id)
	}
}

// CancelTranscription ends [Engine.Transcribe] for the recording with this id.
func (e *Engine) CancelTranscription(id string) {
	t := &e.transcriptions
	t.mu.Lock()
	defer t.mu.Unlock()
	if cancel := t.cancels[id]; cancel != nil {
		cancel()
	} else {
		t.early = id
	}
}

// CheckDictation says why speech in a conversation could not be transcribed, before the user has spoken in vain.
// It contacts no server.
func (e *Engine) CheckDictation(conversation string) error {
	_, err := e.transcriberIn(conversation)
	return err
}

// Transcribe returns the words in a recording. It stores neither, and starts no task.
func (e *Engine) Transcribe(recording protocol.Recording) (string, error) {
	ctx, end := e.transcriptions.begin(e.ctx, recording.ID)
	defer end()
	transcriber, err := e.transcriberIn(recording.Conversation)
	if err != nil {
		return "", err
	}
	return transcriber.Transcribe(ctx, recording.WAV)
}

// TestDictation sends a tone to an endpoint, which need not be stored.
func (e *Engine) TestDictation(ctx context.Context, dictation protocol.DictationSettings) error {
	settings, err := config.Load(e.home)
	if err != nil {
		return err
	}
	if settings.Voice, err = (config.Voice{Dictation: dictation}).Tidied(); err != nil {
		return asSentence(protocol.CodeInvalid, err)
	}
	settings.Voice.Dictation.Endpoint.Key = dictation.Endpoint.Key
	transcriber, err := e.transcriber(settings)
	if err != nil {
		return err
	}
	return transcriber.Test(ctx)
}

// transcriberIn keeps what is said in a conversation on this PC, if the conversation must stay there.
func (e *Engine) transcriberIn(conversation string) (voice.Transcriber, error) {
	settings, err := e.markedSettings()
	if err != nil {
		return voice.Transcriber{}, err
	}
	if address := settings.Voice.Dictation.Endpoint.BaseURL; address != "" && !model.IsLoopback(address) {
		if folder, err := e.keptFor(conversation, settings); err != nil {
			return voice.Transcriber{}, err
		} else if folder != "" {
			return voice.Transcriber{}, protocol.Errorf(protocol.CodeSetup,
				"This conversation may hold some of %s, which never leaves this PC, so your speech does not go to %s. "+
					"Choose a server on this PC in Settings, under Voice, or type.", folder, hostOf(protocol.Server{BaseURL: address}))
		}
	}
	return e.transcriber(settings)
}

// keptFor returns the marked folder that would keep a conversation's next request on this PC, or "".
func (e *Engine) keptFor(conversation string, settings config.Settings) (string, error) {
	if conversation != "" {
		if folder, err := e.keeperOf(settings).Held(conversation); folder != "" || err != nil {
			return folder, err
		}
	}
	guard, err := e.guard(settings)
	if err != nil {
		return "", err
	}
	return pathguard.LocalOnly{Folders: markedPaths(settings.LocalOnly...)}.Holding(guard.Workspace()), nil
}

func (e *Engine) transcriber(settings config.Settings) (voice.Transcriber, error) {
	dictation := settings.Voice.Dictation
	if dictation.Endpoint.BaseURL == "" {
		return voice.Transcriber{}, protocol.Errorf(protocol.CodeSetup, "Dictation needs a server that transcribes. Choose one in Settings, under Voice.")
	}
	client, err := e.audioClient(settings, dictation.Endpoint)
	return voice.Transcriber{Client: client, Settings: dictation}, err
}

func (e *Engine) tryDictation(ctx context.Context) (string, error) {
	settings, err := config.Load(e.home)
	at := settings.Voice.Dictation.Endpoint
	if err != nil || at.BaseURL == "" {
		return "", cmp.Or(err, unused("No server is set up to transcribe. Choose one in the window's settings, under Voice."))
	}
	transcriber, err := e.transcriber(settings)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("%s took a test tone. It is sent what you say while you hold the microphone on.", at.BaseURL), transcriber.Test(ctx)
}
