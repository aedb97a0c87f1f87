// Package tui is steward chat: a full-screen client of the engine, on Bubble Tea.
//
// Like the window, it shows a fold over a conversation's events and the head of the card queue, and decides nothing.
// Like all of the command line, it speaks English.
package tui

import (
	"context"
	"errors"
	"log"
	"strings"

	tea "charm.land/bubbletea/v2"

	"steward/internal/engine"
	"steward/internal/narrate"
	"steward/protocol"
)

// Run holds the terminal until the user leaves or ctx ends, and returns the conversation that was then open.
// It begins in stance, and sends request unless that is empty. It restores the terminal however it ends.
func Run(ctx context.Context, e *engine.Engine, stance protocol.Stance, request string) (conversation string, err error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	c := newChat(ctx, e)
	events := e.Watch(ctx)
	if err := c.begin(stance, request); err != nil {
		return "", err
	}
	program := tea.NewProgram(c, tea.WithContext(ctx), tea.WithoutSignalHandler())
	// The engine's goroutines must not wait for the screen, which may be waiting for them.
	post := func(msg tea.Msg) { go program.Send(msg) }
	defer log.SetOutput(log.Writer())
	log.SetOutput(logbook(post))

	go func() {
		for event, err := range events {
			if err != nil {
				program.Send(broken{err})
				return
			}
			c.news.add(event)
		}
	}()
	e.Doze()
	e.FollowSpeech(func(speech protocol.Speech) {
		if speech.Notice != "" {
			post(noted(narrate.Warnings([]string{speech.Notice})))
		}
	})
	e.Tend(c.news.addDesk)
	e.FollowReminders(c.news.addDesk)
	e.FireReminders(nil)
	e.FireTriggers()

	if _, err = program.Run(); ctx.Err() != nil && !errors.Is(err, tea.ErrProgramPanic) {
		err = ctx.Err()
	}
	return c.stance.Conversation, errors.Join(err, c.fault)
}

// A logbook puts the log in the transcript, since standard error would write over the screen.
type logbook func(tea.Msg)

func (post logbook) Write(entry []byte) (int, error) {
	post(noted{narrate.Say(narrate.Warning, "! ", "%s", strings.TrimSpace(string(entry)))})
	return len(entry), nil
}
