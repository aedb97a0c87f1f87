package verify

import (
	"path/filepath"
	"slices"

	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/task"
	"steward/protocol"
)

// changesBy returns what the commands of calls did to files.
func changesBy(calls ...task.Call) (changes []protocol.Effect) {
	for _, c := range calls {
		for _, a := range c.Aftermaths {
			changes = append(changes, a.Changes...)
		}
	}
	return changes
}

func ranCommand(c task.Call) bool { return slices.ContainsFunc(c.Effects, wasRun) }

// unwatched is true of an earlier release's command, and of one whose snapshot was lost in a crash.
func unwatched(c task.Call) bool {
	return ranCommand(c) && (c.Effects[0].Command.Confinement == nil || c.Outcome == protocol.OutcomeUnknown && len(c.Aftermaths) == 0)
}

func unconfined(c task.Call) bool {
	return ranCommand(c) && !unwatched(c) && !c.Effects[0].Command.Confinement.Full()
}

func partlyKnown(c task.Call) bool {
	return slices.ContainsFunc(c.Aftermaths, func(a changeset.Aftermath) bool { return a.Partial })
}

// Caveats say what the commands and servers among calls may have done that undo does not take back.
func Caveats(calls []task.Call) (caveats []i18n.Deferred) {
	if slices.ContainsFunc(calls, unwatched) {
		caveats = append(caveats, i18n.Message(phrase.CommandsStay).In)
	}
	if slices.ContainsFunc(calls, partlyKnown) {
		caveats = append(caveats, i18n.Defer("Steward could not see all that a command changed, and undo leaves the rest alone."))
	}
	if slices.ContainsFunc(calls, unconfined) {
		caveats = append(caveats, i18n.Defer("A command was not confined. Steward knows, and can undo, only what it changed in the workspace."))
	}
	if servers := serversOf(calls...); servers != nil {
		caveats = append(caveats, i18n.Defer("Steward does not know what %s changed through MCP, in files or elsewhere, and cannot undo it.",
			phrase.Listed(servers)))
	}
	var lasting []string
	for _, change := range changesBy(calls...) {
		if change.Lasting {
			lasting = append(lasting, filepath.Base(change.Path))
		}
	}
	if len(lasting) > 0 {
		caveats = append(caveats, i18n.Defer("Steward had no copy of some files, so undo does not take back what a command did to %s.",
			phrase.Examples(lasting)))
	}
	return caveats
}

// commandNotes are all that a receipt says of commands, beside their changes.
func (e *evidence) commandNotes() (notes []string) {
	var all changeset.Aftermath
	for _, c := range e.calls {
		for _, a := range c.Aftermaths {
			all.Obeyed, all.Withheld = slices.Concat(all.Obeyed, a.Obeyed, a.Unguarded), append(all.Withheld, a.Withheld...)
			all.Later += a.Later
		}
	}
	if len(all.Withheld) > 0 {
		notes = append(notes, i18n.Sprintf("A command that no person approved wrote what other programs run or obey: %s. "+
			"Steward took that back. If you want it, restore it from the vault.", e.examples(all.Withheld)))
	}
	if len(all.Obeyed) > 0 {
		notes = append(notes, i18n.Sprintf("A command wrote what other programs run or obey: %s.", e.examples(all.Obeyed)))
	}
	if all.Later > 0 {
		notes = append(notes, i18n.Sprintf("Steward left %s off this receipt, as changed after the command was interrupted.",
			phrase.Count(all.Later, "file")))
	}
	for _, caveat := range Caveats(e.calls) {
		notes = append(notes, caveat.String())
	}
	return notes
}

func (e *evidence) examples(paths []string) i18n.Deferred {
	var names []string
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		names = append(names, e.guard.Show(path))
	}
	return phrase.Examples(names)
}

// checkAdopted holds a command's set to what its card showed: that command, changing the workspace.
func (e *evidence) checkAdopted(f *finding, set changeset.Set, approval *task.Approval) {
	at := slices.IndexFunc(e.calls, func(c task.Call) bool { return c.ID == set.Call })
	approved := at >= 0 && ranCommand(e.calls[at]) &&
		approval != nil && approval.Decision.Approves() && slices.Contains(approval.Calls, set.Call)
	outside := func(path string) bool { return !pathguard.Within(e.Task.Started.Workspace, path) }
	for _, step := range set.Steps {
		f.checked++
		if did := step.Effect(); !approved || slices.ContainsFunc(did.Paths(), outside) {
			f.fault("no card showed the step “%s”", phrase.Row(did, phrase.Proposed, e.guard.Show))
		}
	}
}
