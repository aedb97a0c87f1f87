package agent

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"

	"steward/internal/capability"
	"steward/internal/model"
	"steward/internal/task"
	"steward/protocol"
)

const (
	// retries is how often a refused answer goes back to the model.
	retries = 2

	warnAtRepeat = 3
	failAtRepeat = 6

	cutOffNote = "\n[Steward: the length limit cut your reply short. Send less at once.]"
)

// handIn gives a claim to the gate, and a refusal back to the model.
func (l *Loop) handIn(claim capability.Claim) (accepted bool, err error) {
	failed, err := l.Gate.Judge(claim)
	if err != nil {
		return false, err
	}
	if len(failed) == 0 {
		if l.history.endsWithAnswer() {
			return true, nil
		}
		// Chat templates expect the assistant to have the last word before the user's next.
		return true, l.remember(model.Message{Role: model.Assistant, Text: claim.Summary})
	}
	var details []string
	for _, check := range failed {
		details = append(details, fmt.Sprintf("%s: %s", check.Name, check.Detail))
	}
	if l.refusals++; l.refusals > retries {
		return false, task.End(protocol.ReasonGate, "The model's answer failed Steward's checks %d times, so it is not shown. %s",
			l.refusals, failed[0].Detail)
	}
	return false, errors.Join(
		l.Task.Emit(protocol.ClaimRefused{Checks: failed}),
		l.remember(Note("Your answer was refused, because these checks failed. Mend it and answer again.\n"+strings.Join(details, "\n"))),
	)
}

func checkBudget(usage protocol.Usage, budget protocol.Budget) error {
	const message = "The task used up its budget of %d %s. Resume it to go on, or raise the budget."
	switch {
	case usage.Calls > budget.Calls:
		return task.End(protocol.ReasonBudget, message, budget.Calls, "calls")
	case usage.Tokens() > budget.Tokens:
		return task.End(protocol.ReasonBudget, message, budget.Tokens, "tokens")
	}
	return nil
}

// A repeatGuard notices a model that goes round in circles: the same calls with
// the same results, and nothing new between them.
type repeatGuard struct {
	// counts has every call so far, with how often it came since anything was last new.
	counts map[[sha256.Size]byte]int
}

// watch returns a warning for the model, or the error that ends the task.
func (g *repeatGuard) watch(calls []model.Call, results []capability.Result) (warning string, err error) {
	if g.counts == nil {
		g.counts = map[[sha256.Size]byte]int{}
	}
	inReply, isNew := map[[sha256.Size]byte]bool{}, false
	for i, call := range calls {
		key := sha256.Sum256(fmt.Appendf(nil, "%q %q %q", call.Name, strings.Join(strings.Fields(call.Arguments), ""), results[i].Text))
		_, seen := g.counts[key]
		inReply[key], isNew = true, isNew || !seen
	}
	if isNew {
		for key := range g.counts {
			g.counts[key] = 0
		}
	}
	most := 0
	for key := range inReply {
		g.counts[key]++
		most = max(most, g.counts[key])
	}
	switch {
	case most >= failAtRepeat:
		return "", task.End(protocol.ReasonLoop, "The model kept repeating the same call. Try other words, or another model.")
	case most >= warnAtRepeat:
		return fmt.Sprintf("\n[Steward: warning: you have repeated this call %d times with the same result. "+
			"Do something else or give your answer, or the task will fail.]", most), nil
	}
	return "", nil
}
