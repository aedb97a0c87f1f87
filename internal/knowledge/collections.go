package knowledge

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

// A collection is one as it is stored.
type collection struct {
	name    string
	extras  protocol.Extras
	paused  bool
	rescans int
	report  report
	sources []source
}

func (l *Library) collections() ([]collection, error) {
	all, err := store.All(l.DB, func(c *collection) []any {
		return []any{&c.name, store.JSON{V: &c.extras}, &c.paused, &c.rescans, store.JSON{V: &c.report}}
	}, `SELECT name, extras, paused, rescans, report FROM collections ORDER BY name COLLATE NOCASE`)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	granted, err := l.grants()
	for i := 0; i < len(all) && err == nil; i++ {
		all[i].sources, err = l.sourcesOf(all[i].name, granted)
	}
	return all, err
}

func (l *Library) collection(name string) (collection, error) {
	all, err := l.collections()
	if at := slices.IndexFunc(all, named(name)); err == nil && at >= 0 {
		return all[at], nil
	} else if err == nil {
		err = noSuchCollection(name)
	}
	return collection{}, err
}

func named(name string) func(collection) bool {
	return func(c collection) bool { return strings.EqualFold(c.name, phrase.OneLine(name)) }
}

func noSuchCollection(name string) error {
	return protocol.Errorf(protocol.CodeNotFound, "There is no collection named “%s”.", name)
}

// Name returns a collection's name as it is stored, whatever its capitals, or as it would be.
func (l *Library) Name(typed string) (string, error) {
	names, err := store.All(l.DB, store.One[string], `SELECT name FROM collections`)
	name := phrase.OneLine(typed)
	if at := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) }); at >= 0 {
		name = names[at]
	}
	return name, err
}

// CheckName refuses a name that no collection may have.
func CheckName(name string) error {
	switch name = phrase.OneLine(name); {
	case name == "" || utf8.RuneCountInString(name) > maxNameChars || !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return protocol.Errorf(protocol.CodeInvalid, "Give the collection a name of at most %d characters.", maxNameChars)
	case strings.EqualFold(name, "memory") || strings.EqualFold(name, "wiki"):
		return protocol.Errorf(protocol.CodeInvalid, "“%s” is the name of another part of the library. Choose a different one.", name)
	}
	return nil
}

// Add puts sources in a collection, which it makes if need be. It adds all of them or none.
// A web page that is there already is fetched again.
func (l *Library) Add(name string, sources []protocol.CollectionSource) error {
	return l.add(name, sources, func(*sql.Tx, string) error { return nil })
}

// add calls also in the same transaction, with the collection's name as it is stored.
func (l *Library) add(name string, sources []protocol.CollectionSource, also func(tx *sql.Tx, name string) error) error {
	name, nameErr := l.Name(name)
	granted, grantsErr := l.grants()
	if err := cmp.Or(CheckName(name), nameErr, grantsErr); err != nil {
		return err
	}
	sources, err := l.Check(sources...)
	if err != nil {
		return err
	}
	return l.change(func(tx *sql.Tx) error {
		_, err := tx.Exec(`INSERT OR IGNORE INTO collections (name) VALUES (?)`, name)
		for i := 0; i < len(sources) && err == nil; i++ {
			err = putSource(tx, name, sources[i], granted)
		}
		if err != nil {
			return err
		}
		return cmp.Or(checkRoom(tx, name), also(tx, name))
	})
}

func checkRoom(tx *sql.Tx, name string) error {
	var collections, sources int
	err := tx.QueryRow(`SELECT (SELECT count(*) FROM collections), count(*) FROM collection_sources WHERE collection = ?`, name).
		Scan(&collections, &sources)
	switch {
	case collections > maxCollections:
		return protocol.Errorf(protocol.CodeInvalid, "You can have %d collections at most. Add to one of them, or remove one first.", maxCollections)
	case sources > maxSources:
		return protocol.Errorf(protocol.CodeInvalid, "A collection can have %d sources at most. Add the folder in place of its files.", maxSources)
	}
	return err
}

// Remove takes a source out of a collection, and its documents out of the index.
func (l *Library) Remove(ctx context.Context, name, address string) error {
	s, err := l.source(name, address)
	if err == nil {
		err = l.change(func(tx *sql.Tx) error {
			_, err := tx.Exec(`DELETE FROM collection_sources WHERE n = ?`, s.n)
			return err
		})
	}
	return l.thenPrune(ctx, err)
}

// Delete forgets a collection, and takes it out of the index.
func (l *Library) Delete(ctx context.Context, name string) error {
	return l.thenPrune(ctx, l.changeOne(name, `DELETE FROM collections WHERE name = ?`))
}

// Pause stops or resumes the indexing of a collection, in whichever process it goes on.
func (l *Library) Pause(name string, paused bool) error {
	return l.changeOne(name, `UPDATE collections SET paused = ?2 WHERE name = ?1`, paused)
}

// Rescan has the next pass fetch a collection's web pages again, and retry what could not be read.
func (l *Library) Rescan(name string) error {
	return l.changeOne(name, `UPDATE collection_sources SET due = kind = 'url' WHERE collection = ?1;
		UPDATE collections SET rescans = rescans + 1 WHERE name = ?1`)
}

// SetExtras chooses the stages that spend model calls.
func (l *Library) SetExtras(name string, extras protocol.Extras) error {
	return l.changeOne(name, `UPDATE collections SET extras = ?2 WHERE name = ?1`, store.JSON{V: extras})
}

// changeOne runs a statement whose first argument is the collection's name.
func (l *Library) changeOne(name, statement string, args ...any) error {
	c, err := l.collection(name)
	if err != nil {
		return err
	}
	return l.change(func(tx *sql.Tx) error {
		_, err := tx.Exec(statement, append([]any{c.name}, args...)...)
		return err
	})
}

func (l *Library) change(f func(*sql.Tx) error) error {
	if err := l.DB.WriteSynced(f); err != nil {
		return err
	}
	l.ring()
	return nil
}

// thenPrune prunes the index after a change that did not fail. If the index is out of reach, the next pass does it.
func (l *Library) thenPrune(ctx context.Context, changeErr error) error {
	if changeErr != nil {
		return changeErr
	}
	defer l.Changed()
	v, err := l.view(ctx)
	if err == nil {
		err = l.prune(ctx, v)
	}
	if err != nil {
		slog.Error("cannot prune the index", "cause", err)
	}
	return nil
}

// prune takes out of the index what no source stands for any longer, also in a collection that is paused.
func (l *Library) prune(ctx context.Context, v view) error {
	tallies, err := v.Tallies(ctx, v.model)
	if err != nil {
		return err
	}
	for _, tally := range tallies {
		if tally.Machine != v.machine {
			continue
		}
		docs, docsErr := v.own(ctx, tally.Collection)
		all, err := l.collections() // only now, or what another process has just added would go
		if err := errors.Join(docsErr, err); err != nil {
			return err
		}
		var stray []int64
		reach := reachOf(all)[tally.Collection]
		for path, doc := range docs {
			if !reach.holds(path) {
				stray = append(stray, doc.ID)
			}
		}
		if err := v.remove(ctx, stray); err != nil {
			return err
		}
	}
	return nil
}

// remove works in steps, since other writers wait for each.
func (v view) remove(ctx context.Context, documents []int64) error {
	for some := range slices.Chunk(documents, 500) {
		if err := v.Remove(ctx, some...); err != nil {
			return err
		}
	}
	return nil
}
