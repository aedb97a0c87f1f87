package act

import (
	"testing"
	"time"

	"steward/internal/browser/browsertest"
	"steward/internal/webpage"
	"steward/internal/webpage/pagetest"
)

func TestReactAndItsModal(t *testing.T) {
	s := newStage(t, "").open("/app.html")
	const name = "Zoë 王小明 👩‍👩‍👧 Ђ <b>&"
	s.do(put(Type, "Name", name), put(Select, "Plan", "pro"))
	s.equal("Hello "+name+", on Pro", s.eval("state.textContent"))
	s.contains(s.do(put(Fill, "Name", "Ann"), put(Fill, "Newsletter", "false"), put(Fill, "Key", "hunter22")), `holds "Ann"`, "is not ticked", "not read back")
	s.do(Move{Verb: Type, Query: named("Name"), Values: []string{"e"}, Append: true})
	s.shows("Hello Anne")
	s.do(put(Press, "Name", "Control+a", "B", "o", "x", "Backspace"))
	s.equal("Hello Bo, on Pro", s.eval("state.textContent"))

	s.contains(s.do(Move{Verb: Click, Query: selected("#Desk")}), `Clicked button "Delete"`, "A modal opened")
	s.fail(s.plan(click("Add an order")), `is covered by dialog "Remove Desk?`)
	s.fail(s.plan(put(Fill, "Name", "x")), "is covered by")
	s.contains(s.do(click("Delete")), "A modal closed")
	s.equal("Lamp,Chair", s.eval(`[...document.querySelectorAll("li button")].map((b) => b.id)`))
}

func TestShadowRoots(t *testing.T) {
	s := newStage(t, "").open("/shadow.html")
	for _, button := range []string{"Open button", "Deep button"} {
		s.do(click(button))
		s.shows("Clicked " + button)
	}
	s.contains(s.do(put(Fill, "City", "Lyon"), put(Type, "Street", "Rue")), `"City" holds "Lyon"`, `"Street" holds "Rue"`)
}

func TestNestedFrames(t *testing.T) {
	s := newStage(t, "")
	other := browsertest.ServeApart(t, pagetest.Handler(t)).URL
	s.open("/frames.html?other="+other, other)
	s.eval(`document.querySelector("h1").style.height = "2000px"`)
	steps := s.plan(click("Inner button"), click("Partner button"))
	s.equal(s.site, steps[0].Address)
	s.equal(other+"/partner.html", steps[1].Address)
	s.contains(s.do(click("Partner button"), click("Inner button"), put(Fill, "Note", "一"), put(Type, "Voucher", "V2")), `holds "一"`, `holds "V2"`)
	s.shows("Inner done", "Partner done")

	// Tab takes the focus out of the frame, and the keys after it stay behind.
	s.fail(s.plan(put(Press, "Inner done", "Tab", "x")), "the focus has left for another frame")
	s.page.Approved = nil
	s.fail(s.plan(Move{Verb: Click, Query: selected("[title=Partner]")}), "shows a frame")
	s.fail(s.plan(Move{Verb: Press, Query: selected("[title=Partner]"), Values: []string{"x"}}), "the focus has left for another frame")
	s.fail(s.plan(put(Fill, "Voucher", "secret")), "no element matches")
}

func TestOnlyTheDescribedElementIsUsed(t *testing.T) {
	s := newStage(t, `<button id=b onclick="document.title='clicked'">Cancel</button><button disabled>Off</button><p hidden id=h>`).open("/own")
	steps := s.plan(Move{Verb: Click, Query: selected("#b")})
	s.eval(`b.textContent = "Pay"`)
	s.fail(steps, `the card was for button "Cancel", which is now button "Pay"`)
	steps = s.plan(Move{Verb: Click, Query: selected("#b")})
	s.eval(`b.replaceWith(b.cloneNode(true))`)
	s.fail(steps, "stale")
	s.fail(s.plan(click("Off")), "is disabled")
	s.fail(s.plan(Move{Verb: Click, Query: selected("#h")}), "is not visible")
	s.equal("", s.eval("document.title"))
}

func TestWaitingAndWhatFollows(t *testing.T) {
	s := newStage(t, `<style>#menu a {display:none} #menu:hover a {display:block}</style>
		<div id=menu>Products<a href="/shadow.html">Lamps</a></div>
		<button onclick="setTimeout(() => late.hidden = false, 100); setTimeout(() => late.disabled = false, 200)">Start</button>
		<button id=late hidden disabled onclick="this.remove(); document.title = event.isTrusted">Late</button>
		<a href="/middle.html" target=_blank>Elsewhere</a><button onclick="confirm('Sure?')">Ask</button>`).open("/own")
	s.do(click("Start"), click("Late"))
	s.equal("true", s.eval("document.title"))
	said, err := Wait(t.Context(), s.page, named("Late"), "gone", time.Minute)
	s.must(err)
	s.contains(said, "is gone")
	if _, err := Wait(t.Context(), s.page, named("Late"), "visible", 0); err == nil {
		t.Fatal("what is gone was found")
	}
	s.contains(s.do(click("Elsewhere")), "The page opened tab")
	s.contains(s.do(Move{Verb: Hover, Query: named("Products")}, click("Lamps")), "is now at "+s.site+"/shadow.html")
	s.open("/own").contains(s.do(click("Ask")), `A dialog (confirm) is open: "Sure?"`)
}

