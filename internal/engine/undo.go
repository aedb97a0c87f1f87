package engine

import (
	"errors"
	"fmt"
	"strings"

	"steward/internal/agent"
	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/internal/verify"
	"steward/protocol"
)

// Undo takes back a task's changes and cancels its reminders, or changes nothing and says why.
// Where later work is in the way, its error has a [protocol.Obstacle].
func (e *Engine) Undo(id string) (protocol.Reversal, error) {
	return e.reverse(id, true, changeset.AllOrNone)
}

// UndoRest is like [Engine.Undo], but goes around later work and what depends on it.
func (e *Engine) UndoRest(id string) (protocol.Reversal, error) {
	return e.reverse(id, true, changeset.TheRest)
}

// Redo takes back an undo.
func (e *Engine) Redo(id string) (protocol.Reversal, error) {
	return e.reverse(id, false, changeset.AllOrNone)
}

// RedoRest is like [Engine.Redo], but goes around later work and what depends on it.
func (e *Engine) RedoRest(id string) (protocol.Reversal, error) {
	return e.reverse(id, false, changeset.TheRest)
}

// LastUndoable returns the last task whose changes to files or to a shelf stand.
// One with only a pending reminder counts once no change to a file does.
func (e *Engine) LastUndoable() (string, error) {
	id, err := e.services.Journal.LastApplied()
	if id == "" && err == nil {
		id, err = e.services.Reminders.LastPending()
	}
	shelved, shelvedErr := e.services.Shelves.LastApplied()
	later, laterErr := e.ledger.Among([]string{id, shelved}, 0, 1)
	switch err = errors.Join(err, shelvedErr, laterErr); {
	case err != nil:
		return "", err
	case len(later) == 0:
		return "", e.nothingToUndo("", "There is nothing to undo.")
	}
	return later[0].ID, nil
}

// nothingToUndo refuses with a sentence, unless the task (or with no id, any task) ran a command.
func (e *Engine) nothingToUndo(id string, sentence i18n.Message) error {
	ran, err := e.ledger.RanCommand(id)
	if err != nil {
		return err
	}
	if ran {
		return protocol.Errorf(protocol.CodeConflict,
			"There is nothing that can be undone. Of a command's work, undo reaches only the changes that its receipt lists, and none that Steward has no copy for.")
	}
	return protocol.Errorf(protocol.CodeConflict, "%s", sentence)
}

func (e *Engine) reverse(id string, undo bool, extent changeset.Extent) (protocol.Reversal, error) {
	e.exclusive.Lock()
	defer e.exclusive.Unlock()
	t, err := e.reversible(id, undo)
	if err != nil {
		return protocol.Reversal{}, err
	}
	journal, book := e.services.Journal, e.services.Reminders
	onFiles, onReminders, didToReminders, did := journal.Redo, book.Restore, i18n.Message("Set %s."), "redid"
	if undo {
		onFiles, onReminders, didToReminders, did = journal.Undo, book.Cancel, "Cancelled %s.", "undid"
	}
	// Each step does nothing if it was done, so an interrupted undo can simply be asked for again.
	files, err := onFiles(e.ctx, id, extent)
	if conflict, ok := errors.AsType[*changeset.ConflictError](err); ok {
		refusal := e.obstructed(id, undo, conflict)
		if obstacle := protocol.AsError(refusal).Obstacle; extent == changeset.AllOrNone || obstacle == nil || obstacle.Rest == "" {
			return protocol.Reversal{}, refusal
		}
		files.Kept = conflict.Conflicts // the rest is reminders and entries
	} else if err != nil {
		return protocol.Reversal{}, asSentence(protocol.AsError(err).Code, err)
	}
	reminders, err := onReminders(id)
	if err != nil {
		return protocol.Reversal{}, err
	}
	shelved, err := e.services.Shelves.Reverse(e.ctx, id, t.Conversation, undo)
	if err != nil {
		return protocol.Reversal{}, asSentence(protocol.AsError(err).Code, err)
	}
	var sentences []string
	if len(files.Changes) > 0 {
		sentences = append(sentences, phrase.Sentence(phrase.Summary(files.Changes, phrase.Done)))
	} else {
		sentences = append(sentences, i18n.Text("No files were changed."))
	}
	if len(reminders) > 0 {
		sentences = append(sentences, fmt.Sprintf(didToReminders.String(), phrase.Count(len(reminders), "reminder")))
	}
	if entries := effectsOf(shelved.Applied); len(entries) > 0 {
		sentences = append(sentences, phrase.Sentence(phrase.Summary(entries, phrase.Done)))
		files.Changes = append(files.Changes, entries...)
	}
	for _, entry := range shelved.Left {
		files.Notes = append(files.Notes, i18n.Sprintf("“%s” has changed since, and was left alone.", phrase.EntryName(entry)))
	}
	note := fmt.Sprintf("The user %s the changes of the task “%s”.", did, phrase.Clip(t.Started.Request, 200))
	if len(files.Kept) > 0 {
		sentences = append(sentences, i18n.Sprintf("Left %s alone.", phrase.Count(len(files.Kept), "file")))
		note += " That was done only in part: Left " + phrase.English.Count(len(files.Kept), "file") + " alone."
	}
	calls, callsErr := t.EverCalled()
	for _, caveat := range verify.Caveats(own(id, calls)) {
		files.Notes, note = append(files.Notes, caveat.String()), note+" "+model.Defuse(caveat.English())
	}
	sets, err := journal.Sets(id)
	reversal := protocol.Reversal{
		Summary: phrase.Paragraph(sentences...), Changes: files.Changes, Reminders: reminders,
		Kept: files.Kept, Notes: files.Notes, Standing: standing(undo, sets),
	}
	return reversal, errors.Join(err, callsErr, t.Remember(agent.Note(note)), t.Reverse(undo, reversal))
}

