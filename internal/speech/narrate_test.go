package speech

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"steward/protocol"
)

// A stage has a voice that takes a second to prepare a sentence, and ten to say it.
type stage struct {
	start time.Time

	mu              sync.Mutex
	prepared, heard []string
	// began has the second at which each sentence began to sound.
	began []int
	busy  []bool
}

var errHoarse = errors.New("hoarse")

func pause(ctx context.Context, seconds int) error {
	select {
	case <-time.After(time.Duration(seconds) * time.Second):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func note[T any](s *stage, list *[]T, item T) {
	s.mu.Lock()
	defer s.mu.Unlock()
	*list = append(*list, item)
}

func (s *stage) now() int { return int(time.Since(s.start).Seconds()) }

func (s *stage) reader() Reader {
	s.start = time.Now()
	voice := func(ctx context.Context, sentence Sentence) (Sound, error) {
		if note(s, &s.prepared, sentence.Text); sentence.Text == "Fail." {
			return nil, errHoarse
		}
		return func(ctx context.Context) error {
			note(s, &s.began, s.now())
			err := pause(ctx, 10)
			if err == nil {
				note(s, &s.heard, sentence.Text)
			}
			return err
		}, pause(ctx, 1)
	}
	return Reader{Voice: voice, Redact: redact, Busy: func(busy bool) { note(s, &s.busy, busy) }}
}

// events takes bodies, text for deltas, and numbers of seconds to wait.
func events(steps ...any) func(context.Context) iter.Seq2[protocol.Event, error] {
	return func(ctx context.Context) iter.Seq2[protocol.Event, error] {
		return func(yield func(protocol.Event, error) bool) {
			for _, step := range steps {
				if text, ok := step.(string); ok {
					step = protocol.TextDelta{Text: text}
				}
				if seconds, ok := step.(int); ok {
					_ = pause(ctx, seconds)
				} else if ctx.Err() != nil || !yield(protocol.Event{Body: step.(protocol.Body)}, nil) {
					return
				}
			}
		}
	}
}

func done(reply string) protocol.Body {
	return protocol.TaskFinished{State: protocol.StateCompleted, Reply: reply}
}

func TestWhatIsSaidOfATask(t *testing.T) {
	var (
		replied, refused, restarted = protocol.ModelReplied{}, protocol.ClaimRefused{}, protocol.ReplyRestarted{}
		waits                       = protocol.StateChanged{State: protocol.StateAwaitingApproval}
		runs                        = protocol.StateChanged{State: protocol.StateRunning}
		answered                    = protocol.CardDecided{By: protocol.ByPerson}
	)
	card := func(kind protocol.EffectKind) protocol.Body {
		return protocol.CardOpened{Card: protocol.Card{Effects: []protocol.Effect{{Kind: kind}}}}
	}
	for name, c := range map[string]struct {
		steps []any
		heard string
	}{
		"a streamed answer, once": {[]any{protocol.ThinkingDelta{Text: "Hm. So. "}, "Yes. No. Y", "es.", replied, done("Yes. No. Yes.")}, "Yes. No. Yes."},
		"an answer in a call":     {[]any{"Looking. Found.", replied, done("Found. It is 4.")}, "Looking. Found. It is 4."},
		"a restart":               {[]any{"One. Two. Wrong. Hal", 15, restarted, "One. Two. Right.", replied, done("One. Two. Right.")}, "One. Two. Right."},
		"a refused claim": {
			[]any{"Hello. I made it. Enjoy.", replied, 15, refused, "Made again.", replied, refused, 60, done("Hello. I could not.")},
			"Hello. That answer failed Steward's checks. I could not.",
		},
		"a claim after a change":  {[]any{card(protocol.EffectMove), "I moved it. Yes.", replied, 60, refused, done("It is stuck.")}, "It is stuck."},
		"a claim after a failure": {[]any{protocol.CallFinished{Outcome: protocol.OutcomeFailed}, "Done. Yes.", 60, replied, refused, done("No.")}, "No."},
		"a reply after a search":  {[]any{card(protocol.EffectSend), "Reading on.", replied, done("Found.")}, "Reading on. Found."},
		"cards that wait": {
			[]any{waits, card(protocol.EffectMove), 60, answered, runs, waits, protocol.CardOpened{Card: protocol.Card{Question: &protocol.Question{}}}, 60, done("Done.")},
			"Steward needs your approval. Steward has a question. Done.",
		},
		"a card answered early": {[]any{"Moving it.", replied, waits, card(protocol.EffectMove), 5, answered, done("Done.")}, "Done."},
		"a failed task":         {[]any{"All done. Yes.", replied, 5, protocol.TaskFinished{State: protocol.StateFailed, Reason: protocol.ReasonGate}}, "The task did not finish."},
		"a stopped task":        {[]any{"One. Two. T", 15, protocol.TaskFinished{State: protocol.StateCancelled, Reason: protocol.ReasonStopped}}, "One."},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var s stage
				err := s.reader().Follow(t.Context(), false, events(c.steps...))
				if heard := strings.Join(s.heard, " "); err != nil || heard != c.heard {
					t.Errorf("heard %q, %v", heard, err)
				}
				for i, busy := range append(s.busy, true) {
					if busy != (i%2 == 0) {
						t.Fatalf("it was busy thus: %v", s.busy)
					}
				}
			})
		})
	}
}

func TestSpeechBeginsWhileTheAnswerStreamsAndLeavesNoGap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s stage
		err := s.reader().Follow(t.Context(), false, events("One. T", 3, "wo. Three. F", 100, done("One. Two. Three. Four.")))
		if err != nil || !slices.Equal(s.began, []int{1, 11, 21, 104}) {
			t.Errorf("the sentences began at %v, %v", s.began, err)
		}
	})
}

func TestStoppingIsImmediateAndLittleWasPreparedInVain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s stage
		ctx, cancel := context.WithTimeout(t.Context(), 8*time.Second)
		defer cancel()
		err := s.reader().Read(ctx, strings.Repeat("More. ", 50))
		if err != nil || s.now() != 8 || len(s.prepared) != 3 || s.heard != nil || !slices.Equal(s.busy, []bool{true, false}) {
			t.Errorf("at %d: %v, prepared %q, heard %q, busy %v", s.now(), err, s.prepared, s.heard, s.busy)
		}
	})
}

func TestAFailureEndsTheReadingAfterWhatCameBefore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s stage
		err := s.reader().Follow(t.Context(), false, events("One. Fail. Three. F", 100, done("Four.")))
		if !errors.Is(err, errHoarse) || s.now() != 11 || len(s.prepared) != 2 || !slices.Equal(s.heard, []string{"One."}) {
			t.Errorf("at %d: %v, prepared %q, heard %q", s.now(), err, s.prepared, s.heard)
		}
	})
}
