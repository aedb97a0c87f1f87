package memory

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"steward/internal/embed"
	"steward/internal/index"
	"steward/protocol"
)

const (
	collection = "memory"
	// Scheme begins the address of a fact, and its id follows.
	Scheme = "memory:"

	// depth is how many facts the index puts forward.
	depth = 100
	// besideWeight is what a fact gains from the one said just before or after it, which often names its subject.
	besideWeight = 0.5
	// leastCosine parts what is on the subject from what is not, with the default encoder.
	leastCosine = 0.2

	maxStanding = 3
	maxRelevant = 5
	// maxBriefBytes holds a few long facts, or all the short ones.
	maxBriefBytes = 1500
)

// A Finder searches facts through an index.
type Finder struct {
	Store  index.Store
	Models embed.Models
	// Warn, if set, is told why a model could not be used. The search goes on without it.
	Warn func(error)
}

// A Found is a fact that bears on a question.
type Found struct {
	protocol.Fact
	// Score orders the facts of one search.
	Score float64
	// Relevant is false of one that only happens to be among the nearest.
	Relevant bool
}

// Sync makes the index hold these facts and no others. Each is found by its date too.
func (f Finder) Sync(ctx context.Context, facts []protocol.Fact) error {
	documents, err := f.Store.Documents(ctx, collection, "")
	if err != nil {
		return err
	}
	stale := map[string]index.Document{}
	for _, d := range documents {
		stale[d.Path] = d
	}
	for _, fact := range facts {
		chunk := index.Chunk{Page: 1, Context: fact.At.Format("2 January 2006"), Text: fact.Text}
		d := index.Document{Collection: collection, Path: Scheme + fact.ID, Digest: fmt.Sprintf("%x", sha256.Sum256([]byte(chunk.Content())))}
		if stale[d.Path].Digest != d.Digest {
			if _, err := f.Store.Put(ctx, d, []index.Chunk{chunk}); err != nil {
				return err
			}
		}
		delete(stale, d.Path)
	}
	var gone []int64
	for _, d := range stale {
		gone = append(gone, d.ID)
	}
	if gone == nil {
		return nil
	}
	return f.Store.Remove(ctx, gone...)
}

// Find returns the best first. It takes the facts that [Finder.Sync] was given, the latest first, and embeds those that are new.
func (f Finder) Find(ctx context.Context, facts []protocol.Fact, question string, limit int) ([]Found, error) {
	if f.Models.Encoder != nil {
		if err := index.Embed(ctx, f.Store, undated{f.Models.Encoder}, collection, "", nil); err != nil {
			if f.Models.Encoder = nil; f.Warn != nil {
				f.Warn(err)
			}
		}
	}
	hits, err := index.Searcher{Store: f.Store, Models: f.Models}.Search(ctx, index.Query{
		Text: question, Scope: index.Scope{Collections: []string{collection}}, Limit: max(limit, depth), Warn: f.Warn,
	})
	if err != nil {
		return nil, err
	}
	byID := map[string]index.Hit{}
	for _, hit := range hits {
		for _, d := range append(hit.Also, hit.From) { // facts that differ in one word are not the same
			byID[strings.TrimPrefix(d.Path, Scheme)] = hit
		}
	}
	var found []Found
	for i, fact := range facts {
		hit, beside := byID[fact.ID], 0.0
		for _, other := range facts[max(i-1, 0):min(i+2, len(facts))] {
			if other.ID != fact.ID && fact.Conversation != "" && other.Conversation == fact.Conversation {
				beside = max(beside, byID[other.ID].Score)
			}
		}
		if score := (hit.Score + besideWeight*beside) / (1 + besideWeight); score > 0 {
			relevant := hit.Cosine >= leastCosine || hit.Overlap > 0 && overlap(question, fact.Text) > 0 // not by its date alone
			found = append(found, Found{fact, score, relevant})
		}
	}
	slices.SortStableFunc(found, func(a, b Found) int { return cmp.Compare(b.Score, a.Score) })
	return found[:min(len(found), limit)], nil
}

// undated leaves a fact's date out of its vector. In so short a text, it would outweigh the subject.
type undated struct{ embed.Encoder }

func (u undated) Passages(ctx context.Context, contents []string) ([][]float32, error) {
	texts := make([]string, len(contents))
	for i, content := range contents {
		_, texts[i], _ = strings.Cut(content, "\n")
	}
	return u.Encoder.Passages(ctx, texts)
}

// Brief returns the ids of the few facts that a model is told with a request: the latest
// of those that hold for every task, such as "Call me Sam", and the best that were found.
func Brief(facts []protocol.Fact, found []Found) (ids []string) {
	room := maxBriefBytes
	take := func(fact protocol.Fact, most int) {
		if len(ids) < most && len(fact.Text) <= room && !slices.Contains(ids, fact.ID) {
			ids, room = append(ids, fact.ID), room-len(fact.Text)
		}
	}
	for _, fact := range facts {
		if standing().MatchString(fact.Text) {
			take(fact, maxStanding)
		}
	}
	most := len(ids) + maxRelevant
	for _, f := range found {
		if f.Relevant {
			take(f.Fact, most)
		}
	}
	return ids
}
