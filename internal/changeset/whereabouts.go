package changeset

import (
	"path/filepath"
	"slices"
	"time"

	"steward/internal/pathguard"
	"steward/protocol"
)

// A Trail is a list of effects through which many files can be followed, each without reading all of it.
type Trail struct {
	effects []protocol.Effect
	// touching has the places in effects of those that name a path, by its key.
	touching map[string][]int
}

// NewTrail indexes effects.
func NewTrail(effects []protocol.Effect) Trail {
	t := Trail{effects, map[string][]int{}}
	for i, e := range effects {
		key := pathguard.Key(e.Path)
		t.touching[key] = append(t.touching[key], i)
	}
	return t
}

// Whereabouts returns where the file at path is after the effects that count, or where it was when they deleted it.
func (t Trail) Whereabouts(path string, counts func(place int) bool) (now string, deleted bool) {
	for i := t.next(path, 0); i < len(t.effects); i = t.next(path, i+1) {
		switch e := t.effects[i]; {
		case !counts(i):
		case deleted: // whatever else comes to its path is another file
			deleted = !e.Restored
		case e.Kind == protocol.EffectTrash:
			deleted = true
		case e.Kind == protocol.EffectMove:
			paths := Follow(path, t.effects[i:i+1])
			path = paths[len(paths)-1]
		}
	}
	return path, deleted
}

// next returns the first place from start on whose effect names path or a folder above it.
func (t Trail) next(path string, start int) int {
	first := len(t.effects)
	for below := ""; path != below; path, below = filepath.Dir(path), path {
		places := t.touching[pathguard.Key(path)]
		if at, _ := slices.BinarySearch(places, start); at < len(places) {
			first = min(first, places[at])
		}
	}
	return first
}

// A Sequel is the end of the journal.
type Sequel struct {
	trail Trail
	// sets has that of each effect in trail.
	sets []*Set
}

// Since returns the finished sets of all tasks from a moment on.
func (j *Journal) Since(moment time.Time) (Sequel, error) {
	loaded, err := j.load(`WHERE at >= ? AND wave IS NULL ORDER BY n`, moment.UnixMilli())
	var (
		effects []protocol.Effect
		sets    []*Set
	)
	for _, set := range loaded {
		for _, effect := range Effects(set.Steps) {
			effects, sets = append(effects, effect), append(sets, &set)
		}
	}
	return Sequel{NewTrail(effects), sets}, err
}

// Whereabouts follows a task's file through what has been done since it started: its undos, but not its own work.
func (s Sequel) Whereabouts(path, task string, started time.Time) (now string, deleted bool) {
	return s.trail.Whereabouts(path, func(place int) bool {
		set := s.sets[place]
		return !set.at.Before(started) && (set.Task != task || set.Purpose != Approved)
	})
}
