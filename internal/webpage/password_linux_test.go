package webpage_test

import (
	"bytes"
	"fmt"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/runtime"

	"steward/internal/browser"
	"steward/internal/browser/browsertest"
	"steward/internal/webpage"
)

// everything returns all that can be read of a page.
func (p tab) everything() string {
	s := p.snapshot()
	root := s.Top().Root
	all := slices.Concat(root.Forms(), root.Addresses(), s.Top().Metadata(), []string{root.Markup(), root.Text(), p.outline(""), s.Top().URL})
	for e := range s.Elements() {
		all = append(all, e.Line(), e.Value(), e.Attr("value"), e.Attr("data-copy"))
	}
	for _, e := range root.Tables() {
		all = append(all, fmt.Sprint(must(e.Table())))
	}
	return plain(all)
}

func red(t *testing.T, shot webpage.Screenshot) bool {
	t.Helper()
	picture := must(png.Decode(bytes.NewReader(shot.PNG)))
	for y := 0; y < picture.Bounds().Dy(); y += 4 {
		for x := 0; x < picture.Bounds().Dx(); x += 4 {
			if r, g, b, _ := picture.At(x, y).RGBA(); r > 0xf000 && g < 0x1000 && b < 0x1000 {
				return true
			}
		}
	}
	return false
}

func TestAPasswordRevealedBeforeThePageWasEverReadStaysUnread(t *testing.T) {
	t.Parallel()
	p, ctx := open(t, "/app.html"), t.Context()
	p.enter("key", "zq7")
	p.run(`key.style.background = "red"; document.querySelector("[aria-pressed]").click()`)
	same(t, p.run(`[key.type, key.getAttribute("value")]`), `["text","zq7"]`)

	if all := p.everything(); strings.Contains(all, "zq7") || !strings.Contains(all, `textbox "Key" password, filled`) {
		t.Error(all)
	}
	s := p.snapshot()
	if found := must(s.FindAll(ctx, webpage.Query{Selector: "input[value^=z]"})); len(found) > 0 || len(slices.Collect(s.Search("zq"))) > 0 {
		t.Error("a guess at the password is confirmed")
	}
	if shot := must(p.Reader("").Capture(ctx, true)); shot.Blanked != 1 || red(t, shot) {
		t.Errorf("the field is in the picture, with %d blanked", shot.Blanked)
	}
	same(t, p.run(`getComputedStyle(key).opacity`), `"1"`)
	p.run(`key.style.setProperty("opacity", "1", "important")`)
	if shot, err := p.Reader("").Capture(ctx, false); err == nil || shot.PNG != nil {
		t.Error("a field that cannot be blanked was captured")
	}

	// React still has it after the field has gone.
	p.run(`key.remove()`)
	if value, err := p.Reader("").Evaluate(ctx, "1", 100); err == nil || !strings.Contains(err.Error(), "may hold a password") {
		t.Errorf("evaluated to %q, %v", value, err)
	}
}

func TestEveryKindOfPasswordFieldStaysUnread(t *testing.T) {
	t.Parallel()
	p := show(t, `<form><table><tr><td><input type="PassWord" value="zq1" data-copy="zq1"></table>
		<input autocomplete="section-a current-password" value="zq2"><input autocomplete="new-password" value="zq3">
		<input autocomplete="one-time-code" value="zq4"><input style="-webkit-text-security: disc" value="zq5">
		<label>密码 <input value="zq6"></label><input name="user[passwd]" value="zq7"><input type="hidden" value="zq8">
		<textarea style="-webkit-text-security: disc">zq9</textarea><div contenteditable style="-webkit-text-security: disc"><b>zq10</b></div>
		<input name="passenger" value="Ada"></form>
		<div id="host"></div><iframe srcdoc="<input type=password value=zq11>"></iframe><input id="swapped" type="password">
		<script>host.attachShadow({ mode: "closed" }).innerHTML = "<input type=password value=zq12>"</script>`)
	p.enter("swapped", "zq13 & more")
	p.run(loaded)
	p.run(`{ const secret = swapped.value; history.replaceState(null, "", "?k=" + encodeURIComponent(secret)); document.title = secret;
		swapped.outerHTML = '<input id="plain" value="' + secret + '"><p>You typed ' + secret + '.</p>' }`)
	all := p.everything()
	if strings.Contains(all, "zq") || !strings.Contains(all, `value="Ada"`) || !strings.Contains(all, "You typed [hidden].") {
		t.Error(all)
	}
	if !p.find(webpage.Query{Selector: "#plain"}).Password() {
		t.Error("the field that took a password field's place is not one")
	}
}

func TestAPasswordIsNotReadFromAnAddressOrThroughAnotherTab(t *testing.T) {
	t.Parallel()
	ctx, site := t.Context(), browsertest.Serve(t, browsertest.Pages{"/": `<form><input id="key" type="password" name="passwd"></form>`, "/help": "Help"})
	p, seat := tab{browsertest.Open(t, site.URL+"/"), t}, browsertest.Seat(t)
	p.enter("key", "zq1")
	must(cdp.Call(ctx, p, runtime.Evaluate, runtime.EvaluateParams{Expression: `void open("/help")`, UserGesture: new(true)}))
	var popup browser.Tab
	for popup.Number == 0 { // each listing waits for the browser
		for _, listed := range must(seat.Tabs(ctx)) {
			if listed.URL == site.URL+"/help" {
				popup = listed
			}
		}
	}
	help := must(seat.Switch(ctx, popup.Number, popup.URL))
	if value, err := help.Reader("").Evaluate(ctx, "opener.key.value", 100); err == nil || !strings.Contains(err.Error(), "may hold a password") {
		t.Errorf("evaluated to %q, %v", value, err)
	}

	p.run("key.form.submit()")
	p.Settle(ctx)
	if told := fmt.Sprint(p.URL(), p.News(), must(seat.Tabs(ctx))); strings.Contains(told, "zq1") || !strings.Contains(told, "passwd=[hidden]") {
		t.Error(told)
	}
}
