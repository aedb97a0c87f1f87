package webpage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"steward/internal/convert"
	"steward/internal/webpage"
)

func markdown(t testing.TB, e *webpage.Element) string {
	var text strings.Builder
	markup := e.Markup()
	for _, page := range must(convert.HTML(t.Context(), strings.NewReader(markup), int64(len(markup)))).Pages {
		text.WriteString(page.Text)
	}
	return strings.TrimSpace(text.String())
}

func TestAPageIsReadAsItIsRendered(t *testing.T) {
	t.Parallel()
	s := open(t, "/report.html").snapshot()
	root := s.Top().Root
	local := func(text string) string { return strings.ReplaceAll(text, s.Top().Origin, "SITE") }

	same(t, local(markdown(t, root)), `
# Yearly report

Sales rose by a tenth. Read more Print
[Link "Read more": SITE/more?page=2]

Notes

First line

Second line

<b>Plain</b> for $12

Sales

| Region | Half | |
|---|---|---|
| ↑ | One | Two |
| North | 10 | 20 |
| ↑ | 30 ｜ 40 | |

[A cell with ↑ is merged with the one above]

| Item | Left |
|---|---|
| Lamp | 4 |

[Picture: A chart]

lamps Go`)
	var tables []string
	for _, e := range root.Tables() {
		tables = append(tables, fmt.Sprintf("%s %q", e, must(e.Table())))
	}
	same(t, plain(tables), `
table "Sales" {["Region" "Half One" "Half Two"] [["North" "10" "20"] ["North" "30 | 40" "30 | 40"]]}
grid "Stock" {["Item" "Left"] [["Lamp" "4"]]}`)
	same(t, local(plain(root.Addresses())), "SITE/more?page=2\nSITE/chart.png")
	same(t, local(plain(root.Images())), `img "A chart" 40×30 SITE/chart.png`)
	same(t, local(plain(root.Forms())), `
form POST SITE/find
  textbox "Find" value="lamps" required name="q"
  button "Go"`)
	same(t, local(plain(s.Top().Metadata())), `
title: Yearly report
language: en
description: Sales by region
og:type: article
canonical: SITE/report
JSON-LD: { "@type": "Report", "name": "Sales" }`)

	var matches []string
	for _, text := range []string{"ROSE by", "lamp", "Not opened"} {
		for match := range s.Search(text) {
			matches = append(matches, match.Element.Tag+": "+match.Context)
		}
	}
	same(t, plain(matches), `
p: Sales rose by a tenth. Read more Print
span: Lamp 4
input: textbox "Find" value="lamps" required`)
}

func TestAnOutlineGivesControlsAndTheirStates(t *testing.T) {
	t.Parallel()
	p := open(t, "/app.html")
	p.enter(`document.querySelector("[name=name]")`, "Ada")
	p.run(`document.body.insertAdjacentHTML("beforeend", '<details open><summary>More</summary></details>' +
		'<span style="cursor: pointer"><b>Star</b></span><button disabled><svg><title>Close</title></svg></button>' +
		'<div style="position: fixed; bottom: 0">We use cookies <button aria-expanded="false">Choose</button></div>')`)
	same(t, p.outline(""), `
overlay "We use cookies Choose"
  button "Choose" collapsed
heading "Orders"
listitem "Lamp Delete"
  button "Delete"
listitem "Desk Delete"
  button "Delete"
listitem "Chair Delete"
  button "Delete"
clickable "Add an order"
form "Account"
  textbox "Name" value="Ada"
  textbox "Key" password, empty
  button "Show"
  checkbox "Newsletter" checked
  select "Plan" value="Basic" options: "Basic", "Pro"
  button "Save"
button "More" expanded
clickable "Star"
button "Close" disabled`)
	same(t, p.outline("desk"), `
listitem "Desk Delete"
  button "Delete"`)
	same(t, p.outline("hello"), `
form "Account"
  text "Hello Ada, on Basic"`)
}

func TestStyledFieldsAndKeptLinesReadAsTheyLook(t *testing.T) {
	t.Parallel()
	p := show(t, "<label><input type=checkbox checked hidden>Agree</label><p style='white-space: pre-wrap'>One\nTwo</p>"+
		"<dialog open>Sure?</dialog><pre>a\n  b</pre>")
	same(t, p.outline(""), "dialog \"Sure?\" modal\ncheckbox \"Agree\" checked")
	same(t, markdown(t, p.snapshot().Top().Root), "☒ Agree\n\nOne\nTwo\n\nSure?\n\na\n  b")
}

func TestAnEndlessFeedIsCollectedInPartsWithNothingTwice(t *testing.T) {
	t.Parallel()
	p := open(t, "/feed.html?posts=100000")
	first := must(p.Reader("").Collect(t.Context(), webpage.Harvest{Screens: 100, Bytes: 500}))
	second := must(p.Reader("").Collect(t.Context(), webpage.Harvest{From: first.Next, Screens: 3, Bytes: 5000}))
	got := slices.Concat(first.Lines, second.Lines)
	want := []string{"Feed"}
	for n := 1; len(want) < len(got); n++ {
		want = append(want, fmt.Sprintf("Post %d <%s/post/%[1]d>", n, p.snapshot().Top().Origin), "Like")
	}
	same(t, plain(got), plain(want[:len(got)]))
	if len(plain(first.Lines)) > 500 || len(got) < 30 || second.Next <= first.Next || len(first.Links) < 10 {
		t.Errorf("%+v, and then %+v", first, second)
	}
}

func TestAVirtualListIsCollectedWithItsEqualRows(t *testing.T) {
	t.Parallel()
	got := must(open(t, "/feed.html?virtual").Reader("").Collect(t.Context(), webpage.Harvest{Screens: 30, Bytes: 5000}))
	want := make([]string, 40)
	for i := range want {
		want[i] = fmt.Sprint("Row ", i+1)
	}
	want[10], want[30] = "Coffee 3.00", "Coffee 3.00"
	if same(t, plain(got.Lines), plain(want)); got.Next != 0 {
		t.Errorf("it goes on at %d", got.Next)
	}
}

// BenchmarkLargePage reads a table of 20,000 elements.
func BenchmarkLargePage(b *testing.B) {
	var html strings.Builder
	for i := range 2500 {
		fmt.Fprintf(&html, `<tr><td>%d<td><a href="/order/%[1]d">Order %[1]d</a><td><span>Paid in full</span><td><button>Open</button>`, i)
	}
	p := show(b, "<table>"+html.String()+"</table>")
	for name, use := range map[string]func(*webpage.Snapshot){
		"text":    func(s *webpage.Snapshot) { markdown(b, s.Top().Root) },
		"outline": func(s *webpage.Snapshot) { s.Top().Root.Outline("order 24") },
		"find":    func(s *webpage.Snapshot) { must(s.Find(b.Context(), webpage.Query{Text: "Order 2499"})) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				use(p.snapshot())
			}
		})
	}
}
