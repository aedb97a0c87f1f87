package convert

import (
	"fmt"
	"strings"
	"testing"
)

// word returns a document of a body, and of further parts that are named after their kind.
func word(body string, more parts) parts {
	doc := parts{
		"_rels/.rels":        relations("officeDocument", "/word/document2.xml"),
		"word/document2.xml": `<w:document` + namespaces + `><w:body>` + body + `</w:body></w:document>`,
	}
	links := []string{"hyperlink", "https://example.com/terms"}
	for name, content := range more {
		doc["word/"+name] = content
		links = append(links, strings.TrimRight(strings.TrimSuffix(name, ".xml"), "12"), name)
	}
	doc["word/_rels/document2.xml.rels"] = relations(links...)
	return doc
}

func r(text string) string { return `<w:r><w:t xml:space="preserve">` + text + `</w:t></w:r>` }

func para(properties string, runs ...string) string {
	return `<w:p><w:pPr>` + properties + `</w:pPr>` + strings.Join(runs, "") + `</w:p>`
}

func say(text string) string { return para("", r(text)) }

func formatted(properties, text string) string {
	return `<w:r><w:rPr>` + properties + `</w:rPr><w:t>` + text + `</w:t></w:r>`
}

func fieldOf(instruction, result string) string {
	return `<w:r><w:fldChar w:fldCharType="begin"/></w:r>` + instruction +
		`<w:r><w:fldChar w:fldCharType="separate"/></w:r>` + r(result) + `<w:r><w:fldChar w:fldCharType="end"/></w:r>`
}

func TestWordHeadings(t *testing.T) {
	styles := `<styles><style styleId="berschrift2"><name val="heading 2"/></style>
		<style styleId="Clause"><basedOn val="berschrift2"/></style>
		<style styleId="Body"><basedOn val="Clause"/><pPr><outlineLvl val="9"/></pPr></style>
		<style styleId="Ring"><basedOn val="Ring"/></style></styles>`
	var body strings.Builder
	for _, style := range []string{"berschrift2", "Clause", "Body", "Ring", "Heading3"} {
		body.WriteString(para(`<w:pStyle w:val="`+style+`"/>`, r(style)))
	}
	body.WriteString(para(`<w:outlineLvl w:val="0"/>`, r("Direct"), `<w:r><w:br/></w:r>`, r("level")))
	word(body.String(), parts{"styles.xml": styles}).as(t, DOCX).gives(t,
		"## berschrift2", "## Clause", "Body", "Ring", "### Heading3", "# Direct level")
}

func numbered() parts {
	level := func(at int, format, pattern, more string) string {
		return fmt.Sprintf(`<lvl ilvl="%d"><start val="1"/><numFmt val=%q/><lvlText val=%q/>%s</lvl>`, at, format, pattern, more)
	}
	numbering := `<numbering><abstractNum abstractNumId="0">` + level(0, "upperRoman", "Article %1", "") +
		level(1, "decimal", "%1.%2", `<isLgl/><pStyle val="Section"/>`) + level(2, "lowerLetter", "(%3)", `<lvlRestart val="0"/>`) +
		level(3, "bullet", "o", "") + `</abstractNum>
		<abstractNum abstractNumId="1"><numStyleLink val="Section"/></abstractNum>
		<abstractNum abstractNumId="2">` + level(0, "chineseCounting", "第%1条", "") + `</abstractNum>
		<num numId="1"><abstractNumId val="0"/></num><num numId="2"><abstractNumId val="1"/></num>
		<num numId="3"><abstractNumId val="0"/><lvlOverride ilvl="0"><startOverride val="9"/></lvlOverride></num>
		<num numId="4"><abstractNumId val="2"/></num></numbering>`
	styles := `<styles><style styleId="Section"><pPr><numPr><numId val="1"/></numPr></pPr></style></styles>`
	in := func(list, level int) string {
		return fmt.Sprintf(`<w:numPr><w:ilvl w:val="%d"/><w:numId w:val="%d"/></w:numPr>`, level, list)
	}
	const section = `<w:pStyle w:val="Section"/>`
	return word(para(in(1, 0), r("Scope"))+para(section, r("By style"))+para(in(1, 2), r("Letter"))+para(in(1, 3), r("Bullet"))+
		para(section+in(0, 0), r("Switched off"))+
		para(in(1, 0)+`<w:rPr><w:del/></w:rPr>`, `<w:del w:author="Buyer">`+r("Gone")+`</w:del>`)+
		para(in(2, 0), r("Linked"))+para(section, r("Restarted"))+para(in(1, 2), r("Never restarted"))+
		para(in(3, 0), r("Overridden"))+para(in(3, 0), r("Once"))+para(in(4, 0), r("定义")),
		parts{"numbering.xml": numbering, "styles.xml": styles})
}

func TestWordListsHaveTheirRealNumbers(t *testing.T) {
	numbered().as(t, DOCX).gives(t,
		"Article I Scope", "  1.1 By style", "    (a) Letter", "      - Bullet", "Switched off",
		"[Tracked changes by Buyer: [-Gone-]]", "Article II Linked", "  2.1 Restarted", "    (b) Never restarted",
		"Article IX Overridden", "Article X Once", "第一条 定义")
}

