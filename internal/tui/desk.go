package tui

import (
	"slices"
	"strconv"
	"time"

	tea "charm.land/bubbletea/v2"

	"steward/internal/narrate"
	"steward/internal/phrase"
	"steward/protocol"
)

const (
	// pause is how long a card must have been in sight, with no key pressed, before Tab goes to it.
	pause = 400 * time.Millisecond
	// breath is the least time from that Tab to a letter. A paste that the terminal does not bracket leaves none.
	breath = 40 * time.Millisecond
	// mostOnDesk is how many alarms and notices show at once.
	mostOnDesk = 2
)

// readDesk reads the cards, alarms and notices anew, and rings the bell for what is new.
func (c *chat) readDesk() {
	desk, err := c.engine.Desk()
	c.failed(err)
	rings := slices.ContainsFunc(desk.Alarms, func(alarm protocol.Alarm) bool {
		return !slices.ContainsFunc(c.desk.Alarms, func(known protocol.Alarm) bool { return known.ID == alarm.ID })
	})
	switch c.desk = desk; {
	case len(desk.Cards) == 0:
		c.dropCard()
	case c.card == nil || c.card.ID != desk.Cards[0].ID:
		c.dropCard()
		c.present(desk.Cards[0])
		rings = true
	}
	if rings {
		c.do(tea.Raw("\a"))
	}
}

// dropCard keeps a note that was being written, should the card have expired under it.
func (c *chat) dropCard() {
	if c.card != nil && c.card.note != nil && c.card.note.text() != "" {
		c.composer.restore(c.card.note.text())
	}
	c.card = nil
}

// present shows a card. One from another workspace has its paths in full.
func (c *chat) present(next protocol.Card) {
	c.card = newCard(next)
	if _, started, err := c.engine.LatestTask(next.Conversation); err == nil && started.Workspace == c.status.workspace {
		c.card.workspace = narrate.Workspace(started.Workspace)
	}
	if conversation, err := c.engine.Conversation(next.Conversation); err == nil {
		c.card.title = conversation.Title
	}
	c.touch()
	c.unsettle(pause)
}

// touch starts or restarts the clock of a card that is in sight.
// A routine asks while the terminal may be in a forgotten tab, so its card waits until the user goes to it.
func (c *chat) touch() {
	if c.cardInSight() && (c.card.Routine == "" || c.card.focused) {
		deadline, _ := c.engine.TouchCard(c.card.ID) // or it has just ended, of which there will be news
		c.card.expires = deadline.Expires
	}
}

// unsettle keeps the card from the keys until the keyboard has been still for d.
func (c *chat) unsettle(d time.Duration) {
	if c.card == nil {
		return
	}
	c.keystroke++
	card, keystroke := c.card, c.keystroke
	card.calm = false
	c.after(d, func() { card.calm = card.calm || keystroke == c.keystroke })
}

// pressOnCard gives a key to the card that has them.
func (c *chat) pressOnCard(key tea.KeyPressMsg) {
	c.touch()
	answer, stray := c.card.press(key)
	if stray != "" {
		c.composer.insert(stray)
		c.unsettle(pause)
		c.offer()
	}
	if answer == nil {
		return
	}
	if err := c.engine.Decide(*answer); err != nil {
		c.card.problem = protocol.AsError(err).Message
		return
	}
	c.card = nil
	c.readDesk()
}

func (c *chat) shownOnDesk() ([]protocol.Alarm, []protocol.Notice) {
	alarms := c.desk.Alarms[:min(len(c.desk.Alarms), mostOnDesk)]
	return alarms, c.desk.Notices[:min(len(c.desk.Notices), mostOnDesk-len(alarms))]
}

// deskLines draws the first alarms and notices.
func (c *chat) deskLines() (lines []string) {
	l := c.look.inset(2)
	alarms, notices := c.shownOnDesk()
	for _, alarm := range alarms {
		lines = append(lines, l.head(l.tell(narrate.Alarm(alarm)...), 3)...)
	}
	for _, notice := range notices {
		lines = append(lines, l.head(l.say(amber, notice.Text), 3)...)
	}
	if lines == nil {
		return nil
	}
	hint := "/done dismisses"
	if len(alarms) > 0 {
		hint += " · /snooze rings again in " + phrase.Count(defaultSnooze, "minute")
	}
	if rest := len(c.desk.Alarms) + len(c.desk.Notices) - mostOnDesk; rest > 0 {
		hint += " · +" + strconv.Itoa(rest) + " waiting"
	}
	return margin(l.paint(amber, "▌ "), append(lines, l.paint(muted, l.clip(hint))))
}