// obstructed names the conflicts, and says what could be done around them.
func (e *Engine) obstructed(id string, undo bool, conflict *changeset.ConflictError) error {
	var rest []string
	if len(conflict.Rest) > 0 {
		rest = append(rest, phrase.Summary(conflict.Rest, phrase.Proposed))
	}
	pending, pendingErr := e.services.Reminders.Pending(id)
	entries, entriesErr := e.services.Shelves.Standing(id)
	if err := errors.Join(pendingErr, entriesErr); err != nil {
		return err
	}
	if undo && len(entries) > 0 {
		for i, entry := range entries {
			entries[i] = entry.Inverse()
		}
		rest = append(rest, phrase.Summary(effectsOf(entries), phrase.Proposed))
	}
	if undo && len(pending) > 0 {
		rest = append(rest, i18n.Sprintf("cancel %s", phrase.Count(len(pending), "reminder")))
	}
	obstacle := &protocol.Obstacle{Conflicts: conflict.Conflicts}
	if len(rest) > 0 {
		obstacle.Rest = phrase.Sentence(strings.Join(rest, i18n.Text(", and ")))
	}
	return &protocol.Error{Code: protocol.CodeConflict, Message: phrase.Sentence(conflict.Error()), Obstacle: obstacle}
}

// standing also counts a task as partly undone if Steward ended between its files and its reminders.
func standing(undone bool, sets []changeset.Set) protocol.Standing {
	switch balance := changeset.Fold(sets); {
	case undone && balance.CanUndo(), !undone && balance.CanRedo():
		return protocol.StandingPartly
	case undone:
		return protocol.StandingUndone
	}
	return protocol.StandingApplied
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
	entries, entriesErr := e.services.Shelves.Of(id)
	switch err := errors.Join(latestErr, setsErr, remindersErr, entriesErr); {
	case err != nil:
		return nil, err
	case latest.State().Live():
		return nil, task.ErrBusy
	case undo && standing(t.Undone(), sets) == protocol.StandingUndone:
		return nil, protocol.Errorf(protocol.CodeConflict, "That task is undone already.")
	case !undo && standing(t.Undone(), sets) == protocol.StandingApplied:
		return nil, protocol.Errorf(protocol.CodeConflict, "That task is not undone, so there is nothing to redo.")
	case undo && len(sets)+len(reminders)+len(entries) == 0:
		return nil, e.nothingToUndo(id, "That task changed nothing, so there is nothing to undo.")
	}
	return t, nil
}
