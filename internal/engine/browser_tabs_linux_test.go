package engine

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gofrs/flock"

	"steward/internal/browser"
	"steward/internal/browser/browsertest"
	"steward/internal/disktest"
	"steward/internal/model"
	"steward/internal/model/modeltest"
	"steward/internal/store"
	"steward/protocol"
)

func tabAction(action string) modeltest.Call { return call("manage_tab", args{"action": action}) }

// attended is a browserWorld with a person to answer the cards. Its conversations begin by reading a file, so that no send is free.
func attended(t *testing.T, turns ...modeltest.Turn) *world {
	turns = append([]modeltest.Turn{calls("file_read", args{"path": "note"})}, turns...)
	return newWorld(t, files{"note": "N"}).serve(append(turns, say("Done."))...).shareBrowser()
}

func cardActions(r *run) (actions []string) {
	for _, card := range r.cards {
		var rows []string
		for _, effect := range card.Effects {
			rows = append(rows, effect.Send.Action+map[bool]string{true: "!"}[effect.Send.Apart])
		}
		actions = append(actions, strings.Join(rows, ", "))
	}
	return actions
}

func TestOneCardGrantsASiteButNotClosingItsTab(t *testing.T) {
	site := browsertest.Serve(t, browsertest.Pages{
		"/":      `<script>onload = () => sessionStorage.left ??= setTimeout(() => location.assign("/later"), 100)</script>`,
		"/later": "<title>Later</title>",
	})
	w := attended(t,
		modeltest.Calls(navigate(site.URL), call("wait_navigation", args{"url_contains": "later"})),
		modeltest.Calls(tabAction("back")), modeltest.Calls(tabAction("forward"), tabAction("reload")),
		modeltest.Calls(tabAction("forward")), modeltest.Calls(tabAction("hand_over")),
		modeltest.Calls(tabAction("close")), modeltest.Calls(tabAction("reload")))
	r := w.ask(approve, approve)
	equal(t, []string{"open, wait", "close!"}, cardActions(r))
	for i, want := range []string{
		"N", "is now at " + site.URL, "is now at " + site.URL + "/later", "is now at " + site.URL + "/", site.URL + "/later", site.URL + "/later",
		"no web page in that direction", "has no window here", "The tab is closed", "was closed",
	} {
		contains(t, r.calls[i].Result, want)
	}
}

func TestARedirectToAnotherSiteStopsTheReply(t *testing.T) {
	other := browsertest.Serve(t, browsertest.Pages{"/private": `<title>Private</title><script>localStorage.token = "x"</script>`})
	site := browsertest.Serve(t, http.RedirectHandler(other.URL+"/private", http.StatusFound))
	list := call("manage_storage", args{"action": "list"})
	w := attended(t, modeltest.Calls(navigate(site.URL), list, tabAction("reload")), modeltest.Calls(tabAction("reload")))
	r := w.ask(approve, approve)
	contains(t, r.calls[1].Result, "another site, "+other.URL+".")
	contains(t, r.calls[2].Result, "has gone to "+other.URL+",")
	contains(t, r.calls[3].Result, "not run, because call 2")
	equal(t, false, regexp.MustCompile("(?i)private|token").MatchString(r.calls[1].Result+r.calls[2].Result+r.calls[3].Result))
	equal(t, other.URL+"/private", r.cards[1].Effects[0].Send.URL)
}

func TestARejectedStepInTheBrowserDoesNothing(t *testing.T) {
	site := browsertest.Serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the site was reached") }))
	w := attended(t, modeltest.Calls(navigate(site.URL), call("wait_navigation", nil), call("list_tabs", nil),
		call("manage_cookies", args{"action": "clear"}), call("manage_storage", args{"action": "clear"}), call("search_browser_data", args{"query": ""})))
	r := w.ask(answer(protocol.DecisionReject))
	equal(t, slices.Repeat([]protocol.Outcome{protocol.OutcomeDeclined}, 6), r.outcomes()[1:])
}

func TestBadStepsInTheBrowserAreRefusedWithNoCard(t *testing.T) {
	w := newWorld(t, nil).serve().shareBrowser()
	for want, bad := range map[string]modeltest.Call{
		"begins with http://": navigate("file:///etc/hostname"), "cannot be opened": navigate("javascript:1"),
		"no page is open": call("manage_cookies", args{"action": "list"}), "there is no tab 9999": call("manage_tab", args{"action": "switch", "tab": 9999}),
		`"url" goes with`: tabAction("open"), `"tab" goes with`: tabAction("switch"), `"key" goes with`: call("manage_storage", args{"action": "get"}),
	} {
		w.server.Add(modeltest.Calls(bad), say("Refused."))
		contains(t, w.ask().calls[0].Result, want)
	}
}

