package engine

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"steward/internal/model/modeltest"
	"steward/internal/speech"
	"steward/protocol"
)

// streamedWAV begins a file of unknown length, with 16-bit mono samples at 24 kHz.
const streamedWAV = "RIFF\xff\xff\xff\xffWAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\xc0\x5d\x00\x00\x80\xbb\x00\x00\x02\x00\x10\x00data\xff\xff\xff\xff"

// An audience has a speech server whose audio spells its input, and stands in for the system's speakers.
// The server holds a request for "Wait." until it is cancelled, and refuses one for "Fail.".
type audience struct {
	*world
	speech protocol.SpeechSettings
	// happened has what was heard, the notices, and what became of a request that was held.
	happened chan string
	sent     chan string
}

func listen(w *world, model string) *audience {
	a := &audience{world: w, happened: make(chan string, 100), sent: make(chan string, 100)}
	server := httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		var request struct{ Input string }
		if json.Unmarshal(body, &request) != nil || r.URL.Path != "/v1/audio/speech" {
			http.NotFound(rw, r)
			return
		}
		switch a.sent <- r.Header.Get("Authorization") + " " + string(body); request.Input {
		case "Wait.":
			a.happened <- "held"
			<-r.Context().Done()
			a.happened <- "cancelled"
		case "Fail.":
			http.Error(rw, `{"detail":{"message":"No such voice"}}`, http.StatusBadRequest)
		default:
			fmt.Fprint(rw, streamedWAV, request.Input, "  ")
		}
	}))
	w.Cleanup(server.Close)
	w.Cleanup(w.close)
	w.Engine.options.Speakers = &speech.Speakers{
		Play: func(_ context.Context, audio speech.Audio) error {
			a.happened <- strings.TrimSpace(string(audio.Samples))
			return nil
		},
		Voice: func(_ context.Context, s speech.Sentence) (speech.Sound, error) {
			return func(context.Context) error { a.happened <- "system: " + s.Text; return nil }, nil
		},
	}
	w.FollowSpeech(func(news protocol.Speech) {
		if news.Notice != "" {
			a.happened <- news.Notice
		}
	})
	a.speech = protocol.SpeechSettings{Endpoint: protocol.AudioEndpoint{BaseURL: server.URL + "/v1", Model: model, Key: "speech-key-0123456789"}, Voice: "ann"}
	_, err := w.SaveSpeech(a.speech)
	must(w, err)
	must(w, w.SetReadAloud(true))
	return a
}

// wantHeard waits for the reading to end, and wants no more than this to have happened.
func (a *audience) wantHeard(want ...string) {
	a.Helper()
	a.speaker.wait()
	var got []string
	for len(a.happened) > 0 {
		got = append(got, <-a.happened)
	}
	equal(a, want, got)
}

func TestOnlyTheConversationInFrontIsReadAloud(t *testing.T) {
	a := listen(newWorld(t, nil).serve(say("**One** is "+apiKey+". Two[1].")), "kokoro")
	first := a.ask()
	a.Listen(first.Conversation) // which a front end can say only now
	a.wantHeard("One is API key.", "Two.")
	equal(t, `Bearer speech-key-0123456789 {"model":"kokoro","voice":"ann","input":"One is API key.","response_format":"wav"}`, <-a.sent)

	a.server.Add(say("Elsewhere."))
	other := a.ask()
	a.wantHeard()
	must(t, a.ReadLatest(other.Conversation))
	a.wantHeard("Elsewhere.")

	a.server.Add(calls("task_complete", args{"summary": "I made it.", "deliverables": []string{"none.txt"}}), calls("task_complete", args{"summary": "I could not."}))
	a.askIn(first.Conversation)
	a.wantHeard("I could not.")

	a.server.Add(say("Fine. Fail. Never."))
	failed := a.askIn(first.Conversation)
	a.wantEnd(failed, protocol.StateCompleted, "")
	equal(t, "Fine.", <-a.happened)
	contains(t, <-a.happened, "No such voice")
	a.wantHeard()

	must(t, a.SetReadAloud(false))
	a.server.Add(say("Unread."))
	a.askIn(first.Conversation)
	a.wantHeard()
	must(t, a.TestSpeech(protocol.SpeechSettings{}))
	a.wantHeard("system: This is how Steward reads an answer aloud.")
}

func TestEachWayOfStoppingCancelsTheSpeechRequest(t *testing.T) {
	a := listen(newWorld(t, nil).serve(say("Wait."), say("🙂")), "")
	r := a.ask()
	a.Listen(r.Conversation)
	for i, stop := range []func(){
		a.StopSpeaking, func() { a.askIn(r.Conversation) }, func() { a.Listen("") }, func() { must(t, a.SetReadAloud(false)) },
	} {
		if i > 0 {
			must(t, a.ReadAloud(r.Task))
		}
		equal(t, "held", <-a.happened)
		stop()
		equal(t, "cancelled", <-a.happened)
		a.wantHeard()
	}

	must(t, a.SetReadAloud(true))
	a.Listen(r.Conversation)
	a.server.Add(modeltest.Hang("Wait. And the answer goes on"))
	live, err := a.Submit(protocol.Submission{Conversation: r.Conversation, Text: "More."})
	must(t, err)
	equal(t, "held", <-a.happened) // and so before the answer is whole
	must(t, a.Stop(live.Task))
	equal(t, "cancelled", <-a.happened)
	a.wantHeard()
}

func TestAConversationThatStaysOnThisPCGetsTheSystemsVoice(t *testing.T) {
	w := newDiaryWorld(t, nil).mark("Diary").locally(say("Hello."), calls("file_read", args{"path": "Diary/notes.txt"}), say("It says "+canary+". That is all."))
	a := listen(w.world, cloudModel)
	r := a.ask()
	a.Listen(r.Conversation)
	a.wantHeard("Hello.")
	contains(t, <-a.sent, "Hello.")

	a.askIn(r.Conversation)
	contains(t, <-a.happened, "never leaves this PC, so the system's voice reads it")
	a.wantHeard("system: It says "+canary+".", "system: That is all.")
	must(t, a.ReadAloud(r.Task))
	a.wantHeard("system: Hello.")
	equal(t, 0, len(a.sent))

	a.speech.Endpoint.Model = hereModel
	_, err := a.SaveSpeech(a.speech)
	must(t, err)
	must(t, a.ReadLatest(r.Conversation))
	a.wantHeard("It says "+canary+".", "That is all.")
}
