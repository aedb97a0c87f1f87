package convert

import "testing"

func open(styles, body string) parts {
	return parts{"content.xml": `<document-content><automatic-styles>` + styles + `</automatic-styles><body>` + body + `</body></document-content>`}
}

func openText() parts {
	doc := open(`<style name="T1"><text-properties display="none"/></style>
		<list-style name="L"><list-level-style-number level="1" num-format="1" num-suffix="." start-value="3"/>
		<list-level-style-number level="2" num-format="a" display-levels="2"/><list-level-style-bullet level="3"/></list-style>`,
		`<text><tracked-changes>
		<changed-region id="d"><deletion><change-info><creator>Buyer</creator></change-info><p>500</p></deletion></changed-region>
		<changed-region id="i"><insertion><change-info><creator>Buyer</creator></change-info></insertion></changed-region></tracked-changes>
		<h outline-level="1">Terms</h>
		<p>Pay<s c="999999999"/><change change-id="d"/><change-start change-id="i"/>600<change-end change-id="i"/><note><note-citation>1</note-citation>`+
			`<note-body><p>Net.</p></note-body></note> <annotation name="a"><creator>Seller</creator><p>When?</p></annotation>soon`+
			`<annotation-end name="a"/><span style-name="T1"> or never</span>.<frame><image/><desc>A seal</desc></frame></p>
		<list style-name="L" id="first"><list-item><p>Three</p><p>More</p><list><list-item><p>Sub</p>
			<list><list-item><p>Bullet</p></list-item></list></list-item></list></list-item></list>
		<list style-name="L"><list-item start-value="8"><p>Apart</p></list-item></list>
		<list style-name="L" continue-list="first"><list-item><p><a href="https://example.com">Four</a></p></list-item></list></text>`)
	doc["styles.xml"] = `<document-styles><styles><outline-style><outline-level-style level="1" num-format="I" num-prefix="Part "/></outline-style></styles>
		<master-styles><master-page><footer><p>Draft</p></footer></master-page></master-styles></document-styles>`
	return doc
}

func TestOpenDocumentText(t *testing.T) {
	openText().as(t, OpenDocument).gives(t,
		"# Part I Terms", "Pay 600 soon.", "[Tracked changes by Buyer: Pay [-500-]{+600+} soon.]", "[Hidden text: or never]",
		`[Footnote 1 after "Pay 600": Net.]`, `[Comment by Seller on "soon": When?]`, "[Picture: A seal]",
		"3. Three", "More", "  3.a Sub", "    - Bullet", "8. Apart", "4. Four", `[Link "Four": https://example.com]`, "[Footer: Draft]")
}

func openSheets() parts {
	const rest = `<table-cell number-columns-repeated="16381"/></table-row>`
	return open(`<style name="ta2"><table-properties display="false"/></style>`, `<spreadsheet><table name="Costs">
		<table-row><table-cell number-rows-spanned="2"><p>Tea</p></table-cell><table-cell number-columns-repeated="2"><p>€3.00</p></table-cell>`+rest+`
		<table-row><covered-table-cell/><table-cell/><table-cell><p>4</p></table-cell>`+rest+`
		<table-row number-rows-repeated="2"><table-cell><p>same</p></table-cell>`+rest+`
		<table-row number-rows-repeated="1048572">`+rest+`</table><table name="Old" style-name="ta2"/></spreadsheet>`)
}

func TestOpenDocumentSheets(t *testing.T) {
	book := openSheets().as(t, OpenDocument)
	book.gives(t, "# Costs", "| Tea | €3.00 | €3.00 |", "|---|---|---|", "| ↑ | | 4 |", "| same | | |", "| same | | |",
		"[A cell with ↑ is merged with the one above]", "# Old", "[This sheet is hidden]")
	if pages := book.text(t).Pages; len(pages) != 2 || pages[1].Label != "Old" {
		t.Errorf("got %q", pages)
	}
}

func TestOpenDocumentSlides(t *testing.T) {
	open(`<style name="dp2"><drawing-page-properties visibility="hidden"/></style>`, `<presentation><page style-name="dp2">
		<custom-shape><p>Shape</p></custom-shape><frame class="title"><text-box><p>Plan</p></text-box></frame>
		<notes><frame><text-box><p>Slowly.</p></text-box></frame></notes></page></presentation>`).as(t, OpenDocument).gives(t,
		"# Plan", "[This slide is hidden in the show]", "Shape", "[Speaker notes: Slowly.]")
}

func TestLockedOpenDocument(t *testing.T) {
	parts{"META-INF/manifest.xml": `<manifest><file-entry><encryption-data/></file-entry></manifest>`, "content.xml": "\x8f\x02"}.
		as(t, OpenDocument).refuses(t, "locked with a password")
}

func TestCellsThatOnlyStoreAValue(t *testing.T) {
	open("", `<spreadsheet><table name="S"><table-row><table-cell date-value="2026-03-04"/><table-cell value="12.5"/>
		<table-cell value="0"><p/></table-cell></table-row></table></spreadsheet>`).as(t, OpenDocument).
		gives(t, "# S", "| 2026-03-04 | 12.5 |", "|---|---|")
}
