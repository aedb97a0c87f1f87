package agent

import (
	"errors"
	"fmt"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/task"
	"steward/protocol"
)

// retries is how often a refused answer goes back to the model.
const retries = 2

func (l *Loop) plainAnswer(reply model.Reply) (*capability.Claim, error) {
	answer := strings.TrimSpace(reply.Message.Text)
	if answer == "" {
		if l.empties++; l.empties > retries {
			return nil, task.End(protocol.ReasonModel, "The model kept giving empty replies. Try again, or choose another model.")
		}
		return nil, l.remember(Note("Your reply was empty. Go on with the task, or give your answer."))
	}
	if l.empties = 0; reply.Truncated {
		answer += "\n\n*" + i18n.Text("The model's length limit cut this answer short.") + "*"
	}
	return &capability.Claim{Summary: answer}, l.remember(reply.Message)
}

// handIn gives a claim to the gate, and a refusal back to the model.
func (l *Loop) handIn(claim capability.Claim) (accepted bool, err error) {
	failed, err := l.Gate.Judge(claim)
	if err != nil {
		return false, err
	}
	if len(failed) == 0 {
		if l.view.endsWithAnswer() {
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
