package inquiry

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"steward/internal/index"
	"steward/internal/model"
)

const (
	maxRelations = 40
	maxPartRunes = 80
	// sameAs is the relation between two names of one thing.
	sameAs = "also called"
)

var linking = prompt{
	rules: "You list the relations that a text states between named people, organisations, places and things.",
	order: "List the relations that the text above states, at most 20, one a line, in this form:\nname | relation | name\n" +
		"For example:\nAda Byrne | works for | Holt Ltd\nHolt Ltd | " + sameAs + " | HL\n" +
		"Copy each name exactly from the text. Write nothing else.",
	answerTokens: 200,
}

// An edge is the detail of a relation. One without ends is a bookmark, which has no text.
type edge struct {
	From string `json:"from,omitempty"`
	How  string `json:"how,omitempty"`
	To   string `json:"to,omitempty"`
	// Passage is the text that says it.
	Passage key `json:"passage,omitempty"`
	// Read counts the passages of a bookmark's document that the model has read.
	Read int `json:"read,omitempty"`
}

// batches passes on the passages that the model has yet to read, as many at a time as suit one request.
func (b *Builder) batches(ctx context.Context, each func(passages []index.Chunk, tokens int) error) error {
	documents, err := b.documents(ctx)
	if err != nil {
		return err
	}
	var batch []index.Chunk
	tokens := 0
	for _, doc := range documents {
		_, read, err := b.relationsOf(ctx, doc.ID)
		if err != nil {
			return err
		} else if read >= doc.Passages {
			continue
		}
		passages, err := b.Store.Chunks(ctx, doc.ID, index.Passage)
		if err != nil {
			return err
		}
		for _, p := range passages[min(read, len(passages)):] {
			size := model.TextTokens(p.Text) + 1
			if batch != nil && tokens+size > batchTokens {
				if err := each(batch, tokens); err != nil {
					return err
				}
				batch, tokens = nil, 0
			}
			batch, tokens = append(batch, p), tokens+size
		}
	}
	if batch == nil {
		return nil
	}
	return each(batch, tokens)
}

// relationsOf returns a document's relations, and how many of its passages they are from.
func (b *Builder) relationsOf(ctx context.Context, document int64) (relations []index.Chunk, read int, err error) {
	chunks, err := b.Store.Chunks(ctx, document, index.Relation)
	if len(chunks) == 0 {
		return nil, 0, err
	}
	return chunks[1:], detailOf[edge](chunks[0]).Read, err
}

// GraphNeed returns what [Builder.Link] would take.
func (b *Builder) GraphNeed(ctx context.Context) (need Need, err error) {
	err = b.batches(ctx, func(_ []index.Chunk, tokens int) error {
		need.add(linking, 1, tokens, linking.answerTokens*tokens/batchTokens)
		return nil
	})
	return need, err
}

// Link brings the graph up to date. A document's relations go when it changes, so none needs removing.
func (b *Builder) Link(ctx context.Context) error {
	need, err := b.GraphNeed(ctx)
	if err != nil || need.Calls == 0 {
		return err
	}
	done := 0
	return b.batches(ctx, func(passages []index.Chunk, _ int) error {
		b.Report(done, max(need.Calls, done+1))
		done++
		var texts []string
		for _, p := range passages {
			texts = append(texts, p.Text)
		}
		answer, err := linking.ask(ctx, b.Model, texts...)
		if err != nil {
			return err
		}
		return b.record(ctx, passages, relationsIn(answer, passages))
	})
}

// record adds relations to their documents, and moves the bookmark of each document past its passages.
func (b *Builder) record(ctx context.Context, passages, found []index.Chunk) error {
	counts := map[int64]int{}
	for _, p := range passages {
		counts[p.Document]++
	}
	for document, count := range counts {
		relations, read, err := b.relationsOf(ctx, document)
		if err != nil {
			return err
		}
		own := slices.DeleteFunc(slices.Clone(found), func(c index.Chunk) bool { return c.Document != document })
		bookmark := []index.Chunk{{Kind: index.Relation, Page: 1, Detail: encode(edge{Read: read + count})}}
		if err := b.Store.Annex(ctx, document, index.Relation, slices.Concat(bookmark, relations, own)); err != nil {
			return err
		}
	}
	return nil
}

// relationsIn returns those of an answer's relations whose two ends one of the passages names.
func relationsIn(answer string, passages []index.Chunk) (relations []index.Chunk) {
	for _, line := range linesOf(answer) {
		e, ok := parseEdge(line)
		if !ok || len(relations) == maxRelations {
			continue
		}
		text := e.From + " → " + e.How + " → " + e.To
		best, most := -1, -1.0
		for i, p := range passages {
			if spelled := spell(p.Text); holds(spelled, spell(e.From)) && holds(spelled, spell(e.To)) && share(e.How, p.Text) > most {
				best, most = i, share(e.How, p.Text)
			}
		}
		if best >= 0 && !slices.ContainsFunc(relations, func(c index.Chunk) bool { return c.Text == text }) {
			p := passages[best]
			e.Passage = keyOf(p.Text)
			relations = append(relations, index.Chunk{Kind: index.Relation, Document: p.Document, Page: p.Page, Text: text, Detail: encode(e)})
		}
	}
	return relations
}

func parseEdge(line string) (e edge, ok bool) {
	parts := strings.FieldsFunc(line, func(r rune) bool { return r == '|' || r == '｜' })
	for i, part := range parts {
		if parts[i] = trim(part); spell(part) == "" || utf8.RuneCountInString(part) > maxPartRunes {
			return e, false
		}
	}
	last := len(parts) - 1
	if last < 2 || last > 3 || spell(parts[0]) == spell(parts[last]) { // a small model may split the relation in two
		return e, false
	}
	return edge{From: parts[0], How: strings.Join(parts[1:last], " "), To: parts[last]}, true
}
