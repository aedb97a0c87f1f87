package compare

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"steward/internal/document"
	"steward/internal/quote"
	"steward/protocol"
)

func version(name string, pages ...string) Version {
	v := Version{Name: name}
	v.Format = document.Format(path.Ext(name)[1:])
	for i, text := range pages {
		v.Pages = append(v.Pages, document.Page{Number: i + 1, Text: text})
	}
	v.PageCount = len(pages)
	return v
}

func docx(paragraphs ...string) Version { return version("a.docx", strings.Join(paragraphs, "\n")) }

// pdf prints paragraphs in lines of a width, and pages of a height with a header and a footer.
func pdf(header string, width, height int, paragraphs ...string) Version {
	var lines []string
	for _, p := range paragraphs {
		lines = append(lines, "")
		for w := range strings.FieldsSeq(p) {
			if len(lines[len(lines)-1])+len(w) > width {
				lines = append(lines, "")
			}
			lines[len(lines)-1] += w + " "
		}
	}
	var pages []string
	for body := range slices.Chunk(lines, height) {
		pages = append(pages, fmt.Sprintf("%s\n%s\nPage %d of %d", header, strings.Join(body, "\n"), len(pages)+1, (len(lines)+height-1)/height))
	}
	return version("a.pdf", pages...)
}

