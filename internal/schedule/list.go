package schedule

import (
	"errors"
	"slices"
	"sync"

	"steward/internal/store"
	"steward/protocol"
)

// recent is how many past reminders are listed, beside those whose alarm still waits.
const recent = 20

// A Listing is a reminder with what is known of where its words come from.
type Listing struct {
	protocol.StoredReminder
	// Authors are the conversations that set or changed it.
	Authors []string
	// Typed is true if its words come from nothing but what the user typed.
	Typed bool
	// Sealed is true if one of its authors was deleted while it had to stay on this PC.
	Sealed bool
}

func (r *row) listing() Listing {
	authors := slices.DeleteFunc(append([]string{r.conversation}, r.editors...), func(id string) bool { return id == "" })
	return Listing{StoredReminder: r.stored(), Authors: authors, Typed: r.typed, Sealed: r.sealed}
}

// List returns the pending reminders, the soonest first, and then the latest that have ended or were cancelled.
func (b *Book) List() (listings []Listing, err error) {
	upcoming, upcomingErr := b.rows(`WHERE ` + isPending + ` ORDER BY ` + nextTime + `, n`)
	const latestFirst = ` ORDER BY coalesce(dropped, ` + lastFired + `) DESC, n DESC`
	const isPast = `NOT cancelled AND NOT (` + isPending + `)`
	past, pastErr := b.rows(`WHERE `+isPast+` AND n IN (SELECT reminder FROM alarms
		UNION SELECT * FROM (SELECT n FROM reminders WHERE `+isPast+latestFirst+` LIMIT ?))`+latestFirst, recent)
	for _, r := range append(upcoming, past...) {
		listings = append(listings, r.listing())
	}
	return listings, errors.Join(upcomingErr, pastErr)
}

// Find returns a reminder, unless its task was undone.
func (b *Book) Find(id string) (Listing, error) {
	r, err := find(b.db, id)
	if err == nil && r.cancelled {
		err = NotFound(id)
	}
	return r.listing(), err
}

// Vouch records that a message comes from nothing but what the user typed.
func (b *Book) Vouch(message string) error {
	_, err := b.db.Exec(`UPDATE reminders SET typed = 1 WHERE reminder ->> 'message' = ?`, message)
	return err
}

// Seal is for a conversation that has to stay on this PC, before it is deleted and no longer says so.
func (b *Book) Seal(conversation string) error {
	return b.db.ExecSynced(`UPDATE reminders SET sealed = 1 WHERE conversation = ?1 OR ?1 IN (SELECT value FROM json_each(editors))`, conversation)
}

// news knows who follows the book, and what they last heard.
type news struct {
	mu        sync.Mutex
	followers []func()
	heard     []string
}

// Follow has changed called after each change to the reminders or the alarms, by any process, while the book runs.
func (b *Book) Follow(changed func()) {
	b.news.mu.Lock()
	defer b.news.mu.Unlock()
	b.news.followers = append(b.news.followers, changed)
	b.wake()
}

// spread tells the followers if anything has changed.
func (b *Book) spread() error {
	b.news.mu.Lock()
	defer b.news.mu.Unlock()
	if len(b.news.followers) == 0 {
		return nil
	}
	state, err := store.All(b.db, store.One[string],
		`SELECT json_array(reminder, due, snoozed) FROM reminders WHERE `+isPending+` UNION ALL SELECT alarm FROM alarms`)
	if err == nil && (b.news.heard == nil || !slices.Equal(state, b.news.heard)) {
		b.news.heard = state
		for _, changed := range b.news.followers {
			changed()
		}
	}
	return err
}
