package word

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"steward/internal/expect"
	"steward/internal/i18n"
)

// Tests write XML without the prefix, and with «text» for a plain run.
var shorthand = strings.NewReplacer("</", "</w:", "<", "<w:", "«", `<w:r><w:t xml:space="preserve">`, "»", "</w:t></w:r>")

func wrap(root, content string) string {
	return fmt.Sprintf("\uFEFF%s<w:%s xmlns:w=%q>%s</w:%[2]s>", declaration, root, mainSpace, shorthand.Replace(content))
}

func docx(t testing.TB, body string, others ...file) []byte {
	t.Helper()
	var main part
	for _, f := range others {
		main.relate(strings.TrimRight(strings.TrimPrefix(f.name, "word/"), "12.xml"), "/"+f.name)
	}
	var root part
	root.relate("officeDocument", "word/document2.xml")
	content, err := zipped(append(others, file{"_rels/.rels", relationships(root.relations...)},
		file{"word/_rels/document2.xml.rels", relationships(main.relations...)}, file{"word/document2.xml", wrap("body", body)}))
	if err != nil {
		t.Fatal(err)
	}
	return content
}

func TestEdit(t *testing.T) {
	const (
		bold  = `<r><rPr><b/></rPr><t xml:space="preserve">`
		begin = `<r><fldChar fldCharType="begin"/></r><r><instrText>REF fee</instrText></r>«fee»<r><fldChar fldCharType="separate"/></r>`
		end   = `<r><fldChar fldCharType="end"/></r>`
		item  = `<p><pPr><numPr/></pPr>`
	)
	for name, c := range map[string]struct{ body, old, new, want string }{
		"the changed word keeps its look": {
			`<p><r><t>Pay in </t></r>` + bold + `30»<r><t> days</t></r></p>`, "Pay in 30 days", "Pay in 45 days",
			`<p><r><t>Pay in </t></r>` + bold + `45»<r><t> days</t></r></p>`,
		},
		"across marks": {
			`<p>«Ac»<proofErr/><bookmarkStart/><hyperlink>«me L»</hyperlink><bookmarkEnd/>«td pays»</p>`, "Acme Ltd", "Bolt Inc",
			`<p>«Bolt»<proofErr/><bookmarkStart/><hyperlink>« »</hyperlink><bookmarkEnd/>«Inc pays»</p>`,
		},
		"a rewritten phrase looks as most of it did": {
			`<p>` + bold + `Do»« pay the whole sum»</p>`, "Do pay the whole", "We ask for just a tiny", `<p><r><rPr><b/></rPr></r>«We ask for just a tiny sum»</p>`,
		},
		"an addition stays out of a link": {
			`<p><hyperlink>«shop»</hyperlink>«.»</p>`, "shop.", "shop today.", `<p><hyperlink>«shop»</hyperlink>« today.»</p>`,
		},
		"tracked changes": {
			`<p><del><r><delText>fee</delText></r></del><moveFrom>«fee»</moveFrom><ins>«fee»</ins></p>`, "fee", "tax",
			`<p><del><r><delText>fee</delText></r></del><moveFrom>«fee»</moveFrom><ins>«tax»</ins></p>`,
		},
		"a field's code": {`<p>` + begin + `«fee»` + end + `</p>`, "fee", "tax", `<p>` + begin + `«tax»` + end + `</p>`},
		"typography": {
			"<p>«the “Buyer’s” 5\u00A0%  share»</p>", `"Buyer's" 5 % share`, `"Seller's" 6 % share's "worth"`, "<p>«the “Seller’s” 6\u00A0%  share’s “worth”»</p>",
		},
		"typography on purpose": {`<p>«a “b”  c d»</p>`, "“b”  ", `"b" `, `<p>«a &quot;b&quot; c d»</p>`},
		"tabs and breaks": {
			`<p><pPr><tabs><tab/></tabs></pPr><r><t>a</t><tab/><t>b</t><br/><t>c</t></r></p>`, "a b c", "a c",
			`<p><pPr><tabs><tab/></tabs></pPr><r><t>a</t><br/><t>c</t></r></p>`,
		},
		"markup stays text":     {`<p>«a &amp; b»</p>`, "a & b", "<x> & \x00y", `<p>«&lt;x&gt; &amp; y»</p>`},
		"part of a number":      {`<p>«2030, 30.50, 1,30 or 30.»</p>`, "30", "45", `<p>«2030, 30.50, 1,30 or 45.»</p>`},
		"a list's number":       {item + `«Fees»</p>`, "2. Fees", "2. Prices", item + `«Prices»</p>`},
		"a new paragraph":       {item + bold + `a»«.»</p>`, "a", "a\n\nb", item + bold + `a»</p>` + item + bold + `b»«.»</p>`},
		"a section is not cut":  {`<p><pPr><sectPr/></pPr>«a»</p>`, "a", "a\nb", `<p><pPr><sectPr/></pPr><r><t xml:space="preserve">a</t><br/><t xml:space="preserve">b»</p>`},
		"an emptied paragraph":  {item + `«a»</p><p>«b»</p><p>«c»</p>`, "a\n\nb", "", `<p>«c»</p>`},
		"a cell keeps its last": {`<tc><p>«a»</p></tc><p/>`, "a", "", `<tc><p><r></r></p></tc><p/>`},
		"in two paragraphs":     {`<p>«a b»</p><p/><p>«c d»</p>`, "b\n\nc", "x\ny", `<p>«a x»</p><p/><p>«y d»</p>`},
		"a bound content control": {
			`<sdt><sdtPr><showingPlcHdr/><dataBinding/></sdtPr><sdtContent><p>«Ti»«tle»</p></sdtContent></sdt>`, "Title", "Offer",
			`<sdt><sdtPr></sdtPr><sdtContent><p><r></r>«Offer»</p></sdtContent></sdt>`,
		},
		"a text box and its copy": {
			`<p>«f»<r><Choice><p>«box»</p></Choice><Fallback><p>«box»</p></Fallback></r>«g»</p>`, "box", "lid",
			`<p>«f»<r><Choice><p>«lid»</p></Choice><Fallback><p>«lid»</p></Fallback></r>«g»</p>`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			edited, err := Edit(t.Context(), section(docx(t, c.body)), []Replacement{{Old: c.old, New: c.new}})
			if err != nil {
				t.Fatal(err)
			}
			if got, want := unpack(t, edited.Content)["word/document2.xml"], wrap("body", c.want); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		})
	}
}

