package engine

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/index"
	"steward/internal/inquiry"
	"steward/internal/knowledge"
	"steward/internal/model"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/policy"
	"steward/internal/spend"
	"steward/internal/task"
	"steward/protocol"
)

// Inquire answers the user's own question, from all of the library.
func (e *Engine) Inquire(ctx context.Context, question protocol.Inquiry) (protocol.Findings, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return protocol.Findings{}, err
	}
	// A model that rewrites the question is shown what was found so far.
	marked := pathguard.LocalOnly{Folders: e.localOnlyFolders()}
	var found atomic.Pointer[string]
	everything := policy.Reach{Wiki: true, Memory: true, File: func(path string) bool {
		if marked.Holding(path) != "" {
			found.Store(&path)
		}
		return true
	}}
	ctx = model.WithGate(ctx, func() error {
		if path := found.Load(); path != nil {
			return e.checkMayLeave(*path)
		}
		return nil
	})
	asker := e.librarian(nil, settings)
	findings, err := asker.Inquire(e.meterAside(ctx, settings), question, everything)
	if _, worded := errors.AsType[*protocol.Error](err); worded {
		return findings, err
	}
	return findings, because("The library could not be searched", err)
}

// A librarian is the library as a task or the user asks it. It implements [policy.Library].
type librarian struct {
	*knowledge.Library
	engine   *Engine
	settings config.Settings
	// task is nil for the user.
	task *task.Task
}

func (e *Engine) librarian(t *task.Task, settings config.Settings) librarian {
	return librarian{Library: e.library, engine: e, settings: settings, task: t}
}

func (l librarian) Inquire(ctx context.Context, question protocol.Inquiry, reach policy.Reach) (protocol.Findings, error) {
	e := l.engine
	if err := l.mayAsk(ctx); err != nil {
		return protocol.Findings{}, err
	}
	collections, err := l.Searchable(ctx)
	if err != nil {
		return protocol.Findings{}, err
	}
	library := inquiry.Library{Collections: map[string]protocol.Extras{}, Shelves: e.shelves(reach)}
	var stale atomic.Bool
	if len(collections) > 0 { // or else there is no index to open
		if err := l.open(ctx, &library, reach, &stale); err != nil {
			return protocol.Findings{}, err
		}
	}
	var notes []string
	for _, c := range collections {
		if c.Extras.Rewriting {
			writer, err := e.agreedModel(l.settings, c.Extras)
			if c.Extras.Rewriting = err == nil; err == nil {
				library.Model = l.account(writer)
			} else if asks(question, c) && (question.Route == protocol.RouteSteps || inquiry.Pick(question.Query) == protocol.RouteSteps) {
				notes = append(notes, i18n.Explain(err))
			}
		}
		library.Collections[c.Name] = c.Extras
	}
	findings, err := library.Ask(ctx, question)
	if err != nil {
		return findings, err
	}
	if len(collections) == 0 && len(findings.Excerpts) == 0 {
		notes = append(notes, i18n.Text("The library has no collection yet. Add a folder on the Library page, or with “steward kb add”."))
	}
	asked := slices.DeleteFunc(collections, func(c protocol.Collection) bool { return !asks(question, c) })
	findings.Notes = slices.Compact(slices.Concat(findings.Notes, notes, e.gaps(asked, stale.Load())))
	return findings, nil
}

// Files implements [policy.Library].
func (l librarian) Files(ctx context.Context, collection string) ([]protocol.IndexedFile, error) {
	if err := l.mayAsk(ctx); err != nil {
		return nil, err
	}
	return l.Library.Files(ctx, collection)
}

// mayAsk keeps the words of a conversation that must stay on this PC from a shared library.
func (l librarian) mayAsk(ctx context.Context) error {
	return model.Admit(ctx, func(context.Context) bool { return l.engine.sharedHost() == "" })
}

// account has a task pay for its own queries. Any request also goes through the meter of its context.
func (l librarian) account(m model.Model) model.Model {
	if l.task == nil {
		return m
	}
	return spend.Aside(m)
}

// gaps says what a search of some collections may have missed, and how to mend that.
func (e *Engine) gaps(collections []protocol.Collection, stale bool) (notes []string) {
	if len(collections) == 0 {
		return nil
	}
	chosen, _, _ := e.chosenSearchModels() // its error is also the next one
	models, fault := e.openSearchModels()
	if fault != nil {
		notes = append(notes, phrase.Sentence(i18n.Explain(fault)))
	} else if chosen.Encoder != "" && models.Encoder == nil {
		notes = append(notes, i18n.Text("The search model is not downloaded yet, so this was a search by words."))
	}
	behind := stale
	for _, c := range collections {
		before := len(notes)
		if c.Waiting > 0 {
			notes = append(notes, i18n.Sprintf("“%s” has %s still to be read.", c.Name, phrase.Count(c.Waiting, "file")))
		}
		if n := c.Passages - c.Embedded; n > 0 && models.Encoder != nil {
			notes = append(notes, i18n.Sprintf("“%s” has %s not yet searched by meaning.", c.Name, phrase.Count(n, "passage")))
		}
		behind = behind || len(notes) > before && c.Activity == protocol.ActivityIdle && !c.Paused
	}
	if stale {
		notes = append(notes, i18n.Text("Some files have changed or gone since they were indexed, and were left out."))
	}
	if behind {
		notes = append(notes, i18n.Text("The window or “steward kb update” brings the index up to date."))
	}
	return notes
}

func asks(question protocol.Inquiry, c protocol.Collection) bool {
	return strings.EqualFold(cmp.Or(question.Collection, c.Name), c.Name)
}

// open gives a library its index, of which only what is current and within reach can be found.
// It sets stale when a search comes upon a document that is not current.
func (l librarian) open(ctx context.Context, library *inquiry.Library, reach policy.Reach, stale *atomic.Bool) error {
	store, storeErr := l.Index(ctx)
	machine, machineErr := l.Machine()
	current, err := l.Current()
	var reached sync.Map
	library.Searcher, library.Machine = index.Searcher{Store: store, Models: l.Models()}, machine
	library.Allow = func(doc index.Document) bool {
		within, known := reached.Load(doc.ID)
		if !known {
			within = doc.Machine != machine || !filepath.IsAbs(doc.Path) || reach.File(doc.Path)
			reached.Store(doc.ID, within)
		}
		if within == true && !current(doc) {
			stale.Store(true)
			return false
		}
		return within == true
	}
	if host := l.engine.sharedHost(); host != "" && l.task != nil && storeErr == nil {
		storeErr = l.task.Sending(host)
	}
	return cmp.Or(storeErr, machineErr, err)
}

// shelves returns what the cascade goes on to, in order.
func (e *Engine) shelves(reach policy.Reach) (shelves []inquiry.Shelf) {
	if reach.Wiki {
		shelves = append(shelves, e.searchWiki)
	}
	if reach.Memory {
		shelves = append(shelves, e.recall)
	}
	return shelves
}
