package engine

import (
	"cmp"
	"errors"
	"log/slog"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/recurrence"
	"steward/internal/routine"
	"steward/internal/store"
	"steward/protocol"
)

// Routines returns all routines, the oldest first.
func (e *Engine) Routines() ([]protocol.Routine, error) {
	all, err := e.routines.All()
	for i := range all {
		err = cmp.Or(err, e.describeRoutine(&all[i]))
	}
	return append([]protocol.Routine{}, all...), err
}

// Routine returns one of [Engine.Routines].
func (e *Engine) Routine(id string) (protocol.Routine, error) {
	r, err := e.routines.Find(id)
	if err == nil {
		err = e.describeRoutine(&r)
	}
	return r, err
}

// SaveRoutine stores what the user may choose of a routine. Without an id it is a new one, made from its task.
// A grant that is wider than the host's own is refused. Only a person's own act may lead here.
func (e *Engine) SaveRoutine(edited protocol.Routine) (r protocol.Routine, err error) {
	if edited.ID == "" {
		r, err = e.ProposeRoutine(edited.Task)
	} else {
		r, err = e.routines.Find(edited.ID)
	}
	if err == nil {
		r, err = e.amendRoutine(r, edited)
	}
	switch {
	case err != nil:
	case edited.ID == "":
		r.ID = store.NewID()
		err = e.routines.Add(r)
	default:
		err = e.routines.Edit(r)
	}
	if err != nil {
		return protocol.Routine{}, err
	}
	e.routineChanged(r.ID)
	return e.Routine(r.ID)
}

// PauseRoutine pauses a routine and stops its run, or resumes it. Only a person's own act may lead here.
func (e *Engine) PauseRoutine(id string, paused bool) error {
	defer e.routineChanged(id)
	return e.routines.Pause(id, paused)
}

// RevokeRoutine empties a routine's grant, so that its runs ask for every change.
func (e *Engine) RevokeRoutine(id string) error {
	defer e.routineChanged(id)
	return e.routines.Revoke(id)
}

// DeleteRoutine erases a routine and stops its run. The conversations of its runs stay, and their changes can still be undone.
func (e *Engine) DeleteRoutine(id string) error {
	defer e.routineChanged(id)
	if err := e.routines.Delete(id); err != nil {
		return err
	}
	return e.services.Shelves.Release(protocol.ShelfRoutines, "", id)
}

// RoutineRuns returns at most limit of a routine's runs, the latest first.
func (e *Engine) RoutineRuns(id string, limit int) ([]protocol.RoutineRun, error) {
	runs, err := e.ledger.Runs(id, max(limit, 0))
	for i := range runs {
		t, findErr := e.ledger.Find(runs[i].Task)
		changes, sets, changesErr := e.changesOf(runs[i].Task)
		if err = cmp.Or(err, findErr, changesErr); err == nil && len(changes) > 0 {
			runs[i].Standing = standing(t.Undone(), sets)
		}
	}
	return runs, err
}

// routineChanged follows every change of a routine, by whatever path, and the end of each of its runs.
// A run in another process stops by itself, before its next effect.
func (e *Engine) routineChanged(id string) {
	defer e.triggers.notice(id)
	r, err := e.routines.Find(id)
	gone := errors.Is(err, routine.ErrGone)
	if gone { // and with it the list from which a failed run could be opened
		if err := e.ledger.MarkRunsSeen(id); err != nil {
			slog.Error("cannot mark a routine's runs as seen", "cause", err)
		}
	}
	if r.Paused || gone {
		live, _ := e.ledger.LiveRun(id) // it also stops by itself
		e.mu.Lock()
		if stop := e.stops[live]; stop != nil {
			stop()
		}
		e.mu.Unlock()
	}
}

// amendRoutine is [routine.Amend], and also checks the assistant and the trigger if they are new.
// So a drive that is not plugged in keeps no one from narrowing a grant.
func (e *Engine) amendRoutine(r, edited protocol.Routine) (protocol.Routine, error) {
	amended, err := routine.Amend(r, edited)
	if err != nil {
		return r, err
	}
	if amended.Assistant != "" && amended.Assistant != r.Assistant {
		all, err := e.Assistants()
		assistant, findErr := findAssistant(all, amended.Assistant)
		if err = cmp.Or(err, findErr); err != nil {
			return r, err
		}
		amended.Assistant = assistant.ID
	}
	switch t := &amended.Trigger; {
	case t.Folder != "" && t.Folder != r.Trigger.Folder:
		t.Folder, err = e.watchable(amended)
	case t.Repeat != "" && (t.Repeat != r.Trigger.Repeat || !t.At.Equal(r.Trigger.At)):
		series, _ := recurrence.NewSeries(t.At, t.Repeat, t.Zone) // Amend has passed it
		if series.After(e.options.Clock.Now()).IsZero() {
			err = protocol.Errorf(protocol.CodeInvalid, "That schedule gives no time in the future.")
		}
	}
	return amended, err
}

