package knowledge

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"steward/internal/disktest"
	"steward/internal/document"
	"steward/internal/embed"
	"steward/internal/embed/embedtest"
	"steward/internal/index"
	"steward/internal/pathguard"
	"steward/protocol"
)

func manyNotes(n int) files {
	notes := files{}
	for i := range n {
		notes[fmt.Sprintf("docs/%d/%d.txt", i/100, i)] = fmt.Sprint("Note number ", i)
	}
	return notes
}

func TestOnlyWhatChangedIsDoneAgain(t *testing.T) {
	w := newWorld(t, files{
		"docs/policy.md": "# Cover\nFire.\n# Renewal\nIn March.", "docs/tax/a.txt": "Alpha", "docs/tax/b.txt": "Bravo", "other/": "",
	}).add("Docs", "docs").add("Other", "other")
	w.wantUpdate("at first", 3, 4)
	w.wantUpdate("unchanged", 0, 0)

	must(t, os.Chtimes(w.path("docs/policy.md"), time.Time{}, time.Now()))
	w.want("touched", w.found("march"), "docs/policy.md")
	w.wantUpdate("touched", 1, 0)

	must(t, os.Rename(w.path("docs/policy.md"), w.path("docs/insurance.md")))
	must(t, os.Rename(w.path("docs/tax"), w.path("docs/old")))
	w.wantUpdate("renamed", 3, 0)
	w.want("the new name", w.found("insurance"), "docs/insurance.md")
	w.want("the old name", w.held("policy"))

	must(t, os.Rename(w.path("docs/old/a.txt"), w.path("other/a.txt")))
	w.wantUpdate("moved to another collection", 1, 0)
	w.want("moved", w.held("alpha"), "other/a.txt")

	disktest.Write(t, w.root, files{"docs/insurance.md": "# Cover\nFire.\n# Renewal\nIn October."})
	must(t, os.Remove(w.path("docs/old/b.txt")))
	w.want("before the next pass", w.found("march bravo"))
	if got := w.states("Docs"); !maps.Equal(got, map[string]string{"docs/insurance.md": "waiting"}) {
		t.Errorf("the files are %v", got)
	}
	w.wantUpdate("edited", 1, 1)
	w.want("after it", w.held("march bravo"))
	w.want("the new text", w.found("october"), "docs/insurance.md")

	w.encoder = &embedtest.Encoder{Name: "another"}
	w.wantIn(w.states("Other")["other/a.txt"], "readable")
	w.wantUpdate("another model", 0, 3)
	w.wantIn(w.states("Other")["other/a.txt"], "ready")
}

func TestARenamedFileKeepsWhatWasPaidFor(t *testing.T) {
	w := newWorld(t, files{"docs/a.txt": "Alpha"}).add("Docs", "docs")
	w.update()
	docs, err := w.store.Documents(t.Context(), "Docs", "")
	must(t, err)
	must(t, w.store.Annex(t.Context(), docs[0].ID, index.Summary, []index.Chunk{{Kind: index.Summary, Text: "A letter"}}))
	w.update()
	must(t, os.Rename(w.path("docs/a.txt"), w.path("docs/b.txt")))
	w.wantUpdate("renamed", 1, 0)
	docs, err = w.store.Documents(t.Context(), "Docs", "")
	must(t, err)
	if summaries, _ := w.store.Chunks(t.Context(), docs[0].ID, index.Summary); len(summaries) != 1 {
		t.Errorf("%s has the summaries %v", docs[0].Path, summaries)
	}
}

func TestWhatIsNeverOpened(t *testing.T) {
	content := files{"docs/note.txt": "Walrus", "docs/README": "Walrus", "docs/empty.py": "", "outside/o.txt": "Walrus"}
	for _, name := range []string{
		".env", "credentials.json", "id_rsa", "server.key", ".git/config", ".ssh/notes.txt", "node_modules/a/readme.md",
		"~$letter.docx", "letter.txt~", "letter.tmp", "big.pdf.crdownload", "film.mp4", "photo.jpg", "AppData/Roaming/Mozilla/a.txt",
	} {
		content["docs/"+name] = "Walrus"
	}
	w := newWorld(t, content).add("Docs", "docs")
	if !disktest.UnderWine() {
		disktest.Symlink(t, w.path("outside"), w.path("docs/linked"))
		disktest.Symlink(t, w.path("outside/o.txt"), w.path("docs/linked.txt"))
	}
	w.wantUpdate("a folder", 2, 2)
	w.want("listed", slices.Sorted(maps.Keys(w.states("Docs"))), "docs/README", "docs/note.txt")

	disktest.Write(t, w.home, files{"notes.txt": "Walrus"})
	w.add("Docs", ".").wantUpdate("around the data folder", 1, 1)
	w.want("held", w.held("walrus"), "docs/README", "docs/note.txt", "outside/o.txt")
}

