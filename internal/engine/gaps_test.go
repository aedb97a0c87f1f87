package engine

import (
	"os"
	"testing"

	"steward/internal/embed/embedtest"
)

func TestSearchSaysWhatItMayHaveMissed(t *testing.T) {
	const remedy = "The window or “steward kb update” brings the index up to date."
	w := newWorld(t, files{"cover.txt": renewalNote, "bins.txt": "Bins go out on Monday."}).serve()
	w.stock(ofFolder(w.work))
	notes := func() []string { return w.inquire("insurance").Notes }
	equal(t, 0, len(notes()))

	t.Setenv("STEWARD_MODELS", t.TempDir())
	t.Setenv("STEWARD_EMBED_MODEL", "nonsense")
	equal(t, 1, len(notes()))
	contains(t, notes()[0], `"nonsense" is neither a folder nor a model's name`)
	t.Setenv("STEWARD_EMBED_MODEL", "maker/model")
	equal(t, []string{"The search model is not downloaded yet, so this was a search by words."}, notes())

	embedtest.Serve(t, &embedtest.Encoder{Name: "words"})
	equal(t, []string{"“home” has 2 passages not yet searched by meaning.", remedy}, notes())
	w.reindex()
	equal(t, 0, len(notes()))

	indexFolder := w.inIndexFolder("")
	w.close()
	must(t, os.RemoveAll(indexFolder))
	w.open()
	equal(t, []string{"“home” has 2 files still to be read.", remedy}, notes())
}
