package changeset

import (
	"context"
	"errors"
	"slices"

	"steward/internal/pathguard"
	"steward/internal/store"
	"steward/protocol"
)

// ErrBusy means that a command or an unfinished set is at work in a folder.
var ErrBusy = errors.New("the folder is being changed")

// A Bookmark is a place in the journal. Its JSON form is stored for good.
type Bookmark struct {
	Sets int64 `json:"sets"`
	// Aftermath is an id, since the number of one that is deleted may be used again.
	Aftermath string `json:"aftermath,omitempty"`
}

// A Passage is a file or folder that Steward, or a command of its, took from a path or put at one.
type Passage struct {
	Task string
	// From is "" for what is new, and To for what is deleted. What is rewritten in place has only To.
	From, To string
	// PutBack is true of the work of an undo, a redo or a restore.
	PutBack bool
}

// Bookmark returns the end of the journal.
func (j *Journal) Bookmark() (b Bookmark, err error) {
	err = j.db.QueryRow(`SELECT
		(SELECT coalesce(max(n), 0) FROM change_sets WHERE id NOT IN (SELECT id FROM unfinished_sets)),
		coalesce((SELECT id FROM aftermaths ORDER BY n DESC LIMIT 1), '')`).Scan(&b.Sets, &b.Aftermath)
	return b, err
}

// Traffic returns the passages after a bookmark, oldest first, and the bookmark after them. It calls look at a moment
// when they are all that Steward has done to a folder, or else fails with [ErrBusy]. No set starts until look returns.
func (j *Journal) Traffic(ctx context.Context, folder string, after Bookmark, look func() error) (passages []Passage, end Bookmark, err error) {
	err = j.locked(ctx, func() (err error) {
		if err := j.checkCalm(folder); err != nil {
			return err
		}
		if end, err = j.Bookmark(); err != nil {
			return err
		}
		return look()
	})
	if err != nil {
		return nil, after, err
	}
	sets, setsErr := j.load(`WHERE n > ? AND n <= ? AND wave IS NULL ORDER BY n`, after.Sets, end.Sets)
	for _, set := range sets {
		passages = append(passages, set.passages()...)
	}
	lasting, err := j.lastingPassages(after)
	return append(passages, lasting...), end, errors.Join(setsErr, err)
}

func (j *Journal) checkCalm(folder string) error {
	overlaps := func(path string) bool { return pathguard.Overlap(folder, path) }
	touches := func(step Step) bool { return slices.ContainsFunc(j.touches(step), overlaps) }
	waiting, err := j.load(unfinished)
	if slices.ContainsFunc(j.snapshots.Claimed(), overlaps) ||
		slices.ContainsFunc(waiting, func(set Set) bool { return slices.ContainsFunc(set.Steps, touches) }) {
		return ErrBusy
	}
	return err
}

func (s *Set) passages() (passages []Passage) {
	for _, step := range s.Steps {
		p := Passage{Task: s.Task, PutBack: s.Purpose != Approved && s.Purpose != Saving || step.Op == Restore}
		switch {
		case step.Op == Move:
			p.From, p.To = step.Path, step.To
		case step.Op == Write, step.Op == Restore:
			p.To = step.Path
		case step.Op == Stash && step.Reason != protocol.VaultReplaced:
			p.From = step.Path
		default:
			continue
		}
		passages = append(passages, p)
	}
	return passages
}

// lastingPassages are what commands created for good, which is in no set.
func (j *Journal) lastingPassages(after Bookmark) (passages []Passage, err error) {
	type row struct {
		task string
		Aftermath
	}
	rows, err := store.All(j.db, func(r *row) []any { return []any{&r.task, store.JSON{V: &r.Aftermath}} },
		`SELECT task, aftermath FROM aftermaths a JOIN calls ON calls.id = a.call
		WHERE a.n > coalesce((SELECT n FROM aftermaths WHERE id = ?), 0) ORDER BY a.n`, after.Aftermath)
	for _, r := range rows {
		for _, change := range r.Changes {
			if change.Lasting && change.Kind != protocol.EffectTrash {
				passages = append(passages, Passage{Task: r.task, To: change.Path})
			}
		}
	}
	return passages, err
}