func TestAFolderSwappedForALinkLeadsNowhere(t *testing.T) {
	w := newWorld(t, files{"docs/in/a.txt": "Walrus", "outside/in/a.txt": "Walrus"}).add("Docs", "docs/in")
	w.update()
	must(t, os.RemoveAll(w.path("docs")))
	disktest.Symlink(t, w.path("outside"), w.path("docs"))
	w.want("found", w.found("walrus"))
	w.wantUpdate("through the link", 0, 0)
	w.wantIn(w.first().Sources[0].Problem, "link")
}

func TestEachFileSaysWhyItWasNotRead(t *testing.T) {
	w := newWorld(t, files{
		"docs/broken.docx": "\x00\x01\x02", "docs/old.rtf": `{\rtf1 x}`, "docs/blank.txt": "\n \n", "docs/cloud.txt": "Cirrus", "docs/huge.txt": "",
		"docs/busy.txt": "Bee", "docs/locked.pdf": "1", "docs/scan.pdf": "2", "docs/part.pdf": "3", "docs/long.pdf": "4",
	}).add("Docs", "docs")
	must(t, os.Truncate(w.path("docs/huge.txt"), maxFileBytes+1))
	isOnlineOnly = placeholders("cloud.txt")
	open, parse, text, scan := openFile, w.Parse, document.Page{Number: 1, Text: "Text"}, document.Page{Number: 2, Scan: true}
	openFile = func(path string) (*os.File, error) {
		if strings.HasSuffix(path, "busy.txt") {
			return nil, pathguard.ErrInUse
		}
		return open(path)
	}
	w.Parse = func(ctx context.Context, req document.Request) (document.Document, error) { // real PDFs are in the command's tests
		switch w.short(req.Name) {
		case "docs/locked.pdf":
			return document.Document{}, document.ErrLocked
		case "docs/scan.pdf":
			return document.Document{Pages: []document.Page{scan}}, document.ErrScan
		case "docs/part.pdf":
			return document.Document{Pages: []document.Page{text, scan}}, nil
		case "docs/long.pdf":
			return document.Document{Pages: []document.Page{text}, PageCount: 9, Rest: "2-9"}, nil
		}
		return parse(ctx, req)
	}
	w.wantUpdate("at first", 7, 2)
	states := w.states("Docs")
	for name, want := range map[string]string{
		"broken.docx": "unreadable It is named .docx but is damaged", "old.rtf": "save it as .docx", "blank.txt": "unreadable It holds no text",
		"cloud.txt": "unreadable It is only in the cloud", "huge.txt": "limit of 500 MB", "busy.txt": "open in another program",
		"locked.pdf": "unreadable It is locked", "scan.pdf": "unreadable It is a scan", "part.pdf": "ready Scans stayed unread on 1 page",
		"long.pdf": "ready It is too long to be indexed whole: only the first 1 of its 9 pages",
	} {
		w.wantIn(states["docs/"+name], want)
	}
	w.wantUpdate("unchanged", 0, 0)

	openFile, isOnlineOnly = open, placeholders()
	w.wantUpdate("closed, and downloaded", 2, 2)
	isOnlineOnly = placeholders("cloud.txt")
	w.wantUpdate("sent to the cloud again", 0, 0)
	w.want("what was read before", w.found("cirrus bee"), "docs/busy.txt", "docs/cloud.txt")

	must(t, w.Rescan("docs"))
	w.wantUpdate("a rescan", 7, 0)
	w.wantUpdate("after it", 0, 0)
}

func TestAMissingDriveKeepsItsIndexAndADeletedFolderDoesNot(t *testing.T) {
	w := newWorld(t, files{"stick/a.txt": "Alpha"}).add("Stick", "stick")
	w.update()
	for _, leftBehind := range []files{{}, {"stick/": ""}} {
		_, err := w.DB.Exec(`UPDATE collection_sources SET volume = 'a stick'`)
		must(t, errors.Join(err, os.Rename(w.path("stick"), w.path("away"))))
		disktest.Write(t, w.root, leftBehind)
		w.update()
		w.wantIn(w.first().Sources[0].Problem, "connect that")
		w.want("unplugged", w.found("alpha"))
		must(t, errors.Join(os.RemoveAll(w.path("stick")), os.Rename(w.path("away"), w.path("stick"))))
		w.wantUpdate("plugged in", 0, 0)
		w.want("plugged in", w.found("alpha"), "stick/a.txt")
	}
	must(t, os.RemoveAll(w.path("stick")))
	w.update()
	w.wantIn(w.first().Sources[0].Problem, "deleted")
	w.want("deleted", w.held("alpha"))
}

