package policy

import (
	"context"
	"slices"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

// bindEntry makes the row of a change to a shelf, after that of the request if its thing is a web page.
func (p *Pipeline) bindEntry(r *reply, c *call, effect capability.Effect) (err error) {
	entry, stored, before := *effect.Entry, &row{}, len(c.rows)
	switch {
	case effect.Send != nil:
		if stored.twin, err = p.bindSend(c, *effect.Send); err == nil {
			entry.ID, stored.twin.twin = stored.twin.Send.URL, stored
		}
	case effect.Path != "":
		entry.ID, err = p.shelvable(r, effect.Path)
	}
	if err != nil {
		return err
	}
	entry, concerns, err := p.Shelves.Check(entry)
	if err != nil {
		return err
	}
	if entry.Shelf == protocol.ShelfRoutines {
		if err := p.weighRoutine(r, stored, entry); err != nil {
			return err
		}
	}
	if stored.instructs = true; p.Shelves.Curates(entry.Shelf) {
		if holds, err := p.Shelves.Holds(entry); holds || err != nil {
			c.rows = c.rows[:before]
			return err
		}
	}
	for _, concern := range concerns {
		if !slices.Contains(c.concerns, concern) {
			c.concerns = append(c.concerns, concern)
		}
	}
	stored.Effect = entry.Effect()
	c.rows = append(c.rows, stored)
	return nil
}

// shelve applies a call's entries, and puts the server that gets them, if any, on the receipt.
func (p *Pipeline) shelve(ctx context.Context, entries []protocol.ShelfEntry) error {
	if len(entries) == 0 {
		return nil
	}
	if host := p.Shelves.Recipient(entries[0].Shelf); host != "" {
		if err := p.task.Sending(host); err != nil {
			return err
		}
	}
	return p.Shelves.Apply(ctx, p.task.ID, p.task.Conversation, entries...)
}

func entriesOf(effects []protocol.Effect) (entries []protocol.ShelfEntry) {
	for _, e := range effects {
		if e.Entry != nil {
			entries = append(entries, *e.Entry)
		}
	}
	return entries
}

// shelvable resolves a path that a shelf would read for good. No card allows one outside the grants, since that would be a grant.
func (p *Pipeline) shelvable(r *reply, path string) (string, error) {
	place, err := p.Guard.Resolve(path)
	switch {
	case err != nil:
	case place.Grant == "":
		err = i18n.Errorf("%s is outside the granted folders%s", path, i18n.ForModel("; the user can add it in the Library"))
	case place.Secret:
		err = i18n.Errorf("%s may hold passwords or keys, and is never indexed", path)
	case r.plan.Origin(place.Path) != place.Path && r.changed.Overlaps([]string{place.Path}):
		err = comesLater(path)
	}
	return place.Path, err
}
