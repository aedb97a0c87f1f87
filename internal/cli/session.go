package cli

import (
	"context"
	"errors"
	"os"

	"steward/internal/engine"
	"steward/protocol"
)

// A session follows one task on the terminal.
type session struct {
	engine *engine.Engine
	json   bool
	// asks is true when a person answers the cards.
	asks bool
	// waits is true when the session lasts until the task's reminders have fired.
	waits bool

	printer printer
	asker   *asker
	// stopAsking ends the question that is open.
	stopAsking context.CancelFunc
	finished   *protocol.TaskFinished
	fired      bool
}

// follow starts a task and shows its events. When ctx ends it stops the task, and still shows the receipt.
func (s *session) follow(ctx context.Context, start func() (protocol.Started, error)) error {
	watching, stopWatching := context.WithCancel(context.WithoutCancel(ctx))
	defer stopWatching()
	events := s.engine.Watch(watching)
	started, err := start()
	if err != nil {
		return err
	}
	s.engine.FireReminders(printAlarm)
	defer context.AfterFunc(ctx, func() { _ = s.engine.Stop(started.Task) })() // it may just have ended
	for event, err := range events {
		if err == nil && event.Conversation == started.Conversation {
			err = s.show(event)
		}
		if err != nil {
			return err
		}
		if event.Task != started.Task {
			continue
		}
		s.react(watching, event.Body)
		if s.finished == nil {
			continue
		}
		if s.isOver(started.Task, event.Body) {
			break
		}
		context.AfterFunc(ctx, stopWatching)
	}
	printNoted(ctx, s.engine, started.Task)
	return s.exit()
}

func (s *session) show(event protocol.Event) error {
	if s.json {
		return printJSON(os.Stdout, event)
	}
	s.printer.print(event)
	return nil
}

func (s *session) react(ctx context.Context, body protocol.Body) {
	switch body := body.(type) {
	case protocol.CardOpened:
		if s.asks {
			if s.asker == nil {
				s.asker = newAsker(s.engine, s.json)
			}
			ctx, s.stopAsking = context.WithCancel(ctx)
			go s.asker.ask(ctx, body.Card)
		}
	case protocol.CardDecided:
		if s.asks {
			s.stopAsking()
		}
	case protocol.ReminderFired:
		s.fired = true
	case protocol.TaskFinished:
		s.finished = &body
	}
}

// isOver is asked at each event from task_finished on.
func (s *session) isOver(task string, body protocol.Body) bool {
	if _, undone := body.(protocol.TaskUndone); undone || !s.waits {
		return true
	}
	expected := false
	for _, change := range s.finished.Receipt.Changes {
		expected = expected || change.Reminder != nil
	}
	pending, err := s.engine.PendingReminders(task)
	return err != nil || !expected || s.fired && len(pending) == 0
}

func (s *session) exit() error {
	switch s.finished.State {
	case protocol.StateCompleted:
		return nil
	case protocol.StateCancelled:
		return &exitError{exitCancelled, errors.New(s.finished.Message)}
	}
	return &exitError{exitFailed, errors.New(s.finished.Message)}
}
