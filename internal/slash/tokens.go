package slash

import (
	"github.com/dustin/go-humanize"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

func number(n int) string { return humanize.Comma(int64(n)) }

func tokens(c *call) error {
	filled, err := c.Engine.ContextOf(c.Stance.Conversation)
	if err != nil {
		return err
	}
	spent, err := c.Engine.Spent(c.Stance.Conversation)
	if err != nil {
		return err
	}
	today, err := c.Engine.Spending(1)
	if c.say("The model has not replied in this conversation yet."); filled.Window > 0 {
		c.say("The context is %d%% full.", min((100*filled.Used+filled.Window-1)/filled.Window, 100))
		c.row(i18n.Text("Context"), i18n.Sprintf("%s of %s tokens", number(filled.Used), number(filled.Window)))
		c.row(i18n.Text("This conversation"), account(spent))
		c.Note = i18n.Sprintf("From %s tokens on, the model sees a digest of the earlier messages. /compact makes one now.", number(filled.Limit))
	}
	c.row(i18n.Text("Today, in all"), account(today.Total))
	if limit := today.Caps.Day; limit > 0 {
		c.row(i18n.Text("Cap for a day"), phrase.Dollars(limit))
	}
	return err
}

// account spells out tokens and their cost.
func account(u protocol.Usage) string {
	if u.Requests == 0 {
		return i18n.Text("No model server was asked.")
	}
	cost := phrase.Dollars(u.Cost)
	switch {
	case u.Unpriced > 0 && u.Cost == 0:
		cost = i18n.Text("price unknown")
	case u.Unpriced > 0:
		cost = i18n.Sprintf("%s, and %s of unknown price", cost, phrase.Count(u.Unpriced, "request"))
	case u.Cost == 0:
		cost = i18n.Text("free of charge")
	}
	text := i18n.Sprintf("%s tokens in and %s out, in %s: %s", number(u.InputTokens), number(u.OutputTokens), phrase.Count(u.Requests, "request"), cost)
	if u.Estimated {
		return i18n.Sprintf("%s (partly estimated)", text)
	}
	return text
}

func compact(c *call) error {
	done, err := c.Engine.Compact(c.ctx, c.Stance.Conversation, unquote(c.text))
	if err != nil {
		return err
	}
	c.say("The model now sees a digest in the place of %s.", phrase.Count(done.Messages, "message"))
	c.row(i18n.Text("Context before"), i18n.Sprintf("about %s tokens", number(done.Before)))
	c.row(i18n.Text("Context after"), i18n.Sprintf("about %s tokens", number(done.After)))
	c.Changed, c.Note = true, i18n.Text("You still see the whole conversation, and the model can search it.")
	if c.Engine.Scripted() {
		c.Note = paragraph(c.Note, i18n.Text("A script writes no notes, so the digest has only what Steward recorded."))
	}
	return nil
}