func TestTabsOfOtherSitesArePrivate(t *testing.T) {
	shop, bank := browsertest.Serve(t, browsertest.Pages{"/": "<title>Shop</title>"}), browsertest.Serve(t, browsertest.Pages{"/": "<title>Balance</title>"})
	switchBack := modeltest.Func(func(request modeltest.Request) modeltest.Turn {
		listed := regexp.MustCompile(`(\d+)\. "Shop"`).FindStringSubmatch(request.Messages[len(request.Messages)-1].Content)
		number, _ := strconv.Atoi(listed[1])
		return modeltest.Calls(tabAction("close"), call("manage_tab", args{"action": "switch", "tab": number}))
	})
	w := attended(t, modeltest.Calls(navigate(shop.URL)), calls("manage_tab", args{"action": "open", "url": bank.URL}), calls("list_tabs", nil), switchBack)
	r := w.ask(approve, approve, approve, approve)
	equal(t, []string{"open", "open", "list tabs!", "close!, switch"}, cardActions(r))
	contains(t, r.calls[3].Result, `"Balance" `+bank.URL+"/ (current)")
	contains(t, strings.Join(r.cards[3].Warnings, " "), "the browser's tabs")
	contains(t, r.calls[5].Result, "is now at "+shop.URL)
}

func TestAYesToADialogNeedsItsOwnCard(t *testing.T) {
	site := browsertest.Serve(t, browsertest.Pages{"/": `<script>
		alert("Welcome");
		history.replaceState(null, "", "/" + confirm("Delete all?") + "/" + prompt("Name?"));
	</script>`})
	respond := func(action, text string) modeltest.Turn {
		return calls("handle_dialog", args{"action": action, "text": text})
	}
	w := attended(t, modeltest.Calls(navigate(site.URL), tabAction("reload")), respond("accept", ""), respond("dismiss", ""), respond("accept", "Kit"), respond("accept", ""))
	r := w.ask(approve, approve)
	equal(t, []string{"open, reload", "accept!"}, cardActions(r))
	equal(t, []string{"“Name?”", "Kit"}, []string{r.cards[1].Effects[0].Send.Target, r.cards[1].Effects[0].Send.Payload})
	for i, want := range []string{`(alert) is open: "Welcome"`, "has a dialog open", `(confirm) is open: "Delete all?"`, "(prompt)", "/false/Kit", "no dialog is open"} {
		contains(t, r.calls[i+1].Result, want)
	}
}

func TestCookiesAndStorageAskEachTime(t *testing.T) {
	site := browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "login", Value: "c00kie", Path: "/deep", HttpOnly: true})
		fmt.Fprint(w, `<html><script>localStorage.token = "t0ken"; sessionStorage.draft = "草稿"</script>`)
	}))
	elsewhere := browsertest.Open(t, browsertest.ServeApart(t, browsertest.Pages{"/": `<script>document.cookie = "elsewhere=1"</script>`}).URL)
	cookies := func(action, name, value string) modeltest.Call {
		return call("manage_cookies", args{"action": action, "name": name, "value": value})
	}
	storage := func(action string, more args) modeltest.Call {
		more["action"] = action
		return call("manage_storage", more)
	}
	steps := []struct {
		modeltest.Call
		want string
	}{
		{cookies("set", "theme", "dark"), "is set"},
		{cookies("list", "", ""), `"login" for 127.0.0.1/deep, ends with the session` + "\n"},
		{cookies("get", "login", ""), ": c00kie"},
		{cookies("delete", "login", ""), "deleted: 1."},
		{cookies("get", "theme", ""), ": dark"},
		{cookies("clear", "", ""), "deleted"},
		{cookies("list", "", ""), "no such cookie"},
		{storage("set", args{"key": "a\"b", "value": "1"}), "stored"},
		{storage("list", args{}), `"a\"b", 1 bytes` + "\n" + `"token", 5 bytes`},
		{storage("get", args{"key": "token"}), ": t0ken"},
		{storage("get", args{"key": "draft", "area": "session"}), ": 草稿"},
		{storage("delete", args{"key": "token"}), "gone"},
		{storage("get", args{"key": "token"}), "Nothing"},
		{storage("clear", args{}), "empty"},
		{storage("list", args{}), "Nothing"},
		{storage("list", args{"area": "session"}), "Nothing"},
		{cookies("set", "a;b", "c"), "Error: "},
	}
	var all []modeltest.Call
	for _, step := range steps {
		all = append(all, step.Call)
	}
	r := attended(t, modeltest.Calls(navigate(site.URL)), modeltest.Calls(all...), modeltest.Calls(tabAction("reload"))).ask(approve, approve, approve)
	for i, step := range steps {
		contains(t, r.calls[i+2].Result, step.want)
		equal(t, true, r.cards[1].Effects[i].Send.Apart)
	}
	contains(t, strings.Join(r.cards[2].Warnings, " "), "the cookies of "+site.URL) // the site's grant has lapsed
	kept, err := elsewhere.Cookies(t.Context())
	must(t, err)
	equal(t, true, len(kept) > 0)
}

