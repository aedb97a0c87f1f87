package engine

import (
	"context"
	"errors"
	"iter"
	"sync"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/speech"
	"steward/internal/task"
	"steward/protocol"
)

// A speaker reads one thing at a time, and by itself only in the conversation that is in front of the user.
type speaker struct {
	news func(protocol.Speech)

	mu           sync.Mutex
	conversation string
	// opened is a task that began a conversation, which the front end may be about to show.
	opened *task.Task
	// latest is nil until something has been read.
	latest *reading
	// toldLocal is the last conversation of which the user was told that it gets the system's voice.
	toldLocal string
}

// A reading may have ended. Its task is empty for a test of the voice.
type reading struct {
	task   string
	cancel context.CancelFunc
	ended  chan struct{}
}

// FollowSpeech has news told when reading aloud begins, ends or fails. It must not block for long, nor call the engine.
func (e *Engine) FollowSpeech(news func(protocol.Speech)) {
	e.speaker.mu.Lock()
	defer e.speaker.mu.Unlock()
	e.speaker.news = news
}

// ReadsAloud reports whether every answer is read.
func (e *Engine) ReadsAloud() bool {
	settings, _ := config.Load(e.home) // whatever needs the settings reports it
	return settings.Voice.ReadAloud
}

// SetReadAloud stores whether every answer is read, beginning with that of a task which is running.
func (e *Engine) SetReadAloud(on bool) error {
	was := false
	_, err := config.Update(e.home, func(s *config.Settings) error {
		was, s.Voice.ReadAloud = s.Voice.ReadAloud, on
		return nil
	})
	e.speaker.mu.Lock()
	defer e.speaker.mu.Unlock()
	if !on {
		e.speaker.hush()
	} else if !was {
		e.joinLatest()
	}
	return err
}

// Listen says which conversation is in front of the user, if any. Leaving one silences it.
func (e *Engine) Listen(conversation string) {
	s := &e.speaker
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.conversation == conversation {
		return
	}
	s.hush()
	opened := s.opened
	s.conversation, s.opened = conversation, nil
	if opened == nil || opened.Conversation != conversation {
		e.joinLatest()
	} else if e.ReadsAloud() {
		e.readTask(opened, false)
	}
}

// heed is told of each task as it starts.
func (e *Engine) heed(t *task.Task, opensConversation bool) {
	s := &e.speaker
	s.mu.Lock()
	defer s.mu.Unlock()
	if opensConversation && t.Started.Routine == nil {
		s.opened = t
	} else if t.Conversation == s.conversation {
		if s.hush(); e.ReadsAloud() {
			e.readTask(t, false)
		}
	}
}

// joinLatest reads what is still to come of a task that runs in front of the user. The caller holds the speaker's lock.
func (e *Engine) joinLatest() {
	if t, err := e.ledger.Latest(e.speaker.conversation); err == nil && t.State().Live() && e.ReadsAloud() {
		e.readTask(t, true)
	}
}

// ReadAloud reads a task's answer, in place of whatever is being read. It returns at once.
func (e *Engine) ReadAloud(id string) error { return e.readAnswer(e.ledger.Find(id)) }

// ReadLatest is [Engine.ReadAloud] for the last task of a conversation.
func (e *Engine) ReadLatest(conversation string) error {
	return e.readAnswer(e.ledger.Latest(conversation))
}

func (e *Engine) readAnswer(t *task.Task, err error) error {
	if err != nil {
		return err
	}
	if state := t.State(); !state.Live() && state != protocol.StateCompleted {
		return protocol.Errorf(protocol.CodeConflict, "This task has no answer to read aloud.")
	}
	e.speaker.mu.Lock()
	defer e.speaker.mu.Unlock()
	e.readTask(t, true)
	return nil
}

// StopSpeaking silences what is being read, and the rest of its task. It does not wait.
func (e *Engine) StopSpeaking() {
	e.speaker.mu.Lock()
	defer e.speaker.mu.Unlock()
	e.speaker.hush()
}

func (s *speaker) hush() {
	if s.latest != nil {
		s.latest.cancel()
	}
}

func (s *speaker) hushTask(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.latest != nil && s.latest.task == id {
		s.hush()
	}
}

func (s *speaker) tell(news protocol.Speech) {
	s.mu.Lock()
	tell := s.news
	s.mu.Unlock()
	if tell != nil {
		tell(news)
	}
}

// inTurn silences what is being read, and then runs read in the background. The caller holds the speaker's lock.
func (e *Engine) inTurn(task string, read func(context.Context)) *reading {
	e.speaker.hush()
	ctx, cancel := context.WithCancel(e.ctx)
	before, next := e.speaker.latest, &reading{task: task, cancel: cancel, ended: make(chan struct{})}
	e.speaker.latest = next
	go func() {
		defer close(next.ended)
		defer cancel()
		if before != nil {
			<-before.ended
		}
		if ctx.Err() == nil {
			read(ctx)
		}
	}()
	return next
}

// wait returns once the last reading has ended, as it does when the engine closes.
func (s *speaker) wait() {
	s.mu.Lock()
	latest := s.latest
	s.mu.Unlock()
	if latest != nil {
		<-latest.ended
	}
}

// readTask reads a task from its start or, if the listener comes late, only its cards from now on and its answer.
// The caller holds the speaker's lock.
func (e *Engine) readTask(t *task.Task, late bool) {
	e.inTurn(t.ID, func(ctx context.Context) {
		settings, err := config.Load(e.home)
		if err == nil {
			reader := speech.Reader{
				Voice: e.voiceFor(t, settings), Redact: e.redactor(settings),
				Busy: func(busy bool) { e.speaker.tell(protocol.Speech{Speaking: busy, Task: t.ID}) },
			}
			err = reader.Follow(ctx, late || t.Started.Resumes != "", func(ctx context.Context) iter.Seq2[protocol.Event, error] {
				return e.eventsOf(ctx, t, late)
			})
		}
		if err != nil && !errors.Is(err, context.Canceled) {
			e.speaker.tell(protocol.Speech{Task: t.ID, Failed: true, Notice: phrase.Sentence(i18n.Explain(err))})
		}
	})
}

// eventsOf returns a task's events, past and to come. With late, its end is the only past one.
func (e *Engine) eventsOf(ctx context.Context, t *task.Task, late bool) iter.Seq2[protocol.Event, error] {
	return func(yield func(protocol.Event, error) bool) {
		coming := e.Watch(ctx)
		past, err := t.Events()
		if err != nil {
			yield(protocol.Event{}, err)
			return
		}
		var seen int64
		for _, event := range past {
			seen = event.Seq
			if _, end := event.Body.(protocol.TaskFinished); (end || !late) && !yield(event, nil) {
				return
			}
		}
		for event, err := range coming {
			if (err != nil || event.Task == t.ID && event.Seq > seen) && !yield(event, err) {
				return
			}
		}
	}
}
