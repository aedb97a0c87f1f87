package tui

import (
	"slices"
	"strconv"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"steward/internal/narrate"
	"steward/internal/phrase"
	"steward/protocol"
)

// A card is the one at the head of the queue, with what the user has done to it so far.
//
// It never takes the keys by itself, and no single key decides it: Tab goes to it, a letter or an arrow
// picks a choice, and Enter confirms that. Words that are typed at it go to the composer.
type card struct {
	protocol.Card
	workspace narrate.Workspace
	// title is that of its conversation.
	title   string
	expires time.Time

	// focused is true while the card has the keys, and calm once the keyboard has paused. See [chat.unsettle].
	focused, calm bool
	// picked is an index of the choices, or -1. If a letter picked it, that is typed.
	picked int
	typed  string
	// note is there while one is being written for the choice.
	note     *editor
	unticked map[int]bool
	problem  string

	sheet sheet
}

// A choice is one way to answer a card.
type choice struct {
	key, label, meaning string
	decision            protocol.Decision
}

func newCard(c protocol.Card) *card {
	return &card{Card: c, picked: -1, unticked: map[int]bool{}}
}

func (c *card) choices() []choice {
	if c.Question != nil {
		return replies(*c.Question)
	}
	approve := choice{"y", "Approve", "These changes, once.", protocol.DecisionApprove}
	if len(c.unticked) > 0 {
		approve.label = "Approve " + number(len(c.Effects)-len(c.unticked)) + " of " + number(len(c.Effects))
		approve.meaning = "The ticked rows, without any that depend on the others."
	}
	choices := []choice{approve}
	if len(c.TaskFolders) > 0 {
		meaning := "Also later changes that can be undone in " + phrase.List(c.TaskFolders) + ", until the task ends."
		choices = append(choices, choice{"t", "For this task", meaning, protocol.DecisionAllowTask})
	}
	if c.Folder != "" {
		choices = append(choices, choice{"f", "Allow the folder", "Also grants " + c.Folder + " for good.", protocol.DecisionAllowFolder})
	}
	if len(c.Tools) > 0 {
		meaning := "Also lets " + phrase.List(c.Tools) + " run without a card, with any arguments, until you revoke that."
		choices = append(choices, choice{"a", "Always allow", meaning, protocol.DecisionAllowTool})
	}
	return append(choices,
		choice{"c", "Ask for changes", "Say what should be different.", protocol.DecisionRequestChanges},
		choice{"n", "Reject", "Nothing of this is done, and the task ends.", protocol.DecisionReject})
}

// replies are the choices of a question, beside its options.
func replies(q protocol.Question) (choices []choice) {
	if !q.Closed {
		choices = append(choices, choice{"w", "Write an answer", "It approves nothing. Never give a password here.", protocol.DecisionAnswer})
	}
	pass := choice{"d", "Let the model decide", "The task goes on without your answer.", protocol.DecisionApprove}
	if q.Server != "" {
		pass.label = "Decline"
	}
	return append(choices, pass, choice{"n", "End the task", "Nothing more is done.", protocol.DecisionReject})
}

// leave gives the keys back, and forgets the choice.
func (c *card) leave() { c.focused, c.picked, c.typed, c.note, c.problem = false, -1, "", nil, "" }

// press takes a key. It returns the answer if the key gave one, or else text that turned out to be the composer's.
func (c *card) press(key tea.KeyPressMsg) (answer *protocol.Answer, stray string) {
	c.problem = ""
	if c.note != nil {
		return c.write(key), ""
	}
	if key.Text != "" || !c.calm {
		if !c.calm || c.typed != "" || !c.letter(strings.ToLower(key.Text)) {
			stray = c.typed + key.Text
			c.leave()
		}
		return nil, stray
	}
	c.typed = ""
	switch count := len(c.choices()); key.Keystroke() {
	case "esc", "tab", "shift+tab":
		c.leave()
	case "right":
		c.picked = (c.picked + 1) % count
	case "left":
		c.picked = (max(c.picked, 0) + count - 1) % count
	case "backspace":
		c.picked = -1
	case "enter":
		return c.confirm(), ""
	default:
		if c.sheet.press(key.Keystroke()) && c.Question != nil {
			c.picked = -1
		}
	}
	return nil, ""
}

// letter reports whether a character means something to the card.
func (c *card) letter(letter string) bool {
	option, _ := strconv.Atoi(letter)
	switch at := slices.IndexFunc(c.choices(), func(c choice) bool { return c.key == letter }); {
	case at >= 0:
		c.picked, c.typed = at, letter
	case letter == " " && len(c.Effects) > 1:
		c.toggle(c.sheet.row())
	case letter == "!":
		c.sheet.seek(func(line sheetLine) bool { return line.warning })
	case c.Question != nil && option >= 1 && option <= len(c.Question.Options):
		c.picked, c.typed = -1, letter
		c.sheet.seek(func(line sheetLine) bool { return line.row == option-1 && line.first })
	default:
		return false
	}
	return true
}

func (c *card) toggle(row int) {
	if c.unticked[row] {
		delete(c.unticked, row)
	} else if row >= 0 {
		c.unticked[row] = true
	}
}

func (c *card) confirm() *protocol.Answer {
	if option := c.sheet.row(); c.picked < 0 && c.Question != nil && option >= 0 {
		return &protocol.Answer{Card: c.ID, Decision: protocol.DecisionAnswer, Note: c.Question.Options[option]}
	}
	if c.picked < 0 {
		c.problem = "Pick an answer first."
		return nil
	}
	answer := &protocol.Answer{Card: c.ID, Decision: c.choices()[c.picked].decision}
	switch {
	case answer.Decision == protocol.DecisionRequestChanges || answer.Decision == protocol.DecisionAnswer:
		c.note = &editor{}
		return nil
	case !answer.Decision.Approves():
	case len(c.unticked) > 0 && len(c.unticked) == len(c.Effects):
		c.problem = "No row is ticked."
		return nil
	default:
		for row := range c.Effects {
			if c.unticked[row] {
				answer.Skip = append(answer.Skip, row)
			}
		}
	}
	return answer
}

func (c *card) write(key tea.KeyPressMsg) *protocol.Answer {
	switch key.Keystroke() {
	case "esc":
		c.note = nil
	case "enter":
		return &protocol.Answer{Card: c.ID, Decision: c.choices()[c.picked].decision, Note: strings.TrimSpace(c.note.text())}
	default:
		c.note.press(key)
	}
	return nil
}
