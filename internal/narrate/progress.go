package narrate

import (
	"cmp"
	"strings"

	"steward/internal/phrase"
	"steward/protocol"
)

// brief is how many characters of a longer text a line holds.
const brief = 200

var stages = map[protocol.Stage]Line{
	protocol.StageWaiting: {Tone: Aside, Lead: "· "}, protocol.StageRunning: {Tone: Plain, Lead: "▸ "},
	protocol.StageDone: {Tone: Good, Lead: "✓ "}, protocol.StageSkipped: {Tone: Aside, Lead: "– "},
	protocol.StageFailed: {Tone: Bad, Lead: "✗ "}, protocol.StageAnswered: {Tone: Plain, Lead: "? "},
}

// Step tells of the step of a plan that has the index i.
func Step(plan protocol.PlanUpdated, i int) Line {
	step := plan.Steps[i]
	text := step.Do
	if step.If != "" {
		text += " (if " + step.If + ")"
	}
	return Say(stages[step.Stage].Tone, stages[step.Stage].Lead, "Step %d of %d: %s", i+1, len(plan.Steps), text)
}

// Subtask tells of a subtask's goal or its report.
func Subtask(number int, stage protocol.Stage, text string) Line {
	return Say(stages[stage].Tone, stages[stage].Lead, "Subtask %d: %s", number, phrase.Clip(text, brief))
}

// Incident tells of an event that stands by itself. It returns nothing for the others.
func Incident(body protocol.Body) (lines []Line) {
	switch body := body.(type) {
	case protocol.ModelSwitched:
		return []Line{Say(Warning, "↪ ", "Switched to %s at %s. %s", body.Model, body.Host, body.Cause)}
	case protocol.ImageDescribed:
		return []Line{Say(Good, "✓ ", "%s described %s: “%s”", body.By.Model, body.Image.Name, phrase.Clip(body.Text, brief))}
	case protocol.GuardWarned:
		return Warnings([]string{body.Message})
	case protocol.HistoryCompacted:
		return []Line{Say(Aside, "", "Condensed %s to make room: about %d tokens, from %d.",
			phrase.Count(body.Messages, "earlier message"), body.After, body.Before)}
	case protocol.ClaimRefused:
		for _, check := range body.Checks {
			lines = append(lines, Say(Bad, "✗ ", "The answer went back to the model. %s", check.Detail))
		}
	}
	return lines
}

// Printed reports whether a call ran a command or a script, whose output is in its preview.
func Printed(call protocol.CallFinished) bool {
	return call.Preview != nil && call.Preview.Kind == protocol.PreviewTerminal
}

// Call tells how a call ended, without what it printed.
func Call(call protocol.CallFinished) []Line {
	tone, mark, summary := Bad, "✗ ", call.Summary
	if call.Outcome.Succeeded() {
		tone, mark = Good, "✓ "
	}
	switch {
	case Printed(call) && !strings.Contains(summary, call.Preview.Summary):
		summary += " (" + call.Preview.Summary + ")"
	case !Printed(call) && tone == Bad:
		reason, _, _ := strings.Cut(cmp.Or(call.Reason, strings.TrimPrefix(call.Result, "Error: ")), "\n")
		summary += ". " + phrase.Clip(phrase.Sentence(reason), brief)
	}
	lines := []Line{Say(tone, mark, "%s", summary)}
	if Printed(call) && len(call.Preview.Thumbnails) > 0 {
		lines = append(lines, Say(Aside, "  ", "It drew %s. The window shows this conversation with its plots.",
			phrase.Count(len(call.Preview.Thumbnails), "plot")))
	}
	return lines
}

// Output sets off each line that a command printed with a bar, so that none can pass for Steward's own.
func Output(piece protocol.CallOutput) (lines []Line) {
	if piece.Skipped > 0 {
		lines = append(lines, Say(Aside, "  ", "… %s left out here", phrase.Bytes(piece.Skipped)))
	}
	return append(lines, Quote("  | ", piece.Text)...)
}

// Alarm tells of a reminder that has come due.
func Alarm(alarm protocol.Alarm) []Line {
	lines := []Line{Say(Warning, "", "Reminder: %s", alarm.Reminder.Message)}
	if alarm.Missed > 1 {
		lines[0] = Say(Warning, "", "Reminder (late, it was due %s and was missed %d times): %s",
			phrase.Time(alarm.Reminder.At), alarm.Missed, alarm.Reminder.Message)
	} else if alarm.Late {
		lines[0] = Say(Warning, "", "Reminder (late, it was due %s): %s", phrase.Time(alarm.Reminder.At), alarm.Reminder.Message)
	}
	if alarm.Problem != "" {
		lines = append(lines, Say(Aside, "  ", "The desktop showed no notification. %s", alarm.Problem))
	}
	return lines
}

// Skills says what in the workspace a task will not follow.
func Skills(skills protocol.Skills) []Line {
	switch {
	case skills.AwaitsTrust:
		return []Line{Say(Warning, "", "The workspace has an AGENTS.md or skills, which are not used until you trust it: steward skills trust %q",
			skills.Workspace)}
	case skills.Problem != "":
		return []Line{Say(Warning, "", "%s", skills.Problem)}
	}
	return nil
}

// Noted tells of a fact that was drawn from what the user typed.
func Noted(fact protocol.Fact) Line {
	return Say(Aside, "", "Remembered: %s (to erase it: steward memory delete %s)", fact.Text, fact.ID)
}
