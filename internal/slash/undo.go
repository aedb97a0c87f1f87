package slash

import (
	"steward/internal/phrase"
	"steward/protocol"
)

type reverser func(task string) (protocol.Reversal, error)

// work returns what the open conversation's tasks have done, the latest first.
func (c *call) work() ([]protocol.Work, error) {
	overview, err := c.Engine.Overview(c.Stance.Conversation)
	return overview.Work, err
}

func undo(c *call) error {
	all, err := c.work()
	if err != nil {
		return err
	}
	for _, work := range all {
		// What an undo went around must not bar the way to earlier tasks. A live task is for the engine to refuse.
		if last := len(work.Turns) - 1; (work.Undoable || work.Live) && (last < 0 || !work.Turns[last].Undo) {
			c.say("Undid “%s”.", phrase.Clip(work.Request, 60))
			return c.reverse(work, c.Engine.Undo, c.Engine.UndoRest)
		}
	}
	return protocol.Errorf(protocol.CodeConflict, "There is nothing for /undo to do: no change of this conversation stands that can be undone.")
}

func redo(c *call) error {
	all, err := c.work()
	if err != nil {
		return err
	}
	var latest protocol.Work
	var undoneAt int64
	for _, work := range all {
		if last := len(work.Turns) - 1; last < 0 || !work.Turns[last].Undo {
			continue
		}
		events, err := c.Engine.Reversals(work.Task)
		if err != nil {
			return err
		}
		if seq := events[len(events)-1].Seq; seq > undoneAt {
			latest, undoneAt = work, seq
		}
	}
	if undoneAt == 0 {
		return protocol.Errorf(protocol.CodeConflict, "There is nothing for /redo to do: no task of this conversation is undone.")
	}
	c.say("Redid “%s”.", phrase.Clip(latest.Request, 60))
	return c.reverse(latest, c.Engine.Redo, c.Engine.RedoRest)
}

// reverse undoes or redoes a task: all of it or, after "rest", what no later work is in the way of.
func (c *call) reverse(work protocol.Work, all, rest reverser) error {
	if c.text != "" {
		if _, err := c.pick([]choice{{word: "rest"}}, c.text); err != nil {
			return err
		}
		all = rest
	}
	reversal, err := all(work.Task)
	if err != nil {
		possible, err := c.obstructed(work.Request, err)
		if line := "/" + c.Command + " rest"; possible != "" {
			c.Rows = append(c.Rows, protocol.SlashRow{Label: line, Detail: possible, Line: line})
		}
		return err
	}
	c.Changed, c.Text, c.Note = true, phrase.Paragraph(c.Text, reversal.Summary), phrase.Paragraph(reversal.Notes...)
	c.conflicts(reversal.Kept)
	return nil
}

// obstructed makes a result of a refusal that later work has caused, and returns what could be done around that work.
// It gives any other error back.
func (c *call) obstructed(request string, refusal error) (possible string, err error) {
	obstacle := protocol.AsError(refusal).Obstacle
	if obstacle == nil {
		return "", refusal
	}
	c.Warning = true
	c.say("The changes of “%s” stay as they are, because later work is in the way.", phrase.Clip(request, 60))
	c.conflicts(obstacle.Conflicts)
	return obstacle.Rest, nil
}

func (c *call) conflicts(conflicts []protocol.Conflict) {
	for _, conflict := range conflicts[:min(len(conflicts), mostRows)] {
		c.row(conflict.Path, conflict.Reason)
	}
	c.more(len(conflicts))
}
