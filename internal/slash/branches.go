package slash

import (
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

// checkpoints returns the open conversation's, the latest first.
func checkpoints(c *call) (choices []choice, err error) {
	last, _, err := c.Engine.LatestTask(c.Stance.Conversation)
	if err != nil {
		return nil, err
	}
	outline, err := c.Engine.Outline(c.Stance.Conversation)
	taken := map[string]int{}
	for _, point := range slices.Backward(outline.Checkpoints) {
		detail := phrase.Time(point.At) + " · " + phrase.Clip(point.Request, 80)
		choices = append(choices, choice{word: point.Name, id: point.Task, detail: detail, current: point.Task == last}.numbered(taken))
	}
	return choices, err
}

func listCheckpoints(c *call) error {
	choices, err := checkpoints(c)
	if c.say("This conversation has %s.", phrase.Count(len(choices), "checkpoint")); len(choices) == 0 {
		c.say("This conversation has no checkpoint.")
	}
	c.offerAs("load", choices)
	c.Note = i18n.Text("/save NAME names this point, and /load NAME returns to one.")
	return err
}

func save(c *call) error {
	name := strings.TrimSpace(unquote(c.text))
	if name == "" {
		return listCheckpoints(c)
	}
	last, _, err := c.Engine.LatestTask(c.Stance.Conversation)
	if err != nil {
		return err
	}
	choices, err := checkpoints(c)
	if err != nil {
		return err
	}
	if other, ok := named(choices, name); ok && other.id != last {
		return protocol.Errorf(protocol.CodeConflict, "An earlier checkpoint is called “%s”. Choose another name.", shown(other.word))
	}
	if c.say("This point is saved as “%s”.", shown(name)); current(choices).word != "" {
		c.say("This point was saved as “%s”, and is now called “%s”.", shown(current(choices).word), shown(name))
	}
	c.Changed, c.Note = true, i18n.Text("A checkpoint belongs to this conversation, and holds no files. /load returns to it.")
	return c.Engine.NameCheckpoint(last, name)
}

// fates are what can become of changes that a departure leaves behind.
func fates() []choice {
	return []choice{
		{word: "keep", detail: i18n.Text("Go ahead, and keep the changes")},
		{word: "undo", detail: i18n.Text("Undo the changes first")},
	}
}

func load(c *call) error {
	choices, err := checkpoints(c)
	if err != nil || c.text == "" || len(choices) == 0 {
		return listCheckpoints(c)
	}
	name, fate := c.text, choice{}
	if _, whole := named(choices, name); !whole {
		if at := strings.LastIndex(name, " "); at > 0 {
			if fate, _ = named(fates(), name[at+1:]); fate.word != "" {
				name = strings.TrimSpace(name[:at])
			}
		}
	}
	chosen, err := c.pick(choices, name)
	if err != nil {
		return err
	}
	if free, err := c.depart(protocol.SlashDeparture{Task: chosen.id, Line: "/load " + chosen.word}, fate.word); !free {
		return err
	}
	c.say("You are back at “%s”.", chosen.word)
	c.Changed, c.Note = true, i18n.Text("What came after it is kept, as another version.")
	return c.Engine.GoBack(chosen.id)
}

func retry(c *call) error {
	last, started, err := c.Engine.LatestTask(c.Stance.Conversation)
	if err != nil {
		return err
	}
	var fate choice
	if c.text != "" {
		if fate, err = c.pick(fates(), c.text); err != nil {
			return err
		}
	}
	if free, err := c.depart(protocol.SlashDeparture{Task: last, Revised: true, Line: "/retry"}, fate.word); !free {
		return err
	}
	submission := c.Stance.Submission(started.Request)
	submission.Revises = last
	again, err := c.Engine.Submit(submission)
	c.Started, c.Changed = &again, true
	return err
}

// depart deals with the changes that a step to another branch would leave standing, and reports whether it can be taken.
// If they have no fate yet, the result asks for one.
func (c *call) depart(departure protocol.SlashDeparture, fate string) (free bool, err error) {
	if conversation, err := c.conversation(); err != nil {
		return false, err
	} else if conversation.State.Live() {
		return false, protocol.Errorf(protocol.CodeConflict, "Steward is still working in this conversation. Wait for it to finish, or stop it.")
	}
	standing, err := c.Engine.LaterChanges(departure.Task, departure.Revised)
	if err != nil || len(standing) == 0 || fate == "keep" {
		return err == nil, err
	}
	if fate == "undo" {
		return c.undoAll(standing)
	}
	c.say("That would leave changes standing, since only undo puts files back.")
	for _, leftover := range standing {
		c.row(phrase.Clip(leftover.Request, 60), leftover.Summary)
	}
	for _, o := range fates() {
		line := departure.Line + " " + o.word
		c.Rows = append(c.Rows, protocol.SlashRow{Label: line, Detail: o.detail, Line: line})
	}
	departure.Line += " keep"
	c.Warning, c.Departure = true, &departure
	return false, nil
}

// undoAll undoes tasks in turn, and stops at one that later work is in the way of.
func (c *call) undoAll(leftovers []protocol.Leftover) (done bool, err error) {
	for _, leftover := range leftovers {
		if !leftover.Undoable {
			continue
		}
		reversal, err := c.Engine.Undo(leftover.Task)
		if err != nil {
			_, err = c.obstructed(leftover.Request, err)
			return false, err
		}
		c.Changed = true
		c.row(i18n.Sprintf("Undid “%s”", phrase.Clip(leftover.Request, 60)), reversal.Summary)
	}
	return true, nil
}
