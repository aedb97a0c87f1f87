package webpage_test

import (
	"bytes"
	"image/png"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"steward/internal/browser/browsertest"
	"steward/internal/webpage"
)

func TestAnExpressionReadsAndChangesNothing(t *testing.T) {
	t.Parallel()
	p := show(t, `<title>Shop</title><p id="total">12</p><input type="password"><script>var cart = { items: [1, 2] }, changed = 0</script>`)
	for expression, want := range map[string]string{
		"cart;": `{"items":[1,2]}`, "document.title // its name": `"Shop"`, "document.querySelectorAll('p')": `["<p#total>"]`,
		"getComputedStyle(total).display": `"block"`, "total.getBoundingClientRect().width > 0": "true", "total.innerText": `"12"`,
		"missing": "It threw ReferenceError", "let a": "not one JavaScript expression", "'x'.repeat(500)": `"` + strings.Repeat("x", 99),
		"changed++": "could change or send", "fetch('/')": "could change or send", "addEventListener('input', () => 1)": "could change or send",
		"({ get x() { return changed++ } })":                                                     "could change or send",
		"(async () => { await 0; changed++ })()":                                                 "",
		"Promise.resolve().then(() => changed++)":                                                "",
		"0), 1), ({ get x() { changed++ } } ?? (0":                                               "",
		"0), 1), ((() => { throw new (class extends Error { get message() { changed++ } }) })(0": "",
	} {
		got, err := p.Reader("").Evaluate(t.Context(), expression, 100)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) || p.run("changed") != "0" {
			t.Errorf("%s gave %q, and changed is %s", expression, got, p.run("changed"))
			p.run("changed = 0")
		}
	}
	hasty := p.Reader("")
	hasty.Evaluation = 50 * time.Millisecond
	if _, err := hasty.Evaluate(t.Context(), "(() => { for (;;); })()", 100); err == nil || !strings.Contains(err.Error(), "longer than the limit") {
		t.Error(err)
	}
}

func TestRecordedRequestsHoldNoCredential(t *testing.T) {
	t.Parallel()
	mux := http.NewServeMux()
	mux.Handle("/", browsertest.Pages{"/": `<link rel="icon" href="data:,">`})
	mux.HandleFunc("/login", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("X-Session", "zq-header")
		_, _ = io.WriteString(w, `{"name":"Ada","orders":3,"access_token":"zq-token","session":{"id":"zq-id"},"note":"wrong: zq-body"}`)
	})
	p, ctx := tab{browsertest.Open(t, browsertest.Serve(t, mux).URL+"/"), t}, t.Context()
	reader := p.Reader("")
	if _, err := reader.Requests(ctx); err == nil || !strings.Contains(err.Error(), "record first") {
		t.Error(err)
	}
	if err := reader.Record(ctx); err != nil {
		t.Fatal(err)
	}
	p.run(`fetch("/login?page=2&k=zq-query", { method: "POST", headers: { Authorization: "zq-bearer", "X-Own": "zq-own" }, body: '{"p":"zq-body"}' })
		.then((r) => r.text()).then(() => fetch("/gone", { method: "POST", body: "u=ada&x=zq-form" })).then((r) => r.text())`)
	same(t, strings.ReplaceAll(plain(must(reader.Requests(ctx))), p.URL(), "/"), `
1. POST /login?page=2&k=[hidden] (Fetch) → 200 application/json
2. POST /gone (Fetch) → 404 text/plain`)
	details := plain(append(must(reader.Request(ctx, 1)), must(reader.Request(ctx, 2))...))
	for _, want := range []string{`{"p":"[hidden]"}`, `"name":"Ada"`, `"orders":3`, "Authorization: [hidden]", "Content-Type: application/json", "x=[hidden]"} {
		if !strings.Contains(details, want) || strings.Contains(details, "zq") {
			t.Fatalf("wanted %s and no secret in:\n%s", want, details)
		}
	}
}

func TestStylesDevicesAndWholePictures(t *testing.T) {
	t.Parallel()
	p, ctx := show(t, `<meta http-equiv="Content-Security-Policy" content="style-src 'none'">
		<meta name="viewport" content="width=device-width"><p class="ad">Buy</p><p>News</p>`), t.Context()
	reader := p.Reader("")
	for _, step := range [][2]string{{"[class^=ad] { display: none }", "News"}, {"", "Buy News"}, {"body { margin: 0; height: 3000px } p { margin: 0 }", "Buy News"}} {
		if err := reader.Restyle(ctx, step[0]); err != nil {
			t.Fatal(err)
		}
		same(t, p.snapshot().Top().Root.Text(), step[1])
	}
	const device = `[screen.width == 390, navigator.maxTouchPoints > 0, navigator.userAgent.includes("Mobile")]`
	if err := reader.Emulate(ctx, must(webpage.ParseDevice("Phone"))); err != nil {
		t.Fatal(err)
	}
	same(t, p.run(device), "[true,true,true]")
	if size := must(png.DecodeConfig(bytes.NewReader(must(reader.Capture(ctx, true)).PNG))); size.Width != 390 || size.Height != 3000 {
		t.Errorf("the picture is %d×%d", size.Width, size.Height)
	}
	if err := reader.Emulate(ctx, must(webpage.ParseDevice("off"))); err != nil {
		t.Fatal(err)
	}
	same(t, p.run(device), "[false,false,false]")
}
