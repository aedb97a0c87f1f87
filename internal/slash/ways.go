package slash

import (
	"cmp"
	"strings"

	"steward/internal/i18n"
	"steward/protocol"
)

func planChoices(c *call) ([]choice, error) {
	return onOff(c.Stance.Strategy == protocol.StrategyPlan,
		i18n.Text("The model makes a plan, and then follows it."), i18n.Text("The model picks each step as it goes.")), nil
}

func plan(c *call) error {
	choices, _ := planChoices(c)
	on := c.Stance.Strategy != protocol.StrategyPlan
	if c.text != "" {
		on = c.switchOrRequest(choices)
	}
	c.Stance.Strategy, c.Note = "", i18n.Text("This holds until you close Steward.")
	if c.say("Plan first is off."); on {
		c.Stance.Strategy = protocol.StrategyPlan
		c.say("Plan first is on.")
	} else if file, _ := c.Engine.WorkspaceSettings(); file.Settings.PlanFirst { // a task reports a fault in them
		c.Note = i18n.Sprintf("Tasks in this workspace plan first all the same, as %s says.", file.Path)
	}
	return nil
}

// switchOrRequest reads on or off. Any other text switches on, and is a request.
func (c *call) switchOrRequest(choices []choice) (on bool) {
	chosen, ok := named(choices, c.text)
	if !ok {
		c.Request = c.text
	}
	return chosen.word != "off"
}

func brainstormChoices(c *call) ([]choice, error) {
	return onOff(c.Stance.Brainstorm,
		i18n.Text("Steward explores ideas and asks questions, and can change nothing."), i18n.Text("Steward does what you ask.")), nil
}

func brainstorm(c *call) error {
	choices, _ := brainstormChoices(c)
	if c.text == "" {
		c.offer(choices)
		c.Note = i18n.Text("/brainstorm TOPIC switches it on, and begins.")
	} else {
		c.Stance.Brainstorm = c.switchOrRequest(choices)
		c.Note = i18n.Text("This holds for this conversation, from its next request on.")
	}
	if c.say("Brainstorming is off."); c.Stance.Brainstorm {
		c.say("Brainstorming is on: Steward explores ideas and asks questions, and can change nothing.")
	}
	if c.text == "" || c.Stance.Conversation == "" {
		return nil
	}
	return c.amend(protocol.Amendment{Brainstorm: &c.Stance.Brainstorm})
}

func modes(c *call) ([]choice, error) {
	inUse, err := c.Engine.Mode()
	return []choice{{
		word: "ask", aliases: []string{"询问"}, current: inUse == protocol.ModeAsk,
		detail: i18n.Text("Every change waits for your approval."),
	}, {
		word: "read-only", aliases: []string{"readonly", "ro", "只读"}, current: inUse == protocol.ModeReadOnly,
		detail: i18n.Text("Steward reads and answers, and changes nothing."),
	}, {
		word: "auto", aliases: []string{"自动"}, current: inUse == protocol.ModeAuto,
		detail: i18n.Text("Changes and confined commands that can be undone go ahead in your folders. The rest wait for you."),
	}}, err
}

func mode(c *call) error {
	choices, err := modes(c)
	if err != nil {
		return err
	}
	if c.text == "" {
		inUse, err := c.Engine.Mode() // a terminal may have been started with one that is no choice
		c.say("The mode is %s.", cmp.Or(current(choices).word, string(inUse)))
		c.offer(choices)
		return err
	}
	chosen, err := c.pick(choices, c.text)
	if err != nil {
		return err
	}
	next := protocol.Mode(strings.ReplaceAll(chosen.word, "-", "_"))
	c.Text = paragraph(i18n.Sprintf("From the next request on, the mode is %s.", chosen.word), chosen.detail)
	if c.Terminal { // what is allowed for one project must not reach the window unseen
		c.Engine.HoldMode(next)
		c.Changed, c.Note = true, i18n.Text("This holds in this terminal, until you close it.")
		return nil
	}
	c.stored()
	return c.Engine.ChangePreferences(func(p *protocol.Preferences) { p.Mode = next })
}

func followUpChoices(c *call) ([]choice, error) {
	setup, err := c.Engine.Setup()
	return onOff(!setup.Preferences.HideFollowUps, i18n.Text("An answer may come with ideas of what to ask next."), i18n.Text("An answer comes alone.")), err
}

func followUps(c *call) error {
	on, err := c.readSwitch(followUpChoices)
	if c.say("Suggested follow-ups are off."); on {
		c.say("Suggested follow-ups are on.")
	}
	if err != nil || c.text == "" {
		return err
	}
	c.stored()
	return c.Engine.ChangePreferences(func(p *protocol.Preferences) { p.HideFollowUps = !on })
}

func speechChoices(c *call) ([]choice, error) {
	return append(onOff(c.Engine.ReadsAloud(), i18n.Text("Every answer is read aloud."), i18n.Text("An answer is read aloud only when you ask.")),
		choice{word: "read", aliases: []string{"last", "朗读"}, detail: i18n.Text("Read the last answer aloud")},
		choice{word: "stop", aliases: []string{"停止"}, detail: i18n.Text("Stop reading")},
	), nil
}

func speech(c *call) error {
	choices, _ := speechChoices(c)
	if c.text == "" {
		c.Text = current(choices).detail
		c.offer(choices)
		return nil
	}
	chosen, err := c.pick(choices, c.text)
	switch {
	case err != nil:
		return err
	case chosen.word == "stop":
		c.Engine.StopSpeaking()
		c.say("Nothing is being read now.")
		return nil
	case chosen.word != "read":
		c.Text = chosen.detail
		c.stored()
		return c.Engine.SetReadAloud(chosen.word == "on")
	case c.Stance.Conversation == "":
		return c.nothingToDo()
	}
	c.say("Reading the last answer. /speech stop ends it.")
	return c.Engine.ReadLatest(c.Stance.Conversation)
}