func differences(t testing.TB, before, after Version) []Difference {
	t.Helper()
	found, err := Versions(t.Context(), before, after)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// brief gives each difference as its kind with its edits, or else with its first words.
func brief(found []Difference) (lines []string) {
	for _, d := range found {
		line := fmt.Sprint(d.Kind, d.Edits)
		if len(d.Edits) == 0 {
			words := strings.Fields(slices.Concat(d.Old, d.New)[0].Text)
			line = fmt.Sprint(d.Kind, words[:min(len(words), 3)])
		}
		if d.Running {
			line += " running"
		}
		lines = append(lines, line)
	}
	return lines
}

const (
	scope    = "Scope. The Supplier shall clean the offices of the Customer on every working day, and shall bring its own tools and materials."
	fees     = "Fees. The Customer shall pay 1,200.00 euros for each month within 30 days of the invoice, to the account that the Supplier names."
	privacy  = "Privacy. Neither party may pass on personal data that it learns under this agreement, unless the law obliges it to do so."
	term     = "Term. This agreement runs for two years, and is then renewed by one year at a time unless a party ends it in writing."
	disputes = "Disputes. The courts at the seat of the Customer decide any dispute, after the parties have tried in good faith to settle it."
)

func numbered(clauses ...string) (all []string) {
	for i, c := range clauses {
		all = append(all, fmt.Sprintf("%d. %s", i+1, c))
	}
	return all
}

func TestVersions(t *testing.T) {
	contract, later := numbered(scope, fees, term, disputes), strings.Replace(fees, "30", "45", 1)
	revised := numbered(scope, later, privacy, term, disputes)
	revision := []string{"changed[“30” → “45”]", "added[3. Privacy. Neither]", "renumbered[“3” → “4” “4” → “5”]"}
	for name, c := range map[string]struct {
		before, after Version
		want          []string
	}{
		"the same":             {docx(contract...), docx(contract...), nil},
		"a revision":           {docx(contract...), docx(revised...), revision},
		"a printed revision":   {pdf("Cleaning", 60, 4, contract...), pdf("Cleaning", 75, 3, revised...), revision},
		"reflowed":             {pdf("Cleaning", 50, 4, contract...), pdf("Cleaning", 90, 50, contract...), nil},
		"another header":       {pdf("Draft 7", 60, 4, contract...), pdf("Draft 8", 60, 5, contract...), []string{"changed[“7” → “8”] running"}},
		"removed":              {docx(scope, fees, term), docx(scope, term), []string{"removed[Fees. The Customer]"}},
		"moved":                {docx(fees, scope, term, disputes), docx(scope, term, disputes, fees), []string{"moved[Fees. The Customer]"}},
		"moved and changed":    {docx(fees, scope, term, disputes), docx(scope, term, disputes, later), []string{"moved[“30” → “45”]"}},
		"rewritten":            {docx(scope, "Yes", term), docx(scope, "No", term), []string{"changed[“Yes” → “No”]"}},
		"split in two":         {docx(scope + " " + fees), docx(scope, fees), nil},
		"empty":                {docx(), docx(scope), []string{"added[Scope. The Supplier]"}},
		"a sign":               {docx("Balance: 500"), docx("Balance: -500"), []string{"changed[inserted “-”]"}},
		"a decimal point":      {docx("Pay 1.500 now"), docx("Pay 1,500 now"), []string{"changed[“1.500” → “1,500”]"}},
		"an exponent":          {docx("Up to 10⁶ units"), docx("Up to 106 units"), []string{"changed[“10⁶” → “106”]"}},
		"letter case":          {docx("the Goods arrive"), docx("the goods arrive"), []string{"changed[“Goods” → “goods”]"}},
		"another column":       {docx("| Rent | 90 | |"), docx("| Rent | | 90 |"), []string{"changed[inserted “|” deleted “|”]"}},
		"typography":           {docx("The “ﬁrst” o\u00ADne’s\u00A0cafe\u0301 – 5"), docx(`The "first" one's café - 5`), nil},
		"figures that count":   {docx("1. Pay", "2. Wait"), docx("2. Pay", "3. Wait"), []string{"changed[“1” → “2”]", "changed[“2” → “3”]"}},
		"a hyphen":             {docx("They re-sign today"), docx("They resign today"), []string{"changed[“re-sign” → “resign”]"}},
		"a hyphen in print":    {docx("A well-known firm"), version("a.pdf", "A wellknown firm"), []string{"rejoined[“well-known” → “wellknown”]"}},
		"markup against print": {docx("# Prices", "- Soap", "| A | 5 |", "| --- | --- |"), version("a.pdf", "Prices\n\uF0B7 Soap\nA 5"), nil},
		"remarks against print": {
			docx("[Header: Offer]", "See the shop.", `[Link "shop": https://example.com]`, "[Picture: a mop]", "Thanks."),
			version("a.pdf", "Offer\nSee the shop.", "Offer\nThanks."), nil,
		},
		"a footnote against print": {
			docx(scope, `[Footnote 1 after "materials.": Soap is not included.]`, fees),
			version("a.pdf", scope+"¹\n"+fees+"\n1 Soap is not included."), nil,
		},
		"a remark's place": {
			docx("Pay in 30 days", `[Link "30 days": https://example.com/a]`), docx("Pay in 45 days", `[Link "45 days": https://example.com/b]`),
			[]string{"changed[“30” → “45”]", "changed[“a” → “b”]"},
		},
		"a row in a sheet": {
			version("a.xlsx", "[Sheet \"S\", rows 1 to 3 of 3]\n[1] | Item |\n[2] | Soap |\n[3] | Mops |"),
			version("a.xlsx", "[Sheet \"S\", rows 1 to 3 of 4]\n[1] | Item |\n[2] | Wax |\n[3] | Soap |",
				"[Sheet \"S\", rows 4 to 4 of 4]\n[1] | Item |\n[4] | Mops |"),
			[]string{"added[| Wax |]"},
		},
		"a footnote on another page": {
			version("a.pdf", "Soap¹ is free\n1 Not on Sundays.", fees+"\n"+term), version("a.pdf", "Soap¹ is free\n"+fees+"\n1 Not on Sundays.", term), nil,
		},
		"a repeated line that one page loses": {
			version("a.pdf", "Ann\nPaid", "Bo\nPaid", "Cy\nPaid"), version("a.pdf", "Ann\nPaid", "Bo", "Cy\nPaid"), []string{"removed[Paid]"},
		},
		"text that looks like a remark": {docx(`[Comment on "pay 500"]`), docx(`[Comment on "pay 900"]`), []string{"changed[“500” → “900”]"}},
		"a figure that opens a line": {
			docx(append(numbered(scope, fees), "7.5 Percent is added.")...), docx(append(numbered(privacy, scope, fees), "8.5 Percent is added.")...),
			[]string{"added[1. Privacy. Neither]", "changed[“7.5” → “8.5”]", "renumbered[“1” → “2” “2” → “3”]"},
		},
		"figures that rise with the page": {
			version("a.pdf", "Invoice 101\nSoap", "Invoice 102\nMops"), version("a.pdf", "Invoice 201\nSoap", "Invoice 202\nMops"),
			[]string{"changed[“101” → “201”]", "changed[“102” → “202”]"},
		},
		"Chinese": {
			docx("第九条 甲方应在三十日内付款。", "第十条 本合同一式两份。"),
			docx("第九条 甲方应在六十日内付款。", "第十条 乙方负责运输和保险。", "第十一条 本合同一式两份。"),
			[]string{"changed[“三” → “六”]", "added[第十条 乙方负责运输和保险。]", "renumbered[“第十” → “第十一”]"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(c.want, brief(differences(t, c.before, c.after))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAParagraphAcrossPagesIsCitedOnEach(t *testing.T) {
	found := differences(t, pdf("Cleaning", 70, 3, scope, fees), pdf("Cleaning", 70, 2, scope, strings.Replace(fees, "30", "45", 1)))
	want := `
Changed: “30” → “45”
  old, page 1: Fees. The Customer shall pay 1,200.00 euros for each month within 30
  old, page 2: days of the invoice, to the account that the Supplier names.
  new, page 2: Fees. The Customer shall pay 1,200.00 euros for each month within 45 days of the invoice, to the account that the Supplier names.`
	if rows := Rows(found); len(rows) != 1 || rows[0].Text != want {
		t.Errorf("got %v", rows)
	}
}

func TestPreview(t *testing.T) {
	got := Preview(differences(t, docx("Pay within 30 days."), docx("Pay within 45 days."))).Revisions
	want := []protocol.Revision{{Place: "Changed on page 1", Runs: []protocol.Run{
		{Text: "Pay within "}, {Text: "30", Removed: true}, {Text: "45", Added: true}, {Text: " days."},
	}}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestWhatWasNotReadIsSaid(t *testing.T) {
	scanned, short := version("scan.pdf", scope, ""), version("long.pdf", scope)
	scanned.Pages[1].Scan, short.Rest = true, "2-9"
	got := Summary(scanned, short, differences(t, scanned, short))
	for _, want := range []string{"does not show that the documents are", "scan.pdf: the scans on page 2 were not read", "long.pdf: pages 2-9 are past the limit"} {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

func TestALongParagraphIsShownInRows(t *testing.T) {
	long := strings.Repeat(scope+" ", 200)
	rows, shown := Rows(differences(t, docx(), docx(long))), ""
	for _, row := range rows {
		if len(row.Text) > 2*rowBytes {
			t.Errorf("a row has %d bytes", len(row.Text))
		}
		for _, e := range row.New {
			shown += e.Text + " "
		}
	}
	if shown != long {
		t.Error("the rows do not add up to the paragraph")
	}
}

func TestStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Versions(ctx, docx(scope), docx(fees)); err == nil {
		t.Error("it gave a result")
	}
}

func prose(random *rand.Rand, paragraphs, vocabulary int) (all []string) {
	for range paragraphs {
		words := make([]string, 3+random.IntN(70))
		for i := range words {
			words[i] = fmt.Sprintf("w%d", random.IntN(1+random.IntN(vocabulary)))
		}
		all = append(all, "W "+strings.Join(words, " ")+".")
	}
	return all
}

// revise changes a word in some paragraphs, adds some, and removes and moves others.
func revise(random *rand.Rand, paragraphs []string, edits int) (revised, planted []string) {
	revised = slices.Clone(paragraphs)
	for n := range edits {
		i, mark := random.IntN(len(revised)), fmt.Sprintf("planted%dx", n)
		switch p := revised[i]; random.IntN(4) {
		case 0:
			revised = slices.Insert(slices.Delete(revised, i, i+1), random.IntN(len(revised)), p)
		case 1:
			revised[i] = mark + " " + prose(random, 1, 50)[0]
		case 2:
			revised = slices.Insert(revised, i, mark+" "+p)
		default:
			words := strings.Fields(p)
			words[random.IntN(len(words))] = mark
			revised[i] = strings.Join(words, " ")
		}
		planted = append(planted, mark)
	}
	all := strings.Join(revised, " ")
	return revised, slices.DeleteFunc(planted, func(mark string) bool { return !strings.Contains(all, mark) })
}

func TestNoChangeIsHiddenAndEveryExcerptIsOnItsPage(t *testing.T) {
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		paragraphs := prose(random, 12, []int{2, 20, 2000}[seed%3])
		revised, planted := revise(random, paragraphs, 1+random.IntN(8))
		before, after := pdf("Head", 50+random.IntN(50), 20, paragraphs...), pdf("Head", 50+random.IntN(50), 15, revised...)
		if seed%2 == 0 {
			before = docx(paragraphs...)
		}
		covered(t, before, after)
		var shown strings.Builder
		for _, d := range differences(t, before, after) {
			for _, e := range d.New {
				if shown.WriteString(e.Text); !quote.Fold(after.Pages[e.Page-1].Text).Contains(quote.Fold(e.Text)) {
					t.Errorf("seed %d: %q is not on page %d", seed, e.Text, e.Page)
				}
			}
		}
		for _, mark := range planted {
			if !strings.Contains(shown.String(), mark) {
				t.Errorf("seed %d: %s is not shown", seed, mark)
			}
		}
	}
}

// covered checks that each word is in one pair, and that what align passes over is equal.
func covered(t *testing.T, before, after Version) {
	t.Helper()
	old, now := parse(before, after)
	oldUses, nowUses := make([]int, len(old.words)), make([]int, len(now.words))
	for _, p := range pairUp(t.Context(), old, now) {
		for i := p.old.start; i < p.old.end; i++ {
			oldUses[i]++
		}
		for j := p.now.start; j < p.now.end; j++ {
			nowUses[j]++
		}
	}
	if slices.ContainsFunc(slices.Concat(oldUses, nowUses), func(n int) bool { return n != 1 }) {
		t.Errorf("words are paired %v and %v times", oldUses, nowUses)
	}
	patched := keysOf(old.words)
	for _, ch := range slices.Backward(align(t.Context(), old.words, now.words)) {
		patched = slices.Replace(patched, ch.old.start, ch.old.end, keysOf(now.words[ch.now.start:ch.now.end])...)
	}
	if !slices.Equal(patched, keysOf(now.words)) {
		t.Error("the changes do not turn the old text into the new")
	}
}

func FuzzVersions(f *testing.F) {
	f.Add("1. a b\n2. c\fHead 2\n(i) 第十条", "# 1. a\n| b | c |\n\f- 2 -")
	f.Fuzz(func(t *testing.T, a, b string) {
		for _, name := range []string{"b.pdf", "b.docx"} {
			before, after := version("a.pdf", strings.Split(a, "\f")...), version(name, strings.Split(b, "\f")...)
			covered(t, before, after)
			Rows(differences(t, before, after))
		}
	})
}

func BenchmarkVersions(b *testing.B) {
	for _, pages := range []int{50, 500} {
		random := rand.New(rand.NewPCG(1, 0))
		paragraphs := prose(random, 13*pages, 5000)
		revised, _ := revise(random, paragraphs, pages)
		before := pdf("Head", 90, 40, paragraphs...)
		for name, after := range map[string][]string{"revised": revised, "unrelated": prose(random, 13*pages, 5000)} {
			after := pdf("Head", 85, 42, after...)
			b.Run(fmt.Sprint(name, "/", pages), func(b *testing.B) {
				for b.Loop() {
					differences(b, before, after)
				}
			})
		}
	}
}

func TestWhatOnlyLooksLikeLayoutIsSeen(t *testing.T) {
	const head = "| Who | Debit | Credit |\n|---|---|---|\n"
	for name, c := range map[string]struct {
		before, after Version
		want          string
	}{
		"a ticked box":      {docx("□ I agree", "■ I refuse"), docx("■ I agree", "□ I refuse"), "2 changed"},
		"a tick in print":   {docx("○ I agree"), version("a.pdf", "● I agree"), "1 changed"},
		"a printed bullet":  {docx("- I agree"), version("a.pdf", "● I agree"), "Their text is the same"},
		"a figure's column": {version("a.md", head+"| Ann | 100 | |\n"), docx(head + "| Ann | | 100 |\n"), "1 changed"},
		"indentation":       {version("a.py", "if a:\n  b\n  c\n"), version("b.py", "if a:\n  b\nc\n"), "but spacing"},
	} {
		if got := Summary(c.before, c.after, differences(t, c.before, c.after)); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAStockPhraseIsNoFooter(t *testing.T) {
	var paragraphs []string
	for i := range 40 {
		paragraphs = append(paragraphs, fmt.Sprint("The price of item ", 100+i, " is fixed."), "Unless agreed otherwise.")
	}
	if got := brief(differences(t, docx(paragraphs...), pdf("", 60, 20, paragraphs...))); len(got) != 1 || !strings.Contains(got[0], "Page") {
		t.Errorf("got %q, want only the pages' footer", got)
	}
}
