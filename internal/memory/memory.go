// Package memory keeps lasting facts about the user: it draws them from what the user typed,
// stores them with their dates and sources, and finds those that bear on a question.
package memory

import (
	"crypto/sha256"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"steward/internal/i18n"
	"steward/internal/model"
	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

const (
	// MaxFacts counts the forgotten ones too.
	MaxFacts = 5000
	// MaxLength is that of a fact, in characters.
	MaxLength = 500
)

var (
	errGone   = i18n.New("there is no such fact")
	errSecret = i18n.New("it looks like a password, a key or a card's number, which memory does not keep")
)

// A Book holds the facts. It is safe for concurrent use, also by several processes. Its errors are clauses.
type Book struct{ db *store.DB }

// NewBook returns the facts in db.
func NewBook(db *store.DB) *Book { return &Book{db} }

// facts are in the order of their last change, the latest first.
type facts []protocol.Fact

// All returns every fact, the latest first.
func (b *Book) All() ([]protocol.Fact, error) { return load(b.db, "") }

// Current is like [Book.All], without the forgotten ones.
func (b *Book) Current() ([]protocol.Fact, error) { return load(b.db, "WHERE NOT forgotten") }

// Among returns those of the facts with these ids that are not forgotten, the latest first.
func (b *Book) Among(ids ...string) ([]protocol.Fact, error) {
	return load(b.db, "WHERE NOT forgotten AND f.id IN (SELECT value FROM json_each(?))", store.JSON{V: ids})
}

type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
}

func load(db querier, where string, args ...any) (facts, error) {
	rows, err := db.Query(`SELECT f.id, text, at, origin, quote, conversation, coalesce(title, ''), forgotten
		FROM facts f LEFT JOIN conversations c ON c.id = conversation `+where+` ORDER BY n DESC`, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	all, places := facts{}, map[string]int{}
	for rows.Next() {
		var f protocol.Fact
		if err := rows.Scan(&f.ID, &f.Text, store.Time{T: &f.At}, &f.Origin, &f.Quote, &f.Conversation, &f.Title, &f.Forgotten); err != nil {
			return nil, err
		}
		if at, known := places[f.ID]; known {
			all[at].Earlier = append(all[at].Earlier, f.Statement)
		} else {
			places[f.ID], all = len(all), append(all, f)
		}
	}
	return all, rows.Err()
}

func (all facts) first(matches func(protocol.Fact) bool) *protocol.Fact {
	if at := slices.IndexFunc(all, matches); at >= 0 {
		return &all[at]
	}
	return nil
}

func (all facts) named(id string) *protocol.Fact {
	return all.first(func(f protocol.Fact) bool { return f.ID == id })
}

// saying returns the fact that holds and has the same words as text, or nil.
func (all facts) saying(text string) *protocol.Fact {
	text = gist(text)
	return all.first(func(f protocol.Fact) bool { return !f.Forgotten && gist(f.Text) == text })
}

// gist keeps every word and sign, since "C#" is not "C++" and one "not" changes all.
func gist(text string) string {
	return strings.TrimRight(strings.ToLower(strings.ReplaceAll(text, "’", "'")), ".!。！ ")
}

// freeID depends on the text, so that a fact that is proposed twice is the same effect.
func (all facts) freeID(text string) string {
	for sum := sha256.Sum256([]byte(gist(text))); ; sum = sha256.Sum256(sum[:]) {
		if id := fmt.Sprintf("%x", sum[:4]); all.named(id) == nil {
			return id
		}
	}
}

// clean returns text as a fact has it, on one line, or says why it cannot be one.
func clean(text string) (string, error) {
	text = model.Defuse(phrase.OneLine(strings.ToValidUTF8(text, "\uFFFD")))
	if text == "" || utf8.RuneCountInString(text) > MaxLength {
		return "", i18n.Errorf("a fact must have between 1 and %d characters", MaxLength)
	}
	if holdsSecret(text) {
		return "", errSecret
	}
	return text, nil
}

// A change is a transaction, with the facts as they were at its start.
type change struct {
	*sql.Tx
	facts
}

func (b *Book) change(f func(change) error) error {
	return b.db.WriteSynced(func(tx *sql.Tx) error {
		all, err := load(tx, "")
		if err != nil {
			return err
		}
		return f(change{tx, all})
	})
}

func (all facts) checkRoom() error {
	if len(all) >= MaxFacts {
		return i18n.Errorf("memory holds %d facts at most, so some must be deleted first", MaxFacts)
	}
	return nil
}

// state adds a version to a fact, which may be its first.
func (c change) state(id string, s protocol.Statement) error {
	if c.named(id) == nil {
		if err := c.checkRoom(); err != nil {
			return err
		}
	}
	_, err := c.Exec(`INSERT INTO facts (id, text, origin, quote, conversation, at) VALUES (?, ?, ?, ?, ?, ?)`,
		id, s.Text, s.Origin, s.Quote, s.Conversation, s.At.UnixMilli())
	return err
}

// retract drops the latest version of a fact.
func (c change) retract(id string) error {
	_, err := c.Exec(`DELETE FROM facts WHERE n = (SELECT max(n) FROM facts WHERE id = ?)`, id)
	return err
}

// Write keeps the user's own text, and returns the id of the fact that has it. Given an id, it is
// that fact's new wording: a correction, which leaves no trace of the one before.
func (b *Book) Write(id, text string) (string, error) {
	text, err := clean(text)
	if err != nil {
		return "", err
	}
	err = b.change(func(c change) error {
		switch old, same := c.named(id), c.saying(text); {
		case id == "" && same != nil:
			id = same.ID
			return nil
		case id == "":
			id = c.freeID(text)
		case old == nil || old.Forgotten:
			return errGone
		case old.Text == text:
			return nil
		case same != nil && same != old:
			return i18n.New("another fact says that already")
		default:
			if err := c.retract(id); err != nil {
				return err
			}
		}
		return c.state(id, protocol.Statement{Text: text, At: time.Now(), Origin: protocol.FactWritten})
	})
	return id, err
}

// Delete erases facts with all their versions. If one is not there, it erases none.
func (b *Book) Delete(ids ...string) error {
	return b.change(func(c change) error {
		for _, id := range ids {
			if c.named(id) == nil {
				return errGone
			}
		}
		_, err := c.Exec(`DELETE FROM facts WHERE id IN (SELECT value FROM json_each(?))`, store.JSON{V: ids})
		return err
	})
}

// Leave erases what was noted in a conversation, and returns the ids of those facts. Where that was
// the latest version the whole fact goes, so that what it superseded does not hold again.
func (b *Book) Leave(conversation string) ([]string, error) {
	return store.All(b.db, store.One[string], `WITH noted AS (SELECT n FROM facts WHERE conversation = ? AND origin = ?)
		DELETE FROM facts WHERE n IN noted OR id IN (SELECT id FROM facts GROUP BY id HAVING max(n) IN noted) RETURNING id`,
		conversation, protocol.FactNoted)
}
