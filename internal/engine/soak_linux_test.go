package engine

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"steward/internal/embed/embedtest"
	"steward/internal/mcp/mcptest"
	"steward/internal/model/modeltest"
	"steward/internal/sample"
	"steward/protocol"
)

// A soak gives one engine, which runs as the window's does, one round of chores after another.
type soak struct {
	*world
	site   *webSite
	tasks  int
	chores []chore
	// lasting is a conversation that goes on through every round.
	lasting string
}

// A chore is one task. n is its number, with which it keeps clear of every cache.
type chore func(s *soak, n int)

func newSoak(t testing.TB, chores []chore) *soak {
	w, site := onTheWeb(t)
	t.Setenv("TMPDIR", t.TempDir())
	must(t, os.Mkdir(w.path("library"), 0o777))
	serveEmbeddings(t)
	w.serve()
	w.Doze()
	w.FireReminders(nil)
	w.Tend(func() {})
	w.FollowMCP(func() {})
	begin := make(chan struct{})
	close(begin)
	w.KeepLibrary(begin, func() {})
	must(t, w.AddToCollection("Mine", []protocol.CollectionSource{{Kind: protocol.SourceFolder, Address: w.path("library")}}))
	_, err := w.AddMCP(mcptest.Paste("notes", mcptest.Program("server")))
	must(t, err)
	return &soak{world: w, site: site, chores: chores}
}

// serveEmbeddings keeps no connection open, since how many would be is a matter of chance.
func serveEmbeddings(t testing.TB) {
	address, err := url.Parse(embedtest.Serve(t, &embedtest.Encoder{}))
	must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(address.ResolveReference(&url.URL{Path: "/"}))
	proxy.Transport = &http.Transport{DisableKeepAlives: true}
	server := httptest.NewUnstartedServer(proxy)
	server.Config.SetKeepAlivesEnabled(false)
	server.Start()
	t.Cleanup(server.Close)
	t.Setenv("STEWARD_EMBED_URL", server.URL+address.Path)
}

func (s *soak) run(tasks int) {
	for range tasks {
		s.chores[s.tasks%len(s.chores)](s, s.tasks)
		s.tasks++
	}
	s.server.Reset()
}

// do runs a task beside a watcher that leaves in the middle of it. It answers each card with decide.
func (s *soak) do(conversation string, decide answerer, turns ...modeltest.Turn) *run {
	s.Helper()
	ctx, leave := context.WithCancel(s.Context())
	defer leave()
	events := s.Watch(ctx)
	go func() {
		for event := range events {
			if _, ok := event.Body.(protocol.CallFinished); ok {
				return
			}
		}
	}()

	s.server.Add(turns...)
	var answerers []answerer
	if decide != nil {
		answerers = append(answerers, decide)
	}
	r := s.follow(func() (protocol.Started, error) {
		return s.Submit(protocol.Submission{Conversation: conversation, Text: fmt.Sprint("I keep my papers in folder ", s.tasks, ". Please do it.")})
	}, answerers...)
	_, err := s.Noted(s.Context(), r.Task)
	must(s, err)
	return r
}

// complete is like do, for calls that must all be done.
func (s *soak) complete(conversation string, decide answerer, turns ...modeltest.Turn) *run {
	s.Helper()
	r := s.do(conversation, decide, append(turns, say("Done."))...)
	s.wantEnd(r, protocol.StateCompleted, "")
	if slices.ContainsFunc(r.outcomes(), func(o protocol.Outcome) bool { return o != protocol.OutcomeDone }) {
		s.Fatalf("a call was not done: %+v", r.calls)
	}
	return r
}

func (s *soak) put(name, content string) { must(s, os.WriteFile(s.path(name), []byte(content), 0o666)) }

func (s *soak) undo(r *run) {
	_, err := s.Undo(r.Task)
	must(s, err)
}

// stopping returns a turn before which the user stops the task.
func (s *soak) stopping(turn modeltest.Turn) modeltest.Turn {
	return modeltest.Func(func(modeltest.Request) modeltest.Turn {
		s.stopAll()
		return turn
	})
}

func (s *soak) stopAll() {
	s.Engine.mu.Lock()
	defer s.Engine.mu.Unlock()
	for _, stop := range s.stops {
		stop()
	}
}

