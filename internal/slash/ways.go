package slash

import (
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
