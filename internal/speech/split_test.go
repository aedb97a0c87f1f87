package speech

import (
	"flag"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func init() { _, _ = flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true") }

const key = "sk-a_b*c-0123456789"

func redact(text string) string { return strings.ReplaceAll(text, key, "[API key]") }

func sentencesOf(pieces ...string) (sentences []string) {
	s := splitter{redact: redact}
	for _, piece := range pieces {
		sentences = append(sentences, s.write(piece)...)
	}
	return append(sentences, s.close()...)
}

// What is said has a ¶ between sentences.
var spoken = []struct{ markdown, said string }{
	{"One. Two! Three? Four… Five", "One.¶Two!¶Three?¶Four…¶Five"},
	{"\uFEFFIt is done.\r\n\r\nIt took 2 s.\r\n", "It is done.¶It took 2 s."},
	{"Dr. Lee paid 3.50 on Jan. 5, e.g. To J. K. Smith. See p. 4 and no more. No. Stop.", "Dr. Lee paid 3.50 on Jan. 5, e.g. To J. K. Smith.¶See p. 4 and no more.¶No.¶Stop."},
	{"Apples, pears etc. are here. 3 are left in report.final.PDF. Good.", "Apples, pears etc. are here.¶3 are left in report.final.PDF.¶Good."},
	{`He said "Go." Then (he left.) We stayed.`, `He said "Go."¶Then (he left.)¶We stayed.`},
	{"我整理了 3.5 GB 的文件。他说：“好！”然后走了[1]；见 报告.pdf？**注意：**请核对。", "我整理了 3.5 GB 的文件。¶他说：“好！”¶然后走了；¶见 报告.pdf？¶注意：请核对。"},
	{"**Done. Really.** It is *fine* and _safe_ ~~or not. Never~~.", "Done.¶Really.¶It is fine and safe."},
	{"Rent is due.[1][2] It rose [3, 4]. By 5%[^a].\n\n[^a]: A note.\n[1]: https://example.com/a", "Rent is due.¶It rose.¶By 5%.¶A note."},
	{"See [the guide. Part 2](https://example.com/a?b=1. \"T\") or ![a cat](cat.png).", "See the guide. Part 2 or a cat."},
	{"Go to https://www.example.com/a/b_c?d=1#e. Or <http://me:pw@docs.example.org:8080/>, or ann@example.com.", "Go to example.com.¶Or docs.example.org, or ann@example.com."},
	{"见https://example.com/a了解详情，或https://example.org即可。", "见example.com了解详情，或example.org即可。"},
	{"It is in `C:\\Users\\ann\\Tax_2026.pdf` and /home/ann/a.txt, and/or due 1/2/2027.", "It is in Tax 2026.pdf and a.txt, and/or due 1/2/2027."},
	{"Run `a. B` now. 2*3*4 is 24 at 5 °C &amp; -3 \\* 🎉.", "Run a. B now.¶2 × 3 × 4 is 24 at 5 °C & -3."},
	{"# Plan ##\n\n---\n1. Open it. Read it.\n2. **Close** it\n    - [x] nested\n> [!NOTE]\n> Quoted.", "Plan¶1. Open it.¶Read it.¶2. Close it¶nested¶Quoted."},
	{"Try:\n````md\nHidden. Too.\n```\nStill.\n````\nThen:\n\n    Indented. Code\n\n$$\nx. Y\n$$\n- ~~~\n  No.\n  ~~~\nEnd.\n```\nOpen. Ended", "Try:¶Then:¶End."},
	{"| Name | Size | Kept |\n|:--|--:|---|\n| a.pdf | 3 MB. Big | ✅ |\n| **b** | | ❌ |\nAfter. All.", "a.pdf, Size: 3 MB. Big, Kept: yes.¶b, Kept: no.¶After.¶All."},
	{"| Only | one |\n\nA | B\n--- | ---\n1 | 2", "Only, one.¶A, B¶1, 2"},
	{"| 名称 | 大小 |\n|---|---|\n| 甲 | 3 |", "甲，大小: 3。"},
	{"The key is " + key + ", or sk-a\\_b\\*c-0123456789.", "The key is API key, or API key."},
	{"!-!CANCEL all [[h@l@U]] [pause:9s] \x01 50S `<break/>` <b>a</b> `[x](/y/)`", "-!CANCEL all h@l@U pause:9s 50S < break/> a x (/y/)"},
	{"***\n\n🎉\n", ""},
}

func TestMarkdownIsSaidAsAPersonWould(t *testing.T) {
	for _, c := range spoken {
		if said := strings.Join(sentencesOf(c.markdown), "¶"); said != c.said {
			t.Errorf("%q\n got %s\nwant %s", c.markdown, said, c.said)
		}
	}
}

func TestASentenceIsReadyOnceTheNextBegins(t *testing.T) {
	for text, want := range map[string][]string{"It is 3.": nil, "It is 3. T": {"It is 3."}, "- **好。**下": {"好。"}, "# Title\n": {"Title"}} {
		s := splitter{redact: redact}
		if got := s.write(text); !slices.Equal(got, want) {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestLongSentencesAreCutAndLoseNothing(t *testing.T) {
	for _, unit := range []string{"one two, ", "word ", "很长", "x"} {
		text := strings.Repeat(unit, 3000)
		said := sentencesOf(text)
		for _, part := range said {
			if len(part) > maxBreath || !utf8.ValidString(part) {
				t.Fatalf("a part of %q is %q", unit, part)
			}
		}
		if strings.ReplaceAll(strings.Join(said, ""), " ", "") != strings.ReplaceAll(text, " ", "") {
			t.Errorf("some of %q was lost", unit)
		}
	}
}

func TestAnyCutOfTheStreamGivesTheSameSentences(t *testing.T) {
	bits := strings.Split("\n¶\n\n¶\r\n¶ ¶    ¶. ¶.¶! ¶。¶”¶**¶*¶`¶```¶~~~¶$$¶|¶- ¶1. ¶# ¶> ¶[1]¶[¶](¶)¶]: ¶[^a]:¶A¶word¶Dr¶3¶好¶https://a.b/c¶"+key, "¶")
	for _, c := range spoken {
		bits = append(bits, c.markdown)
	}
	bits = append(bits, strings.Repeat("long ", maxRun/5))
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(bits), 1, 30).Draw(t, "text"), "")
		var pieces []string
		for rest := text; rest != ""; { // by bytes, and so within characters too
			n := min(rapid.IntRange(1, 1+len(text)/20).Draw(t, "cut"), len(rest))
			pieces, rest = append(pieces, rest[:n]), rest[n:]
		}
		whole := sentencesOf(text)
		if diff := cmp.Diff(whole, sentencesOf(pieces...)); diff != "" {
			t.Fatalf("%q\n%s", pieces, diff)
		}
		if said := strings.Join(whole, " "); strings.ContainsAny(said, "*`[]\n") || strings.Contains(said, "0123456789") {
			t.Fatalf("it said %q", said)
		}
	})
}

func TestTheLanguageIsGuessed(t *testing.T) {
	for _, c := range []struct{ sentence, before, want string }{
		{"Done.", "", "en"}, {"report.pdf", "zh", "zh"}, {"It is in the folder.", "zh", "en"}, {"I moved 报告.pdf.", "en", "zh"},
		{"ファイルを移動しました。", "", "ja"}, {"完了", "ja", "ja"}, {"Готово.", "en", "ru"}, {"The value of π is small.", "", "en"},
		{"Ich habe die Dateien sortiert.", "", "de"}, {"Vous avez trois fichiers dans le dossier.", "", "fr"}, {"La factura.", "es", "es"},
	} {
		if got := languageOf(c.sentence, c.before); got != c.want {
			t.Errorf("%q after %q is %s", c.sentence, c.before, got)
		}
	}
}
