package tau

import (
	"context"
	"errors"
	"slices"
	"strings"

	"steward/internal/model"
	"steward/protocol"
)

const customerRole = `You play a customer who is chatting with a shop's agent. Your part is set out below.
- Write only the customer's next message, in your own words and as briefly as people do in a chat.
- Give a detail when you are asked for it, and not all at once.
- You know only what your part says. Never invent an id, an address or any other fact: say that you do not know.
- Keep to your part exactly, with all its conditions and changes of mind, and stay until each of your wishes is met or refused.
To leave, send one of these and nothing else. The agent never sees that message, so do not leave while it waits for your yes.
###STOP### when the agent has said that all is done, or that nothing more can be done.
###TRANSFER### when the agent has handed you over to a person.
###OUT-OF-SCOPE### when your part does not say how to go on.`

// farewells end a conversation wherever they stand in a message. They are the benchmark's.
var farewells = []string{"###STOP###", "###TRANSFER###", "###OUT-OF-SCOPE###"}

// A customer is a model that plays a task's scenario. It sees what the agent says, and never a call or the gold actions.
type customer struct {
	model   model.Model
	request model.Request
	usage   protocol.Usage
}

func newCustomer(m model.Model, t task) *customer {
	system, part := customerRole, t.Scenario.Instructions
	for _, section := range [][2]string{
		{"Who you are", t.Scenario.Persona}, {"Why you are writing", part.Reason},
		{"What you know", part.Known}, {"What you do not know", part.Unknown}, {"How you behave", part.Conduct},
	} {
		if strings.Trim(section[1], ". ") != "" { // some tasks have a full stop for nothing
			system += "\n\n" + section[0] + ":\n" + section[1]
		}
	}
	return &customer{model: m, request: model.Request{System: system}}
}

// answer returns what the customer says to the agent's words, and whether it has left with that.
func (c *customer) answer(ctx context.Context, heard string) (said string, left bool, err error) {
	const tries = 3
	c.request.Messages = append(c.request.Messages, model.Message{Role: model.User, Text: heard})
	for range tries {
		reply, err := c.model.Reply(ctx, c.request, nil)
		if err != nil {
			return "", false, err
		}
		c.usage = c.usage.Plus(reply.Usage())
		if said = strings.TrimSpace(reply.Message.Text); said != "" {
			c.request.Messages = append(c.request.Messages, model.Message{Role: model.Assistant, Text: said})
			return said, slices.ContainsFunc(farewells, func(word string) bool { return strings.Contains(said, word) }), nil
		}
	}
	return "", false, errors.New("it kept giving empty replies")
}
