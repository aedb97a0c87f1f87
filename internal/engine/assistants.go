package engine

import (
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/plugins"
	"steward/internal/store"
	"steward/protocol"
)

// starters come with Steward. One that the user has edited is stored under the same id.
func starters() []protocol.Assistant {
	looking := plugins.All().Where(func(c *capability.Capability) bool { return c.ReadOnly() && !c.Essential })
	return []protocol.Assistant{{
		ID: "researcher", Name: i18n.Text("Researcher"), Tools: looking.Names(),
		Purpose: i18n.Text("Answers from your documents. Changes nothing."),
		Instructions: i18n.Text("Answer from the user's files, and not from memory. Read every file that could matter before you conclude. " +
			"Lead with the answer, and cite a page for each fact. Say plainly where sources disagree, and what you could not find."),
	}, {
		ID: "organiser", Name: i18n.Text("Organiser"),
		Purpose: i18n.Text("Tidies folders and names files consistently."),
		Instructions: i18n.Text("Look at how a folder is already arranged, and follow that. Prefer a few broad folders to many narrow ones. " +
			"Write dates in names as 2030-01-31. Never delete: put what looks like a duplicate or rubbish in a folder for review, and say so."),
	}}
}

// withStarters returns the starters, as the user left them, and then the user's own.
func withStarters(stored []protocol.Assistant) []protocol.Assistant {
	all := starters()
	for i := range all {
		all[i].Starter = true
	}
	for _, a := range stored {
		if at := slices.IndexFunc(all, hasID(a.ID)); at >= 0 {
			a.Starter, a.Edited = true, true
			all[at] = a
		} else {
			all = append(all, a)
		}
	}
	return all
}

func hasID(id string) func(protocol.Assistant) bool {
	return func(a protocol.Assistant) bool { return a.ID == id }
}

func isCalled(name string) func(protocol.Assistant) bool {
	return func(a protocol.Assistant) bool { return strings.EqualFold(a.Name, name) }
}

func isDefaultAssistant(name string) bool {
	return strings.EqualFold(name, protocol.DefaultAssistant) || strings.EqualFold(name, "Steward")
}

// Assistants returns all but the default one.
func (e *Engine) Assistants() ([]protocol.Assistant, error) {
	stored, err := config.Assistants(e.home)
	return withStarters(stored), err
}

// SaveAssistant stores an assistant for the tasks that start from now on. Without an id, it is a new one.
// Only a person's own act may lead here.
func (e *Engine) SaveAssistant(a protocol.Assistant) (protocol.Assistant, error) {
	if err := config.NormalizeAssistant(&a); err != nil {
		return a, asSentence(protocol.CodeInvalid, err)
	}
	settings, err := config.Load(e.home)
	if err != nil {
		return a, err
	}
	active, _ := e.activeServer(settings) // a locked keyring is for the task to report
	if _, err := serverOf(a, active, settings); err != nil {
		return a, err
	}
	err = config.UpdateAssistants(e.home, func(stored []protocol.Assistant) ([]protocol.Assistant, error) {
		others := slices.DeleteFunc(withStarters(stored), hasID(a.ID))
		if slices.ContainsFunc(others, isCalled(a.Name)) || isDefaultAssistant(a.Name) {
			return nil, protocol.Errorf(protocol.CodeConflict, "There is already an assistant called %s. Choose another name.", a.Name)
		}
		if at := slices.IndexFunc(stored, hasID(a.ID)); at >= 0 {
			return slices.Replace(stored, at, at+1, a), nil
		}
		if !slices.ContainsFunc(starters(), hasID(a.ID)) {
			a.ID = store.NewID()
		}
		return append(stored, a), nil
	})
	return a, err
}

// DeleteAssistant forgets what the user stored of an assistant, which resets a starter.
// The conversations of one that is gone carry on with the default one.
func (e *Engine) DeleteAssistant(id string) error {
	return config.UpdateAssistants(e.home, func(stored []protocol.Assistant) ([]protocol.Assistant, error) {
		return slices.DeleteFunc(stored, hasID(id)), nil
	})
}

// findAssistant goes by id or by name, in any letter case. It returns the zero assistant for the default one.
func findAssistant(all []protocol.Assistant, name string) (protocol.Assistant, error) {
	name = strings.TrimSpace(name)
	for _, matches := range []func(protocol.Assistant) bool{hasID(name), isCalled(name), hasID(strings.ToLower(name))} {
		if at := slices.IndexFunc(all, matches); at >= 0 {
			return all[at], nil
		}
	}
	if isDefaultAssistant(name) {
		return protocol.Assistant{}, nil
	}
	var names []string
	for _, a := range all {
		names = append(names, a.Name)
	}
	return protocol.Assistant{}, protocol.Errorf(protocol.CodeInvalid, "There is no assistant %.100q. There are %s.", name, phrase.Listed(names))
}

// assign gives an order its assistant: the one that it names, or else that of its conversation's latest task.
func (e *Engine) assign(o *order) (err error) {
	if o.assistants, err = e.Assistants(); err != nil {
		return err
	}
	if o.assistantName != "" {
		o.assistant, err = findAssistant(o.assistants, o.assistantName)
	} else if o.conversation != "" {
		// A conversation that is not there is reported when the task starts.
		if latest, err := e.ledger.Latest(o.conversation); err == nil && latest.Started.Assistant != nil {
			o.assistant, _ = findAssistant(o.assistants, latest.Started.Assistant.ID) // one that was deleted gives way to the default
		}
	}
	o.started.Assistant = o.assistant.Ref()
	return err
}