// This one has the engine's own browser, with the profile in its data folder.
func TestTheEnginesBrowser(t *testing.T) {
	site := browsertest.Serve(t, browsertest.Pages{"/": "<title>Quarterly Invoices</title>", "/other": "<title>Other</title>"})
	w := newWorld(t, nil)
	installed, err := browser.Find(os.Getenv("STEWARD_BROWSER"))
	must(t, err)
	unseen := filepath.Join(t.TempDir(), "chromium") // whose windows need no display
	must(t, os.WriteFile(unseen, fmt.Appendf(nil, "#!/bin/sh\nexec %q --headless \"$@\"", installed), 0o700))
	w.Setenv("STEWARD_BROWSER", unseen)
	w.options.Browser = func(o *browser.Options) {
		o.Rules, o.UserFolders, o.Headless = browsertest.Options("").Rules, nil, false
	}
	w.serve(modeltest.Calls(navigate(site.URL+"/other"), navigate(site.URL)), calls("list_tabs", nil),
		calls("manage_tab", args{"action": "hand_over", "message": "Log in."}), say("Open."))
	r := w.ask(approve, answer(protocol.DecisionAnswer))
	equal(t, site.URL, r.cards[0].Effects[0].Send.URL) // all tabs are on one site, and so under its grant
	contains(t, r.calls[2].Result, `"Quarterly Invoices"`)
	contains(t, r.cards[1].Question.Text, "Log in.", "The browser is yours, at "+site.URL)
	contains(t, r.calls[3].Result, "The user answered")
	must(t, w.ShowBrowser())

	browsertest.Leave(w.services.Browser.Seat(r.Conversation)) // as the user closes the last window, which ends the browser
	free := flock.New(filepath.Join(w.home, store.Browser, "browser.lock"))
	must(t, cmp.Or(free.Lock(), free.Close()))

	setup, err := w.BrowserSetup()
	must(t, err)
	profile := filepath.Join(w.home, store.Browser, strings.ToLower(setup.Name), "Default")
	must(t, os.WriteFile(filepath.Join(profile, "Bookmarks"), []byte(`{"roots":{"other":{"children":[{"name":"Invoices by quarter","url":"https://a.example/"}]}}}`), 0o600))
	w.server.Add(modeltest.Calls(call("search_browser_data", args{"query": "invoices QUARTER"}), call("file_read", args{"path": filepath.Join(profile, "Bookmarks")})), say("Found."))
	r = w.ask(approve)
	equal(t, []string{"search history!"}, cardActions(r))
	slices.SortFunc(r.calls, func(a, b protocol.CallFinished) int { return strings.Compare(string(a.Outcome), string(b.Outcome)) })
	contains(t, r.calls[0].Result, `bookmark: "Invoices by quarter" https://a.example/`+"\n", `"Quarterly Invoices" `+site.URL)
	equal(t, []any{2, protocol.OutcomeRefused}, []any{len(strings.Split(r.calls[0].Result, "\n")), r.calls[1].Outcome})
	equal(t, false, store.IsData(store.Browser))

	_, err = w.SaveBrowser(protocol.BrowserSettings{Program: w.path("absent")})
	contains(t, err.Error(), "is not a program")
	setup, err = w.SaveBrowser(protocol.BrowserSettings{Program: `"` + setup.Path + `"`, Attach: true})
	must(t, err)
	equal(t, protocol.BrowserSettings{Program: setup.Path, Attach: true}, setup.Settings)
	w.server.Add(calls("list_tabs", nil), say("None."))
	contains(t, w.ask(approve).calls[0].Result, "remote debugging")
	must(t, w.ClearBrowser())
	equal(t, files{"browser.lock": ""}, disktest.Read(t, filepath.Join(w.home, store.Browser)))
}

