package knowledge

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"steward/internal/index"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/protocol"
)

// Defined returns this computer's collections without what the index knows of them, and so without opening it.
func (l *Library) Defined() ([]protocol.Collection, error) {
	all, err := l.collections()
	return l.describe(all), err
}

func (l *Library) describe(all []collection) []protocol.Collection {
	atWork := sync.OnceValue(l.atWork)
	shown := []protocol.Collection{}
	for _, c := range all {
		one := protocol.Collection{
			Name: c.name, Sources: []protocol.CollectionSource{}, Extras: c.extras, Paused: c.paused, Activity: protocol.ActivityIdle,
			Waiting: c.report.Waiting, PassedOver: c.report.Passed, Problem: cmp.Or(c.report.Problem, c.report.Spending), LeftOut: c.report.LeftOut,
		}
		if one.Waiting > 0 {
			one.Files = c.report.Files
		}
		if c.report.Activity != "" && !c.paused && atWork() {
			one.Activity, one.Progress = c.report.Activity, c.report.Progress
		}
		for _, s := range c.sources {
			one.Sources = append(one.Sources, s.CollectionSource)
		}
		shown = append(shown, one)
	}
	return shown
}

// Collection is like [Library.Defined], for one.
func (l *Library) Collection(name string) (protocol.Collection, error) {
	all, err := l.Defined()
	for _, c := range all {
		if strings.EqualFold(c.Name, phrase.OneLine(name)) {
			return c, err
		}
	}
	return protocol.Collection{}, cmp.Or(err, noSuchCollection(name))
}

// Collections returns this computer's collections, and then those that only others have.
// An index that is out of reach is the problem of each.
func (l *Library) Collections(ctx context.Context) ([]protocol.Collection, error) {
	stored, err := l.collections()
	all := l.describe(stored)
	if used, _ := l.Used(); err != nil || !used {
		return all, err
	}
	v, err := l.view(ctx)
	var tallies []index.Tally
	if err == nil {
		tallies, err = v.Tallies(ctx, v.model)
	}
	if err != nil && len(all) == 0 {
		return all, err
	}
	for i := 0; i < len(all) && err != nil; i++ {
		all[i].Problem = sentence(err)
	}
	for i, c := range stored {
		indexed := slices.ContainsFunc(tallies, func(t index.Tally) bool { return t.Collection == c.name && t.Machine == v.machine })
		if err == nil && !indexed && slices.ContainsFunc(c.sources, func(s source) bool { return s.Problem == "" }) {
			all[i].Files, all[i].Waiting = c.report.Files, c.report.Files // the index is new, as after a restore
		}
	}
	for _, tally := range tallies {
		at := slices.IndexFunc(all, func(c protocol.Collection) bool { return c.Name == tally.Collection })
		if at < 0 && tally.Machine != v.machine {
			at, all = len(all), append(all, protocol.Collection{Name: tally.Collection, Sources: []protocol.CollectionSource{}, Activity: protocol.ActivityIdle})
		}
		if tally.Machine != v.machine {
			all[at].Shared += tally.Documents
		} else if at >= 0 {
			c := &all[at]
			c.Files, c.Unreadable, c.Passages, c.Embedded = max(c.Files, tally.Documents), tally.Faulty, tally.Passages, tally.Embedded
		}
	}
	return all, nil
}

// Searchable is like [Library.Collections], but leaves out the counts while the index lacks nothing that it was given.
// In a large one, counting takes as long as a search.
func (l *Library) Searchable(ctx context.Context) ([]protocol.Collection, error) {
	all, err := l.collections()
	if l.Shared != nil && l.Shared() || err == nil && len(all) > 0 && !l.isWhole(ctx, all) {
		return l.Collections(ctx)
	}
	return l.describe(all), err
}

// isWhole reports whether each collection with files has passages, and each passage its vector if there is an encoder.
func (l *Library) isWhole(ctx context.Context, all []collection) bool {
	v, err := l.view(ctx)
	lacks := func(c collection, model string) bool {
		chunks, _ := v.Unembedded(ctx, c.name, v.machine, model, 1) // the search will meet the same error
		return len(chunks) > 0
	}
	return err == nil && !slices.ContainsFunc(all, func(c collection) bool {
		isEmpty := !lacks(c, "") // no chunk has a vector of that model
		return isEmpty && c.report.Files > 0 || v.model != "" && lacks(c, v.model)
	})
}

// Files returns a collection's documents by their path. It looks at the disk, and so knows of changes that the index does not.
func (l *Library) Files(ctx context.Context, name string) ([]protocol.IndexedFile, error) {
	c, missing := l.collection(name)
	if missing != nil && (l.Shared == nil || !l.Shared()) {
		return nil, missing
	}
	v, viewErr := l.view(ctx)
	guard, err := l.Guard()
	if err := errors.Join(viewErr, err); err != nil {
		return nil, err
	}
	docs, err := v.Documents(ctx, cmp.Or(c.name, name), v.model)
	if err != nil || len(docs) == 0 && missing != nil {
		return nil, cmp.Or(err, missing)
	}
	now := survey{guard: guard}
	if now.withheld, err = l.withheld(ctx, c); err != nil {
		return nil, err
	}
	if err := now.take(ctx, c.sources); err != nil {
		return nil, err
	}
	files := []protocol.IndexedFile{}
	for _, doc := range docs {
		file := protocol.IndexedFile{Path: doc.Path, Title: doc.Title, State: stateOf(doc), Passages: doc.Passages, Problem: doc.Fault}
		if file.Remote = doc.Machine != v.machine; !file.Remote {
			it, there := now.items[doc.Path]
			if !there || doc.Stamp != "" && !it.settled(doc) {
				continue
			}
			delete(now.items, doc.Path)
		}
		files = append(files, file)
	}
	for _, it := range now.items {
		files = append(files, protocol.IndexedFile{Path: it.path, Title: it.source.ownTitle(), State: protocol.IndexWaiting})
	}
	slices.SortStableFunc(files, func(a, b protocol.IndexedFile) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}

func stateOf(doc index.Document) protocol.IndexState {
	switch {
	case doc.Passages == 0:
		return protocol.IndexUnreadable
	case doc.Embedded < doc.Passages:
		return protocol.IndexReadable
	}
	return protocol.IndexReady
}

// Current returns what tells, for one search, whether a document may be found: its source is still in its collection
// and granted, and its file is as it was read. So nothing stale is found, however long ago the indexer ran.
// Another machine answers for its own documents.
func (l *Library) Current() (func(index.Document) bool, error) {
	all, collectionsErr := l.collections()
	machine, err := l.Machine()
	reaches := reachOf(all)
	var verdicts sync.Map
	return func(doc index.Document) bool {
		verdict, known := verdicts.Load(doc.ID)
		if !known {
			verdict = doc.Machine != machine || reaches[doc.Collection].holds(doc.Path) && (!filepath.IsAbs(doc.Path) || isUnchanged(doc))
			verdicts.Store(doc.ID, verdict)
		}
		return verdict == true
	}, errors.Join(collectionsErr, err)
}

// isUnchanged reads a file that may only have been touched, unless that would be slow.
func isUnchanged(doc index.Document) bool {
	info, err := pathguard.Lstat(doc.Path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return false
	case stampOf(info) == doc.Stamp:
		return true
	case isOnlineOnly(info) || info.Size() > heldBytes:
		return false
	}
	c, err := loadFile(doc.Path, info.Size())
	return err == nil && c.digest == doc.Digest
}
