package engine

import (
	"io"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/changeset"
	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/store"
	"steward/internal/textedit"
	"steward/protocol"
)

const (
	maxWorkspaceBytes = 64_000
	// maxNamed is how many of a folder's names a receipt repeats.
	maxNamed = 5
)

// workspaceFile is below a folder in which the guard lets only a person approve a change.
var workspaceFile = filepath.Join(".steward", "workspace.json")

// WorkspaceSettings returns those of the folder that a new task would work in.
func (e *Engine) WorkspaceSettings() (protocol.WorkspaceFile, error) {
	_, guard, err := e.presentGuard()
	if err != nil {
		return protocol.WorkspaceFile{}, err
	}
	file, _, err := readWorkspace(guard)
	return file, err
}

// InitWorkspace gives a folder settings if it has none, and sets each KEY=VALUE in them.
// It can be undone as a task can. Only a person's own act may lead here.
func (e *Engine) InitWorkspace(folder string, assignments []string) (protocol.WorkspaceFile, error) {
	guard, err := e.guardOf([]string{folder})
	if err != nil {
		return protocol.WorkspaceFile{}, err
	}
	file, before, err := readWorkspace(guard)
	if err != nil {
		return file, err
	}
	text := before
	if file.Path == "" {
		text = config.NewWorkspace
	}
	for _, assignment := range assignments {
		key, value, _ := strings.Cut(assignment, "=")
		if text, err = config.SetInWorkspace(text, key, value); err != nil {
			return file, asSentence(protocol.CodeInvalid, err)
		}
	}
	if text == before {
		return file, nil
	}
	if err := e.onVault(func() error { return e.writeWorkspace(guard, text) }); err != nil {
		return file, err
	}
	file, _, err = readWorkspace(guard)
	return file, err
}

func (e *Engine) writeWorkspace(guard *pathguard.Guard, text string) error {
	path, err := guard.ResolveObeyed(workspaceFile)
	if err != nil {
		return err
	}
	id := store.NewID()
	return e.services.Journal.ByHand(e.ctx, id, func(plan *changeset.Plan) error {
		if err := plan.Write(path, []byte(text)); err != nil {
			return err
		}
		return e.ledger.RecordByHand(id, i18n.Sprintf("You wrote the settings of %s", guard.Workspace()))
	})
}

// readWorkspace returns the workspace's settings, and their text.
func readWorkspace(guard *pathguard.Guard) (file protocol.WorkspaceFile, text string, err error) {
	path := filepath.Join(guard.Workspace(), workspaceFile)
	if _, err := pathguard.Lstat(path); err != nil {
		return file, "", nil
	}
	if text, err = workspaceText(guard, path); err == nil {
		file.Path = path
		file.Settings, file.Ignored, err = config.ParseWorkspace(text)
	}
	if err != nil { // to go on would drop the limits that it was meant to set
		return file, "", protocol.Errorf(protocol.CodeSetup, "The folder's settings in %s cannot be used, since %v. Correct the file, or delete it.", path, err)
	}
	return file, text, nil
}

func workspaceText(guard *pathguard.Guard, path string) (string, error) {
	opened, err := guard.OpenObeyed(path)
	if err != nil {
		return "", err
	}
	defer opened.Close()
	data, err := io.ReadAll(io.LimitReader(opened, maxWorkspaceBytes+1))
	if err != nil {
		return "", err
	} else if len(data) > maxWorkspaceBytes {
		return "", i18n.Errorf("it is larger than %s", phrase.Bytes(maxWorkspaceBytes))
	}
	return textedit.Decode(data)
}

// underWorkspace narrows an order by the settings of its workspace.
func underWorkspace(o order) (_ order, err error) {
	o.workspace, _, err = readWorkspace(o.guard)
	o.settings = o.settings.NarrowedBy(o.workspace.Settings)
	if o.workspace.Settings.PlanFirst && o.started.Strategy == "" {
		o.started.Strategy = protocol.StrategyPlan
	}
	return o, err
}

// toolsOffIn is like [Engine.toolsOff], with those that a workspace switches off.
func (e *Engine) toolsOffIn(file protocol.WorkspaceFile) func() ([]string, error) {
	return func() ([]string, error) {
		off, err := e.toolsOff()
		for _, name := range file.Settings.ToolsOff {
			off = append(off, name, strings.ToLower(name))
		}
		return off, err
	}
}

// WorkspaceNotes say what a folder's settings do to a task, and what they may not.
func WorkspaceNotes(file protocol.WorkspaceFile) (notes []string) {
	var terms []string
	w := file.Settings
	if w.PlanFirst {
		terms = append(terms, i18n.Text("plan first"))
	}
	if off := slices.Concat(w.ToolsOff, w.SkillsOff); len(off) > 0 {
		terms = append(terms, i18n.Sprintf("without %s", someNames(off)))
	}
	if w.MaxCalls > 0 {
		terms = append(terms, i18n.Sprintf("at most %s", phrase.Count(w.MaxCalls, "call")))
	}
	if w.MaxTokens > 0 {
		terms = append(terms, i18n.Sprintf("at most %s", phrase.Count(w.MaxTokens, "token")))
	}
	if w.MaxCost > 0 {
		terms = append(terms, i18n.Sprintf("at most %s", phrase.Dollars(w.MaxCost)))
	}
	if terms != nil {
		notes = append(notes, i18n.Sprintf("The folder's %s says: %s.", workspaceFile, strings.Join(terms, "; ")))
	}
	if len(file.Ignored) > 0 {
		notes = append(notes, i18n.Sprintf("Steward ignored %s in the folder's %s, since a folder may not set that.", someNames(file.Ignored), workspaceFile))
	}
	return notes
}

// someNames quotes what anyone may have written, so that it cannot pass for the host's words.
func someNames(names []string) string {
	var quoted []string
	for _, name := range names {
		quoted = append(quoted, "“"+phrase.Visible(phrase.Clip(name, 40))+"”")
	}
	return phrase.List(phrase.Some(quoted, maxNamed))
}
