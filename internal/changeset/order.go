package changeset

import (
	"iter"
	"path/filepath"

	"steward/internal/pathguard"
)

// An Order finds the earlier paths that new ones overlap: the same, above or
// below. It takes time by their depth, however many there are.
type Order struct {
	at, within map[string]int // one more than the highest rank
}

// Add records paths with a rank, counted from 0.
func (o *Order) Add(paths []string, rank int) {
	if o.at == nil {
		o.at, o.within = map[string]int{}, map[string]int{}
	}
	for _, path := range paths {
		key := pathguard.Key(path)
		o.at[key] = max(o.at[key], rank+1)
		for folder := range upFrom(key) {
			o.within[folder] = max(o.within[folder], rank+1)
		}
	}
}

// After returns the lowest rank that is above all those that paths overlap, or 0 if they overlap none.
func (o *Order) After(paths []string) (rank int) {
	for _, path := range paths {
		key := pathguard.Key(path)
		rank = max(rank, o.within[key])
		for folder := range upFrom(key) {
			rank = max(rank, o.at[folder])
		}
	}
	return rank
}

// Overlaps reports whether paths overlap any that were added.
func (o *Order) Overlaps(paths []string) bool { return o.After(paths) > 0 }

// upFrom yields path and each folder above it.
func upFrom(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(path) && filepath.Dir(path) != path {
			path = filepath.Dir(path)
		}
	}
}
