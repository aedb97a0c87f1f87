package inquiry

import (
	"context"
	"maps"
	"slices"

	"steward/internal/index"
	"steward/internal/model"
)

// A branch is the detail of a summary, which is annexed to the first of its documents.
type branch struct {
	// Key tells it from the others of its level. Passages are level 0.
	Key      key   `json:"key"`
	Level    int   `json:"level"`
	Children []key `json:"children"`
	// Documents are all that it was made from.
	Documents []key `json:"documents"`
	// Leads are passages that are typical of it.
	Leads []lead `json:"leads"`
	// Full is false if it had room for many more children. It is then made again when there are new ones.
	Full bool `json:"full,omitempty"`
	// Top is true of the summary that takes in all the others.
	Top bool `json:"top,omitempty"`
}

type lead struct {
	Document key `json:"document"`
	Passage  key `json:"passage"`
}

// A node is a passage or a summary. Only a summary's text is held, since the passages may be many.
type node struct {
	branch
	text   string
	tokens int
	// vector and lean are set while it is being clustered.
	vector []float32
	lean   float32
}

func summaryNode(b branch, text string) node {
	return node{branch: b, text: text, tokens: model.TextTokens(text) + 1}
}

// A grove is a collection's tree, as far as it has grown. Copies of a document count once.
type grove struct {
	*Builder
	passages []node
	// documents and chunks give the IDs that keys stand for.
	documents, chunks map[key]int64
	// annexed are the summaries, by the ID of the document that holds them.
	annexed map[int64][]node
}

func (b *Builder) grove(ctx context.Context) (*grove, error) {
	documents, err := b.documents(ctx)
	if err != nil {
		return nil, err
	}
	g := &grove{Builder: b, documents: map[key]int64{}, chunks: map[key]int64{}, annexed: map[int64][]node{}}
	for _, doc := range documents {
		if err := g.load(ctx, doc); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (g *grove) load(ctx context.Context, doc index.Document) error {
	summaries, err := g.Store.Chunks(ctx, doc.ID, index.Summary)
	for _, s := range summaries {
		g.annexed[doc.ID] = append(g.annexed[doc.ID], summaryNode(detailOf[branch](s), s.Text))
	}
	document := documentKey(doc)
	if _, isCopy := g.documents[document]; isCopy || err != nil {
		return err
	}
	g.documents[document] = doc.ID
	passages, err := g.Store.Chunks(ctx, doc.ID, index.Passage)
	for _, p := range passages {
		passage := passageKey(document, p)
		if _, repeated := g.chunks[passage]; !repeated {
			leaf := branch{Key: passage, Documents: []key{document}, Leads: []lead{{document, passage}}}
			g.chunks[passage], g.passages = p.ID, append(g.passages, node{branch: leaf, tokens: model.TextTokens(p.Content()) + 1})
		}
	}
	return err
}

// A tier is one level of the tree: the summaries that still hold, and the nodes below that none of them takes in.
type tier struct{ kept, loose []node }

// survey returns the tiers from the first up. A summary holds while all its children do.
func (g *grove) survey() (tiers []tier) {
	byLevel := map[int][]node{}
	for _, host := range slices.Sorted(maps.Keys(g.annexed)) {
		for _, n := range g.annexed[host] {
			byLevel[n.Level] = append(byLevel[n.Level], n)
		}
	}
	for below, growing := g.passages, false; len(below) > 0; below = tiers[len(tiers)-1].kept {
		summaries := byLevel[len(tiers)+1]
		t := cover(below, summaries)
		if growing = growing || len(t.loose) > 0; growing {
			t = cover(below, slices.DeleteFunc(summaries, func(n node) bool { return !n.Full }))
		}
		tiers = append(tiers, t)
	}
	return tiers
}

func cover(below, summaries []node) (t tier) {
	free := map[key]bool{}
	for _, n := range below {
		free[n.Key] = true
	}
	for _, s := range summaries {
		if !slices.ContainsFunc(s.Children, func(child key) bool { return !free[child] }) {
			t.kept = append(t.kept, s)
			for _, child := range s.Children {
				delete(free, child)
			}
		}
	}
	t.loose = slices.DeleteFunc(slices.Clone(below), func(n node) bool { return !free[n.Key] })
	return t
}

// prune removes the summaries that no tier keeps.
func (g *grove) prune(ctx context.Context, tiers []tier) error {
	kept := map[key]bool{}
	for _, t := range tiers {
		for _, n := range t.kept {
			kept[n.Key] = true
		}
	}
	for host, had := range g.annexed {
		if g.annexed[host] = slices.DeleteFunc(had, func(n node) bool { return !kept[n.Key] }); len(g.annexed[host]) < len(had) {
			if err := g.store(ctx, host); err != nil {
				return err
			}
		}
	}
	return nil
}

func (g *grove) store(ctx context.Context, host int64) error {
	var chunks []index.Chunk
	for _, n := range g.annexed[host] {
		chunk := index.Chunk{Kind: index.Summary, Page: 1, Text: n.text, Detail: encode(n.branch)}
		if n.Top {
			chunk.Context = topMark
		}
		chunks = append(chunks, chunk)
	}
	return g.Store.Annex(ctx, host, index.Summary, chunks)
}
