package engine

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"steward/internal/local/localtest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

func serverAt(baseURL, model string) protocol.Server {
	return protocol.Server{BaseURL: baseURL, Model: model}
}

// using opens the engine with a stored server, as the window leaves it.
func (w *world) using(server protocol.Server, fallbacks ...protocol.Fallback) *world {
	_, err := w.open().SaveConnection(protocol.Connection{Server: server})
	must(w, err)
	_, err = w.SaveFallbacks(fallbacks)
	must(w, err)
	return w
}

func hosts(servers ...*modeltest.Server) (hosts []string) {
	for _, server := range servers {
		hosts = append(hosts, hostOf(serverAt(server.URL, "")))
	}
	return hosts
}

func (r *run) switches() (switches []protocol.ModelSwitched) {
	for _, event := range r.events {
		if switched, ok := event.Body.(protocol.ModelSwitched); ok {
			switches = append(switches, switched)
		}
	}
	return switches
}

func (w *world) wantMainJobDone(r *run) {
	w.Helper()
	w.wantEnd(r, protocol.StateCompleted, "")
	w.wantDisk(files{"Downloads/": "", "Reports/report.pdf": report})
	equal(w, []int{6, 2}, []int{len(r.calls), len(r.Citations)})
	for _, check := range r.Receipt.Checks {
		equal(w, protocol.Passed, check.Result)
	}
}

var noCredit = modeltest.Fail(http.StatusPaymentRequired, "Pay first")

// Each server is known only by its address. It does the job after a failure, answers a second
// request, and then takes over the same job halfway from a server with other ids and fields.
func TestMainJobOnEveryServer(t *testing.T) {
	w := newWorld(t, files{"Downloads/report.pdf": report}).open()
	job := func(t *testing.T, first *modeltest.Server, fallbacks ...protocol.Fallback) *run {
		w.TB = t
		t.Setenv("OPENAI_BASE_URL", first.URL)
		t.Setenv("OPENAI_MODEL", modeltest.Model)
		_, err := w.SaveFallbacks(fallbacks)
		must(t, err)
		r := w.ask(approve)
		w.wantMainJobDone(r)
		_, err = w.Undo(r.Task)
		must(t, err)
		return r
	}
	defer func() { w.TB = t }()
	for _, dialect := range modeltest.Dialects() {
		t.Run(dialect.Name, func(t *testing.T) {
			server := modeltest.StartAs(t, dialect, slices.Insert(mainJob(), 1, modeltest.Fail(http.StatusBadGateway, "Down"))...)
			first := job(t, server)
			server.Add(say("You are welcome."))
			equal(t, "You are welcome.", w.askIn(first.Conversation).Reply)
			equal(t, false, slices.ContainsFunc(server.Requests(), func(r modeltest.Request) bool { return r.Cut }))

			failing := modeltest.StartAs(t, modeltest.LlamaCpp, append(mainJob()[:2], noCredit)...)
			server.Add(mainJob()[2:]...)
			second := job(t, failing, protocol.Fallback{Server: serverAt(server.URL, modeltest.Model)})
			equal(t, hosts(failing, server), second.Receipt.Sent)
		})
	}
}

func TestFallbacksAreTriedInOrderWithTheirOwnKeys(t *testing.T) {
	down := httptest.NewServer(http.NotFoundHandler())
	second, unused := modeltest.Start(t, noCredit), modeltest.Start(t)
	third := modeltest.Start(t, calls("fs_list_directory", args{"path": "."}), say("Done."))
	w := newWorld(t, nil).using(serverAt(down.URL, "a"),
		protocol.Fallback{Server: serverAt(second.URL, "b"), Key: "key-of-the-second"},
		protocol.Fallback{Server: serverAt(third.URL, "c")}, protocol.Fallback{Server: serverAt(unused.URL, "d")})
	down.Close()
	r := w.ask()
	w.wantEnd(r, protocol.StateCompleted, "")
	equal(t, hosts(second, third), r.Receipt.Sent)
	switches := r.switches()
	equal(t, 2, len(switches))
	contains(t, fmt.Sprint(switches[0]), "b "+hosts(second)[0], "could not reach")
	contains(t, fmt.Sprint(switches[1]), "c "+hosts(third)[0], "no credit")
	equal(t, "Bearer key-of-the-second", second.Requests()[0].Header.Get("Authorization"))
	equal(t, "", third.Requests()[0].Header.Get("Authorization"))
	equal(t, []int{1, 0}, []int{len(second.Requests()), len(unused.Requests())})

	settings, err := os.ReadFile(filepath.Join(w.home, "settings.json"))
	must(t, err)
	equal(t, false, strings.Contains(string(settings), "key-of"))
	_, err = w.SaveFallbacks([]protocol.Fallback{{Server: serverAt(third.URL, "")}})
	contains(t, err.Error(), "fallback 1 needs an address and a model")
}