// watchable returns the real path of the folder that triggers a routine, if its runs can read there.
func (e *Engine) watchable(r protocol.Routine) (string, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return "", err
	}
	guard, err := e.routineGuard(settings, r)
	if err != nil {
		return "", err
	}
	place, err := guard.Resolve(r.Trigger.Folder)
	if err != nil {
		return "", asSentence(protocol.CodeInvalid, err)
	}
	if place.Grant == "" {
		return "", protocol.Errorf(protocol.CodeInvalid, "%s is outside the folders that you granted. Grant it in Settings first.", place.Path)
	}
	if info, err := pathguard.Lstat(place.Path); err != nil || !info.IsDir() {
		return "", protocol.Errorf(protocol.CodeInvalid, "There is no folder %s to watch.", place.Path)
	}
	return place.Path, nil
}

// routineGuard returns the folders of a routine's runs, which are the same in every process: the stored ones, and its own.
func (e *Engine) routineGuard(settings config.Settings, r protocol.Routine) (*pathguard.Guard, error) {
	guard, err := pathguard.New(r.Workspace, e.home)
	if err != nil {
		return nil, setupError(err)
	}
	own := slices.DeleteFunc(slices.Clone(r.Folders), func(folder string) bool {
		real, _ := pathguard.Real(folder)
		return !sameAs(folder)(real) // a link has taken its place
	})
	for _, folder := range slices.Concat(storedFolders(settings), own) {
		if wider, err := guard.Grant(folder); err == nil { // such as a drive that is not plugged in
			guard = wider
		}
	}
	place, err := guard.Classify(guard.Workspace())
	if info, statErr := pathguard.Lstat(r.Workspace); statErr != nil || !info.IsDir() || !sameAs(r.Workspace)(guard.Workspace()) {
		return nil, protocol.Errorf(protocol.CodeSetup, "The routine's workspace, %s, is no longer there.", r.Workspace)
	}
	if err != nil || place.Grant == "" {
		return nil, protocol.Errorf(protocol.CodeSetup, "The routine's workspace, %s, is not among the folders that you granted.", r.Workspace)
	}
	return guard.Minding(append([]string{defaultWorkspace()}, settings.Folders...)), nil
}

func storedFolders(settings config.Settings) []string {
	if len(settings.Folders) == 0 {
		return []string{defaultWorkspace()}
	}
	return settings.Folders
}

// describeRoutine fills in all that is not stored.
func (e *Engine) describeRoutine(r *protocol.Routine) error {
	settings, err := config.Load(e.home)
	show := func(path string) string {
		if !pathguard.Within(r.Workspace, path) || filepath.Dir(r.Workspace) == r.Workspace {
			return path
		}
		return filepath.Base(r.Workspace) + path[len(r.Workspace):]
	}
	r.When, r.Grant = phrase.Trigger(r.Trigger, show), append([]protocol.Permit{}, r.Grant...)
	for i := range r.Grant {
		r.Grant[i].Words = phrase.Permit(r.Grant[i], show)
	}
	r.Notes = routineNotes(*r, settings)
	last, lastErr := e.RoutineRuns(r.ID, 1)
	if len(last) > 0 {
		r.Last = &last[0]
	}
	return cmp.Or(err, lastErr, e.triggers.Describe(r))
}

func routineNotes(r protocol.Routine, settings config.Settings) (notes []string) {
	if len(r.Grant) == 0 {
		notes = append(notes, i18n.Text("Its runs can only read your granted folders. Each change waits for your approval."))
	} else {
		notes = append(notes, i18n.Text("Its runs can read your granted folders. Anything beyond the grant waits for your approval."))
	}
	stored := realPaths(storedFolders(settings))
	if own := slices.DeleteFunc(slices.Clone(r.Folders), func(folder string) bool { return holdsAny(stored, folder) }); len(own) > 0 {
		notes = append(notes, i18n.Sprintf("They can also read %s, as its task could, though your settings do not grant that.", phrase.List(own)))
	}
	if r.Drafted {
		notes = append(notes, i18n.Text("The model wrote its request, so that does not count as your own words."))
	}
	if r.LocalOnly != "" {
		notes = append(notes, i18n.Sprintf("It runs only with a local model, since its task may have read %s, "+
			"which never leaves this PC.", r.LocalOnly))
	}
	budget := settings.Preferences.Budget
	return append(notes, i18n.Sprintf("The cap cannot count a model whose price is unknown. Any run ends after %d calls or %s tokens.",
		budget.Calls, humanize.Comma(int64(budget.Tokens))))
}

func holdsAny(folders []string, path string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return folder != "" && pathguard.Within(folder, path) })
}