var quickChores = []chore{
	func(s *soak, n int) {
		s.put("notes.txt", fmt.Sprint("Note ", n))
		s.complete("", nil, modeltest.Calls(call("fs_list_directory", args{"path": "."}), call("file_read", args{"path": "notes.txt"}),
			call("file_search", args{"path": ".", "content": `Note \d+`})))
	},
	func(s *soak, n int) {
		s.put("report.pdf", string(sample.PDF("Report", fmt.Sprint("Sales\nSales rose by ", n), "Costs\nFreight cost less.")))
		r := s.do("", nil, calls("read_document", args{"path": "report.pdf"}), citingAll(args{"path": "report.pdf", "page": 1, "quote": "Sales rose"}))
		s.wantEnd(r, protocol.StateCompleted, "")
	},
	func(s *soak, n int) {
		s.put("sales.csv", fmt.Sprintf("day,amount\n2026-03-14,%d\n2026-03-15,7.5\n", n))
		s.complete("", nil, calls("table_query", args{"files": []string{"sales.csv"}, "sql": "SELECT sum(amount) FROM t1"}))
	},
	func(s *soak, n int) {
		edit := calls("file_edit", args{"path": "notes.txt", "old": "Note", "new": fmt.Sprint("Entry ", n)})
		s.lasting = s.complete(s.lasting, approve, calls("file_read", args{"path": "notes.txt"}), edit).Conversation
	},
	func(s *soak, n int) {
		s.undo(s.complete("", approve, modeltest.Calls(move("report.pdf", "Reports/report.pdf"), call("fs_delete", args{"path": "sales.csv"}),
			call("docx_create", args{"path": "letter.docx", "markdown": fmt.Sprint("# Letter ", n)}),
			call("sheet_create", args{"path": "sums.xlsx", "sheets": []args{{"columns": []string{"A"}, "rows": [][]int{{n}}}}}))))
	},
	func(s *soak, n int) {
		r := s.do("", answer(protocol.DecisionReject), calls("docx_create", args{"path": "unwanted.docx", "markdown": fmt.Sprint(n)}))
		s.wantEnd(r, protocol.StateCancelled, protocol.ReasonRejected)
	},
	func(s *soak, n int) {
		s.undo(s.complete("", approve, modeltest.Calls(command(fmt.Sprintf("echo %d >made.txt", n)))))
	},
	func(s *soak, n int) {
		s.complete("", approve, modeltest.Calls(script(`fs.writeFileSync('length.txt', fs.readFileSync('notes.txt', 'utf8') + %d)`, n)))
	},
	func(s *soak, n int) { s.complete("", nil, s.site.fetch(fmt.Sprint("/old?n=", n))) },
	func(s *soak, n int) { s.complete("", approve, echo(fmt.Sprint(n))) },
	func(s *soak, n int) {
		s.put("library/animals.txt", fmt.Sprint("The walrus is number ", n))
		s.indexed("Mine")
		contains(s, s.complete("", nil, calls("knowledge_search", args{"query": "walrus"})).calls[0].Result, fmt.Sprint("number ", n))
	},
	func(s *soak, n int) {
		s.complete("", approve, calls("scheduler_create", args{"message": fmt.Sprint("Tea ", n), "at": "2200-01-01T17:00"}))
	},
	func(s *soak, _ int) {
		s.server.Add(dispatch(args{"goal": "one"}, args{"goal": "two"}))
		read := calls("file_read", args{"path": "notes.txt"})
		s.serveSubtasks(map[string][]modeltest.Turn{"one": {read, say("One.")}, "two": {read, say("Two.")}})
		s.complete("", nil)
	},
	func(s *soak, _ int) { // stopped while the model writes
		s.wantEnd(s.do("", nil, s.stopping(modeltest.Hang("Let me"))), protocol.StateCancelled, protocol.ReasonStopped)
	},
	func(s *soak, _ int) { // stopped at a card
		stop := func(protocol.Card) protocol.Answer {
			s.stopAll()
			return protocol.Answer{}
		}
		s.wantEnd(s.do("", stop, modeltest.Calls(script(`fs.writeFileSync('never.txt', '')`))), protocol.StateCancelled, protocol.ReasonStopped)
	},
	func(s *soak, _ int) { // calls that fail, a request that is tried again, and one that cannot be
		s.put("broken.pdf", "%PDF-1.4 and no more")
		r := s.do("", nil, modeltest.Calls(call("read_document", args{"path": "broken.pdf"}), call("file_read", args{"path": "missing"}),
			call("table_query", args{"files": []string{"sales.csv"}, "sql": "SELECT nothing"}), script(`throw new Error('no')`), call("no_such_tool", nil)),
			modeltest.Fail(http.StatusServiceUnavailable, "busy"), modeltest.Fail(http.StatusUnauthorized, "wrong key"))
		equal(s, []any{protocol.StateFailed, 5}, []any{r.State, len(r.calls)})
	},
}

