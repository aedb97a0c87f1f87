package engine

import (
	"cmp"
	"errors"
	"slices"

	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/protocol"
)

// History returns a page of the tasks that changed files or the library, or set reminders.
func (e *Engine) History(offset, limit int) (protocol.History, error) {
	if offset < 0 || limit < 1 {
		return protocol.History{}, protocol.Errorf(protocol.CodeInvalid, "A page of the history holds at least one task, and skips none or more.")
	}
	ids, idsErr := e.lasting()
	tasks, err := e.ledger.Among(ids, offset, limit+1)
	if err := errors.Join(idsErr, err); err != nil {
		return protocol.History{}, err
	}
	history := protocol.History{Entries: []protocol.HistoryEntry{}, More: len(tasks) > limit}
	for _, t := range tasks[:min(limit, len(tasks))] {
		entry, err := e.historyEntry(t)
		if err != nil {
			return protocol.History{}, err
		}
		history.Entries = append(history.Entries, entry)
	}
	return history, nil
}

// lasting returns the ids of the tasks that [Engine.History] lists.
func (e *Engine) lasting() ([]string, error) {
	withFiles, filesErr := e.services.Journal.Tasks()
	withReminders, remindersErr := e.services.Reminders.Tasks()
	withEntries, entriesErr := e.services.Shelves.Tasks()
	return slices.Concat(withFiles, withReminders, withEntries), errors.Join(filesErr, remindersErr, entriesErr)
}

func (e *Engine) historyEntry(t *task.Task) (protocol.HistoryEntry, error) {
	changes, sets, changesErr := e.changesOf(t.ID)
	latest, latestErr := e.ledger.Latest(t.Conversation)
	if err := errors.Join(changesErr, latestErr); err != nil {
		return protocol.HistoryEntry{}, err
	}
	return protocol.HistoryEntry{
		Task: t.ID, Conversation: t.Conversation, At: t.At,
		Request: cmp.Or(t.Started.Request, i18n.Text("A deleted conversation")), Deleted: t.Bare() || t.ByHand(),
		Summary:  phrase.Sentence(phrase.Summary(changes, phrase.Done)),
		Standing: standing(t.Undone(), sets), Live: latest.State().Live(),
	}, nil
}

// Changes returns what a task did to files, as the journal has it, the reminders that it set, and its entries.
func (e *Engine) Changes(id string) ([]protocol.Effect, error) {
	if _, err := e.ledger.Find(id); err != nil {
		return nil, err
	}
	changes, _, err := e.changesOf(id)
	return changes, err
}

func (e *Engine) changesOf(id string) ([]protocol.Effect, []changeset.Set, error) {
	sets, setsErr := e.services.Journal.Sets(id)
	reminders, remindersErr := e.services.Reminders.EverSet(id)
	changes := []protocol.Effect{}
	for _, set := range sets {
		if set.Purpose == changeset.Approved || set.Purpose == changeset.Saving {
			changes = append(changes, changeset.Effects(set.Steps)...)
		}
	}
	for _, reminder := range reminders {
		changes = append(changes, protocol.Effect{Kind: protocol.EffectPersist, Reminder: &reminder})
	}
	entries, entriesErr := e.services.Shelves.Of(id)
	return append(changes, effectsOf(entries)...), sets, errors.Join(setsErr, remindersErr, entriesErr)
}

func effectsOf(entries []protocol.ShelfEntry) (effects []protocol.Effect) {
	for _, entry := range entries {
		effects = append(effects, entry.Effect())
	}
	return effects
}
