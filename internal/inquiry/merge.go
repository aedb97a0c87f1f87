package inquiry

import (
	"slices"

	"steward/internal/index"
	"steward/protocol"
)

// merge joins lists in their order, up to a limit. Of two excerpts that say nearly the same, the first stays and
// names the other's document. Scores from different searches do not compare, so each becomes that of its rank.
func merge(limit int, lists ...[]protocol.Excerpt) []protocol.Excerpt {
	merged := []protocol.Excerpt{}
	for _, next := range slices.Concat(lists...) {
		at := slices.IndexFunc(merged, func(kept protocol.Excerpt) bool { return repeats(kept, next) })
		if at >= 0 {
			for _, path := range append([]string{next.Path}, next.Also...) {
				merged[at].Also = withPath(merged[at].Also, merged[at].Path, path)
			}
		} else if len(merged) < limit {
			next.Score = 1 / float64(len(merged)+1)
			merged = append(merged, next)
		}
	}
	return merged
}

// repeats never lets a model's words stand for a passage, which can be cited.
func repeats(a, b protocol.Excerpt) bool {
	return a.Kind.Citable() == b.Kind.Citable() && (a.Text == b.Text || a.Kind != protocol.ExcerptRelation && index.Alike(a.Text, b.Text))
}

func withPath(also []string, own, path string) []string {
	if path == own || slices.Contains(also, path) {
		return also
	}
	return append(slices.Clip(also), path)
}

// interleave takes the first of each list, then the second of each, and so on.
func interleave(lists ...[]protocol.Excerpt) (all []protocol.Excerpt) {
	for rank, more := 0, true; more; rank++ {
		more = false
		for _, list := range lists {
			if rank < len(list) {
				all, more = append(all, list[rank]), true
			}
		}
	}
	return all
}
