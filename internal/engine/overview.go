package engine

import (
	"cmp"
	"slices"
	"time"

	"steward/internal/pathguard"
	"steward/internal/verify"
	"steward/protocol"
)

// An account is one task's part of an overview.
type account struct {
	protocol.Work
	started   time.Time
	read      []protocol.Source
	citations []protocol.Citation
}

// Overview returns the plans, changes and sources of a conversation, those of a live task too.
func (e *Engine) Overview(conversation string) (protocol.Overview, error) {
	accounts, err := e.accounts(conversation)
	if err != nil {
		return protocol.Overview{}, err
	}
	overview := protocol.Overview{Work: []protocol.Work{}}
	for _, a := range slices.Backward(accounts) {
		if len(a.Steps)+len(a.Changes) > 0 {
			overview.Work = append(overview.Work, a.Work)
		}
	}
	overview.Read, err = e.readFiles(slices.DeleteFunc(accounts, func(a *account) bool { return len(a.read)+len(a.citations) == 0 }))
	return overview, err
}

// accounts returns those of a conversation's tasks, oldest first.
func (e *Engine) accounts(conversation string) ([]*account, error) {
	var events []protocol.Event
	for _, kind := range []protocol.Body{
		protocol.TaskStarted{}, protocol.PlanUpdated{}, protocol.TaskFinished{}, protocol.TaskUndone{}, protocol.TaskRedone{},
	} {
		logged, err := e.ledger.Logged(conversation, kind)
		if err != nil {
			return nil, err
		}
		events = append(events, logged...)
	}
	slices.SortFunc(events, func(a, b protocol.Event) int { return cmp.Compare(a.Seq, b.Seq) })

	var accounts []*account
	byTask := map[string]*account{}
	for _, event := range events {
		if started, ok := event.Body.(protocol.TaskStarted); ok {
			byTask[event.Task] = &account{Work: protocol.Work{Task: event.Task, Request: started.Request, Live: true}, started: event.At}
			accounts = append(accounts, byTask[event.Task])
		} else if a := byTask[event.Task]; a != nil {
			a.add(event.Body)
		}
	}
	for _, a := range accounts {
		if a.Live {
			_, calls, err := e.callsOf(a.Task)
			if err != nil {
				return nil, err
			}
			receipt := verify.SoFar(own(a.Task, calls))
			a.Changes, a.read = receipt.Changes, receipt.Read
		}
	}
	return accounts, nil
}

func (a *account) add(body protocol.Body) {
	// The first release logged no standing: its undo and redo were always whole.
	switch body := body.(type) {
	case protocol.PlanUpdated:
		a.Steps = body.Steps
	case protocol.TaskFinished:
		a.Live, a.Changes, a.Undoable = false, body.Receipt.Changes, body.Receipt.Undoable
		a.read, a.citations = body.Receipt.Read, body.Citations
	case protocol.TaskUndone:
		a.Turns = append(a.Turns, protocol.Turnabout{Undo: true, Changes: body.Changes, Standing: cmp.Or(body.Standing, protocol.StandingUndone)})
	case protocol.TaskRedone:
		a.Turns = append(a.Turns, protocol.Turnabout{Changes: body.Changes, Standing: cmp.Or(body.Standing, protocol.StandingApplied)})
	}
}

// readFiles joins what tasks read and cited by where each file is now.
func (e *Engine) readFiles(accounts []*account) ([]protocol.ReadFile, error) {
	files := []protocol.ReadFile{}
	if len(accounts) == 0 {
		return files, nil
	}
	sequel, err := e.services.Journal.Since(accounts[0].started)
	places := map[string]int{}
	for _, a := range slices.Backward(accounts) {
		entry := func(path string) *protocol.ReadFile {
			file := e.locate(sequel, a.Task, a.started, path)
			key := pathguard.Key(file.Now)
			if _, listed := places[key]; !listed {
				places[key], files = len(files), append(files, protocol.ReadFile{File: file})
			}
			return &files[places[key]]
		}
		for _, source := range a.read {
			file := entry(source.Path)
			file.Pages = slices.Compact(slices.Sorted(slices.Values(append(file.Pages, source.Pages...))))
			file.PageCount = cmp.Or(file.PageCount, source.PageCount)
		}
		for _, cited := range a.citations {
			file := entry(cited.Path)
			if !slices.ContainsFunc(file.Quotes, func(s protocol.Spot) bool { return s.Page == cited.Page && s.Quote == cited.Quote }) {
				file.Quotes = append(file.Quotes, protocol.Spot{Task: a.Task, Path: cited.Path, Page: cited.Page, Quote: cited.Quote, Label: cited.Label})
			}
		}
	}
	return files, err
}

// Diff returns the diff that a task's card showed for one of its changes, or "" if there was none.
func (e *Engine) Diff(id string, change protocol.Effect) (string, error) {
	row, err := e.rowOf(id, change)
	return row.Diff, err
}

// CardPreview is like [Engine.Diff] for the change's preview, which may be nil.
func (e *Engine) CardPreview(id string, change protocol.Effect) (*protocol.Preview, error) {
	row, err := e.rowOf(id, change)
	return row.Preview, err
}

func (e *Engine) rowOf(id string, change protocol.Effect) (protocol.Effect, error) {
	t, err := e.ledger.Find(id)
	if err != nil {
		return protocol.Effect{}, err
	}
	cards, err := t.Logged(protocol.CardOpened{})
	for _, event := range slices.Backward(cards) {
		opened, _ := event.Body.(protocol.CardOpened)
		for _, row := range opened.Card.Effects {
			if event.Task == id && row.Kind == change.Kind && cmp.Or(row.Address, row.Path) == cmp.Or(change.Address, change.Path) && row.Digest == change.Digest {
				return row, nil
			}
		}
	}
	return protocol.Effect{}, err
}
