package engine

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"steward/internal/disktest"
	"steward/internal/embed/embedtest"
	"steward/internal/store"
	"steward/protocol"
)

// indexed brings the only collection up to date, and returns it.
func (w *world) indexed(name string) protocol.Collection {
	w.Helper()
	must(w, w.IndexCollection(w.Context(), name, func(protocol.Activity, protocol.Progress) {}))
	all, err := w.Collections()
	must(w, err)
	return all[0]
}

func TestCollectionsOutlastAMoveAndARestore(t *testing.T) {
	w := newWorld(t, files{"a.txt": "Walrus"})
	w.movable()
	encoder, fetches := &embedtest.Encoder{}, atomic.Int64{}
	embedtest.Serve(t, encoder)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fetches.Add(1)
		fmt.Fprint(w, "<html><title>Fees</title><p>Otter")
	}))
	defer site.Close()
	must(t, w.open().AddToCollection("Mine", []protocol.CollectionSource{
		{Kind: protocol.SourceFolder, Address: w.work}, {Kind: protocol.SourceText, Text: "Narwhal"}, {Kind: protocol.SourceURL, Address: site.URL},
	}))
	equal(t, 3, w.indexed("Mine").Embedded)
	machine, err := w.machine()
	must(t, err)

	must(t, w.moveData(disktest.Dir(t, nil)))
	equal(t, 3, w.indexed("Mine").Embedded)
	equal(t, int64(3), encoder.Texts.Load())
	made, err := w.BackUp(t.Context(), t.TempDir(), nil)
	must(t, err)

	w.Setenv("STEWARD_HOME", disktest.Dir(t, nil)) // as on another computer
	w.Engine, err = w.open().Restore(t.Context(), made.Path, nil)
	must(t, err)
	_, err = os.Stat(filepath.Join(w.home, store.Index))
	equal(t, true, os.IsNotExist(err))
	equal(t, 3, w.indexed("Mine").Embedded)
	equal(t, int64(1), fetches.Load())
	if other, _ := w.machine(); other == machine {
		t.Error("two installations have one name")
	}
}

func TestAddingAFolderGrantsItUntilItIsRevoked(t *testing.T) {
	w := newWorld(t, nil).open()
	folder := disktest.Dir(t, files{"a.txt": "Walrus"})
	begin, changed := make(chan struct{}), make(chan struct{}, 100)
	w.KeepLibrary(begin, func() { changed <- struct{}{} })
	must(t, w.AddToCollection("Mine", []protocol.CollectionSource{{Kind: protocol.SourceFolder, Address: folder}}))
	setup, err := w.Setup()
	must(t, err)
	equal(t, []string{w.work, folder}, setup.Folders)

	passages := func() int {
		all, err := w.Collections()
		must(t, err)
		return all[0].Passages
	}
	for close(begin); passages() == 0; {
		<-changed
	}
	_, err = w.RevokeFolder(folder)
	must(t, err)
	equal(t, 0, passages())
}