func TestEditReachesEveryStoryAndCopiesTheRest(t *testing.T) {
	original := docx(t, `<p>«Ann pays Bo»</p>`, file{"word/header1.xml", wrap("hdr", `<p>«Ann»</p>`)}, file{"word/footer2.xml", wrap("ftr", `<p>«Page»</p>`)},
		file{"word/footnotes.xml", wrap("footnotes", `<p>«Bo»</p>`)}, file{"word/comments.xml", wrap("comments", `<p>«Ann»</p>`)},
		file{"word/settings.xml", wrap("settings", `<trackRevisions/>`)})
	edited, err := Edit(t.Context(), section(original), []Replacement{{"Ann", "Bo", true}, {"Bo", "Ann", true}})
	if err != nil {
		t.Fatal(err)
	}
	parts := unpack(t, edited.Content)
	for name, want := range map[string]string{"document2": "Bo pays Ann", "header1": "Bo", "footnotes": "Ann", "comments": "Ann"} {
		if got := textOf(t, parts["word/"+name+".xml"]); got != want {
			t.Errorf("%s has %q", name, got)
		}
	}
	if !bytes.Equal(packed(t, original, "word/footer2.xml"), packed(t, edited.Content, "word/footer2.xml")) {
		t.Error("the footer was packed anew")
	}
	expect.Contains(t, edited.Remarks[0](i18n.Current())+edited.Notes[0](i18n.Current()), "“Ann” is replaced in 2 places.", "not marked as tracked")
}

func packed(t *testing.T, content []byte, name string) []byte {
	r, _ := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	for _, f := range r.File {
		if raw, err := f.OpenRaw(); err == nil && f.Name == name {
			data, _ := io.ReadAll(raw)
			return data
		}
	}
	t.Fatal(name, "is missing")
	return nil
}

