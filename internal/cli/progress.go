package cli

import (
	"os"
	"slices"
	"strings"

	"steward/internal/phrase"
	"steward/protocol"
)

var stageMarks = map[protocol.Stage]string{
	protocol.StageWaiting: "·", protocol.StageRunning: "▸",
	protocol.StageDone: "✓", protocol.StageSkipped: "–", protocol.StageFailed: "✗", protocol.StageAnswered: "?",
}

// progress shows how a long job is getting on.
func (p *printer) progress(body protocol.Body) {
	switch body := body.(type) {
	case protocol.PlanUpdated:
		p.plan(body)
	case protocol.SubtaskStarted:
		p.subtasks = append(p.subtasks, body.Subtask)
		line(os.Stderr, "%s Subtask %d: %s", stageMarks[protocol.StageRunning], len(p.subtasks), phrase.Clip(body.Goal, 200))
	case protocol.SubtaskFinished:
		line(os.Stderr, "%s Subtask %d: %s", stageMarks[body.Stage], slices.Index(p.subtasks, body.Subtask)+1, phrase.Clip(body.Report, 200))
	case protocol.GuardWarned:
		line(os.Stderr, "  ! %s", body.Message)
	case protocol.HistoryCompacted:
		line(os.Stderr, "  Condensed %s to make room: about %d tokens, from %d.",
			phrase.Count(body.Messages, "earlier message"), body.After, body.Before)
	}
}

// plan shows the steps that are new or have moved on.
func (p *printer) plan(plan protocol.PlanUpdated) {
	for i, step := range plan.Steps {
		if i < len(p.steps) && p.steps[i] == step {
			continue
		}
		text := step.Do
		if step.If != "" {
			text += " (if " + step.If + ")"
		}
		line(os.Stderr, "%s Step %d of %d: %s", stageMarks[step.Stage], i+1, len(plan.Steps), text)
	}
	p.steps = plan.Steps
}

func printQuestion(card protocol.Card) {
	w := os.Stderr
	if isTerminal(w) {
		_, _ = w.WriteString("\a") // the question is there without the bell too
	}
	if q := card.Question; q.Server == "" {
		line(w, "\nThe model asks: “%s”", q.Text)
	} else {
		line(w, "\nThe MCP server %s asks this. Your answer goes to it, and approves nothing.", q.Server)
		for text := range strings.Lines(q.Text) {
			line(w, "  │ %s", strings.TrimSpace(text))
		}
		if q.Link != "" {
			line(w, "  It wants you to open %s", q.Link)
		}
	}
	for i, option := range card.Question.Options {
		if option == card.Question.Recommended {
			option += " (recommended, and taken if no one answers)"
		}
		line(w, "  %d. %s", i+1, option)
	}
	for _, warning := range card.Warnings {
		line(w, "  ! %s", warning)
	}
}
