package slash

import (
	"cmp"
	"slices"

	"steward/internal/i18n"
	"steward/protocol"
)

// anyEffort is the word for leaving the effort to the server.
const anyEffort = "default"

func efforts(inUse protocol.Effort) []choice {
	choices := []choice{
		{word: anyEffort, aliases: []string{"auto", "默认"}, detail: i18n.Text("The server decides how hard the model thinks.")},
		{word: string(protocol.EffortNone), aliases: []string{"无"}, detail: i18n.Text("The model answers without thinking first.")},
		{word: string(protocol.EffortLow), aliases: []string{"低"}, detail: i18n.Text("The model thinks briefly.")},
		{word: string(protocol.EffortMedium), aliases: []string{"中"}, detail: i18n.Text("The model thinks for a while.")},
		{word: string(protocol.EffortHigh), aliases: []string{"高"}, detail: i18n.Text("The model thinks hard, which takes longer and costs more.")},
	}
	for i := range choices {
		choices[i].current = choices[i].word == cmp.Or(string(inUse), anyEffort)
	}
	return choices
}

func showings(hidden bool) []choice {
	return []choice{
		{word: "show", aliases: append([]string{"on", "显示"}, onWords...), detail: i18n.Text("The model's thinking is shown."), current: !hidden},
		{word: "hide", aliases: append([]string{"off", "隐藏"}, offWords...), detail: i18n.Text("The model's thinking is hidden."), current: hidden},
	}
}

// thinkingChoices has the efforts only where there is a model to tune.
func thinkingChoices(c *call) ([]choice, error) {
	setup, err := c.Engine.Setup()
	choices := showings(setup.Preferences.HideThinking)
	if server, err := c.server(); err == nil {
		choices = slices.Concat(efforts(server.Effort), choices)
	}
	return choices, err
}

func thinking(c *call) error {
	if c.text == "" {
		choices, err := thinkingChoices(c)
		for _, o := range choices {
			if o.current {
				c.Text = paragraph(c.Text, o.detail)
			}
		}
		c.offer(choices)
		c.noteOwnModel()
		return err
	}
	chosen, err := c.pick(slices.Concat(efforts(""), showings(false)), c.text)
	if err != nil {
		return err
	}
	if c.Text = chosen.detail; chosen.word == "show" || chosen.word == "hide" {
		if c.stored(); chosen.word == "hide" {
			c.Text = paragraph(c.Text, i18n.Text("It thinks as much as before: /thinking none stops that."))
		}
		return c.Engine.ChangePreferences(func(p *protocol.Preferences) { p.HideThinking = chosen.word == "hide" })
	}
	server, err := c.server()
	if err != nil {
		return err
	}
	if server.Effort = ""; chosen.word != anyEffort {
		server.Effort = protocol.Effort(chosen.word)
		c.Text = paragraph(c.Text, i18n.Sprintf("If %s has no such setting, it goes on without.", nameOf(server)))
	}
	return c.use(server)
}
