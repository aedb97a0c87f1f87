package engine

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"steward/internal/agent"
	"steward/internal/model"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/internal/verify"
	"steward/protocol"
)

const (
	// leftoversLead begins the note that tells a model what other branches did.
	leftoversLead = "The user went back in this conversation, which undoes nothing."
	// maxLeftoverRows limits the changes that the note spells out.
	maxLeftoverRows = 20
)

// revise starts another version of a task, with new words and whatever else came with its request.
func (e *Engine) revise(id, text, assistant string) (protocol.Started, error) {
	original, err := e.origin(id)
	if err != nil {
		return protocol.Started{}, err
	}
	if isSample(original) {
		return protocol.Started{}, protocol.Errorf(protocol.CodeConflict, "The sample job is a replay, so it has no other version.")
	}
	if original.Started.Routine != nil {
		return protocol.Started{}, protocol.Errorf(protocol.CodeConflict, "A routine's run has no other version. Edit the routine, and run it again.")
	}
	request, err := original.Request()
	if err != nil {
		return protocol.Started{}, err
	}
	before, after, _ := strings.Cut(request.Text, original.Started.Request)
	after, _, _ = strings.Cut(after, "\n\n"+model.NoteMark+" "+leftoversLead)
	o := order{conversation: original.Conversation, started: original.Started, prompt: before + text + after, inherited: request.Images}
	o.started.Request, o.started.Revises, o.assistantName = text, original.ID, assistant
	o.started.Brainstorm = false // it is as the conversation is now
	return e.startWithSettings(o)
}

// origin returns the task that holds the request of one that may have been resumed.
func (e *Engine) origin(id string) (*task.Task, error) {
	t, err := e.ledger.Find(id)
	if err != nil {
		return nil, err
	}
	return e.ledger.Find(t.Job)
}

// ShowVersion makes a conversation show the latest branch that has a task.
func (e *Engine) ShowVersion(id string) error {
	return e.idle(func() error {
		t, err := e.ledger.Find(id)
		if err == nil {
			t, err = t.Tip()
		}
		if err != nil {
			return err
		}
		return t.EndBranch()
	})
}

// GoBack makes a task the last that its conversation shows. Later ones go aside, and nothing is undone.
func (e *Engine) GoBack(id string) error {
	return e.idle(func() error {
		t, err := e.ledger.Find(id)
		if err != nil {
			return err
		}
		return t.EndBranch()
	})
}

// NameCheckpoint names the point after a task or, with no name, takes the name away.
func (e *Engine) NameCheckpoint(id, name string) error {
	t, err := e.ledger.Find(id)
	if err != nil {
		return err
	}
	return t.NameCheckpoint(phrase.Clip(name, maxName))
}

// Outline returns what a conversation holds beside the branch that it shows.
func (e *Engine) Outline(conversation string) (protocol.Outline, error) {
	outline, err := e.ledger.Outline(conversation)
	if err == nil {
		outline.Leftovers, _, err = e.leftovers(e.ledger.ChangersAside(conversation))
	}
	return outline, err
}

// LaterChanges returns the leftovers that going back to a task would make or, if it is to be revised, revising it.
func (e *Engine) LaterChanges(id string, revised bool) ([]protocol.Leftover, error) {
	find := e.ledger.Find
	if revised {
		find = e.origin
	}
	t, err := find(id)
	if err != nil {
		return nil, err
	}
	if revised {
		id = t.Parent
	}
	leftovers, _, err := e.leftovers(e.ledger.ChangersAfter(t.Conversation, id))
	return leftovers, err
}

// leftovers returns those of tasks whose work stands, and for a model a line on each of their changes.
func (e *Engine) leftovers(tasks []*task.Task, err error) (leftovers []protocol.Leftover, rows []string, _ error) {
	leftovers = []protocol.Leftover{}
	for _, t := range tasks {
		changes, sets, changesErr := e.changesOf(t.ID)
		commands, commandsErr := lastingCommands(t)
		err = errors.Join(err, changesErr, commandsErr)
		stands := standing(t.Undone(), sets)
		if stands == protocol.StandingUndone {
			changes = nil
		}
		all := slices.Concat(changes, commands)
		if len(all) == 0 {
			continue
		}
		leftovers = append(leftovers, protocol.Leftover{
			Task: t.ID, Request: phrase.Clip(t.Started.Request, maxName),
			Summary: phrase.Sentence(phrase.Summary(all, phrase.Done)), Undoable: len(changes) > 0,
		})
		for _, effect := range all {
			// The model chose its names, commands and messages, which must not pass for the host's words.
			row := strconv.Quote(model.Defuse(phrase.Visible(phrase.English.Row(effect, phrase.Done, filepath.ToSlash))))
			if effect.Entry != nil && effect.Entry.Shelf == protocol.ShelfMemory { // only the memory knows whether a model may have the fact
				row = phrase.English.Summary([]protocol.Effect{effect}, phrase.Done)
			}
			if stands == protocol.StandingPartly {
				row += " (perhaps undone since)"
			}
			rows = append(rows, row)
		}
	}
	return leftovers, rows, err
}

// lastingCommands returns a task's commands, unless its changes are all that they can have left behind.
func lastingCommands(t *task.Task) ([]protocol.Effect, error) {
	commands, err := t.Commands()
	if err != nil || len(commands) == 0 {
		return nil, err
	}
	calls, err := t.Calls()
	online := func(e protocol.Effect) bool { return e.Command.Network }
	if len(verify.Caveats(calls)) == 0 && !slices.ContainsFunc(commands, online) {
		return nil, err
	}
	return commands, err
}

// withLeftovers adds to a request what stands of the work of other branches, unless the model knows it already.
func (e *Engine) withLeftovers(t *task.Task, request model.Message) (model.Message, error) {
	_, rows, err := e.leftovers(e.ledger.ChangersAside(t.Conversation))
	if err != nil {
		return request, err
	}
	account := strings.Join(phrase.English.Some(rows, maxLeftoverRows), "; ")
	isNews, err := t.KnowLeftovers(account)
	if note := " What turns that you cannot see did has now been undone."; isNews {
		if account != "" {
			note = " Of what turns that you cannot see did, this still stands: " + account
		}
		request.Text += "\n\n" + agent.Note(leftoversLead+note).Text
	}
	return request, err
}
