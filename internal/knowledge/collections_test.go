package knowledge

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/document"
	"steward/internal/index"
	"steward/protocol"
)

func TestBadSourcesAreRefusedWithAllTheirCompany(t *testing.T) {
	w := newWorld(t, files{"docs/a.txt": "Alpha", "docs/.env": "KEY=1"})
	good := protocol.CollectionSource{Kind: protocol.SourceFolder, Address: w.path("docs")}
	for want, bad := range map[string]protocol.CollectionSource{
		"does not exist":     {Kind: protocol.SourceFolder, Address: w.path("nowhere")},
		"not a full path":    {Kind: protocol.SourceFolder, Address: "docs"},
		"Steward's own data": {Kind: protocol.SourceFolder, Address: w.home},
		"passwords or keys":  {Kind: protocol.SourceFile, Address: w.path("docs/.env")},
		"not a web address":  {Kind: protocol.SourceURL, Address: "file:///notes.txt"},
		"it is empty":        {Kind: protocol.SourceText, Text: " \n"},
		"limit of 8.0 MB":    {Kind: protocol.SourceText, Text: strings.Repeat("x", maxTextBytes+1)},
		"not a folder":       {Kind: "disk"},
	} {
		w.wantIn(fmt.Sprint(w.Add("Docs", []protocol.CollectionSource{good, bad})), want)
	}
	for name, want := range map[string]string{" ": "a name", strings.Repeat("é", maxNameChars+1): "80 characters", "Wiki": "another part"} {
		w.wantIn(fmt.Sprint(w.Add(name, []protocol.CollectionSource{good})), want)
	}
	if used, err := w.Used(); used || err != nil {
		t.Errorf("something was added: %v", err)
	}
}

func TestTextsAndPagesAreKeptAndFetchedOnlyWhenAsked(t *testing.T) {
	const address = "https://example.test/fees"
	w := newWorld(t, nil)
	page, fetches := "<title>Fees</title><p>Walrus", 0
	w.Fetch = func(context.Context, protocol.CollectionSource) (document.Request, error) {
		if fetches++; page == "" {
			return document.Request{}, errors.New("the server answered 404")
		}
		return inMemory("page.html", []byte(page)).Request, nil
	}
	note := protocol.CollectionSource{Kind: protocol.SourceText, Text: "# Gate\nThe code is narwhal."}
	must(t, w.Add("Été", []protocol.CollectionSource{note, {Kind: protocol.SourceURL, Address: address}}))
	must(t, w.Add(" ÉTÉ ", []protocol.CollectionSource{note}))
	w.wantUpdate("at first", 0, 2)
	sources := w.first().Sources
	if kept, err := w.Source("été", sources[0].Address); err != nil || len(sources) != 2 || kept.Text != note.Text || kept.Title != "Gate" {
		t.Errorf("of %+v, the first is %+v: %v", sources, kept, err)
	}

	must(t, w.store.Remove(t.Context(), 1, 2))
	w.wantUpdate("with the index lost", 0, 2)
	if w.want("made again", w.found("walrus narwhal"), address, sources[0].Address); fetches != 1 {
		t.Errorf("the page was fetched %d times", fetches)
	}

	page = ""
	must(t, w.Rescan("Été"))
	w.update()
	w.wantIn(w.first().Sources[1].Problem, "404")
	w.want("the earlier copy", w.found("walrus"), address)

	page = "<p>Otter"
	must(t, w.Rescan("Été"))
	w.update()
	w.want("the earlier copy", w.held("walrus"))
	w.want("the new one", w.found("otter"), address)
}

func TestWhatIsRemovedOrRevokedLeavesAtOnce(t *testing.T) {
	w := newWorld(t, files{"docs/a.txt": "Walrus", "docs/in/b.txt": "Walrus", "late/c.txt": "Walrus", "loose.txt": "Walrus"})
	w.grant("docs")
	w.add("Docs", "docs/in", "docs", "late", "loose.txt").wantUpdate("at first", 4, 4)
	must(t, w.Remove(t.Context(), "Docs", w.path("docs/in")))
	w.wantUpdate("another source holds it", 1, 0)

	must(t, w.Pause("Docs", true))
	w.grant("docs", "late")
	must(t, w.Revoke(t.Context(), func() error {
		w.grant("docs")
		return nil
	}))
	w.want("revoked", w.held("walrus"), "docs/a.txt", "docs/in/b.txt", "loose.txt")
	w.wantIn(w.first().Sources[1].Problem, "no longer granted")

	w.grant() // as by an edit of the settings' file
	w.want("before the next pass", w.found("walrus"), "loose.txt")
	w.update()
	w.want("after it", w.held("walrus"), "loose.txt")

	w.grant("late")
	w.wantUpdate("paused", 0, 0)
	must(t, w.Pause("Docs", false))
	w.update()
	w.want("granted again", w.found("walrus"), "late/c.txt", "loose.txt")

	must(t, w.Delete(t.Context(), "docs"))
	if w.want("deleted", w.held("walrus")); len(disktest.Read(t, w.path("docs"))) != 2 {
		t.Error("files are gone")
	}
}

func TestAnotherMachinesDocumentsAreLeftAlone(t *testing.T) {
	w := newWorld(t, files{"docs/": ""}).add("Docs", "docs")
	w.Shared = func() bool { return true }
	for _, name := range []string{"Docs", "Theirs"} {
		_, err := w.store.Put(t.Context(), index.Document{Collection: name, Machine: "there", Path: w.path(name)}, []index.Chunk{{Text: "Walrus"}})
		must(t, err)
	}
	w.wantUpdate("at first", 0, 0)
	if c := w.first(); c.Shared != 1 || c.Files != 0 || len(w.states("Theirs")) != 1 {
		t.Errorf("%+v", c)
	}
	must(t, w.Delete(t.Context(), "Docs"))
	w.want("found", w.found("walrus"), "Docs", "Theirs")
}
