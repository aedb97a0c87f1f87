package engine

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/internal/pathguard"
	"steward/internal/policy"
	"steward/internal/store"
	"steward/protocol"
)

// A depot is a site with files, and with each way in which a download goes wrong.
type depot struct {
	*httptest.Server
	requests atomic.Int32
	// stalled is told when a request for /endless has had the start of its answer.
	stalled chan struct{}
}

func (w *world) depot() *depot {
	d := &depot{stalled: make(chan struct{}, 1)}
	d.Server = httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		d.requests.Add(1)
		switch r.URL.Path {
		case "/gone":
			http.NotFound(out, r)
		case "/login":
			fmt.Fprint(out, "\ufeff\n<!DOCTYPE html><title>Log in</title>")
		case "/huge":
			out.Header().Set("Content-Length", "2000000001")
		case "/cut":
			out.Header().Set("Content-Length", "100")
			fmt.Fprint(out, "half")
		case "/packed":
			out.Header().Set("Content-Encoding", "gzip")
			packer := gzip.NewWriter(out)
			_, _ = io.WriteString(packer, "unpacked")
			packer.Close()
		case "/endless":
			fmt.Fprint(out, "half")
			_ = http.NewResponseController(out).Flush()
			d.stalled <- struct{}{}
			<-r.Context().Done()
		default:
			fmt.Fprint(out, "from ", r.URL.Path)
		}
	}))
	w.Cleanup(d.Close)
	w.options.AllowedHosts = []string{d.Listener.Addr().String()}
	return d
}

func (d *depot) download(from, to string) modeltest.Call {
	return call("download_file", args{"url": d.URL + from, "path": to})
}

func (w *world) wantSound(r *run) {
	w.Helper()
	w.wantEnd(r, protocol.StateCompleted, "")
	equal(w, protocol.Passed, r.check(protocol.CheckUntouched).Result)
	equal(w, protocol.Passed, r.check(protocol.CheckApprovals).Result)
}

func TestDownloadIsOneCardAndCanBeUndone(t *testing.T) {
	w := newWorld(t, files{"in/a b.tar.gz": "old"})
	d := w.depot()
	reply := modeltest.Calls(d.download("/a%20b.tar.gz?x=1", "in"), d.download("/setup.EXE", "new/"), d.download("/packed", "new/p.csv"))
	w.serve(reply, reply, calls("task_complete", args{"summary": "ok", "deliverables": []string{"new/p.csv"}}))
	before := disktest.Snapshot(t, w.work)
	w.ask(answer(protocol.DecisionReject))
	equal(t, 0, d.requests.Load())
	equal(t, before, disktest.Snapshot(t, w.work))

	r := w.ask(approve)
	w.wantSound(r)
	card := r.cards[0]
	contains(t, strings.Join(card.Notes, ""), "not known yet", "2.0 GB")
	contains(t, strings.Join(card.Effects[4].Warnings, ""), "a program or a script")
	after := files{"in/a b.tar.gz": "old", "in/a b (2).tar.gz": "from /a b.tar.gz", "new/setup.EXE": "from /setup.EXE", "new/p.csv": "unpacked"}
	w.wantDisk(after)
	contains(t, r.check(protocol.CheckDeliverables).Detail, "as applied")
	equal(t, 8, r.Receipt.Changes[len(r.Receipt.Changes)-1].Size)
	contains(t, r.calls[2].Result, "p.csv (8 B)")

	_, err := w.Undo(r.Task)
	must(t, err)
	equal(t, before, disktest.Snapshot(t, w.work))
	_, err = w.Redo(r.Task)
	must(t, err)
	w.wantDisk(after)
	equal(t, 3, d.requests.Load())
}

func TestFailedDownloadLeavesNothing(t *testing.T) {
	w := newWorld(t, files{"a": "A"}).in(protocol.ModeAll)
	d := w.depot()
	w.serve(
		modeltest.Calls(d.download("/gone", "new/a"), d.download("/login", "new/b.pdf"), d.download("/huge", "c"), d.download("/cut", "d")),
		modeltest.Calls(d.download("/a", "a")), modeltest.Calls(d.download("/a", "b"), move("b", "c")), say("ok"),
		modeltest.Calls(d.download("/gone", "new/a"), d.download("/login", "new/b.txt"), write("new/c", "C")), say("ok"),
	)
	before := disktest.Snapshot(t, w.work)
	r := w.ask()
	for i, why := range []string{"404", "a web page came in place of the file", "larger than 2.0 GB", "the download stopped", "nothing is overwritten", "go together", "a later reply"} {
		contains(t, r.calls[i].Result, "Error: ", why)
	}
	equal(t, before, disktest.Snapshot(t, w.work))
	contains(t, r.Receipt.Summary, "No files were changed.")

	// The folder is a row of the call that fails, and the others need it.
	r = w.ask()
	w.wantSound(r)
	equal(t, 3, len(disktest.Read(t, w.work)))
	contains(t, r.Receipt.Summary, "1 folder", "2 files")
	contains(t, r.calls[1].Result, "It holds a web page")
}