func TestEditRefuses(t *testing.T) {
	good := docx(t, `<p>«one fee»</p><p>«two fees»</p>`)
	for want, c := range map[string]struct {
		file         []byte
		replacements []Replacement
	}{
		"“one fee” (document); “two fees” (document)": {good, []Replacement{{Old: "fee", New: "x"}}},
		"“fee two” is not in it":                      {good, []Replacement{{Old: "fee two", New: "x"}}},
		"would join paragraphs":                       {good, []Replacement{{Old: "fee\ntwo", New: "fee and two"}}},
		"overlaps":                                    {good, []Replacement{{Old: "one fee", New: "x"}, {Old: "one", New: "y"}}},
		"is empty":                                    {good, []Replacement{{New: "x"}}},
		"by itself":                                   {good, []Replacement{{Old: "one", New: "one"}}},
		"between 1 and":                               {good, nil},
		"cut short":                                   {good[:len(good)/2], []Replacement{{}}},
		"damaged":                                     {docx(t, "<p>"), []Replacement{{}}},
		"old format":                                  {[]byte("\xD0\xCF\x11\xE0\xA1\xB1"), []Replacement{{}}},
		"file_edit":                                   {[]byte("one fee"), []Replacement{{}}},
		"not a Word document":                         {docx(t, "<sheets/>"), []Replacement{{}}},
	} {
		if _, err := Edit(t.Context(), section(c.file), c.replacements); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestReplacingAcrossRunsIsReplacingInPlainText(t *testing.T) {
	vocabulary := []string{"a", "ab", "b", "é", "合同", "&", "<", "😀", "."}
	between := []string{"»«", "»<proofErr/>«", "»<hyperlink>«»</hyperlink>«", "»<del><r><delText>ab</delText></r></del>«", "</t><lastRenderedPageBreak/><t>"}
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		phrase := func(words int) (text string) {
			for range words {
				text += vocabulary[random.IntN(len(vocabulary))] + " "[:random.IntN(2)]
			}
			return text
		}
		text, body := []rune(phrase(30)+"."), "<p>«"
		for _, r := range text {
			if body += escape(string(r)); random.IntN(3) == 0 {
				body += between[random.IntN(len(between))]
			}
		}
		start := random.IntN(len(text) - 8)
		r := Replacement{Old: string(text[start : start+1+random.IntN(8)]), New: phrase(random.IntN(5)), All: true}
		if r.Old == r.New || r.Old == " " {
			continue
		}
		edited, err := Edit(t.Context(), section(docx(t, body+"»</p>")), []Replacement{r})
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if got, want := textOf(t, unpack(t, edited.Content)["word/document2.xml"]), strings.ReplaceAll(string(text), r.Old, r.New); got != want {
			t.Errorf("seed %d, %v:\ngot  %q\nwant %q", seed, r, got, want)
		}
	}
}

func FuzzEdit(f *testing.F) {
	f.Add(`<p><pPr><b/></pPr>«a b»<r><tab/><br type="page"/><t>c</t></r></p><p><hyperlink>«d’»</hyperlink></p><p/>`, "b c\nd", "x\ty\nz'")
	f.Add(`<sdt><sdtPr><dataBinding/></sdtPr><p>«a»<r><Fallback><p>«a»</p></Fallback></r></p></sdt>`, "a", "a\nb")
	f.Fuzz(func(t *testing.T, body, old, with string) {
		if edited, err := Edit(t.Context(), section(docx(t, body)), []Replacement{{old, with, true}}); err == nil {
			unpack(t, edited.Content)
		}
	})
}

func TestAReplacementWithinAWordIsNoted(t *testing.T) {
	edited, err := Edit(t.Context(), section(docx(t, `<p>«Ann signs»</p><p>«the Annex»</p>`)), []Replacement{{"Ann", "Bo", true}})
	if err != nil {
		t.Fatal(err)
	}
	if want := "“Ann” is replaced within longer words: “the Annex” (document)."; len(edited.Notes) != 1 || edited.Notes[0].English() != want {
		t.Errorf("got %q, want %q", edited.Notes, want)
	}
}