func TestNumerals(t *testing.T) {
	for first, want := range map[string]string{
		"a": "a k u aa", "I": "I XI XXI XXVII", "01": "01 11 21 27", "1st": "1st 11th 21st 27th",
		"一": "一 十一 二十一 二十七", "①": "① ⑪ 21 27", "?": "1 11 21 27",
	} {
		if got := fmt.Sprintln(numeral(1, first), numeral(11, first), numeral(21, first), numeral(27, first)); got != want+"\n" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := chinese(1010) + " " + chinese(110); got != "一千零一十 一百一十" {
		t.Errorf("got %q", got)
	}
}

func TestWordTables(t *testing.T) {
	tc := func(properties, content string) string {
		return `<w:tc><w:tcPr>` + properties + `</w:tcPr>` + content + `</w:tc>`
	}
	tr := func(cells ...string) string { return `<w:tr>` + strings.Join(cells, "") + `</w:tr>` }
	prices := `<w:tbl>` + tr(tc(`<w:gridSpan w:val="2"/>`, say("Item")), tc("", say("Net|gross"))) +
		tr(tc(`<w:vMerge w:val="restart"/>`, say("Tea")), tc("", say("green")+say("loose")), tc("", say("3"))) +
		`<w:sdt><w:sdtContent>` + tr(tc(`<w:vMerge/>`, say("")), tc("", say("black")), tc("", say("4"))) + `</w:sdtContent></w:sdt>` +
		tr(`<w:trPr><w:gridBefore w:val="2"/></w:trPr>`, tc("", say("7"))) +
		tr(tc("", para("", `<w:del w:author="Buyer">`+r("Coffee")+`</w:del>`))) + `</w:tbl>`
	word(`<w:tbl>`+tr(tc("", say("Beside")), tc("", prices))+`</w:tbl>`, nil).as(t, DOCX).gives(t,
		"Beside", "| Item | | Net｜gross |", "|---|---|---|", "| Tea | green loose | 3 |", "| ↑ | black | 4 |", "| | | 7 |",
		"[A cell with ↑ is merged with the one above]", "[Tracked changes by Buyer: [-Coffee-]]")
}

func annotated() parts {
	return word(para("", r("The fee is "), `<w:del w:author="Buyer"><w:r><w:delText>500</w:delText></w:r></w:del>`,
		`<w:ins w:author="Seller">`+r("6")+formatted("<w:b/>", "00")+`</w:ins>`, r(" euros"),
		`<w:r><w:footnoteReference w:id="7"/></w:r>`, r(", due "), `<w:commentRangeStart w:id="1"/>`, r("in 30 days"),
		`<w:commentRangeEnd w:id="1"/><w:r><w:commentReference w:id="1"/></w:r>`, formatted("<w:vanish/>", " or never"), r("."),
		`<w:r><w:endnoteReference w:id="7"/></w:r>`)+
		`<w:commentRangeStart w:id="2"/>`+say("Signed"), parts{
		"footnotes.xml": `<footnotes><footnote id="7">` + say("Net of VAT.") + `<p><footnoteReference id="7"/></p></footnote></footnotes>`,
		"endnotes.xml":  `<endnotes><endnote id="7">` + say("See the annex.") + `</endnote></endnotes>`,
		"comments.xml": `<comments><comment id="1" author="Buyer" date="2026-03-04T10:00:00Z">` + say("Too soon?") + `</comment>
			<comment id="2" author="Seller"><p paraId="A1">` + r("By whom?") + `</p></comment></comments>`,
		"commentsExtended.xml": `<commentsEx><commentEx paraId="A1" done="1"/></commentsEx>`,
		"header1.xml":          `<hdr>` + say("Draft") + `</hdr>`,
		"header2.xml":          `<hdr>` + say("Draft") + `</hdr>`,
		"footer1.xml":          `<ftr>` + say("Registered office") + `</ftr>`,
	})
}

func TestWordKeepsAllElseOutOfTheSentence(t *testing.T) {
	annotated().as(t, DOCX).gives(t,
		"[Header: Draft]",
		"The fee is 600 euros, due in 30 days.",
		"[Tracked changes by Buyer, Seller: The fee is [-500-]{+600+} euros, due in 30 days.]",
		"[Hidden text: or never]",
		`[Footnote 1 after "The fee is 600 euros": Net of VAT.]`,
		`[Comment by Buyer (2026-03-04) on "in 30 days": Too soon?]`,
		`[Endnote 1 after "The fee is 600 euros, due in 30 days.": See the annex.]`,
		"Signed", `[Comment by Seller, resolved, on "Signed": By whom?]`,
		"[Footer: Registered office]")
}

var wordRuns = map[string]struct {
	body string
	want []string
}{
	"no escapes": {para("", r("a_b *c* &lt;d&gt; "), formatted("<w:i/>", "[e]"), `<w:r><w:noBreakHyphen/><w:softHyphen/></w:r>`, r("f")),
		[]string{"a_b *c* <d> [e]-f"}},
	"tab stops": {para(`<w:tabs><w:tab/></w:tabs>`, r("a"), `<w:r><w:tab/></w:r>`, r("b")), []string{"a b"}},
	"raised":    {para("", r("10"), formatted(`<w:vertAlign w:val="superscript"/>`, "6")), []string{"10⁶"}},
	"struck":    {para("", formatted("<w:strike/>", "old "), formatted(`<w:strike w:val="0"/>`, "new")), []string{"old new", "[Struck through: old]"}},
	"drop cap":  {para(`<w:framePr w:dropCap="drop"/>`, r("O")) + say("nce"), []string{"Once"}},
	"joined paragraphs": {para(`<w:rPr><w:del w:author="Buyer"/></w:rPr>`, r("One")) + say("two"),
		[]string{"One", "[Tracked changes by Buyer: One[-¶-]]", "two"}},
	"link": {para("", `<w:hyperlink r:id="https://example.com/terms">`+r("the ")+r("terms")+`</w:hyperlink>`),
		[]string{"the terms", `[Link "the terms": https://example.com/terms]`}},
	"link as a field": {para("", fieldOf(`<w:r><w:instrText>HYPERLINK "https://example.com"</w:instrText></w:r>`, "here"), r(" only")),
		[]string{"here only", `[Link "here": https://example.com]`}},
	"nested fields": {para("", fieldOf(`<w:r><w:instrText>IF </w:instrText></w:r>`+fieldOf("", "inner"), "outer")), []string{"outer"}},
	"tick boxes": {para("", `<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox><w:default w:val="0"/><w:checked/></w:checkBox></w:ffData></w:fldChar>
		<w:fldChar w:fldCharType="end"/><w:sym w:font="Wingdings" w:char="F0A8"/><w:sym w:font="Symbol" w:char="F06D"/></w:r>`), []string{"☒☐μ"}},
	"content control": {para("", r("Name: "), `<w:sdt><w:sdtPr><w:alias w:val="Tenant"/><w:showingPlcHdr/></w:sdtPr><w:sdtContent>`+r("Type here")+`</w:sdtContent></w:sdt>`),
		[]string{"Name: Type here", `[Unfilled form field "Tenant" on "Type here"]`}},
	"equation": {para("", `<oMath><f><num>`+r("a+1")+`</num><den>`+r("2")+`</den></f>`+r("=")+`<sSup><e>`+r("x")+`</e><sup>`+r("2")+`</sup></sSup></oMath>`),
		[]string{"(a+1)/2=x^2"}},
	"text box": {para("", `<w:r><AlternateContent><Choice><w:drawing><w:txbxContent>`+say("Boxed")+`</w:txbxContent></w:drawing></Choice>
		<Fallback><w:pict><w:txbxContent>`+say("Boxed")+`</w:txbxContent></w:pict></Fallback></AlternateContent></w:r>`, r("Anchor")),
		[]string{"Anchor", "[Text box: Boxed]"}},
	"pictures": {para("", `<w:r><w:drawing><docPr descr="A logo"/><pic/></w:drawing><w:pict><shape><imagedata/></shape></w:pict></w:r>`),
		[]string{"[Picture: A logo]", "[Picture]"}},
	"chart": {para("", `<w:r><w:drawing><chart r:id="chart1.xml"/></w:drawing></w:r>`), []string{
		"[Chart (line): Sales]", "| Category | North | Series 2 |", "|---|---|---|", "| 2026-01-01 | 4.4 | |", "| 2026-02-01 | 1200000 | 7 |"}},
	"merged page": {`<w:altChunk r:id="page.html"/>`, []string{"# Exported"}},
}

func TestWordRuns(t *testing.T) {
	for name, c := range wordRuns {
		t.Run(name, func(t *testing.T) {
			word(c.body, parts{"chart1.xml": salesChart, "page.html": "<h1>Exported</h1>"}).as(t, DOCX).gives(t, c.want...)
		})
	}
}

func TestPartsInOtherEncodings(t *testing.T) {
	const body = `<document><body><p><t>é</t></p></body></document>`
	utf16 := []byte{0xFF, 0xFE}
	for _, char := range `<?xml version="1.0" encoding="UTF-16"?>` + body {
		utf16 = append(utf16, byte(char), 0)
	}
	latin := `<?xml version="1.0" encoding="ISO-8859-1"?>` + strings.Replace(body, "é", "\xe9", 1)
	for _, content := range []string{"\uFEFF" + body, string(utf16), latin} {
		parts{"Word/Document.xml": content}.as(t, DOCX).gives(t, "é")
	}
}

func TestOwnWordsCannotPassForAnAside(t *testing.T) {
	word(para("", r("[Struck through: the penalty]"), "<w:br/>", r("[Comment by Buyer: agreed]"))+say("[Name of the buyer]"), nil).as(t, DOCX).
		gives(t, "［Struck through: the penalty]", "［Comment by Buyer: agreed]", "[Name of the buyer]")
}