func TestScrollingAFeed(t *testing.T) {
	s := newStage(t, "").open("/feed.html")
	_, err := Scroll(t.Context(), s.page, webpage.Query{}, "bottom")
	s.must(err)
	_, err = Wait(t.Context(), s.page, named("Post 20"), "visible", time.Minute)
	s.must(err)
	said, err := Scroll(t.Context(), s.page, named("Post 15"), "")
	s.must(err)
	s.contains(said, `link "Post 15" is in view`)
	s.equal("true", s.eval(`Math.abs(document.querySelector("[href='/post/15']").getBoundingClientRect().y - innerHeight / 2) < 50`))

	_, err = Scroll(t.Context(), s.open("/feed.html?virtual").page, named("Row 2"), "bottom")
	s.must(err)
	s.equal("1400", s.eval(`document.getElementById("window").scrollTop`))
}

const everyField = `<form id=f action=/sink method=post>
	<label>Notes <textarea name=notes>old</textarea></label><label>Day <input type=date name=day></label>
	<label>Code <input name=code maxlength=3></label><label>Age <input type=number name=age value=4></label>
	<label><input type=checkbox name=terms hidden>Terms</label>
	<fieldset><legend>Size</legend><label><input type=radio name=size value=s checked>Small</label><label><input type=radio name=size value=l>Large</label></fieldset>
	<label>Toppings <select name=top multiple><option selected>Ham<option value=o>Olive<option>Egg<option disabled>Fig</select></label>
	<div id=story contenteditable aria-label=Story><p>old <b>text</b></p></div>
	<div role=switch aria-checked=false onclick="this.ariaChecked = this.ariaChecked != 'true'">Dark</div>
	<button>Order</button></form><iframe title=Editor srcdoc="<body contenteditable>draft"></iframe>`

func TestFillingEveryKindOfField(t *testing.T) {
	s := newStage(t, everyField).open("/own")
	steps := s.plan(put(Fill, "Notes", "a\r\n\tb"), put(Fill, "Day", "2030-01-31"), put(Fill, "Terms", "yes"), put(Fill, "Size", "Large"),
		Move{Verb: Type, Query: named("Age"), Values: []string{"2"}, Append: true}, put(Select, "Toppings", "o", "Egg"),
		put(Fill, "Story", "<i>one</i>\ntwo"), put(Fill, "Dark", "true"), put(Fill, "Editor", "final"), click("Order"))
	s.contains(steps[9].Submission.Listing(), "notes: a\\u{A}\\u{9}b\nday: 2030-01-31\ncode: \nage: 42\nsize: l\ntop: o\ntop: Egg", "terms: on")
	text, err := s.perform(steps)
	s.must(err)
	s.contains(text, `switch "Dark" is ticked`, `holds "final"`, "The form was submitted")
	s.receives("POST notes=a%0D%0A%09b&day=2030-01-31&code=&age=42&terms=on&size=l&top=o&top=Egg")
	s.equal("<i>one</i>|two|0", s.eval(`[...story.innerText.split(/\n+/), story.querySelectorAll("i").length].join("|")`))

	s.fail(s.plan(put(Fill, "Code", "12345"), put(Fill, "Day", "31/01/2030"), put(Fill, "Toppings", "Kale"), put(Fill, "Nothing", ""),
		put(Fill, "Age", "1\n2"), put(Fill, "Notes", ""), submitting(put(Fill, "Age", "7"))),
		`"Code" did not take it: it holds "123"`, "such as 2030-01-31", `there are "Ham", "Olive"`, "no element matches", "holds one line",
		`"Notes" holds ""`, "the form was not submitted")
	s.receives("")
}

const dropdowns = `<button onclick="document.title = 'wrong'">Blue</button>
	<div id=colour role=combobox aria-label=Colour aria-controls=colours tabindex=0 onclick="colours.hidden = !colours.hidden">None</div>
	<ul id=colours role=listbox hidden onclick="colour.textContent = event.target.textContent; this.hidden = true"><li role=option>Light blue<li role=option>Blue</ul>
	<div id=plain onclick="setTimeout(() => items.hidden = false, 50)">Pick a size</div>
	<div id=items hidden onclick="plain.textContent = event.target.textContent; this.hidden = true"><div>Tall</div><div>Short</div></div>
	<input id=city role=combobox aria-label=City oninput="cities.innerHTML = this.value.length > 1 ? '<div role=option>Oslo, Norway</div>' : ''">
	<div id=cities onclick="city.value = this.textContent; this.innerHTML = ''"></div>
	<div role=listbox aria-label=Tags aria-multiselectable=true onclick="event.target.ariaSelected = event.target.ariaSelected != 'true'">
	<div role=option aria-selected=true>Work</div><div role=option>Home</div><div role=option>Play</div></div>`

func TestCustomDropdowns(t *testing.T) {
	s := newStage(t, dropdowns).open("/own")
	s.do(put(Select, "Colour", "blue"), put(Select, "Pick a size", "Short"), put(Select, "City", "Oslo"), put(Select, "Tags", "Work", "Play"))
	s.equal("Blue|Short|Oslo, Norway|Work|Play|", s.eval(`[colour.textContent, plain.textContent, city.value,
		...[...document.querySelectorAll("[aria-selected=true]")].map((e) => e.textContent), document.title].join("|")`))
	s.fail(s.plan(put(Select, "Colour", "Red")), `there are "Light blue", "Blue"`)
}