// slowChores start programs that stay for a while, and so need several rounds to level off.
var slowChores = []chore{
	func(s *soak, n int) { s.complete("", approve, runsPython(fmt.Sprint("total = 1 + ", n))) },
	func(s *soak, n int) {
		s.put("main.go", fmt.Sprintf("package main\n\nfunc sum%d() {}\n", n))
		s.complete("", nil, calls("find_symbol", args{"name": fmt.Sprint("sum", n)}))
	},
	func(s *soak, _ int) { // stopped while a command runs
		ctx, leave := context.WithCancel(s.Context())
		defer leave()
		events := s.Watch(ctx)
		go func() {
			for event := range events {
				if _, ok := event.Body.(protocol.CallOutput); ok {
					s.stopAll()
				}
			}
		}()
		s.wantEnd(s.do("", approve, modeltest.Calls(command("echo started; sleep 600"))), protocol.StateCancelled, protocol.ReasonStopped)
	},
	func(s *soak, n int) {
		r := s.complete("", approve, calls("download_file", args{"url": fmt.Sprint(s.site.url, "/report?n=", n), "path": "fetched.pdf"}))
		s.undo(r)
		must(s, s.DeleteConversation(r.Conversation))
	},
}

// leaked returns what is held beyond an earlier census. What is about to end gets long to do so, and only a leak waits that out.
func (s *soak) leaked(earlier census) census {
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(10 * time.Millisecond) {
		s.server.Reset()
		more := takeCensus(s).beyond(earlier)
		if busy := s.db.Stats().InUse; busy > 0 {
			more[holding{handles, "a connection to the database"}] = busy
		}
		if len(more) == 0 || time.Now().After(deadline) {
			return more
		}
	}
}

func TestTasksLeaveNothingBehind(t *testing.T) {
	manyTurns(t)
	const alone = "SOAK_ALONE"
	if os.Getenv(alone) == "" { // the browser that other tests share starts processes when it likes
		t.Setenv(alone, "yes")
		output, err := exec.CommandContext(t.Context(), "/proc/self/exe", "-test.v", "-test.run=^"+t.Name()+"$").CombinedOutput()
		if err != nil || !bytes.Contains(output, []byte("--- PASS: "+t.Name())) {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	s := newSoak(t, quickChores)
	s.run(len(quickChores))
	before := takeCensus(t)
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // the collector would close a forgotten file
	s.run(2 * len(quickChores))
	if more := s.leaked(before); len(more) > 0 {
		t.Errorf("these have leaked:\n%v", more)
	}
}

func TestACensusFindsWhatIsPlanted(t *testing.T) {
	t.Setenv("TMPDIR", t.TempDir())
	before := takeCensus(t)
	go func() { <-t.Context().Done() }()
	file, err := os.CreateTemp(os.TempDir(), "planted")
	must(t, err)
	defer file.Close()
	child := exec.Command("true")
	must(t, child.Start())
	more := takeCensus(t).beyond(before)
	must(t, child.Wait())
	contains(t, more.String(), "goroutines: 1 × steward/internal/engine.TestACensusFindsWhatIsPlanted",
		"handles: 1 × "+file.Name(), "temporary-files: 1 × planted", "processes: 1 × ")
}

// BenchmarkSoak reports what 1,000 tasks add to what the engine holds after 200.
func BenchmarkSoak(b *testing.B) {
	const warmUp, tasks, atOnce = 200, 1000, 100
	s := newSoak(b, slices.Concat(quickChores, slowChores))
	s.run(warmUp)
	time.Sleep(time.Second) // what is about to end would count as held, and so hide as much of a leak
	before := takeCensus(b)
	heap, resident := memoryHeld(b)
	for b.Loop() {
		for range tasks / atOnce {
			s.run(atOnce)
			heapNow, residentNow := memoryHeld(b)
			b.Logf("after %d tasks: %.2f MB of heap, %.1f MB resident", s.tasks, heapNow, residentNow)
		}
	}
	more, after := s.leaked(before), takeCensus(b)
	heapNow, residentNow := memoryHeld(b)
	if len(more) > 0 {
		b.Logf("these have leaked:\n%v", more)
	}
	for _, kind := range []string{goroutines, handles, childProcesses, temporaryFiles} {
		b.ReportMetric(float64(more.total(kind)), "more-"+kind)
		b.ReportMetric(float64(after.total(kind)), kind)
	}
	b.ReportMetric(float64(after.total(databaseHandles)-before.total(databaseHandles)), "more-"+databaseHandles)
	b.ReportMetric(heapNow, "heap-MB")
	b.ReportMetric(heapNow-heap, "more-heap-MB")
	b.ReportMetric(residentNow, "resident-MB")
	b.ReportMetric(residentNow-resident, "more-resident-MB")
}
