package engine

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/internal/photo/phototest"
	"steward/protocol"
)

func TestArrangingPhotos(t *testing.T) {
	may, june := phototest.JPEG(phototest.Taken("2024:05:17 14:03:22")), phototest.JPEG(phototest.Taken("2024:06:01 09:00:00"))
	arrange := calls("fs_arrange", args{"path": ".", "name": "{n:1}", "order": "taken"})
	w := newWorld(t, files{"1.jpg": june, "2.jpg": may, "~.jpg": june, "~.xmp": "edits", "blank.jpg": ""}).serve(arrange, arrange, say("Done."))
	before := disktest.Snapshot(t, w.work)
	r := w.ask(approve)
	w.wantEnd(r, protocol.StateCompleted, "")
	w.wantDisk(files{"1.jpg": may, "2.jpg": june, "3.jpg": june, "3.xmp": "edits", "blank.jpg": ""})
	contains(t, fmt.Sprint(r.cards), "no date taken: 1 file (blank.jpg)")
	contains(t, r.calls[1].Result, "Nothing needed changing")

	_, err := w.Undo(r.Task)
	must(t, err)
	equal(t, before, disktest.Snapshot(t, w.work))
}

func TestDuplicatesArePaged(t *testing.T) {
	content := files{"big": "a longer text", "old/big copy": "a longer text", "old/.env": "a longer text", "key.pem": "a longer text"}
	for _, name := range []string{"a", "b", "c"} {
		content["old/"+name] = "x"
	}
	w := newWorld(t, content).serve(calls("fs_duplicates", args{"paths": []string{".", "old"}}), calls("fs_duplicates", args{"paths": []string{"."}, "offset": 3}), say("Done."))
	r := w.ask()
	contains(t, r.calls[0].Result, "would remove 3 files and free 15 B", "Set 1: 2 copies of 13 B\n  big\t", "\n  old/big copy\t", "key files: key.pem.")
	contains(t, r.calls[1].Result, "first.\nSet 2: 3 copies of 1 B, continued\n  old/b\t")
}

func zipOf(t *testing.T, names ...string) string {
	var data strings.Builder
	archive := zip.NewWriter(&data)
	for _, name := range names {
		w, err := archive.Create(name)
		must(t, err)
		_, err = fmt.Fprint(w, "text of ", name)
		must(t, err)
	}
	must(t, archive.Close())
	return data.String()
}

func TestPackingAndUnpacking(t *testing.T) {
	unpack := calls("zip_extract", args{"path": "docs.zip"})
	w := newWorld(t, files{"docs/a.txt": "A", "docs/empty/": "", "docs/id_rsa": "key"}).serve(
		modeltest.Calls(call("zip_create", args{"paths": []string{"docs"}, "to": "docs/all.zip"}), move("docs/all.zip", "docs.zip"), call("fs_delete", args{"path": "docs/a.txt"})),
		unpack, unpack, say("Done."))
	before := disktest.Snapshot(t, w.work)
	r := w.ask(approve, approve)
	w.wantEnd(r, protocol.StateCompleted, "")
	contains(t, r.calls[0].Result, "left out, unless named one by one: docs/id_rsa")
	contains(t, r.calls[4].Result, "nothing is overwritten")
	equal(t, before["docs/a.txt"][11:30], disktest.Snapshot(t, w.work)["docs/a.txt"][11:30]) // its time, to the second
	equal(t, "A", disktest.Read(t, w.work)["docs/a.txt"])

	_, err := w.Undo(r.Task)
	must(t, err)
	equal(t, before, disktest.Snapshot(t, w.work))
}

func TestUnpackingIsGuarded(t *testing.T) {
	outside := disktest.Dir(t, files{"b.zip": zipOf(t, "b")})
	content := files{"a.zip": zipOf(t, "~/x", "AGENTS.md")}
	w := newWorld(t, content).serve(
		modeltest.Calls(call("zip_extract", args{"path": "a.zip", "to": "."}), call("zip_extract", args{"path": filepath.Join(outside, "b.zip"), "to": "."})))
	r := w.ask(answer(protocol.DecisionReject))
	var rows []string
	for _, effect := range r.cards[0].Effects {
		rows = append(rows, filepath.ToSlash(strings.TrimPrefix(effect.Path, w.work))+" "+strings.ReplaceAll(fmt.Sprint(effect.Warnings), outside+string(os.PathSeparator), ""))
	}
	equal(t, []string{
		"/~ []", "/~/x []", "/AGENTS.md [Other programs run or obey what is kept here.]",
		"/b [It is made from b.zip, which is outside the folders that you granted.]",
	}, rows)
	w.wantDisk(content)
}

func TestWhatWasNotPackedStays(t *testing.T) {
	w := newWorld(t, files{"docs/a": "A", "b": "B"}).serve(
		modeltest.Calls(call("zip_create", args{"paths": []string{"docs"}, "to": "docs.zip"}), call("fs_delete", args{"path": "docs"}), move("b", "c")), say("Done."))
	w.ask(func(protocol.Card) protocol.Answer {
		return protocol.Answer{Decision: protocol.DecisionApprove, Skip: []int{0}}
	})
	w.wantDisk(files{"docs/a": "A", "c": "B"})
}