func TestWordsComeFirstAndNeedNoModel(t *testing.T) {
	w := newWorld(t, files{"a/a.txt": "Walrus", "b/b.txt": "Walrus"}).add("A", "a").add("B", "b")
	download := w.Download
	w.Download = func(context.Context, func(protocol.Progress)) (embed.Models, error) {
		w.want("at the download", w.found("walrus"), "a/a.txt", "b/b.txt")
		return embed.Models{}, errors.New("there is no network")
	}
	w.wantUpdate("offline", 2, 0)
	w.wantIn(w.first().Problem, "Its words can be searched, but search by meaning is not ready. There is no network.")
	w.Download = download
	if w.wantUpdate("online", 0, 2); w.first().Problem != "" {
		t.Error(w.first().Problem)
	}
}

func TestAStoppedPassLosesNothing(t *testing.T) {
	const n = 70
	w := newWorld(t, manyNotes(n)).add("Docs", "docs")
	for _, stage := range []protocol.Activity{protocol.ActivityReading, protocol.ActivityEmbedding} {
		ctx, stop := context.WithCancel(t.Context())
		err := w.Update(ctx, "Docs", func(activity protocol.Activity, p protocol.Progress) {
			if activity == stage && p.Done >= 10 {
				stop()
			}
		})
		if stop(); !errors.Is(err, context.Canceled) {
			t.Fatalf("%s ended with %v", stage, err)
		}
		if c := w.first(); c.Files != n || c.Passages+c.Waiting != n || c.Activity != protocol.ActivityIdle || c.Problem != "" {
			t.Errorf("after %s was stopped: %+v", stage, c)
		}
	}
	_, err := w.DB.Exec(`UPDATE collections SET report = '{"activity":"embedding"}'`) // as a kill leaves it
	if must(t, err); w.first().Activity != protocol.ActivityIdle {
		t.Error("an indexer that is dead is shown at work")
	}
	if w.update(); w.encoder.Texts.Load() != n || w.opened.Load() > n+1 || w.first().Embedded != n {
		t.Errorf("%d files were opened and %d passages embedded: %+v", w.opened.Load(), w.encoder.Texts.Load(), w.first())
	}
}

func TestExtrasComeLastAndAFailureIsNotPaidForAgain(t *testing.T) {
	w := newWorld(t, files{"docs/a.txt": "Alpha"}).add("Docs", "docs")
	calls := 0
	w.Extras = func(_ context.Context, _ string, _ protocol.Extras, show Show) error {
		calls++
		show(protocol.ActivitySummarising, protocol.Progress{Total: 3})
		if c := w.first(); c.Embedded != c.Passages || c.Activity != protocol.ActivitySummarising || c.Progress.Total != 3 {
			t.Errorf("at the extras: %+v", c)
		}
		return errors.New("the cap is reached")
	}
	routine := func(want int) {
		t.Helper()
		must(t, w.inTurn(t.Context(), w.bell(), &pass{Library: w.Library, wanted: named("Docs"), routine: true}, nil))
		if calls != want {
			t.Errorf("%d calls, want %d", calls, want)
		}
	}
	routine(0)
	must(t, w.SetExtras("Docs", protocol.Extras{Summaries: true}))
	routine(1)
	routine(1)
	w.wantIn(w.first().Problem, "The cap is reached.")
	disktest.Write(t, w.root, files{"docs/b.txt": "Bravo"})
	routine(2)
}

func TestExtrasMakeWayForNewFilesBetweenRequests(t *testing.T) {
	w := newWorld(t, files{"docs/a.txt": "Alpha"}).add("Docs", "docs")
	must(t, w.SetExtras("Docs", protocol.Extras{Summaries: true}))
	var asked int64
	w.Extras = func(ctx context.Context, _ string, _ protocol.Extras, show Show) error {
		for ; asked < 100; asked++ {
			if show(protocol.ActivitySummarising, protocol.Progress{Done: asked, Total: 100}); ctx.Err() != nil {
				break
			}
		}
		return ctx.Err()
	}
	w.Download = func(context.Context, func(protocol.Progress)) (embed.Models, error) { return embed.Models{}, nil }
	err := w.inTurn(t.Context(), w.bell(), &pass{Library: w.Library, wanted: named("Docs"), hurry: func() bool { return true }}, nil)
	if problem := w.first().Problem; !errors.Is(err, errInterrupted) || asked != 1 || problem != "" {
		t.Errorf("after %d requests: %v, %q", asked, err, problem)
	}
}

func BenchmarkRescan10000UnchangedFiles(b *testing.B) {
	w := newWorld(b, manyNotes(10_000)).add("Docs", "docs")
	w.wantUpdate("at first", 10_000, 10_000)
	for b.Loop() {
		w.wantUpdate("unchanged", 0, 0)
	}
}
