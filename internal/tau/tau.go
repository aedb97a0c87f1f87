// Package tau runs the retail domain of τ-bench (Yao et al. 2024; Barres et al. 2025) through Steward's engine.
//
// An agent serves a customer with the tools of a shop, and passes if the shop's database ends as the task's
// gold actions leave it. [Data.Live] measures a model that way, and [Data.Check] tests the harness with scripts.
package tau

import (
	"fmt"

	"steward/internal/capability"
	"steward/internal/engine"
	"steward/internal/eval"
	"steward/internal/stage"
	"steward/internal/tau/retail"
)

// Suite is the name of the evaluation, and of its folder in the test data.
const Suite = "tau-retail"

// Options say how the tasks are run.
type Options struct {
	// Tries is how often each task is tried.
	Tries int
	// Limits bound each of the agent's turns.
	Limits stage.Limits
	// Progress is told of each run before it starts.
	Progress func(doing string, done, total int)
}

// A Report adds the conversations of a live run to what every suite reports. Its attempts count the agent's tokens only.
type Report struct {
	eval.Report
	CustomerModel string         `json:"customer_model,omitempty"`
	Conversations []Conversation `json:"conversations,omitempty"`
}

func (r *Report) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

const agentRole = "You serve the customers of an online shop in a chat, and keep to the policy below. " +
	"Each reply of yours is either a tool call or a message to the customer, never both. Text in [Steward: ...] comes from the host."

// A counter is a stage whose agent has a new shop's tools and policy, and nothing of Steward's own.
type counter struct {
	*stage.Stage
	shop *retail.Shop
}

func (d *Data) openCounter(agent *stage.Model, limits stage.Limits) (counter, error) {
	shop := retail.Open(d.records)
	domain := &capability.Domain{Instructions: agentRole + "\n\n" + d.policy, Capabilities: shop.Capabilities(), Receive: shop.Receive}
	s, err := stage.Open(stage.Setup{Model: agent, Limits: limits, Configure: func(o *engine.Options) { o.Domain = domain }})
	return counter{s, shop}, err
}
