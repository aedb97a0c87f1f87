package inquiry

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"steward/internal/index"
	"steward/protocol"
)

const (
	// maxMentions bounds the relations that are loaded for one name, and maxNames the names that are followed in one step.
	maxMentions, maxNames = 200, 16
	// A step that reaches a new name for a thing needs another before it has that thing's relations.
	lookUps = 3
)

// A relation is an edge that was found, with the keys of its ends.
type relation struct {
	index.Hit
	edge
	from, to string
}

func (r relation) isAlias() bool { return strings.EqualFold(r.How, sameAs) }

// A neighbourhood is the part of the graph that is loaded: the relations around the things that a question names.
type neighbourhood struct {
	relations []relation
	aliases
	// distances has, for each thing that the question names, the hops from there to others.
	distances []map[string]int
}

// graph returns the relations within two hops of what the question names, each followed by the passage that says it.
func (s *search) graph(ctx context.Context) ([]protocol.Excerpt, error) {
	scope := index.Scope{Collections: s.open(protocol.RouteGraph), Kind: index.Relation}
	var n neighbourhood
	names, followed := []string{s.Query}, map[string]bool{}
	for range 1 + lookUps {
		for _, name := range names {
			hits, err := s.mentions(ctx, name, scope)
			if err != nil {
				return nil, err
			}
			n.add(hits)
		}
		n.measure(s.Query)
		names = n.unfollowed(followed)
	}
	var found []protocol.Excerpt
	for _, r := range n.ranked(s.Query) {
		passages, err := s.passagesOf(ctx, r.Hit.From)
		if err != nil {
			return nil, err
		}
		at := slices.IndexFunc(passages, func(p index.Hit) bool { return keyOf(p.Text) == r.Passage })
		if at < 0 {
			continue
		}
		more := merge(s.Limit+2, found, []protocol.Excerpt{s.excerpt(r.Hit), s.excerpt(passages[at])})
		if len(more) > s.Limit {
			break
		}
		found = more
	}
	return found, nil
}

// mentions returns the allowed chunks that hold any of a text's words.
func (s *search) mentions(ctx context.Context, text string, scope index.Scope) ([]index.Hit, error) {
	if len(scope.Collections) == 0 {
		return nil, nil
	}
	matches, err := s.Searcher.Store.Keywords(ctx, text, scope, maxMentions)
	if err != nil {
		return nil, err
	}
	var chunks []int64
	for _, match := range matches {
		chunks = append(chunks, match.Chunk)
	}
	hits, err := s.Searcher.Store.Hits(ctx, chunks)
	return slices.DeleteFunc(hits, func(h index.Hit) bool { return !s.Allow(h.From) }), err
}

func (n *neighbourhood) add(hits []index.Hit) {
	for _, hit := range hits {
		e := detailOf[edge](hit.Chunk)
		if e.From != "" && !slices.ContainsFunc(n.relations, func(r relation) bool { return r.ID == hit.ID }) {
			n.relations = append(n.relations, relation{hit, e, nameKey(e.From), nameKey(e.To)})
		}
	}
}

// measure finds the things that a question names, and how far the others are from each.
func (n *neighbourhood) measure(question string) {
	n.aliases, n.distances = aliasesOf(n.relations), nil
	for _, seed := range n.named(spell(question)) {
		distances := map[string]int{seed: 0}
		for hop := range 2 {
			for _, r := range n.relations {
				for _, ends := range [][2]string{{r.from, r.to}, {r.to, r.from}} {
					near, known := distances[n.thing(ends[0])]
					if _, reached := distances[n.thing(ends[1])]; known && near == hop && !reached {
						distances[n.thing(ends[1])] = hop + 1
					}
				}
			}
		}
		n.distances = append(n.distances, distances)
	}
}

// named returns the things whose whole name a question holds, and those of which it holds a word that is not part of such a name.
func (n *neighbourhood) named(question string) (things []string) {
	var keys []string
	for _, r := range n.relations {
		keys = append(keys, r.from, r.to)
	}
	slices.SortStableFunc(keys, func(a, b string) int { return len(b) - len(a) })
	for _, key := range keys {
		if holds(question, key) {
			things, question = append(things, n.thing(key)), strings.ReplaceAll(" "+question+" ", " "+key+" ", " · ")
		}
	}
	for word := range strings.FieldsSeq(question) {
		if len(index.QuestionTerms(word)) > 0 {
			things = append(things, n.standFor(word, keys)...)
		}
	}
	things = slices.Compact(slices.Sorted(slices.Values(things)))
	return things[:min(len(things), maxNames)]
}

// unfollowed returns the nearest names whose relations are yet to be loaded, and marks them as followed.
func (n *neighbourhood) unfollowed(followed map[string]bool) (names []string) {
	for hops := range 2 {
		for _, r := range n.relations {
			for _, key := range []string{r.from, r.to} {
				if !followed[key] && len(names) < maxNames && n.hops(key) == hops {
					followed[key], names = true, append(names, key)
				}
			}
		}
	}
	return names
}

// hops returns how far a name is from the nearest thing in the question, which is 3 for anything beyond two hops.
func (n *neighbourhood) hops(key string) int {
	least := 3
	for _, distances := range n.distances {
		if hops, ok := distances[n.thing(key)]; ok {
			least = min(least, hops)
		}
	}
	return least
}

// bridges reports whether a relation lies on a way of one or two hops between two things in the question.
func (n *neighbourhood) bridges(r relation) bool {
	for i, one := range n.distances {
		for j, other := range n.distances {
			before, fromOne := one[n.thing(r.from)]
			after, fromOther := other[n.thing(r.to)]
			if i != j && fromOne && fromOther && before+after < 2 && !r.isAlias() {
				return true
			}
		}
	}
	return false
}

// ranked has the bridges first, then the first hop and then the second, each by how much of the question it holds.
func (n *neighbourhood) ranked(question string) (near []relation) {
	for _, r := range n.relations {
		hops := min(n.hops(r.from), n.hops(r.to))
		if r.Score = share(question, r.Text) - float64(2*hops); n.bridges(r) {
			r.Score += 2
		} else if r.isAlias() {
			r.Score = -3
		}
		if hops < 2 {
			near = append(near, r)
		}
	}
	slices.SortStableFunc(near, func(a, b relation) int { return cmp.Compare(b.Score, a.Score) })
	return near
}
