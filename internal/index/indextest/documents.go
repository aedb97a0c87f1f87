package indextest

import (
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"steward/internal/index"
)

func roundTrip(f fixture) {
	doc := index.Document{
		Collection: collection, Machine: machine, Path: `C:\Users\李\it's "here".pdf`,
		Source: `C:\Users\李`, Title: "Lease", Stamp: "1", Digest: "d", Fault: "page 3 is a scan",
	}
	chunks := []index.Chunk{{Page: 2, Context: "Lease › Rent", Text: "Due monthly.", Detail: `{"a":1}`}, {Page: 1, Text: "两年"}}
	var err error
	doc.ID, err = f.store.Put(f.Context(), doc, chunks)
	f.ok(err)
	stored := f.chunks(doc.ID, index.Passage)
	for i, id := range ids(stored) {
		chunks[i].ID, chunks[i].Document = id, doc.ID
	}
	f.equal("chunks", stored, chunks)

	hits, err := f.store.Hits(f.Context(), []int64{chunks[1].ID, 1 << 30, chunks[0].ID})
	f.ok(err)
	f.equal("hits", hits, []index.Hit{{Chunk: chunks[1], From: doc}, {Chunk: chunks[0], From: doc}})

	f.ok(f.store.Restamp(f.Context(), doc.ID, "2"))
	empty := document("A")
	empty.ID, _ = f.put(empty)
	doc.Stamp, doc.Passages = "2", 2
	f.equal("documents", f.documents(model), []index.Document{empty, doc})
}

func replacing(f fixture) {
	doc := document("a")
	first, old := f.put(doc, "kept", "dropped", "twice", "twice")
	f.embed(model, old, []float32{1, 0}, []float32{0, 1}, []float32{-1, 0}, []float32{-1, 0})
	f.ok(f.store.Annex(f.Context(), first, index.Summary, passages("outdated")))

	doc.Title = "New"
	second, fresh := f.put(doc, "added", "twice", "kept")
	f.equal("its ID", second, first)
	f.equal("title", f.documents(model)[0].Title, "New")
	f.equal("chunks", texts(f.chunks(first, index.Passage)), []string{"added", "twice", "kept"})
	f.equal("summaries", texts(f.chunks(first, index.Summary)), []string{})
	f.equal("vectors", f.vectors(model, fresh), [][]float32{nil, {-1, 0}, {1, 0}})
	f.equal("unembedded", f.unembedded(model), []string{"added"})
	f.equal("by words", f.keywords("dropped kept"), []string{"kept"})
	f.equal("by meaning", f.nearest(model, 0.6, 0.8), []string{"kept", "twice"})
	f.equal("an ID is given again", slices.Contains(old, fresh[0]), false)

	_, err := f.store.Put(f.Context(), doc, []index.Chunk{{Page: 1, Context: "Heading", Text: "kept"}})
	f.ok(err)
	f.equal("under a new heading", f.unembedded(model), []string{"kept"})
}

func annexing(f fixture) {
	id, _ := f.put(document("a"), "the boiler passage")
	for _, text := range []string{"the first boiler summary", "the second boiler summary"} {
		f.ok(f.store.Annex(f.Context(), id, index.Summary, passages(text)))
	}
	f.ok(f.store.Annex(f.Context(), id, index.Relation, passages("a boiler relation")))
	f.ok(f.store.Annex(f.Context(), id+1000, index.Summary, passages("a boiler of no document")))
	f.equal("passages", f.keywords("boiler"), []string{"the boiler passage"})
	f.equal("summaries", f.found(f.store.Keywords(f.Context(), "boiler", index.Scope{Kind: index.Summary}, 10)), []string{"the second boiler summary"})
	f.equal("counted", f.documents(model)[0].Passages, 1)
	f.equal("to embed", len(f.unembedded(model)), 3)

	f.embed(model, ids(f.chunks(id, index.Summary)), []float32{1, 0})
	f.ok(f.store.Annex(f.Context(), id, index.Summary, append(passages("the second boiler summary"), index.Chunk{Context: "mark", Detail: "done"})))
	f.equal("vectors", f.vectors(model, ids(f.chunks(id, index.Summary))), [][]float32{{1, 0}, nil})
	f.equal("to embed, with a mark", len(f.unembedded(model)), 2)
	f.equal("marks", f.found(f.store.Keywords(f.Context(), "mark", index.Scope{Kind: index.Summary}, 10)), []string{})
}

func removing(f fixture) {
	_, stays := f.put(document("b"), "a plain note")
	id, goes := f.put(document("a"), "a secret note")
	f.embed(model, append(stays, goes...), []float32{0, 1}, []float32{1, 0})
	f.equal("before", f.nearest(model, 1, 0), []string{"a secret note", "a plain note"})

	f.ok(f.store.Remove(f.Context()))
	f.ok(f.store.Remove(f.Context(), id, id, id+1000))
	f.embed(model, goes, []float32{1, 0})
	f.equal("documents", len(f.documents(model)), 1)
	f.equal("by words", f.keywords("secret note"), []string{"a plain note"})
	f.equal("by meaning", f.nearest(model, 1, 0), []string{"a plain note"})
	f.equal("vectors", f.vectors(model, goes), [][]float32{nil})

	again, chunks := f.put(document("a"), "a secret note")
	f.equal("an ID is given again", again == id || chunks[0] == goes[0], false)
}

func counting(f fixture) {
	_, chunks := f.put(document("a"), "one", "two")
	f.embed(model, chunks[:1], []float32{1, 0})
	f.put(index.Document{Collection: collection, Machine: machine, Path: "b", Fault: "locked"})
	f.put(index.Document{Collection: collection, Machine: "laptop", Path: "a"}, "three")
	f.put(index.Document{Collection: "club", Machine: machine, Path: "a"}, "four")
	tallies, err := f.store.Tallies(f.Context(), model)
	f.ok(err)
	f.equal("tallies", tallies, []index.Tally{
		{Collection: "club", Machine: machine, Documents: 1, Passages: 1},
		{Collection: collection, Machine: machine, Documents: 2, Faulty: 1, Passages: 2, Embedded: 1},
		{Collection: collection, Machine: "laptop", Documents: 1, Passages: 1},
	})
	f.equal("this machine's to embed", f.unembedded(model), []string{"two"})
	limited, err := f.store.Unembedded(f.Context(), collection, machine, "other", 1)
	f.ok(err)
	f.equal("within the limit", len(limited), 1)
}

func atOnce(f fixture) {
	const writers, rounds = 4, 5
	var group errgroup.Group
	for w := range writers {
		group.Go(func() error {
			for round := range rounds {
				id, err := f.store.Put(f.Context(), document(fmt.Sprint(w%2)), passages(fmt.Sprint("draft ", w, round), "signed"))
				if err != nil {
					return err
				}
				chunks, err := f.store.Chunks(f.Context(), id, index.Passage)
				if err != nil || len(chunks) != 2 {
					return fmt.Errorf("%d chunks of 2: %w", len(chunks), err)
				}
				if err := f.store.SetVectors(f.Context(), model, ids(chunks), [][]float32{{1, 0}, {0, 1}}); err != nil {
					return err
				}
				if _, err := f.store.Nearest(f.Context(), model, []float32{1, 0}, index.Scope{}, 3); err != nil {
					return err
				}
			}
			return nil
		})
	}
	f.ok(group.Wait())
	f.equal("drafts", len(f.keywords("draft")), 2)
	f.equal("vectors", len(f.nearest(model, 1, 0)), 4)
}
