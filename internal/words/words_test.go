package words

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSnippetsMarkWhatAQueryFinds(t *testing.T) {
	for _, c := range []struct{ query, text, want string }{
		{"resume", "My Résumé,\n at last", "My [Résumé], at last"},
		{"发票", "请把发票整理好", "请把[发票]整理好"},
		{"票", "请把发票整理好", "请把发[票]整理好"},
		{"票发", "请把发票整理好", ""},
		{"pdf文件", "这些ＰＤＦ文件", "这些[ＰＤＦ文件]"},
		{"tax inv", "Invoices for the tax office", "[Invoices] for the [tax] office"},
		{"report.pdf", "See report.pdf, the report", "See [report.pdf], the report"},
		{"voice", "Invoices", ""},
		{"end", strings.Repeat("word ", 100) + "end", "…" + strings.Repeat("word ", 8) + "[end]"},
	} {
		query, got := Parse(c.query), ""
		for _, span := range query.Snippet(c.text) {
			if span.Found {
				span.Text = "[" + span.Text + "]"
			}
			got += span.Text
		}
		if !query.Fits(c.text) {
			got = ""
		}
		if got != c.want {
			t.Errorf("%q in %q gives %q, want %q", c.query, c.text, got, c.want)
		}
	}
}

func FuzzSnippet(f *testing.F) {
	f.Add(`"a" OR ㈱ ½*`, strings.Repeat("字", 200)+"㈱ ½ a or")
	f.Fuzz(func(t *testing.T, query, text string) {
		q := Parse(query)
		if strings.Count(q.Match(), `"`) != 2*len(q.phrases) {
			t.Errorf("%q became syntax: %s", query, q.Match())
		}
		for _, span := range q.Snippet(strings.ToValidUTF8(text, "")) {
			if !utf8.ValidString(span.Text) {
				t.Errorf("a character is cut in %q", span.Text)
			}
		}
	})
}
