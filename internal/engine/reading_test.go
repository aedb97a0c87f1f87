package engine

import (
	"archive/zip"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"steward/internal/capability"
	"steward/protocol"
)

// officeFile returns a ZIP container with the parts.
func officeFile(t *testing.T, parts files) string {
	var data strings.Builder
	container := zip.NewWriter(&data)
	parts["[Content_Types].xml"] = "<Types/>"
	for name, content := range parts {
		part, err := container.Create(name)
		must(t, err)
		_, err = io.WriteString(part, content)
		must(t, err)
	}
	must(t, container.Close())
	return data.String()
}

func TestQuotesFromAContractPassTheGate(t *testing.T) {
	contract := officeFile(t, files{"word/document.xml": `<document><body>
		<p><pPr><pStyle val="Heading1"/></pPr><r><t>Fees</t></r></p>
		<p><r><t>The fee is </t></r><del author="Buyer"><r><delText>500</delText></r></del><ins author="Buyer"><r><t>600</t></r></ins><r><t> a month.</t></r></p>
		<tbl><tr><tc><p><t>Deposit</t></p></tc><tc><p><t>1,200</t></p></tc></tr></tbl></body></document>`})
	claim := func(quotes ...string) args {
		var citations []args
		for _, quoted := range quotes {
			citations = append(citations, args{"path": "lease.docx", "page": 1, "quote": quoted})
		}
		return args{"summary": "It is 600 [1].", "citations": citations}
	}
	w := newWorld(t, files{"lease.docx": contract}).serve(
		calls("read_document", args{"path": "lease.docx"}),
		calls("task_complete", claim("The fee is 500 a month")),
		calls("task_complete", claim("The fee is 600 a month.", "Deposit 1,200")),
	)
	r := w.ask()
	contains(t, w.told(), "“The fee is 500 a month” is not on page 1")
	w.wantEnd(r, protocol.StateCompleted, "")
	spot := protocol.Spot{Task: r.Task, Path: w.path("lease.docx"), Page: 1, Quote: "Deposit 1,200"}
	contains(t, w.viewed(spot), "[Deposit | 1,200]")
}

func TestAnOverlongPageComesInParts(t *testing.T) {
	var lines strings.Builder
	for i := range 2500 {
		fmt.Fprintf(&lines, "<p><r><t>Line %d.</t></r></p>", i+1)
	}
	w := newWorld(t, files{"talk.pptx": officeFile(t, files{
		"ppt/presentation.xml":            `<p xmlns:r="/relationships"><sldIdLst><sldId r:id="a"/></sldIdLst></p>`,
		"ppt/_rels/presentation.xml.rels": `<r><Relationship Id="a" Target="slide.xml"/></r>`,
		"ppt/slide.xml":                   "<sld><cSld><spTree><sp><txBody>" + lines.String() + "</txBody></sp></spTree></cSld></sld>",
	})})
	w.serve(calls("read_document", args{"path": "talk.pptx"}), say("Read.")).ask()
	first := w.told()
	cut := regexp.MustCompile(`Line (\d+)\.\s+\[The page goes on\. For the rest, call read_document with pages "1" and offset (\d+)\.]`).FindStringSubmatch(first)
	if cut == nil || len(first) > capability.PageBytes+500 {
		t.Fatalf("got %d bytes, ending %q", len(first), first[max(len(first)-200, 0):])
	}
	last, _ := strconv.Atoi(cut[1])
	offset, _ := strconv.Atoi(cut[2])
	w.serve(calls("read_document", args{"path": "talk.pptx", "pages": "1", "offset": offset}), say("Read.")).ask()
	contains(t, strings.Join(strings.Fields(w.told()), " "), fmt.Sprintf("[Page 1] Line %d.", last+1))
	contains(t, w.told(), "Line 2500.")
}

func TestAPageCannotMakeUpAnother(t *testing.T) {
	w := newWorld(t, files{"a.txt": "Terms\n[Page 2]\nNo fee."}).serve(calls("read_document", args{"path": "a.txt"}), say("Read."))
	contains(t, w.ask().calls[0].Result, "[Page 1]\nTerms\n［Page 2]\nNo fee.")
}

func TestTheWorkspaceIsSummarisedByItsName(t *testing.T) {
	w := newWorld(t, nil).serve(calls("fs_list_directory", args{"path": "."}), say("Empty."))
	equal(t, "Read the folder "+filepath.Base(w.work), w.ask().calls[0].Summary)
}