func TestTheBrowsersToolsLeaveASmallWindowRoom(t *testing.T) {
	w := newWorld(t, nil).serve(calls("tools_load", args{"groups": []string{"browser"}}), say("Loaded."))
	w.ask()
	tokens := model.TextTokens(string(w.server.Requests()[1].Body))
	if t.Logf("%d tokens", tokens); tokens > 32_000/4 {
		t.Error("the request takes more than a quarter of a small window")
	}
}

func TestASubtasksTabsCloseAfterIt(t *testing.T) {
	gone := make(chan bool)
	site := browsertest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fmt.Fprint(w, `<html>Open<script>fetch("/while")</script>`); r.URL.Path == "/while" {
			gone <- false
			<-r.Context().Done()
			close(gone)
		}
	}))
	browsertest.Open(t, browsertest.Serve(t, browsertest.Pages{"/": "Another tab"}).URL)
	read := modeltest.Func(func(modeltest.Request) modeltest.Turn {
		<-gone
		return calls("page_content", nil)
	})
	w := browserWorld(t, nil, dispatch(args{"goal": "Read it."}), modeltest.Calls(navigate(site.URL)), read, say("Read."), say("Done."))
	w.ask().allDone(t)
	<-gone
}

func TestAPageTellsNothingBeforeItsSiteIsApproved(t *testing.T) {
	mux := http.NewServeMux()
	site := browsertest.Serve(t, mux)
	other := browsertest.Serve(t, browsertest.Pages{"/": `<button id=b>Balance 77</button><iframe src="` + site.URL + `/frame"></iframe>`})
	mux.Handle("/frame", browsertest.Pages{"/frame": "<button>Inner</button>"})
	mux.Handle("/away", http.RedirectHandler(other.URL, http.StatusFound))
	w := attended(t, modeltest.Calls(navigate(site.URL+"/away")),
		calls("interact_element", args{"action": "click", "selector": "#b", "submit": true}), // whether that is in a form tells of the page
		modeltest.Calls(clickOn("Inner")), calls("iframe_content", args{"frame": site.URL + "/frame"}))
	decline := answer(protocol.DecisionRequestChanges)
	untick := func(protocol.Card) protocol.Answer {
		return protocol.Answer{Decision: protocol.DecisionApprove, Skip: []int{0}}
	}
	r := w.ask(approve, decline, untick, decline)
	equal(t, []string{"open", "click", "read, click", "read, read"}, cardActions(r))
	equal(t, other.URL+"/", r.cards[2].Effects[0].Send.URL)
	contains(t, r.calls[3].Result, "no step in the browser is among the approved effects")
	equal(t, false, strings.Contains(w.toldAll(), "Balance"))
}

func TestWhatOnlyTheBrowserIsAskedIsSentToNoOne(t *testing.T) {
	w := browserWorld(t, nil, calls("search_browser_data", args{"query": "absent"}), calls("list_tabs", nil), say("None."))
	r := w.ask()
	r.allDone(t)
	equal(t, []string{protocol.Send{URL: w.server.URL}.Recipient()}, r.Receipt.Sent) // the model
	equal(t, 0, len(r.Receipt.Changes))
}

func TestReadOnlyShowsAScreenshotAndSavesNone(t *testing.T) {
	site := browsertest.Serve(t, browsertest.Pages{"/": "Word"}).URL
	w := newWorld(t, nil).in(protocol.ModeReadOnly).serve(modeltest.Calls(navigate(site), call("capture_page", nil)),
		calls("capture_page", args{"path": "a.png"}), say("Seen.")).shareBrowser()
	w.server.AnswerSide("A word.")
	w.ask()
	contains(t, w.toldAll(), `said: "A word."`, "the user chose Read only")
	w.wantDisk(files{})
}

func TestAConversationThatReadAMarkedFolderSendsNothingInTheBrowser(t *testing.T) {
	site, orders := orderSite(t, func(http.ResponseWriter, *http.Request) {})
	w := newDiaryWorld(t, nil).mark("Diary")
	w.shareBrowser()
	w.locally(modeltest.Calls(navigate(site)), calls("file_read", args{"path": "Diary/notes.txt"}), modeltest.Calls(navigate(site+"order")),
		calls("interact_element", args{"action": "type", "text": "Item", "value": "x"}), modeltest.Calls(clickOn("Order")), say("Kept."))
	r := w.ask()
	for _, c := range r.calls[2:5] {
		contains(t, c.Result, "never leaves this PC, so it sends nothing")
	}
	equal(t, 0, int(orders.Load()))
}
