package convert

import (
	"errors"
	"net/url"
	"strings"
	"testing"
)

func TestSite(t *testing.T) {
	address := &url.URL{Scheme: "https", Host: "a.example", Path: "/b/c"}
	for page, want := range map[string]WebPage{
		`<nav>Menu</nav><main><nav>Crumbs</nav><p>Words</main>Beside<footer>Legal`:     {Content: "Words", Margins: "Menu Beside Legal Crumbs"},
		`<header>Shop</header><article><header>By A</header>Words</article><aside>Ads`: {Content: "By A Words", Margins: "Shop Ads"},
		`<header><h1>Title</h1><nav>Menu</nav></header><main hidden>Old</main>`:        {Content: "# Title [Hidden text: Old]", Margins: "Menu"},
		`<main></main><nav><a href=d>Only</a></nav>`:                                   {Content: `Only [Link "Only": https://a.example/b/d]`},
		`<base href="//e.example/f/"><a href=" g h?i j&amp;k">One</a> <a href=#top>two</a> <a href="javascript:x">three</a>`: {
			Content: `One two three [Link "One": https://e.example/f/g%20h?i%20j&k]`,
		},
		`<a href="/50%"><img alt=Sale></a><iframe src=x></iframe>`: {
			Content: `[Link "Sale": https://a.example/50%25] [Picture: Sale] [Frame, not read: https://a.example/b/x]`,
		},
		`<meta http-equiv=Refresh content="0; URL='/n?a=1'">`: {Content: "[Link that the page forwards to: https://a.example/n?a=1]"},
		`<title>App</title><script></script><div>Loading</div><noscript>` + strings.Repeat("x", 90) + `</noscript>`: {
			Title: "App", Content: "Loading " + strings.Repeat("x", 90), Scripted: true,
		},
		`<script></script>` + strings.Repeat("x", 90): {Content: strings.Repeat("x", 90)},
	} {
		got, err := Site(t.Context(), []byte(page), address)
		if got.Content, got.Margins = oneLine(got.Content), oneLine(got.Margins); got != want || err != nil {
			t.Errorf("%s gave %+v, %v", page, got, err)
		}
	}
}

func TestALongBaseCannotMultiplyAPage(t *testing.T) {
	page := "<base href=/" + strings.Repeat("a", 8000) + "/>" + strings.Repeat("<a href=x>y</a>", 100_000)
	if _, err := Site(t.Context(), []byte(page), &url.URL{Scheme: "https", Host: "a.example"}); !errors.Is(err, errText) {
		t.Errorf("got %v", err)
	}
}
