package tui

import (
	"context"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"steward/protocol"
)

// pace is the least time between two looks at the events, so that a fast stream is drawn in batches.
const pace = 25 * time.Millisecond

// news says that there is something to read from the engine. It carries no event, and so can lose none.
type news struct {
	wake chan struct{}
	desk atomic.Bool
}

// heard is the message that there is news.
type heard struct{}

func (n *news) add(event protocol.Event) {
	switch event.Body.(type) {
	case protocol.CardOpened, protocol.CardDecided, protocol.ReminderFired:
		n.desk.Store(true)
	}
	n.ring()
}

func (n *news) addDesk() {
	n.desk.Store(true)
	n.ring()
}

func (n *news) ring() {
	select {
	case n.wake <- struct{}{}:
	default:
	}
}

func (n *news) await(ctx context.Context) tea.Cmd {
	return tea.Tick(pace, func(time.Time) tea.Msg {
		select {
		case <-n.wake:
			return heard{}
		case <-ctx.Done():
			return nil
		}
	})
}
