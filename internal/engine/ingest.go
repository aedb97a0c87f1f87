package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"steward/internal/i18n"
	"steward/internal/knowledge"
	"steward/internal/netguard"
	"steward/protocol"
)

// ingestPatience is how long a task waits for what it added to be read. The indexer does the rest.
const ingestPatience = 30 * time.Second

// A sourceKeeper is the shelf of the collections' sources. An entry's ID is the source's address.
type sourceKeeper struct{ *Engine }

func sourceOf(entry protocol.ShelfEntry) protocol.CollectionSource {
	source := protocol.CollectionSource{Kind: protocol.SourceURL, Address: entry.ID, Title: entry.Title, Text: entry.Text, Proposed: true}
	if entry.Text != "" {
		source.Kind = protocol.SourceText
	} else if filepath.IsAbs(entry.ID) {
		source.Kind = protocol.SourceFile // or a folder, as the library finds
	}
	return source
}

func (k sourceKeeper) Check(entry protocol.ShelfEntry) (_ protocol.ShelfEntry, concerns []string, err error) {
	name, nameErr := k.library.Name(entry.Section)
	checked, err := k.library.Check(sourceOf(entry))
	if err := cmp.Or(nameErr, knowledge.CheckName(name), err); err != nil {
		return entry, nil, err
	}
	entry.Section, entry.ID, entry.Title = name, checked[0].Address, checked[0].Title
	if host := k.sharedHost(); host != "" {
		concerns = append(concerns, i18n.Sprintf("Its text goes to the shared library at %s, where others can read it.", host))
	}
	if c, _ := k.library.Collection(name); c.Extras.Summaries || c.Extras.Graph { // a new one has none
		concerns = append(concerns, i18n.Sprintf("This collection has deeper search, so the model at %s reads all of it, which may cost money.", c.Extras.Host))
	}
	return entry, concerns, nil
}

func (k sourceKeeper) Recipient() string { return k.sharedHost() }

func (k sourceKeeper) Holds(entry protocol.ShelfEntry) (bool, error) {
	all, err := k.library.Defined()
	there := slices.ContainsFunc(all, func(c protocol.Collection) bool {
		return c.Name == entry.Section && slices.ContainsFunc(c.Sources, func(s protocol.CollectionSource) bool { return s.Address == entry.ID })
	})
	return there == (entry.Action == protocol.EntryAdd), err
}

func (k sourceKeeper) Apply(ctx context.Context, _ string, entry protocol.ShelfEntry) error {
	if entry.Action == protocol.EntryRemove {
		return k.remove(ctx, entry)
	}
	if now, _, err := k.Check(entry); err != nil || now.ID != entry.ID {
		return cmp.Or(err, i18n.Errorf("%s leads somewhere else than it did when the call was checked", entry.ID))
	}
	source := sourceOf(entry)
	if source.Kind != protocol.SourceURL {
		return k.library.Add(entry.Section, []protocol.CollectionSource{source})
	}
	err := k.library.AddPage(ctx, entry.Section, source)
	if _, private := errors.AsType[netguard.PrivateError](err); private {
		return i18n.Errorf("%w%s", err, i18n.ForModel("; the user can also add the page in the Library"))
	}
	return err
}

// remove takes an empty collection along, unless the user has given it settings.
func (k sourceKeeper) remove(ctx context.Context, entry protocol.ShelfEntry) error {
	c, err := k.library.Collection(entry.Section)
	if err != nil {
		return err
	} else if len(c.Sources) == 1 && c.Sources[0].Address == entry.ID && c.Extras == (protocol.Extras{}) {
		return k.library.Delete(ctx, c.Name)
	}
	return k.library.Remove(ctx, c.Name, entry.ID)
}

func (k sourceKeeper) Follow(ctx context.Context, collection string) string {
	reading, cancel := context.WithTimeout(ctx, ingestPatience)
	defer cancel()
	err := k.library.Read(reading, collection)
	if reading.Err() != nil {
		return "It is still being read, which goes on while Steward's window is open. Until then a search finds only part of it."
	}
	all, listErr := k.library.Collections(ctx)
	at := slices.IndexFunc(all, func(c protocol.Collection) bool { return c.Name == collection })
	if err := cmp.Or(err, listErr); err != nil || at < 0 {
		return fmt.Sprintf("It cannot be searched yet: %v.", cmp.Or(err, errors.New("the collection is gone")))
	} else if c := all[at]; !c.Paused {
		return fmt.Sprintf("The collection now has %d documents that can be searched, and %d that could not be read.", c.Files-c.Unreadable, c.Unreadable)
	}
	return "The user has paused this collection, so it is read once they resume it."
}
