package engine

import (
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"steward/internal/config"
	"steward/internal/embed/embedtest"
	"steward/internal/index/postgres/pgtest"
	"steward/protocol"
)

func TestTwoComputersShareALibrary(t *testing.T) {
	address := pgtest.Database(t)
	password, _ := address.User.Password()
	join := func(content files, encoder *embedtest.Encoder) *world {
		w := newWorld(t, content).replay(nil, call("knowledge_ingest", args{"collection": "Home", "text": "Private."}), "Added.")
		embedtest.Serve(t, encoder)
		must(t, w.AddToCollection("Home", []protocol.CollectionSource{{Kind: protocol.SourceFolder, Address: w.work}}))
		equal(t, 1, w.indexed("Home").Passages)
		_, err := w.ShareLibrary(t.Context(), protocol.SharedAddress{URL: address.String()})
		must(t, err)
		own, err := w.ownIndex()
		must(t, err)
		left, err := own.Tallies(t.Context(), "")
		must(t, err)
		equal(t, 0, len(left))
		w.indexed("Home")
		return w
	}
	desk := join(files{"lease.txt": "Rent is due monthly."}, &embedtest.Encoder{Name: "first"})
	deskModel := desk.searchModels().Encoder.ID()
	laptop := join(files{"car.txt": "The insurance renews in May."}, &embedtest.Encoder{Name: "second"})
	equal(t, []string{"Rent is due monthly."}, laptop.passagesWith("rent"))
	equal(t, []string{"The insurance renews in May."}, desk.passagesWith("insurance"))
	home := laptop.indexed("Home")
	equal(t, [3]int{1, 1, 1}, [3]int{home.Files, home.Embedded, home.Shared})
	r := laptop.ask(approve)
	contains(t, strings.Join(r.cards[0].Warnings, " "), "shared library at "+address.Host)
	contains(t, strings.Join(r.Receipt.Sent, " "), address.Host)
	cited := args{"path": "shared:" + desk.path("lease.txt"), "page": 1, "quote": "due monthly"}
	r = laptop.replay(nil, call("knowledge_search", args{"query": "rent"}), call("task_complete", args{"summary": "[1]", "citations": []args{cited}})).ask()
	equal(t, "due monthly", laptop.viewCited(r).Quote)
	equal(t, address.Host, r.Receipt.Sent[0])

	must(t, laptop.DeleteCollection("Home"))
	store, err := desk.openIndex(t.Context())
	must(t, err)
	left, err := store.Documents(t.Context(), "Home", deskModel)
	must(t, err)
	equal(t, 1, len(left))
	equal(t, desk.path("lease.txt"), left[0].Path)
	equal(t, 1, left[0].Embedded)

	must(t, filepath.WalkDir(laptop.home, func(path string, entry fs.DirEntry, err error) error {
		if content, _ := os.ReadFile(path); strings.Contains(string(content), password) != (entry.Name() == config.KeysName) {
			t.Errorf("the password should be in %s alone, but see %s", config.KeysName, path)
		}
		return err
	}))

	must(t, desk.StopSharing(t.Context()))
	equal(t, 0, len(laptop.passagesWith("rent")))
	equal(t, 1, desk.indexed("Home").Passages)
	_, err = desk.TestSharedLibrary(t.Context(), protocol.SharedAddress{URL: strings.Replace(address.String(), ":"+password, "", 1)})
	contains(t, err.Error(), "needs a password")
}

func TestASharedLibraryOutOfReach(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	listener.Close()
	address := "postgres://me:s3cret@" + listener.Addr().String() + "/library"
	w := newWorld(t, nil).open()
	_, err = w.ShareLibrary(t.Context(), protocol.SharedAddress{URL: address})
	contains(t, err.Error(), "cannot be reached")
	equal(t, "", w.sharedHost())

	t.Setenv("STEWARD_LIBRARY_URL", address)
	must(t, w.AddToCollection("Home", []protocol.CollectionSource{{Kind: protocol.SourceText, Text: "Kept."}}))
	all, err := w.Collections()
	must(t, err)
	contains(t, all[0].Problem, listener.Addr().String(), "cannot be reached")
	equal(t, false, strings.Contains(all[0].Problem, "s3cret"))
}
