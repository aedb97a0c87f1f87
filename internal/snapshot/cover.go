package snapshot

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"steward/internal/pathguard"
)

// maxHuge is how many of the largest files may be left out so that the rest fit.
const maxHuge = 10

// A Cover says how much of a folder could be put back after a command.
type Cover struct {
	// Blind is why not even its changes can be listed, as when it has more than [MaxEntries]. It is nil if they can.
	Blind error
	// TooLarge is true when its files take more than Room, so that only those which other programs obey are copied.
	TooLarge    bool
	Bytes, Room int64
	// Copied is how many of the bytes have a copy.
	Copied int64
	// Huge are the few files that were left out for the rest to fit, and Unread those that cannot be read.
	Huge, Unread []string
	// Linked are the files with a hard link outside the folder, but for those in Packages, which are folders of installed ones.
	Linked, Packages []string
}

// Keeps reports whether c is as good as an earlier forecast. The zero Cover leaves out nothing.
func (c Cover) Keeps(forecast Cover) bool {
	if forecast.Blind != nil || c.Blind != nil {
		return forecast.Blind != nil
	}
	foreseen := map[string]bool{}
	for _, path := range slices.Concat(forecast.Huge, forecast.Unread, forecast.Linked, forecast.Packages) {
		foreseen[path] = true
	}
	isNews := func(path string) bool { return !foreseen[path] }
	if slices.ContainsFunc(slices.Concat(c.Linked, c.Packages), isNews) {
		return false
	}
	return forecast.TooLarge || !c.TooLarge && !slices.ContainsFunc(slices.Concat(c.Huge, c.Unread), isNews)
}

// A file is an entry with content, and the folder that holds it.
type file struct {
	*entry
	folder string
}

func (f file) path() string { return filepath.Join(f.folder, f.Name) }

// weight is capped, so that sparse files cannot overflow a sum.
func (f file) weight() int64 { return min(f.Stat.Size, 1<<45) }

// Forecast returns the cover that a snapshot of at most room bytes would have now. It copies nothing, and claims nothing.
func (s *Store) Forecast(ctx context.Context, folder string, room int64) Cover {
	return s.ForecastAround(ctx, folder, nil, room)
}

// ForecastAround is [Store.Forecast] for a claim with [Claim.Closed].
func (s *Store) ForecastAround(ctx context.Context, folder string, closed []string, room int64) Cover {
	guard, was, err := s.prepare(folder)
	if err != nil {
		return Cover{Blind: err}
	}
	scanner := s.scanner(ctx, guard.Closing(closed))
	scanner.hasty = true
	now, err := scanner.scan(folder, &was.Top)
	if err != nil {
		return Cover{Blind: err}
	}
	cover, _ := s.choose(folder, room, was, &now)
	return cover
}

// choose returns the files to keep copies of.
func (s *Store) choose(workspace string, room int64, was *manifest, top *entry) (cover Cover, kept []file) {
	kept = make([]file, 0, was.Files)
	var several []file
	top.walk(filepath.Dir(workspace), func(folder string, e *entry) {
		f := file{e, folder}
		if e.Stat.Links > 1 && !e.Refused && !e.Secret {
			several = append(several, f)
		}
		switch {
		case e.Refused, e.Closed && e.Stat.Foreign: // a confined command cannot get into these either
		case e.Closed, e.hasContent() && (e.Stat.Unreadable || e.Failed):
			cover.Unread = append(cover.Unread, f.path())
		case e.hasContent():
			kept, cover.Bytes = append(kept, f), cover.Bytes+f.weight()
		}
	})
	cover.noteLinked(workspace, top, several)
	cover.Room = min(room, MaxBytes)
	if free, err := pathguard.FreeSpace(s.home); err == nil {
		cover.Room = min(cover.Room, was.bytes+free/2)
	}
	if cover.Copied = cover.Bytes; cover.Copied <= cover.Room {
		return cover, kept
	}
	slices.SortStableFunc(kept, func(a, b file) int { return cmp.Compare(b.Stat.Size, a.Stat.Size) })
	for all := kept; cover.Copied > cover.Room && len(kept) > 0; kept = kept[1:] {
		if len(cover.Huge) == maxHuge {
			cover.TooLarge, cover.Huge = true, nil
			return cover, cover.obeyedAmong(all)
		}
		cover.Huge, cover.Copied = append(cover.Huge, kept[0].path()), cover.Copied-kept[0].weight()
	}
	return cover, kept
}

// obeyedAmong returns the files that must be put back if a command rewrites them unattended, as far as there is room.
func (c *Cover) obeyedAmong(largestFirst []file) (kept []file) {
	c.Copied = 0
	for _, f := range slices.Backward(largestFirst) {
		if f.Obeyed && c.Copied+f.weight() <= c.Room {
			kept, c.Copied = append(kept, f), c.Copied+f.weight()
		}
	}
	return kept
}
