package prototype

import (
	"slices"
	"strings"
	"testing"
)

func clean(t *testing.T, source string) Page {
	t.Helper()
	page, err := Clean(source)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	page.HTML = strings.TrimPrefix(page.HTML, preamble)
	return page
}

func TestAnOrdinaryPageIsKept(t *testing.T) {
	const page = `<html lang="en"><head><style>a > b::after { content: "\2713 <" } .md\:flex { fill: url(#g) }</style></head>` +
		`<body><form><label>A &amp; B<input type="text" aria-label="x"/></label></form><a href="about:srcdoc#two">url(x)</a>` +
		`<svg viewBox="0 0 1 1"><linearGradient id="g"></linearGradient><use href="#g"></use></svg></body></html>`
	written := `<!doctype html><meta charset="utf-8">` + strings.NewReplacer("about:srcdoc", "", "use href", "use xlink:href").Replace(page)
	if got := clean(t, strings.Replace(written, `<meta charset="utf-8"><html lang="en"><head>`, `<html lang="en"><head><meta charset="utf-8">`, 1)); got.HTML != page || got.Removed != nil {
		t.Errorf("got %s\nwithout %v", got.HTML, got.Removed)
	}
}

func TestNothingThatRunsOrLeadsOutIsKept(t *testing.T) {
	for _, source := range []string{
		`<script>OUT</script>`, `<p onclick="OUT">`, `<a href="OUT" ping="OUT" target="OUT">`, `<a href=" javascript:OUT">`,
		`<meta http-equiv="refresh" content="0;OUT">`, `<base href="OUT">`, `<link rel="preconnect" href="OUT">`,
		`<form action="OUT"><button formaction="OUT">`, `<input type="image" src="OUT">`, `<body background="OUT">`,
		`<picture><source srcset="OUT"><img src="OUT" srcset="OUT">`, `<video poster="OUT">`, `<map><area href="OUT">`,
		`<iframe srcdoc="OUT">OUT</iframe>`, `<frameset><frame src="OUT">`, `<object data="OUT">`, `<embed src="OUT">`,
		`<svg><a xlink:href="OUT"><set attributeName="href" to="OUT"/></a><image href="OUT"/><use href="OUT#a"/>`,
		`<svg><foreignObject><img src="OUT"></foreignObject><script>OUT</script>`, `<math href="OUT">`,
		`<noscript><img src="OUT"></noscript>`, `<template shadowrootmode="open"><img src="OUT"></template>`, `<!-- OUT -->`,
		`<svg><style><img src="OUT"></style>`, `<form><math><mtext></form><form><mglyph><style></math><img src="OUT">`,
		`<svg></p><style><a id="</style><img src=OUT>">`,
	} {
		if got := clean(t, source); strings.Contains(got.HTML, "OUT") {
			t.Errorf("%s\ngave %s", source, got.HTML)
		}
	}
}

func TestStylesLoadNothing(t *testing.T) {
	for _, css := range []string{
		`@import 'x'`, `@\49mport 'x'`, `a:URL(x)`, `a:u\72 l(x)`, `a:\u\rl(x)`, `a:ur\6\63(x)`, `a:-webkit-image-set('x' 1x)`, `a:src('x')`,
	} {
		for _, source := range []string{"<style>" + css + "</style>", `<p style="` + css + `">`, `<svg fill="` + css + `">`, "<svg><style>" + css} {
			if got := clean(t, source); !strings.Contains(got.HTML, "removed") || len(got.Removed) != 1 {
				t.Errorf("%s\ngave %s", source, got.HTML)
			}
		}
	}
}

func TestWhatWasRemovedIsNamed(t *testing.T) {
	got := clean(t, `<my-card onclick="a()"><b>Hello</b></my-card><script></script><img src="a.png" alt="A">`)
	if !strings.Contains(got.HTML, `<body><b>Hello</b><img alt="A"/></body>`) || !slices.Equal(got.Removed, []string{"<my-card>", "<script>", "src"}) {
		t.Errorf("got %+v", got)
	}
}

func TestLimits(t *testing.T) {
	for source, want := range map[string]string{
		strings.Repeat("a", MaxBytes+1): "larger than the limit of 200 kB",
		strings.Repeat("<div>", 10_000): "too deeply",
	} {
		if _, err := Clean(source); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
