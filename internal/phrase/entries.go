package phrase

import (
	"cmp"

	"steward/internal/i18n"
	"steward/protocol"
)

// entryInRow is how many characters of an entry a clause holds. A card shows them all.
const entryInRow = 150

func entryVerbs(e protocol.ShelfEntry) [2]i18n.Message {
	switch {
	case e.Shelf == protocol.ShelfReminders:
		return reminderVerbs[e.Action]
	case e.Shelf == protocol.ShelfRoutines:
		return routineVerbs(e)
	case e.Action == protocol.EntryChange:
		return [2]i18n.Message{"update", "updated"}
	case e.Shelf == protocol.ShelfMemory && e.Action == protocol.EntryAdd:
		return [2]i18n.Message{"remember", "remembered"}
	case e.Shelf == protocol.ShelfMemory:
		return [2]i18n.Message{"forget", "forgot"}
	case e.Action == protocol.EntryAdd:
		return [2]i18n.Message{"add", "added"}
	}
	return [2]i18n.Message{"remove", "removed"}
}

func entryNoun(e protocol.ShelfEntry) i18n.Message {
	if e.Shelf == protocol.ShelfReminders {
		return "reminder"
	}
	if e.Shelf == protocol.ShelfMemory {
		return "fact"
	}
	if e.Shelf == protocol.ShelfRoutines {
		return "routine"
	}
	return "library source"
}

// EntryName returns what people know an entry's thing by, cut to fit in a clause.
func EntryName(e protocol.ShelfEntry) string { return Clip(cmp.Or(e.Title, e.Text, e.ID), entryInRow) }

func (v Voice) entry(e protocol.ShelfEntry, did string) string {
	switch {
	case e.Reminder != nil:
		return v.reminderEntry(e, did)
	case e.Shelf == protocol.ShelfRoutines:
		return v.routineEntry(e, did)
	case e.Action == protocol.EntryChange:
		return v.Sprintf("%s “%s” to “%s”", did, Clip(e.Was, entryInRow), Clip(e.Text, entryInRow))
	case e.Section != "":
		return v.Sprintf("%s “%s” (in the collection “%s”)", did, EntryName(e), e.Section)
	}
	return v.Sprintf("%s “%s”", did, EntryName(e))
}
