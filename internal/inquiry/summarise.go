package inquiry

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"steward/internal/model"
	"steward/internal/phrase"
)

const (
	// clusteredAtOnce bounds the vectors that are held in memory.
	clusteredAtOnce = 4096
	maxLeads        = 3
	// An answer with fewer characters is no summary, and one with more tokens is cut.
	minSummaryRunes, maxSummaryTokens = 20, batchTokens / 5
)

var summarising = prompt{
	rules: "You summarise parts of the user's files, so that they can be searched.",
	order: "Summarise the text above in one paragraph of at most 100 words, in its own language. " +
		"Name its topics, people, dates and amounts. Write only the summary.",
	answerTokens: 130,
}

// climb goes up the tiers until one summary is left, and has join make the summaries of each run of loose nodes.
func climb(tiers []tier, join func(level int, loose []node, top bool) ([]node, error)) error {
	var made []node
	for level := 1; ; level++ {
		var t tier
		if level <= len(tiers) {
			t = tiers[level-1]
		}
		loose := slices.Concat(t.loose, made)
		if len(t.kept) == 0 && (len(loose) == 0 || len(loose) == 1 && loose[0].Top) {
			return nil
		}
		top := len(t.kept) == 0 && clustersFor(len(loose), tokensOf(loose)) == 1
		made = nil
		for run := range slices.Chunk(loose, clusteredAtOnce) {
			summaries, err := join(level, run, top)
			if err != nil {
				return err
			}
			made = append(made, summaries...)
		}
	}
}

// SummariesNeed returns what [Builder.Summarise] would take.
func (b *Builder) SummariesNeed(ctx context.Context) (Need, error) {
	g, err := b.grove(ctx)
	if err != nil {
		return Need{}, err
	}
	return needOf(g.survey()), nil
}

func needOf(tiers []tier) (need Need) {
	_ = climb(tiers, func(_ int, loose []node, top bool) ([]node, error) { // which never fails
		calls := clustersFor(len(loose), tokensOf(loose))
		need.add(summarising, calls, tokensOf(loose), calls*summarising.answerTokens)
		return slices.Repeat([]node{{branch: branch{Top: top}, tokens: summarising.answerTokens}}, calls), nil
	})
	return need
}

// Summarise brings the tree up to date. It first removes what came from documents that have changed or gone.
func (b *Builder) Summarise(ctx context.Context) error {
	g, err := b.grove(ctx)
	if err != nil {
		return err
	}
	tiers := g.survey()
	if err := g.prune(ctx, tiers); err != nil {
		return err
	}
	done, total := 0, needOf(tiers).Calls
	return climb(tiers, func(level int, loose []node, top bool) (made []node, err error) {
		if err := g.locate(ctx, loose); err != nil {
			return nil, err
		}
		for _, children := range cluster(loose, clustersFor(len(loose), tokensOf(loose))) {
			b.Report(done, max(total, done+1))
			summary, err := g.summarise(ctx, children, branch{Level: level, Top: top})
			if err != nil {
				return nil, err
			}
			done, made = done+1, append(made, summary)
		}
		for i := range loose {
			loose[i].vector = nil
		}
		return made, nil
	})
}

// locate gives each node the mean vector of its leads, if they have any. So nothing is embedded for it.
func (g *grove) locate(ctx context.Context, nodes []node) error {
	if g.Encoder == "" {
		return nil
	}
	var leads []int64
	for _, n := range nodes {
		for _, l := range n.Leads {
			leads = append(leads, g.chunks[l.Passage])
		}
	}
	vectors, err := g.Store.Vectors(ctx, g.Encoder, leads)
	if err != nil {
		return err
	}
	for i, n := range nodes {
		var own []node
		for _, vector := range vectors[:len(n.Leads)] {
			if vector != nil {
				own = append(own, node{vector: vector})
			}
		}
		if vectors = vectors[len(n.Leads):]; own != nil {
			nodes[i].vector = centre(own)
		}
	}
	return nil
}

// summarise makes and stores the parent of some nodes. Their openings stand in for a useless answer, so it is not asked for twice.
func (g *grove) summarise(ctx context.Context, children []node, b branch) (node, error) {
	for _, child := range children {
		b.Children, b.Documents = append(b.Children, child.Key), append(b.Documents, child.Documents...)
	}
	b.Documents = slices.Compact(slices.Sorted(slices.Values(b.Documents)))
	b.Key, b.Leads = keyOf(b.Children, b.Top), leadsOf(children)
	b.Full = !b.Top && tokensOf(children) > batchTokens/3
	texts, err := g.textsOf(ctx, children)
	if err != nil {
		return node{}, err
	}
	text, err := summarising.ask(ctx, g.Model, texts...)
	if err != nil {
		return node{}, err
	}
	if utf8.RuneCountInString(text) < minSummaryRunes {
		text = openings(texts)
	}
	summary, host := summaryNode(b, shorten(text)), g.documents[b.Documents[0]]
	g.annexed[host] = append(g.annexed[host], summary)
	return summary, g.store(ctx, host)
}

// textsOf returns those of summaries, or of passages in the order that they were indexed.
func (g *grove) textsOf(ctx context.Context, nodes []node) (texts []string, err error) {
	var chunks []int64
	for _, n := range nodes {
		if n.Level > 0 {
			texts = append(texts, n.text)
		} else {
			chunks = append(chunks, g.chunks[n.Key])
		}
	}
	slices.Sort(chunks)
	passages, err := g.Store.Hits(ctx, chunks)
	for _, p := range passages {
		texts = append(texts, p.Content())
	}
	return texts, err
}

// leadsOf returns a lead of each of the most central nodes or, without vectors, of some that are evenly spread.
func leadsOf(nodes []node) (leads []lead) {
	stride := max(1, len(nodes)/maxLeads)
	if !slices.ContainsFunc(nodes, func(n node) bool { return n.vector == nil }) {
		middle := centre(nodes)
		nodes = slices.SortedStableFunc(slices.Values(nodes), func(a, b node) int { return cmp.Compare(dot(b.vector, middle), dot(a.vector, middle)) })
		stride = 1
	}
	for i := 0; i < len(nodes) && len(leads) < maxLeads; i += stride {
		leads = append(leads, nodes[i].Leads[0])
	}
	return leads
}

func openings(texts []string) string {
	var parts []string
	for _, text := range texts {
		parts = append(parts, phrase.Clip(text, max(40, 4*summarising.answerTokens/len(texts))))
	}
	return strings.Join(parts, " ")
}

func shorten(text string) string {
	if tokens := model.TextTokens(text); tokens > maxSummaryTokens {
		return phrase.Clip(text, utf8.RuneCountInString(text)*maxSummaryTokens/tokens)
	}
	return text
}
