package task

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"steward/internal/i18n"
	"steward/protocol"
)

const maxNoteBytes = 20_000

// A Queue holds the cards that wait for a person, first in, first out.
// The zero Queue is empty and visible.
type Queue struct {
	mu      sync.Mutex
	waiting []*Ticket
	hidden  bool
}

// A Ticket is a card's place in the queue.
type Ticket struct {
	queue    *Queue
	card     protocol.Card
	patience time.Duration
	decided  chan protocol.CardDecided

	seen    bool
	expires time.Time // zero while the clock is stopped
	timer   *time.Timer
}

// Add queues a card. Once it is visible, it expires after patience without a touch.
func (q *Queue) Add(card protocol.Card, patience time.Duration) *Ticket {
	q.mu.Lock()
	defer q.mu.Unlock()
	t := &Ticket{queue: q, card: card, patience: patience, decided: make(chan protocol.CardDecided, 1)}
	q.waiting = append(q.waiting, t)
	return t
}

// Wait returns the card's decision. It withdraws the card if ctx ends first.
func (t *Ticket) Wait(ctx context.Context) protocol.CardDecided {
	defer context.AfterFunc(ctx, t.Withdraw)()
	return <-t.decided
}

// Withdraw takes the card out of the queue, if it is still there.
func (t *Ticket) Withdraw() {
	t.queue.mu.Lock()
	defer t.queue.mu.Unlock()
	t.end(protocol.Answer{Decision: protocol.DecisionWithdrawn}, protocol.ByHost)
}

// Cards returns the queue, oldest first.
func (q *Queue) Cards() []protocol.Card {
	q.mu.Lock()
	defer q.mu.Unlock()
	cards := []protocol.Card{}
	for _, t := range q.waiting {
		cards = append(cards, t.card)
	}
	return cards
}

// Touch starts or restarts the clock of a card that a front end shows.
func (q *Queue) Touch(card string) (protocol.Deadline, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	t, err := q.find(card)
	if err != nil {
		return protocol.Deadline{}, err
	}
	t.seen = true
	t.resetClock()
	return protocol.Deadline{Expires: time.Now().Add(t.patience)}, nil
}

// SetVisible stops all clocks while no one can see the cards, and starts them afresh afterwards.
func (q *Queue) SetVisible(visible bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.hidden == visible {
		q.hidden = !visible
		for _, t := range q.waiting {
			t.resetClock()
		}
	}
}

// Hidden reports whether the cards cannot be seen.
func (q *Queue) Hidden() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.hidden
}

// Decide answers a card on a person's behalf.
func (q *Queue) Decide(answer protocol.Answer) error {
	q.mu.Lock()
	defer q.mu.Unlock()
	t, err := q.find(answer.Card)
	if err != nil {
		return err
	}
	if problem := checkAnswer(t.card, answer); problem != "" {
		return protocol.Errorf(protocol.CodeInvalid, "%s", problem)
	}
	t.end(answer, protocol.ByPerson)
	return nil
}

func checkAnswer(card protocol.Card, answer protocol.Answer) (problem i18n.Message) {
	isRow := func(row int) bool { return 0 <= row && row < len(card.Effects) }
	switch decision := answer.Decision; {
	case decision == protocol.DecisionAnswer && card.Question == nil:
		return "This card is no question, so approve or reject it."
	case decision == protocol.DecisionAnswer && strings.TrimSpace(answer.Note) == "":
		return "Give the answer as the note."
	case !decision.Approves() && decision != protocol.DecisionAnswer && decision != protocol.DecisionReject && decision != protocol.DecisionRequestChanges:
		return "The decision must be approve, allow_task, allow_folder, allow_tool, request_changes, reject or answer."
	case decision == protocol.DecisionAllowTask && len(card.TaskFolders) == 0:
		return "This card cannot be allowed for the whole task."
	case decision == protocol.DecisionAllowFolder && card.Folder == "":
		return "This card has no folder to allow."
	case decision == protocol.DecisionAllowTool && len(card.Tools) == 0:
		return "This card has no tool to allow."
	case decision == protocol.DecisionAnswer && card.Question.Closed && !slices.Contains(card.Question.Options, answer.Note):
		return "Choose one of the options."
	case decision == protocol.DecisionRequestChanges && strings.TrimSpace(answer.Note) == "":
		return "Say what should be different."
	case len(answer.Note) > maxNoteBytes:
		return "The note is too long."
	case slices.ContainsFunc(answer.Skip, func(row int) bool { return !isRow(row) }):
		return "A row to skip is not on this card."
	}
	return ""
}

// find also expires a card whose timer is behind, as it is after the machine has slept.
func (q *Queue) find(card string) (*Ticket, error) {
	at := slices.IndexFunc(q.waiting, func(t *Ticket) bool { return t.card.ID == card })
	if at < 0 || q.waiting[at].expireIfDue() {
		return nil, protocol.Errorf(protocol.CodeNotFound, "That card is no longer waiting for an answer.")
	}
	return q.waiting[at], nil
}

// The methods below need the queue's lock.

func (t *Ticket) resetClock() {
	if t.timer != nil {
		t.timer.Stop()
	}
	t.expires = time.Time{}
	if !t.seen || t.queue.hidden {
		return
	}
	t.expires = time.Now().Add(t.patience)
	t.timer = time.AfterFunc(t.patience, func() {
		t.queue.mu.Lock()
		defer t.queue.mu.Unlock()
		t.expireIfDue()
	})
}

func (t *Ticket) expireIfDue() bool {
	now := time.Now() // with Round(0) it compares by the wall clock, which goes on during sleep
	due := !t.expires.IsZero() && (!now.Before(t.expires) || now.Round(0).After(t.expires))
	if due {
		t.end(protocol.Answer{Decision: protocol.DecisionExpired}, protocol.ByHost)
	}
	return due
}

func (t *Ticket) end(answer protocol.Answer, by protocol.Decider) {
	at := slices.Index(t.queue.waiting, t)
	if at < 0 {
		return
	}
	t.queue.waiting = slices.Delete(t.queue.waiting, at, at+1)
	t.seen = false
	t.resetClock()
	answer.Card = t.card.ID
	t.decided <- protocol.CardDecided{Answer: answer, By: by}
}
