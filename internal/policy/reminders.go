package policy

import (
	"slices"
	"time"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/schedule"
	"steward/protocol"
)

const yourReminders i18n.Message = "your reminders"

// An agenda is the reminders as one call sees them. It implements [capability.Agenda].
type agenda struct {
	pipeline *Pipeline
	call     *call
	sealed   func(conversation string) bool
}

// Agenda implements [capability.Scheduler].
func (v *view) Agenda() capability.Agenda { return agenda{v.pipeline, v.call, v.pipeline.sealed()} }

// Agenda implements [capability.Scheduler].
func (h handles) Agenda() capability.Agenda { return agenda{h.pipeline, h.call, h.pipeline.sealed()} }

func (a agenda) Now() time.Time { return a.pipeline.Reminders.Now() }

func (a agenda) List(wanted func(protocol.StoredReminder) bool) (reminders []protocol.StoredReminder, withheld int, err error) {
	listings, err := a.pipeline.Reminders.List()
	for _, listing := range listings {
		switch hidden := a.withholds(listing); {
		case hidden && !listing.Next.IsZero():
			withheld++ // whether it is wanted would tell what it says
		case !hidden && wanted(listing.StoredReminder):
			reminders = append(reminders, a.show(listing))
		}
	}
	return reminders, withheld, err
}

func (a agenda) Change(draft protocol.ReminderDraft) (*protocol.ShelfEntry, error) {
	stored, err := a.find(draft.ID)
	if err != nil {
		return nil, err
	}
	return a.pipeline.Reminders.Propose(stored, draft)
}

func (a agenda) Cancel(id string) (*protocol.ShelfEntry, error) {
	stored, err := a.find(id)
	if err != nil {
		return nil, err
	}
	return schedule.Cancellation(stored)
}

func (a agenda) find(id string) (protocol.StoredReminder, error) {
	listing, err := a.pipeline.Reminders.Find(id)
	if err == nil && a.withholds(listing) {
		err = schedule.NotFound(id)
	}
	if err != nil {
		return protocol.StoredReminder{}, i18n.Errorf("%w%s", err, i18n.ForModel(" Take the id from scheduler_list."))
	}
	return a.show(listing), nil
}

// withholds reports whether a reminder's words may come from another conversation that never leaves this PC.
func (a agenda) withholds(listing schedule.Listing) bool {
	return listing.Sealed || slices.ContainsFunc(listing.Authors, a.sealed)
}

// show notes that the model will read a reminder. It is private, and untrusted too unless it is in the user's own words.
func (a agenda) show(listing schedule.Listing) protocol.StoredReminder {
	if a.call.reminded = true; !listing.Typed {
		a.call.result.Source = yourReminders.String()
	}
	return listing.StoredReminder
}

// worded gives the reminders of an effect the words that a card shows.
func worded(e protocol.Effect) protocol.Effect {
	if e.Reminder != nil {
		e.Reminder = new(phrase.Worded(*e.Reminder))
	}
	return e
}

// vouch records which of the reminders just written are in the user's own words: all, if the conversation has read nothing else.
func (p *Pipeline) vouch(effects []protocol.Effect) error {
	for _, e := range effects {
		written := e.Reminder
		if changesReminder(e) {
			written = e.Entry.Reminder
		}
		if written == nil || changesReminder(e) && (e.Entry.Before == nil || e.Entry.Before.Message == written.Message) {
			continue
		}
		if sources, err := p.task.Untrusted(p.name, true); len(sources) > 0 || err != nil {
			return err
		}
		if err := p.Reminders.Vouch(written.Message); err != nil {
			return err
		}
	}
	return nil
}

func changesReminder(e protocol.Effect) bool {
	return e.Entry != nil && e.Entry.Shelf == protocol.ShelfReminders
}
