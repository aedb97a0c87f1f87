package slash

import (
	"slices"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

// nothingToDo refuses a command that has no subject.
func (c *call) nothingToDo() error {
	return protocol.Errorf(protocol.CodeConflict, "There is nothing for /%s to do before the first request.", c.Command)
}

func (c *call) conversation() (protocol.Conversation, error) {
	return c.Engine.Conversation(c.Stance.Conversation)
}

func (c *call) amend(amendment protocol.Amendment) error {
	c.Changed = true
	return c.Engine.Amend(c.Stance.Conversation, amendment)
}

func startAnew(c *call) error {
	c.Stance = protocol.Stance{Strategy: c.Stance.Strategy}
	return nil
}

func conversations(c *call) (choices []choice, err error) {
	all, err := c.Engine.Conversations()
	taken := map[string]int{}
	for _, one := range all {
		if one.Routine != "" { // runs would crowd out the rest
			continue
		}
		o := choice{word: one.Title, id: one.ID, detail: phrase.Time(one.Updated), current: one.ID == c.Stance.Conversation}
		choices = append(choices, o.numbered(taken))
	}
	return choices, err
}

func open(c *call) error {
	choices, err := conversations(c)
	switch {
	case err != nil:
		return err
	case len(choices) == 0:
		c.say("There is no conversation yet.")
	case c.text == "":
		c.say("You have %s. The latest comes first.", phrase.Count(len(choices), "conversation"))
		c.offer(choices)
		c.more(len(choices))
	default:
		chosen, err := c.pick(choices, c.text)
		if err != nil || chosen.current {
			return err
		}
		opened, err := c.Engine.Conversation(chosen.id)
		c.Stance = protocol.Stance{Conversation: opened.ID, Strategy: c.Stance.Strategy, Brainstorm: opened.Brainstorm}
		return err
	}
	return nil
}

func rename(c *call) error {
	before, err := c.conversation()
	if err != nil {
		return err
	}
	if c.text == "" {
		c.say("This conversation is called “%s”.", before.Title)
		c.Note = i18n.Text("/rename TITLE gives it another title.")
		return nil
	}
	if err := c.amend(protocol.Amendment{Title: new(unquote(c.text))}); err != nil {
		return err
	}
	after, err := c.conversation()
	c.say("This conversation is now called “%s”.", after.Title)
	return err
}

// flipped returns where a switch goes: where the text says, or without any to the other side.
func (c *call) flipped(isOn bool) (bool, error) {
	if c.text == "" {
		return !isOn, nil
	}
	chosen, err := c.pick(onOff(isOn, "", ""), c.text)
	return chosen.word == "on", err
}

func pin(c *call) error {
	conversation, err := c.conversation()
	if err != nil {
		return err
	}
	pinned, err := c.flipped(conversation.Pinned)
	if err != nil {
		return err
	}
	if c.say("This conversation is not pinned."); pinned {
		c.say("This conversation is pinned.")
	}
	return c.amend(protocol.Amendment{Pinned: &pinned})
}

func assistants(c *call) ([]choice, error) {
	all, err := c.Engine.Assistants()
	standard := protocol.Assistant{ID: protocol.DefaultAssistant, Name: "Steward", Purpose: i18n.Text("The chosen model, with every tool.")}
	inUse := c.Stance.Assistant
	if inUse == "" && c.Stance.Conversation != "" {
		if _, started, err := c.Engine.LatestTask(c.Stance.Conversation); err == nil && started.Assistant != nil {
			inUse = started.Assistant.ID
		}
	}
	var choices []choice
	for _, a := range append([]protocol.Assistant{standard}, all...) {
		o := choice{word: a.Name, aliases: []string{a.ID}, id: a.ID, detail: a.Purpose}
		o.current = inUse != "" && o.fit(inUse) <= whole
		choices = append(choices, o)
	}
	if !slices.ContainsFunc(choices, isCurrent) {
		choices[0].current = true
	}
	return choices, err
}

func assistant(c *call) error {
	choices, err := assistants(c)
	if err != nil {
		return err
	}
	if c.text == "" {
		c.say("The assistant is %s.", current(choices).word)
		c.offer(choices)
		return nil
	}
	chosen, err := c.pick(choices, c.text)
	c.Stance.Assistant, c.Note = chosen.id, i18n.Text("This holds for this conversation.")
	c.say("The assistant is now %s.", chosen.word)
	return err
}

func history(c *call) error {
	const most = 20
	page, err := c.Engine.History(0, most)
	if c.say("The latest tasks that changed something, in any conversation:"); len(page.Entries) == 0 {
		c.say("No task has changed anything yet.")
	}
	for _, entry := range page.Entries {
		detail := entry.Summary
		switch entry.Standing {
		case protocol.StandingUndone:
			detail = phrase.Paragraph(detail, i18n.Text("It is undone."))
		case protocol.StandingPartly:
			detail = phrase.Paragraph(detail, i18n.Text("It is partly undone."))
		}
		c.row(phrase.Clip(entry.Request, 60), phrase.Time(entry.At)+" · "+detail)
	}
	return err
}