func TestALocalModelFallsBackOnTheCloudOnlyWithLeave(t *testing.T) {
	for name, c := range map[string]struct {
		from, to string
		dialect  modeltest.Dialect
		allowed  bool
		// relay is where the fallback passes the conversation on. Without one, it must not be used.
		relay string
	}{
		"by its name":         {from: "small", to: "large:120b-cloud"},
		"by its own word":     {from: "small", to: "large", dialect: modeltest.OllamaRelay},
		"allowed":             {from: "small", to: "large", dialect: modeltest.OllamaRelay, allowed: true, relay: "relay.example"},
		"from cloud to cloud": {from: "small:cloud", to: "large:cloud", relay: "ollama.com"},
	} {
		t.Run(name, func(t *testing.T) {
			first, cloud := modeltest.Start(t, noCredit), modeltest.StartAs(t, c.dialect, say("Done."))
			r := newWorld(t, nil).using(serverAt(first.URL, c.from), protocol.Fallback{Server: serverAt(cloud.URL, c.to), AllowCloud: c.allowed}).ask()
			if c.relay != "" {
				equal(t, "Done.", r.Reply)
				contains(t, fmt.Sprint(r.Receipt.Sent), hosts(cloud)[0], c.relay)
				return
			}
			contains(t, r.Message, "no credit", c.to, "only if you allow")
			equal(t, hosts(first), r.Receipt.Sent)
			equal(t, 0, len(cloud.Requests())+len(cloud.Side())+len(r.switches()))
		})
	}
}

func TestNoFallbackOnAnOverflowOrAStop(t *testing.T) {
	var w *world
	tooLong := modeltest.Fail(http.StatusBadRequest, "prompt is too long")
	first, spare := modeltest.Start(t, modeltest.Func(func(modeltest.Request) modeltest.Turn {
		w.Engine.mu.Lock()
		defer w.Engine.mu.Unlock()
		for _, stop := range w.stops {
			stop()
		}
		return noCredit
	})), modeltest.Start(t)
	first.Add(slices.Repeat([]modeltest.Turn{tooLong}, 30)...)
	w = newWorld(t, nil)
	w.using(serverAt(first.URL, "a"), protocol.Fallback{Server: serverAt(spare.URL, "b")})
	for _, reason := range []protocol.Reason{protocol.ReasonStopped, protocol.ReasonModel} {
		r := w.ask()
		equal(t, reason, r.Reason)
		equal(t, 0, len(spare.Requests())+len(r.switches()))
	}
}

func TestAFallbackHasItsOwnWindowForOneTask(t *testing.T) {
	read := calls("file_read", args{"path": "long.txt"})
	first, small := modeltest.Start(t, read, noCredit, read, say("Done.")), modeltest.Start(t, say("Done."))
	spare := protocol.Server{BaseURL: small.URL, Model: "small", Window: 4000}
	w := newWorld(t, files{"long.txt": numbered("Line %d of a long file.\n", 600)}).using(serverAt(first.URL, "large"), protocol.Fallback{Server: spare})
	r := w.ask()
	w.wantEnd(r, protocol.StateCompleted, "")
	equal(t, []bool{true, false}, []bool{tokensOf(first.Requests()[1]) > spare.Window, tokensOf(small.Requests()[0]) > spare.Window})
	w.wantEnd(w.askIn(r.Conversation), protocol.StateCompleted, "")
	equal(t, true, tokensOf(first.Requests()[3]) > spare.Window)
}

func TestARemovedModelIsNoFallback(t *testing.T) {
	localtest.Hub(t, map[string]string{"Tiny.gguf": localtest.GGUF("{{ tools }}", 8192)}, nil)
	w := newWorld(t, nil).open()
	tiny, err := w.GetModel(t.Context(), localtest.Repository, func(protocol.Progress) {})
	must(t, err)
	setup, err := w.using(serverAt(modeltest.Start(t).URL, "a"), protocol.Fallback{Server: tiny}).RemoveModel("Tiny")
	must(t, err)
	equal(t, []any{"a", 0}, []any{setup.Server.Model, len(setup.Fallbacks)})
}

func TestAFallbacksKeyIsTakenOutOfResults(t *testing.T) {
	const key = "spare-key-0123456789"
	w := newWorld(t, files{"notes": "It is " + key}).serve(calls("file_read", args{"path": "notes"}), say("Done."))
	_, err := w.SaveFallbacks([]protocol.Fallback{{Server: serverAt(modeltest.Start(t).URL, "spare"), Key: key}})
	must(t, err)
	equal(t, "It is [API key]", w.ask().calls[0].Result)
}
