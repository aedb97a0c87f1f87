package protocol

// A Shelf is a part of Steward's own data that a task can change.
type Shelf string

// The shelves.
const (
	ShelfMemory    Shelf = "memory"
	ShelfKnowledge Shelf = "knowledge"
	ShelfRoutines  Shelf = "routines"
	ShelfReminders Shelf = "reminders"
)

// An EntryAction is what happens to an entry.
type EntryAction string

// The actions.
const (
	EntryAdd    EntryAction = "add"
	EntryChange EntryAction = "change"
	EntryRemove EntryAction = "remove"
)

// A ShelfEntry is a change to one thing on a shelf. It holds all that is needed to take it back.
type ShelfEntry struct {
	Shelf  Shelf       `json:"shelf"`
	Action EntryAction `json:"action"`
	// Section is a part of the shelf, such as a collection. With ID, it names the thing.
	Section string `json:"section,omitempty"`
	ID      string `json:"id"`
	// Title is what people know the thing by. Without one, that is its text.
	Title string `json:"title,omitempty"`
	Text  string `json:"text,omitempty"`
	// Was is the text before a change.
	Was string `json:"was,omitempty"`
	// Routine is the thing itself, on the shelf of routines.
	Routine *Routine `json:"routine,omitempty"`
	// Reminder is the thing on the shelf of reminders, and Before what it was until a change.
	Reminder *Reminder `json:"reminder,omitempty"`
	Before   *Reminder `json:"before,omitempty"`
}

// Inverse returns the entry that takes e back.
func (e ShelfEntry) Inverse() ShelfEntry {
	switch e.Action {
	case EntryAdd:
		e.Action = EntryRemove
	case EntryRemove:
		e.Action = EntryAdd
	case EntryChange:
		e.Text, e.Was = e.Was, e.Text
		e.Reminder, e.Before = e.Before, e.Reminder
	}
	return e
}

// Effect returns e as a row of a card or a receipt.
func (e ShelfEntry) Effect() Effect { return Effect{Kind: EffectPersist, Entry: &e} }