func TestStoppedDownloadLeavesNothing(t *testing.T) {
	w := newWorld(t, nil).in(protocol.ModeAll)
	d := w.depot()
	w.serve(modeltest.Calls(d.download("/a", "a"), d.download("/endless", "new/b")))
	r := w.follow(func() (protocol.Started, error) {
		started, err := w.Submit(protocol.Submission{Text: "Get them."})
		<-d.stalled
		must(t, w.Stop(started.Task))
		return started, err
	})
	w.wantEnd(r, protocol.StateCancelled, protocol.ReasonStopped)
	w.wantDisk(files{"a": "from /a"})
	equal(t, protocol.Passed, r.check(protocol.CheckUntouched).Result)
	if left, _ := filepath.Glob(filepath.Join(w.home, "*.tmp")); left != nil {
		t.Errorf("%s is left", left)
	}
}

func TestDownloadsRowsAreUntickedTogether(t *testing.T) {
	for row, want := range map[int]files{0: {"new/b": "from /b"}, 1: {}, 2: {"new/b": "from /b"}} { // the request, the folder, the file
		t.Run(fmt.Sprint(row), func(t *testing.T) {
			w := newWorld(t, nil)
			d := w.depot()
			w.serve(modeltest.Calls(d.download("/a", "new/a"), d.download("/b", "new/b")), say("ok"))
			r := w.ask(func(protocol.Card) protocol.Answer {
				return protocol.Answer{Decision: protocol.DecisionApprove, Skip: []int{row}}
			})
			w.wantEnd(r, protocol.StateCompleted, "")
			w.wantDisk(want)
			equal(t, len(want), int(d.requests.Load()))
		})
	}
}

func TestSafeDownloadsOnlyWhatWasTypedAndCannotInstruct(t *testing.T) {
	w := newWorld(t, files{"private": "P"}).in(protocol.ModeSafe)
	d := w.depot()
	read := calls("file_read", args{"path": "private"})
	w.serve(
		read, modeltest.Calls(d.download("/a?more", "a")), modeltest.Calls(d.download("/a", "AGENTS.md")),
		read, modeltest.Calls(d.download("/a", ".")), say("ok"),
	)
	ask := func() *run {
		return w.follow(func() (protocol.Started, error) { return w.Submit(protocol.Submission{Text: "Save " + d.URL + "/a"}) })
	}
	w.wantEnd(ask(), protocol.StateCancelled, protocol.ReasonRejected)
	equal(t, true, ask().cards[0].NeedsPerson)
	equal(t, 0, d.requests.Load())
	w.wantSound(ask())
	w.wantDisk(files{"private": "P", "a": "from /a"})
}

// The process ends when the first file is in the journal, but its call has no outcome yet.
func TestInterruptedDownloadIsReconciled(t *testing.T) {
	w := newWorld(t, nil).in(protocol.ModeAll)
	d := w.depot()
	w.serve(modeltest.Calls(d.download("/a", "a"), d.download("/gone", "b")), say("ok"))
	r := w.ask()
	_, err := w.db.Exec(`UPDATE calls SET outcome = '', effects = json_remove(effects, '$[1].size', '$[1].digest')`)
	must(t, err)
	task, err := w.ledger.Find(r.Task)
	must(t, err)
	must(t, policy.Reconcile(task, w.services))
	outcomes, err := store.All(w.db, store.One[string], `SELECT outcome || ' ' || coalesce(effects ->> '$[1].size', 0) FROM calls ORDER BY n`)
	must(t, err)
	equal(t, []string{"done 7", "unknown 0"}, outcomes)

	// The gate holds the journal to the approved limit, and to what the call received.
	gate := w.gate(task, func() *pathguard.Guard { guard, _ := w.guardOf([]string{w.work}); return guard })
	untouched := func() protocol.Result {
		receipt, err := gate.Receipt()
		must(t, err)
		return (&run{TaskFinished: protocol.TaskFinished{Receipt: receipt}}).check(protocol.CheckUntouched).Result
	}
	equal(t, protocol.Passed, untouched())
	var steps string
	must(t, w.db.QueryRow(`SELECT steps FROM change_sets`).Scan(&steps))
	for field, value := range map[string]any{"digest": "other", "size": 2_000_000_001, "limit": 3_000_000_000} {
		_, err := w.db.Exec(`UPDATE change_sets SET steps = json_set(?, '$[0].`+field+`', ?)`, steps, value)
		must(t, err)
		equal(t, protocol.Failed, untouched())
	}
}
