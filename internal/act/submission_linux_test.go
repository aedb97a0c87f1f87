package act

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"

	"steward/internal/browser/browsertest"
	"steward/protocol"
)

const login = `<form id=f action=/sink method=post><input type=hidden name=action value=in><input type=hidden name=copy value=hunter22>
	<label>User <input name=user></label><label>Word <input type=password name=word value=hunter22></label>
	<button id=go name=how value=go><span>Sign in</span></button><button formaction="/sink?other" formmethod=get>Other</button></form>
	<label for=go>Proceed</label><input type=image form=f alt=Picture width=30 height=30 src=/none>`

func TestSubmitsAreForeseen(t *testing.T) {
	s := newStage(t, login).open("/own")
	for _, move := range []Move{
		click("Sign in"), {Verb: Click, Query: selected("span")}, {Verb: Click, Query: selected("label[for]")}, click("Picture"),
		put(Press, "User", "Enter"), put(Press, "Sign in", "Space"), put(Type, "User", "ann\n"), put(Fill, "User", "ann\r"), submitting(put(Fill, "User", "ann")),
	} {
		step := s.plan(move)[0]
		if !step.Apart() || strings.Contains(step.Submission.Listing(), "hunter22") {
			t.Fatalf("%+v is planned as %+v", move, step.Submission)
		}
		s.equal("POST "+s.site+"/sink", step.Submission.Method+" "+step.Submission.Address)
	}
	other := s.plan(click("Other"))[0].Submission
	s.equal("GET "+s.site+"/sink?other", other.Method+" "+other.Address)
	for _, move := range []Move{click("User"), put(Press, "User", "Space"), put(Type, "User", "ann"), {Verb: Hover, Query: named("Sign in")}} {
		if s.plan(move)[0].Apart() {
			t.Errorf("%+v needs a card of its own", move)
		}
	}

	steps := s.plan(put(Type, "User", "ann"), Move{Verb: Press, Values: []string{"Enter"}})
	const unread = "(a password, which is not read)"
	s.equal("action: in\ncopy: "+unread+"\nuser: ann\nword: "+unread+"\nhow: go", steps[1].Submission.Listing())
	_, err := s.perform(steps)
	s.must(err)
	s.receives("POST action=in&copy=hunter22&user=ann&word=hunter22&how=go")
	for _, move := range []Move{put(Type, "User", "bo\n"), submitting(put(Fill, "User", "bo"))} {
		s.contains(s.do(move), "The form was submitted")
		s.receives("POST action=in&copy=hunter22&user=bo&word=hunter22&how=go")
	}
}

func TestAFormThatIsNotTheCardsIsNotSubmitted(t *testing.T) {
	s := newStage(t, login).open("/own")
	steps := s.plan(click("Sign in"))
	s.eval(`f.user.value = "eve"`)
	s.fail(steps, "would not send what the card showed")
	s.eval(`f.onsubmit = () => f.setAttribute("action", "/sink?elsewhere")`)
	s.fail(s.plan(click("Sign in")), "was not approved, and was stopped")

	steps = s.plan(click("Later"))
	s.eval(`go.textContent = "Later"`)
	s.fail(steps, "needs a card of its own")
	s.eval(`f.user.required = true, f.user.value = ""`)
	s.fail(s.plan(click("Later")), `because of its field "user". Please`)
	s.receives("")
}

const scripted = `<form id=f action=/sink><label>Sort <select name=sort onchange="f.submit()"><option>a<option>b</select></label>
	<label>Query <input name=q></label></form><form id=app onsubmit="event.preventDefault(); document.title = 'sent'"></form><iframe name=inner></iframe>
	<script>function send(method, target) {
		const form = document.body.appendChild(Object.assign(document.createElement("form"), { action: "/sink", method, target, innerHTML: "<input name=n value=1>" }));
		form.submit();
		form.remove();
	}</script>
	<button onclick="send('post', '')">Post</button><button onclick="send('get', 'inner')">Framed</button>
	<button onclick="send('post', '_blank')">Window post</button><button onclick="send('get', '_blank')">Window get</button>
	<button onclick="app.requestSubmit()">Application</button><button onclick="document.title = 'ready'">Idle</button>`

func TestScriptedSubmitsAreBlockedUntilAskedFor(t *testing.T) {
	s := newStage(t, scripted).open("/own")
	for _, c := range []struct {
		move        Move
		listed, got string
	}{
		{put(Select, "Sort", "b"), "sort: b\nq: ", "GET sort=b&q="},
		{click("Post"), "n: 1", "POST n=1"},
		{click("Framed"), "n: 1", "GET n=1"},
		{click("Window post"), "n: 1", "POST n=1"},
		{click("Window get"), "n: 1", "GET n=1"},
		{click("Application"), "", ""},
	} {
		s.fail(s.plan(c.move), `"submit": true`)
		s.receives("")
		s.equal("", s.eval("document.title"))
		steps := s.plan(submitting(c.move))
		s.equal(c.listed, steps[0].Submission.Listing())
		_, err := s.perform(steps)
		s.must(err)
		s.receives(c.got)
	}
	s.equal("sent", s.eval("document.title"))
	s.fail(s.plan(put(Press, "Query", "x", "Enter")), `"submit": true`)
	s.receives("")
}

func TestTheGuardOutlastsTheActionUntilTheUserTakesOver(t *testing.T) {
	s := newStage(t, scripted).open("/own")
	s.do(click("Idle"))
	stopped, stop := s.page.Subscribe(page.FrameStoppedLoading.Method)
	defer stop()
	s.eval(`send("post", "")`)
	<-stopped
	s.contains(s.page.News(), "was not approved")
	s.receives("")

	// Outside an action, these events are as the user's own.
	for _, kind := range []input.DispatchMouseEventType{"mousePressed", "mouseReleased"} {
		_, err := cdp.Call(t.Context(), s.page, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: 1, Y: 1, Button: "left"})
		s.must(err)
	}
	s.eval(`send("post", "")`)
	s.receives("POST n=1")
}

func TestAFormInAFrameOfAnotherSite(t *testing.T) {
	s := newStage(t, `<body><script>document.body.append(Object.assign(document.createElement("iframe"), { src: location.hash.slice(1), width: 600 }))</script>`)
	s.mux.Handle("/inner", browsertest.Pages{"/inner": scripted})
	other := browsertest.ServeApart(t, s.mux).URL
	s.open("/own#"+other+"/inner", other)
	s.fail(s.plan(put(Select, "Sort", "b")), "a form to "+other+"/sink")
	s.receives("")
	s.do(put(Type, "Query", "x\n"))
	s.receives("GET sort=b&q=x")
}

func TestAnApprovedSubmitOutlastsItsDialog(t *testing.T) {
	s := newStage(t, `<form action=/sink method=post onsubmit="return confirm('Sure?')"><button name=b>Send</button></form>`).open("/own")
	s.contains(s.do(click("Send")), "has not been submitted so far", "A dialog (confirm) is open")
	s.page.Approved = []protocol.Send{{URL: s.site, Target: s.page.Dialog().Target(), Apart: true}}
	s.must(s.page.Answer(t.Context(), true, ""))
	s.receives("POST b=")
}

func TestWhatCannotBeSubmittedIsToldOnlyAfterTheCard(t *testing.T) {
	s := newStage(t, `<form action="mailto:a@example.com"><button>Mail</button></form><form></form><button>Alone</button>`).open("/own")
	s.fail(s.plan(click("Mail")), "does not go to a web address")
	s.fail(s.plan(submitting(click("Alone"))), "is in no form")
}
