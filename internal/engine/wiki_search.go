package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"steward/internal/chunk"
	"steward/internal/document"
	"steward/internal/embed"
	"steward/internal/index"
	"steward/internal/wiki"
	"steward/protocol"
)

const (
	wikiCollection = "wiki"
	wikiResults    = 20
	// wikiPatience is how long a search waits for the vectors of new pages. Their words are found at once.
	wikiPatience = 2 * time.Second
	// leastWikiCosine tells a passage that means what was asked from one that is merely the nearest.
	leastWikiCosine = 0.3
)

// wikiIndexing keeps two searches from doing the same work.
type wikiIndexing struct{ words, vectors sync.Mutex }

// SearchWiki returns the passages of the wiki that best fit a query.
func (e *Engine) SearchWiki(ctx context.Context, query string) ([]protocol.Excerpt, error) {
	excerpts, err := e.searchWiki(ctx, query, wikiResults)
	return append([]protocol.Excerpt{}, excerpts...), asSentence(protocol.CodeFailed, err)
}

// searchWiki first brings the index up to date, so that nothing need watch the pages. Without any, it opens no index.
func (e *Engine) searchWiki(ctx context.Context, query string, limit int) (excerpts []protocol.Excerpt, err error) {
	pages := e.services.Journal.Wiki().Wiki
	entries, err := pages.Walk(wiki.Top())
	if entries = slices.DeleteFunc(entries, func(e wiki.Entry) bool { return e.Folder }); err != nil || len(entries) == 0 {
		return nil, err
	}
	store, err := e.notesIndex()
	if err != nil {
		return nil, err
	}
	if err := e.indexWiki(ctx, store, pages, entries); err != nil {
		return nil, err
	}
	searcher := index.Searcher{Store: store, Models: e.searchModels()}
	e.embedWiki(ctx, store, searcher.Models.Encoder)
	hits, err := searcher.Search(ctx, index.Query{Text: query, Scope: index.Scope{Collections: []string{wikiCollection}}, Limit: limit})
	for _, hit := range hits {
		if hit.Overlap == 0 && hit.Cosine < leastWikiCosine {
			continue
		}
		excerpt := protocol.Excerpt{Path: hit.From.Path, Page: 1, Score: hit.Score, Text: hit.Text, Kind: protocol.ExcerptWiki, Context: hit.Context}
		for _, other := range hit.Also {
			excerpt.Also = append(excerpt.Also, other.Path)
		}
		excerpts = append(excerpts, excerpt)
	}
	return excerpts, err
}

// indexWiki makes the index hold these pages as they are now, and no others.
func (e *Engine) indexWiki(ctx context.Context, store index.Store, pages wiki.Wiki, entries []wiki.Entry) error {
	e.wikiIndexing.words.Lock()
	defer e.wikiIndexing.words.Unlock()
	documents, err := store.Documents(ctx, wikiCollection, "")
	if err != nil {
		return err
	}
	known := map[string]index.Document{}
	for _, doc := range documents {
		known[doc.Path] = doc
	}
	for _, entry := range entries {
		doc := index.Document{Collection: wikiCollection, Path: entry.Address(), Stamp: stampOf(pages, entry)}
		unchanged := doc.Stamp != "" && doc.Stamp == known[doc.Path].Stamp
		if delete(known, doc.Path); unchanged {
			continue
		}
		page, unreadable := pages.Read(entry) // the wiki's listing says why
		if doc.Title = page.Title; unreadable != nil {
			doc.Stamp = ""
		}
		if _, err := store.Put(ctx, doc, chunksOf(page)); err != nil {
			return err
		}
	}
	var gone []int64
	for _, doc := range known {
		gone = append(gone, doc.ID)
	}
	return store.Remove(ctx, gone...)
}

// stampOf returns none for a page so new that another write could leave its time as it is.
func stampOf(pages wiki.Wiki, entry wiki.Entry) string {
	const coarsestClock = 2 * time.Second
	info, err := fs.Stat(pages.Files, entry.Name)
	if err != nil || time.Since(info.ModTime()).Abs() < coarsestClock {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// chunksOf returns the passages of a page's body, and its abstract if the front matter gives that.
func chunksOf(page wiki.Page) []index.Chunk {
	parts := []document.Page{{Number: 1, Text: page.Body}}
	if front := strings.TrimSuffix(page.Text, page.Body); page.Abstract != "" && strings.Contains(front, page.Abstract) {
		parts = append(parts, document.Page{Number: 1, Text: page.Abstract})
	}
	var chunks []index.Chunk
	for _, part := range parts {
		chunks = append(chunks, chunk.Split(page.Title, []document.Page{part})...)
	}
	return chunks
}

// embedWiki goes on in the background if there is much to do.
func (e *Engine) embedWiki(ctx context.Context, store index.Store, encoder embed.Encoder) {
	if encoder == nil || e.ctx.Err() != nil || !e.wikiIndexing.vectors.TryLock() {
		return
	}
	waiting, done := context.WithTimeout(ctx, wikiPatience)
	e.background.Go(func() {
		defer done()
		defer e.wikiIndexing.vectors.Unlock()
		if err := index.Embed(e.ctx, store, encoder, wikiCollection, "", nil); err != nil && !errors.Is(err, context.Canceled) {
			slog.Warn("the wiki is searched by its words alone", "cause", err)
		}
	})
	<-waiting.Done()
}
