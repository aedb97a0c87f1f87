package convert

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func shapeOf(placeholder, paragraphs string) string {
	return `<sp><nvSpPr><cNvPr/><nvPr>` + placeholder + `</nvPr></nvSpPr><txBody>` + paragraphs + `</txBody></sp>`
}

func drawn(properties, text string) string {
	return `<p>` + properties + `<r><t>` + text + `</t></r></p>`
}

func slideOf(attributes, shapes string) string {
	return `<sld` + namespaces + attributes + `><cSld><spTree>` + shapes + `</spTree></cSld></sld>`
}

func deck() parts {
	const numbered = `<pPr><buAutoNum type="alphaLcParenR" startAt="2"/></pPr>`
	tc := func(attributes, text string) string {
		return `<tc` + attributes + `><txBody>` + drawn("", text) + `</txBody></tc>`
	}
	return parts{
		"ppt/presentation.xml": `<presentation` + namespaces + `><sldIdLst><sldId id="256" r:id="slides/slide2.xml"/>
			<sldId id="257" r:id="slides/slide3.xml"/><sldId id="258" r:id="slides/slide1.xml"/></sldIdLst></presentation>`,
		"ppt/_rels/presentation.xml.rels": relations("slide", "slides/slide1.xml", "slide", "slides/slide2.xml",
			"slide", "slides/slide3.xml", "authors", "authors.xml"),
		"ppt/authors.xml": `<authorLst><author id="{A}" name="Buyer"/></authorLst>`,
		"ppt/slides/slide2.xml": slideOf("", shapeOf(`<ph idx="1"/>`, drawn("", "Point")+drawn(`<pPr lvl="1"/>`, "Detail")+
			drawn(numbered, "Second")+drawn(numbered, "Third"))+shapeOf(`<ph type="title"/>`, drawn("", "Plan"))+
			shapeOf(`<ph type="sldNum"/>`, drawn("", "1"))+`<grpSp><nvGrpSpPr><cNvPr hidden="1"/></nvGrpSpPr>`+shapeOf("", drawn("", "Old"))+`</grpSp>`),
		"ppt/slides/_rels/slide2.xml.rels": relations("notesSlide", "../notes.xml", "comments", "../comments.xml"),
		"ppt/notes.xml":                    slideOf("", shapeOf(`<ph type="body"/>`, drawn("", "Speak slowly."))+shapeOf(`<ph type="sldNum"/>`, drawn("", "1"))),
		"ppt/comments.xml": `<cmLst><cm authorId="{A}" created="2026-03-04T10:00"><replyLst><reply><txBody>` + drawn("", "Yes.") +
			`</txBody></reply></replyLst><txBody>` + drawn("", "Sure?") + `</txBody></cm></cmLst>`,
		"ppt/slides/slide3.xml": slideOf("", ""),
		"ppt/slides/slide1.xml": slideOf(` show="0"`, `<graphicFrame><tbl><tr>`+tc(` rowSpan="2"`, "Tea")+tc("", "3")+`</tr><tr>`+
			tc(` vMerge="1"`, "stale")+tc("", "4")+`</tr></tbl></graphicFrame><graphicFrame><relIds r:dm="../data.xml"/></graphicFrame>`),
		"ppt/slides/_rels/slide1.xml.rels": relations("diagramData", "../data.xml"),
		"ppt/data.xml":                     `<dataModel><pt/><pt><t>` + drawn("", "Order") + `</t></pt><pt><t>` + drawn("", "Ship") + `</t></pt></dataModel>`,
	}
}

func TestEachSlideIsThePageOfItsNumber(t *testing.T) {
	want := []Page{
		{Label: "Plan", Text: "# Plan\n\n- Point\n  - Detail\nb) Second\nc) Third\n[Hidden text: Old]\n[Speaker notes: Speak slowly.]\n" +
			"[Comment by Buyer (2026-03-04): Sure?]\n[Comment: Yes.]\n"},
		{},
		{Text: "[This slide is hidden in the show]\n\n| Tea | 3 |\n|---|---|\n| ↑ | 4 |\n\n" +
			"[A cell with ↑ is merged with the one above]\n[Diagram: Order; Ship]\n"},
	}
	if diff := cmp.Diff(want, deck().as(t, PPTX).text(t).Pages); diff != "" {
		t.Error(diff)
	}
}

func TestAMissingSlideIsNotPassedOver(t *testing.T) {
	damaged := deck()
	delete(damaged, "ppt/slides/slide3.xml")
	damaged.as(t, PPTX).refuses(t, "ppt/slides/slide3.xml is missing or broken")
}
