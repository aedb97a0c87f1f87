package engine

import (
	"errors"
	"fmt"
	"strings"

	"steward/internal/agent"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/protocol"
)

// Undo takes back a task's changes and cancels its reminders, or changes nothing and says why.
func (e *Engine) Undo(id string) (protocol.Reversal, error) { return e.reverse(id, true) }

// Redo takes back an undo.
func (e *Engine) Redo(id string) (protocol.Reversal, error) { return e.reverse(id, false) }

// LastUndoable returns the last task whose changes to files stand or, if there
// is none, the last with a pending reminder.
func (e *Engine) LastUndoable() (string, error) {
	id, err := e.services.Journal.LastApplied()
	if id == "" && err == nil {
		id, err = e.services.Reminders.LastPending()
	}
	if id == "" && err == nil {
		err = protocol.Errorf(protocol.CodeConflict, "There is nothing to undo.")
	}
	return id, err
}

func (e *Engine) reverse(id string, undo bool) (protocol.Reversal, error) {
	e.exclusive.Lock()
	defer e.exclusive.Unlock()
	t, err := e.reversible(id, undo)
	if err != nil {
		return protocol.Reversal{}, err
	}
	journal, book := e.services.Journal, e.services.Reminders
	onFiles, onReminders, didToReminders, did := journal.Redo, book.Restore, "set", "redid"
	if undo {
		onFiles, onReminders, didToReminders, did = journal.Undo, book.Cancel, "cancelled", "undid"
	}
	// Each step does nothing if it was done, so an interrupted undo can simply be asked for again.
	files, err := onFiles(e.ctx, id)
	if err != nil {
		return protocol.Reversal{}, asSentence(protocol.AsError(err).Code, err)
	}
	reminders, err := onReminders(id)
	if err != nil {
		return protocol.Reversal{}, err
	}
	var sentences []string
	if len(files.Changes) > 0 {
		sentences = append(sentences, phrase.Sentence(phrase.Summary(files.Changes, phrase.Done)))
	} else {
		sentences = append(sentences, "No files were changed.")
	}
	if len(reminders) > 0 {
		sentences = append(sentences, phrase.Sentence(didToReminders+" "+phrase.Count(len(reminders), "reminder")))
	}
	reversal := protocol.Reversal{
		Summary: strings.Join(sentences, " "), Changes: files.Changes, Reminders: reminders, Notes: files.Notes,
	}
	note := agent.Note(fmt.Sprintf("The user %s the changes of the task “%s”.", did, phrase.Clip(t.Started.Request, 200)))
	return reversal, errors.Join(t.Remember(note), t.Reverse(undo, reversal))
}

func (e *Engine) reversible(id string, undo bool) (*task.Task, error) {
	if err := e.recoverAll(); err != nil {
		return nil, err
	}
	t, err := e.ledger.Find(id)
	if err != nil {
		return nil, err
	}
	latest, latestErr := e.ledger.Latest(t.Conversation)
	sets, setsErr := e.services.Journal.Sets(id)
	reminders, remindersErr := e.services.Reminders.Of(id)
	switch err := errors.Join(latestErr, setsErr, remindersErr); {
	case err != nil:
		return nil, err
	case latest.State().Live():
		return nil, task.ErrBusy
	case undo && t.Undone():
		return nil, protocol.Errorf(protocol.CodeConflict, "That task is undone already.")
	case !undo && !t.Undone():
		return nil, protocol.Errorf(protocol.CodeConflict, "That task is not undone, so there is nothing to redo.")
	case undo && len(sets)+len(reminders) == 0:
		return nil, protocol.Errorf(protocol.CodeConflict, "That task changed nothing, so there is nothing to undo.")
	}
	return t, nil
}
