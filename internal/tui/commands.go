package tui

import (
	"context"
	"errors"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"steward/internal/narrate"
	"steward/internal/phrase"
	"steward/protocol"
)

// ownCommands are those that only the terminal has.
var ownCommands = []protocol.SlashCommand{
	{Name: "resume", Hint: "Carry on the last task, if it is unfinished"},
	{Name: "copy", Hint: "Copy the last answer, as Markdown"},
	{Name: "done", Hint: "Dismiss the reminders and notices that are shown"},
	{Name: "snooze", Usage: "[MINUTES]", Hint: "Have the reminders that are shown ring again"},
	{Name: "keys", Hint: "List the keys"},
	{Name: "quit", Hint: "Leave"},
	{Name: "exit", Hint: "The same as /quit"},
}

var keys = []protocol.SlashRow{
	{Label: "Enter", Detail: "Sends, or queues while a task runs"},
	{Label: "Ctrl+J, Alt+Enter", Detail: "A new line. So does Shift+Enter, where the terminal tells it from Enter"},
	{Label: "/ and @", Detail: "Complete a command or a file; Tab takes the row"},
	{Label: "↑ ↓", Detail: "Take back a queued request; earlier requests; follow-ups"},
	{Label: "Tab", Detail: "Goes to the card. There a letter picks an answer, and Enter confirms it"},
	{Label: "PgUp, PgDn, wheel", Detail: "Scroll. Hold Shift to select text with the mouse"},
	{Label: "Ctrl+O", Detail: "Unfolds or folds thinking, arguments, output and receipts"},
	{Label: "Esc, Ctrl+C", Detail: "Stop the task, and the reading aloud"},
	{Label: "Ctrl+D", Detail: "Leaves, if nothing is typed"},
}

const defaultSnooze = 10 // minutes

// run runs a line that the user typed as a command.
func (c *chat) run(draft string) {
	line, _ := c.composer.expand(draft)
	stance := c.stance
	c.occupy("Running "+strings.Fields(line)[0], draft, func(ctx context.Context) (step, error) {
		result, err := c.commands.Run(ctx, stance, line)
		if err != nil {
			return nil, err
		}
		status, _, statusErr := readStatus(c.engine)
		return func() {
			if !c.failed(statusErr) {
				c.setStatus(status)
			}
			c.conclude(draft, result)
		}, nil
	})
}

func (c *chat) conclude(draft string, result protocol.SlashResult) {
	c.adopt(result.Stance)
	c.catchUp()
	c.tally()
	switch {
	case result.Delegated:
		c.failed(c.runOwn(draft, result.Command, result.Argument))
	case (result.Command == "undo" || result.Command == "redo") && !result.Warning:
		// The event has told all.
	case result.Command == "help":
		result.Note = strings.TrimSpace(result.Note + " /keys lists the keys.")
		fallthrough
	default:
		c.show(draft, result)
	}
	if result.Request != "" {
		c.queue = append(c.queue, order{draft: result.Request})
	}
}

func (c *chat) show(draft string, result protocol.SlashResult) {
	if result.Text != "" || result.Note != "" || len(result.Rows) > 0 {
		c.transcript.add(func(l look) []string { return l.result(draft, result) })
	}
}

func (c *chat) runOwn(draft, name, argument string) (err error) {
	switch name {
	case "quit", "exit":
		c.queue = nil
		c.do(tea.Quit)
	case "keys":
		c.show(draft, protocol.SlashResult{Rows: keys})
	case "resume":
		task := c.transcript.task
		if task.finished == nil || !task.finished.Resumable {
			return errors.New("There is no unfinished task to carry on.")
		}
		c.start(draft, func() (protocol.Started, error) { return c.engine.Resume(task.id) })
	case "copy":
		finished := c.transcript.task.finished
		if finished == nil || finished.Reply == "" {
			return errors.New("There is no answer to copy.")
		}
		c.do(tea.SetClipboard(phrase.Printable(finished.Reply)))
		c.hint = "The answer went to the terminal's clipboard, if it allows that."
	case "done":
		return c.dismiss()
	case "snooze":
		return c.snooze(argument)
	}
	return nil
}

func (c *chat) dismiss() (err error) {
	alarms, notices := c.shownOnDesk()
	if len(alarms)+len(notices) == 0 {
		return errors.New("No reminder or notice is waiting.")
	}
	for _, alarm := range alarms {
		err = errors.Join(err, c.engine.DismissAlarm(alarm.ID))
	}
	for _, notice := range notices {
		err = errors.Join(err, c.engine.DismissNotice(notice.ID))
	}
	c.readDesk()
	return err
}

func (c *chat) snooze(argument string) (err error) {
	minutes := defaultSnooze
	if argument != "" {
		if minutes, err = strconv.Atoi(argument); err != nil {
			return errors.New("/snooze takes a number of minutes, such as 30.")
		}
	}
	alarms, _ := c.shownOnDesk()
	if len(alarms) == 0 {
		return errors.New("No reminder is waiting.")
	}
	for _, alarm := range alarms {
		if err := c.engine.SnoozeAlarm(alarm.ID, minutes); err != nil {
			return err
		}
	}
	c.readDesk()
	c.transcript.note(narrate.Say(narrate.Good, "✓ ", "Snoozed for %s.", phrase.Count(minutes, "minute")))
	return nil
}

// result draws what came of a command, under the line that was typed.
func (l look) result(typed string, result protocol.SlashResult) []string {
	inner, s := l.inset(2), plain
	if result.Warning {
		s = amber
	}
	lines := inner.say(muted, typed)
	if result.Text != "" {
		lines = append(lines, inner.say(s, result.Text)...)
	}
	labels := inner.labelWidth(result.Rows)
	for _, row := range result.Rows {
		label := legible(markCurrent(row))
		if row.Detail == "" || inner.measure(label) > labels.width {
			lines = append(lines, inner.wrap(span{accent, label})...)
			label = ""
		}
		if row.Detail != "" {
			columns := labels.width + len(gutter)
			lines = append(lines, hang(labels.pad(l.paint(accent, label))+gutter, columns, inner.inset(columns).say(plain, row.Detail))...)
		}
	}
	if result.Note != "" {
		lines = append(lines, inner.say(muted, result.Note)...)
	}
	return hang(l.paint(muted, "❯ "), 2, lines)
}

func markCurrent(row protocol.SlashRow) string {
	if row.Current {
		return row.Label + " ✓"
	}
	return row.Label
}

// labelWidth returns the look of the column of labels, which takes half of the width at most.
func (l look) labelWidth(rows []protocol.SlashRow) look {
	widest := 0
	for _, row := range rows {
		widest = max(widest, l.measureTyped(markCurrent(row)))
	}
	l.width = min(widest, l.width/2)
	return l
}
