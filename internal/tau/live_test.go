package tau

import (
	"context"
	"errors"
	"net/http"
	"testing"

	"steward/internal/config"
	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/model"
	"steward/internal/model/modeltest"
	"steward/internal/stage"
	"steward/internal/tau/retail"
	"steward/protocol"
)

// liveModel returns the model of a user who has a server of the test's, with the profile of a small model.
func liveModel(t *testing.T, server *modeltest.Server) *stage.Model {
	home := disktest.Dir(t, nil)
	for _, name := range []string{"OPENAI_BASE_URL", "OPENAI_API_KEY", "OPENAI_MODEL", "STEWARD_SCRIPT"} {
		t.Setenv(name, "")
	}
	t.Setenv("STEWARD_HOME", home)
	_, err := config.Update(home, func(s *config.Settings) error {
		s.Server = protocol.Server{BaseURL: server.URL, Model: modeltest.Model, Profile: protocol.ProfileSix}
		return nil
	})
	must(t, err)
	m, err := stage.Live("")
	must(t, err)
	t.Cleanup(func() { must(t, m.Close()) })
	return m
}

func TestAConversationOnOneServer(t *testing.T) {
	server := modeltest.Start(t)
	// The customer is offered no tools, and so gets the server's answer on the side.
	says := func(agent, customer string) modeltest.Turn {
		return modeltest.Func(func(modeltest.Request) modeltest.Turn {
			server.AnswerSide(customer)
			return modeltest.Say(agent)
		})
	}
	server.AnswerSide("I always prefer email. Please cancel an order.")
	server.Add(
		says("Who are you?", "one@shop.example"),
		modeltest.Calls(modeltest.Call{Name: "get_order_details", Arguments: `{"order_id":"gifted"}`}),
		says("Cancel #gifted?", "Yes."),
		modeltest.Calls(modeltest.Call{Name: "cancel_pending_order", Arguments: cancelGifted}),
		says("It is cancelled.", "Thanks. ###STOP###"),
	)
	d, m := testShop(t, "cancel"), liveModel(t, server)
	report, err := d.Live(t.Context(), Cast{m, m, DefaultTurns}, once)
	must(t, err)
	expect.Equal(t, []string{"task cancel: passed"}, results(report.Attempts))
	attempt, talk := report.Attempts[0], report.Conversations[0]
	expect.Equal(t, []Line{
		{"customer", "I always prefer email. Please cancel an order."}, {"agent", "Who are you?"}, {"customer", "one@shop.example"},
		{"call", `get_order_details {"order_id":"gifted"}`}, {"error", `Error: there is no order "gifted"`}, {"agent", "Cancel #gifted?"},
		{"customer", "Yes."}, {"call", `cancel_pending_order {"order_id":"#gifted","reason":"no longer needed"}`}, {"agent", "It is cancelled."},
		{"customer", "Thanks. ###STOP###"},
	}, talk.Lines)
	expect.Equal(t, []int{3, 1, 5, 4}, []int{talk.Turns, attempt.Cards, attempt.Requests, talk.Customer.Requests})
	expect.Equal(t, float64(talk.Customer.InputTokens), report.Tables[len(report.Tables)-1].Rows[0].Figures["input"])
	expect.Equal(t, modeltest.Model, report.CustomerModel)

	agent := server.Requests()[4]
	expect.Equal(t, retail.Open(d.records).Capabilities().Names(), agent.Tools)
	expect.Equal(t, agentRole+"\n\n"+d.policy, agent.Messages[0].Content)
	expect.Contains(t, string(agent.Body), "Please cancel an order.", "Who are you?")
	expect.Lacks(t, string(agent.Body), "You no longer need")

	expect.Equal(t, 4, len(server.Side())) // none is for the memory
	customer := server.Side()[3]
	expect.Contains(t, customer.Messages[0].Content, "You no longer need order #gifted.", "Your address is one@shop.example.")
	expect.Lacks(t, string(customer.Body), "cancel_pending_order", "The test shop", "How you behave")
	expect.Equal(t, []modeltest.Message{{Role: "assistant", Content: "Yes."}, {Role: "user", Content: "It is cancelled."}}, customer.Messages[6:])
}

// lines is a customer that says them in turn, and then fails.
type lines []string

func (l *lines) Reply(context.Context, model.Request, func(model.Delta)) (model.Reply, error) {
	if len(*l) == 0 {
		return model.Reply{}, errors.New("the server is gone")
	}
	text := (*l)[0]
	*l = (*l)[1:]
	return model.Reply{Message: model.Message{Text: text}}, nil
}

func TestHowConversationsEnd(t *testing.T) {
	skipIfShort(t)
	cancel := stage.Call("cancel_pending_order", cancelGifted)
	for want, c := range map[string]struct {
		customer lines
		agent    []stage.Step
	}{
		"passed": {lines{"", "Cancel.", "###TRANSFER###"}, []stage.Step{cancel}},
		"failed The database differs from the gold one in order #gifted": {lines{"Cancel.", "###OUT-OF-SCOPE###"}, nil},
		"failed The customer had not left after turn 2.":                 {lines{"Cancel.", "Hm.", "Hm."}, []stage.Step{cancel}},
		"failed The agent's turn did not end.":                           {lines{"Cancel."}, []stage.Step{cancel, stage.Say(""), stage.Say(""), stage.Say("")}},
		"skipped The customer's model failed. It left before":            {lines{"###STOP###"}, nil},
		"skipped The customer's model failed. It kept giving empty":      {lines{"Cancel.", "", " ", ""}, nil},
		"skipped The customer's model failed. The server is gone.":       {lines{"Cancel."}, nil},
	} {
		report, err := testShop(t, "cancel").Live(t.Context(), Cast{stage.Scripted(stage.Script(c.agent...)), stage.Scripted(&c.customer), 2}, once)
		must(t, err)
		expect.Contains(t, results(report.Attempts)[0], want)
	}
}

func TestAModelThatNeverAnswersEndsTheRun(t *testing.T) {
	broken := liveModel(t, modeltest.Start(t, modeltest.Fail(http.StatusUnauthorized, "wrong key")))
	for want, cast := range map[string]Cast{
		"The customer's model failed": {broken, stage.Scripted(&lines{}), 2},
		"needs an API key":            {broken, stage.Scripted(&lines{"Cancel."}), 2},
	} {
		report, err := testShop(t).Live(t.Context(), cast, once)
		expect.Error(t, err, want)
		expect.Equal(t, protocol.CodeSetup, protocol.AsError(err).Code)
		expect.Equal(t, 0, len(report.Attempts))
	}
}
