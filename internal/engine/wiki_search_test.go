package engine

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"steward/internal/embed/embedtest"
	"steward/internal/store"
)

func (w *world) wantInWiki(query string, want ...string) {
	w.Helper()
	excerpts, err := w.SearchWiki(w.Context(), query)
	must(w, err)
	var got []string
	for _, excerpt := range excerpts {
		got = append(got, excerpt.Path)
	}
	equal(w, want, got)
}

func TestWikiSearchFollowsThePages(t *testing.T) {
	w := newWorld(t, nil).open()
	w.wantInWiki("valves")
	_, err := os.Stat(filepath.Join(w.home, store.Index))
	equal(t, true, os.IsNotExist(err))

	w.editOutside("home/boiler.md", boiler)
	w.editOutside("锅炉.md", "---\nabstract: Warranty terms\n---\n每年五月保养。")
	w.editOutside("broken.md", "valve\x00\x01")
	w.wantInWiki("valves", "viking://home/boiler.md")
	w.wantInWiki("保养", "viking://锅炉.md")
	w.wantInWiki("warranty", "viking://锅炉.md")

	w.editOutside("home/boiler.md", "The pump is new.")
	w.wantInWiki("valves")
	deleted, err := w.DeleteFromWiki("home/")
	must(t, err)
	w.wantInWiki("pump")
	_, err = w.Undo(deleted.Task)
	must(t, err)
	w.wantInWiki("pump", "viking://home/boiler.md")
}

func TestWikiSearchByMeaningEmbedsEachPassageOnce(t *testing.T) {
	w := newWorld(t, nil)
	encoder := &embedtest.Encoder{Synonyms: map[string]string{"furnace": "boiler"}}
	embedtest.Serve(t, encoder)
	w.open().editOutside("boiler.md", "Boiler")
	w.editOutside("garden.md", "Roses")
	search := func() int64 {
		_, err := w.SearchWiki(t.Context(), "furnace")
		must(t, err)
		w.wikiIndexing.vectors.Lock() // the search may have stopped waiting
		defer w.wikiIndexing.vectors.Unlock()
		return encoder.Texts.Load()
	}
	first := search()
	must(t, os.Chtimes(filepath.Join(w.home, "wiki", "boiler.md"), time.Time{}, time.Unix(1e9, 0)))
	equal(t, 1, search()-first) // the question, which an endpoint takes as any text
	w.wantInWiki("furnace", "viking://boiler.md")
}
