package compare

import (
	"fmt"
	"slices"
	"strings"

	"steward/internal/document"
	"steward/internal/phrase"
)

const (
	// rowBytes is the size from which a difference goes on in another row.
	rowBytes = 2500
	// The edits of a paragraph only point at what its excerpts show in full, so they are kept short.
	maxEdits  = 12
	editRunes = 60
)

// A Row is a part of a report for the model, with the excerpts that it shows.
type Row struct {
	Text     string
	Old, New []Excerpt
}

// Summary says what was compared, how much differs, and what could not be compared.
func Summary(before, after Version, differences []Difference) string {
	counts := map[Kind]int{}
	for _, d := range differences {
		counts[d.Kind]++
	}
	var tally []string
	for _, kind := range []Kind{Changed, Added, Removed, Moved} {
		if counts[kind] > 0 {
			tally = append(tally, fmt.Sprintf("%d %s", counts[kind], kind))
		}
	}
	gaps := append(before.gaps(), after.gaps()...)
	verdict := "Paragraphs: " + strings.Join(tally, ", ") + "."
	switch {
	case len(tally) > 0:
	case len(differences) > 0:
		verdict = "Only the slight differences below were found."
	case len(gaps) > 0:
		verdict = "The text that could be read is the same, but that does not show that the documents are."
	case before.Format == after.Format && !slices.EqualFunc(before.Pages, after.Pages, func(a, b document.Page) bool { return a.Text == b.Text }):
		verdict = "Their words are the same, but spacing, breaks or the shapes of signs differ."
	default:
		verdict = "Their text is the same."
	}
	head := fmt.Sprintf("Old: %s (%s). New: %s (%s). %s Spacing, formatting and pictures were not compared.",
		before.Name, phrase.English.Count(before.PageCount, "page"), after.Name, phrase.English.Count(after.PageCount, "page"), verdict)
	return strings.Join(append([]string{head}, gaps...), "\n")
}

func (v Version) gaps() (gaps []string) {
	const mislead = "[%s: %s not compared, so what the other document says there shows as added or removed. Tell the user.]"
	var scans, recognised []int
	for _, page := range v.Pages {
		if page.Scan {
			scans = append(scans, page.Number)
		} else if page.RecognisedBy != "" {
			recognised = append(recognised, page.Number)
		}
	}
	if len(recognised) > 0 {
		gaps = append(gaps, fmt.Sprintf("[%s: the text of %s was recognised from scans, so a difference there may be a misreading. Tell the user.]",
			v.Name, phrase.Clip(document.NamePages(recognised), 200)))
	}
	if len(scans) > 0 {
		gaps = append(gaps, fmt.Sprintf(mislead, v.Name, "the scans on "+phrase.Clip(document.NamePages(scans), 200)+" were not read and"))
	}
	if v.Rest != "" {
		gaps = append(gaps, fmt.Sprintf(mislead, v.Name, fmt.Sprintf("pages %s are past the limit of %d MB of text, or of scans in one read, and were", v.Rest, MaxBytes>>20)))
	}
	if v.Note != "" {
		gaps = append(gaps, fmt.Sprintf("[%s: %s]", v.Name, v.Note))
	}
	return gaps
}

// Rows shows each difference in a row, and a long one in several. The excerpts have no marks in
// them, so that they can be quoted as they stand.
func Rows(differences []Difference) (rows []Row) {
	for _, d := range differences {
		row := Row{Text: "\n" + d.heading()}
		show := func(side string, e Excerpt) {
			if len(row.Text)+len(e.Text) > rowBytes && len(row.Old)+len(row.New) > 0 {
				rows, row = append(rows, row), Row{Text: fmt.Sprintf("(%s, continued)", d.Kind)}
			}
			row.Text += fmt.Sprintf("\n  %s, page %d: %s", side, e.Page, e.Text)
		}
		for _, e := range d.Old {
			show("old", e)
			row.Old = append(row.Old, e)
		}
		for _, e := range d.New {
			show("new", e)
			row.New = append(row.New, e)
		}
		rows = append(rows, row)
	}
	return rows
}

func (d Difference) heading() string {
	title, most := strings.ToUpper(string(d.Kind[:1]))+string(d.Kind[1:]), maxEdits
	switch {
	case d.Kind == Renumbered || d.Kind == Rejoined:
		if most = listLength; d.Kind == Rejoined {
			title = "Only a hyphen or a space differs, perhaps from a line break"
		}
		title += fmt.Sprintf(", from old page %d and new page %d on", d.Edits[0].OldPage, d.Edits[0].NewPage)
	case d.Running:
		title += " in the header or footer"
	case d.Kind == Moved && len(d.Edits) > 0:
		title += " and changed"
	}
	var edits []string
	for _, e := range d.Edits[:min(len(d.Edits), most)] {
		edits = append(edits, e.String())
	}
	if len(d.Edits) > most {
		edits = append(edits, fmt.Sprintf("and %d more", len(d.Edits)-most))
	}
	return strings.TrimSpace(title + ": " + strings.Join(edits, "; "))
}

// String marks what was taken out and put in.
func (e Edit) String() string {
	old, now := "“"+phrase.Clip(e.Old, editRunes)+"”", "“"+phrase.Clip(e.New, editRunes)+"”"
	switch {
	case e.Old == "":
		return "inserted " + now
	case e.New == "":
		return "deleted " + old
	}
	return old + " → " + now
}

// Shown returns all the pages of v with only the text of excerpts, which is what can be cited.
func (v Version) Shown(excerpts []Excerpt) []document.Page {
	texts := map[int][]string{}
	for _, e := range excerpts {
		texts[e.Page] = append(texts[e.Page], e.Text)
	}
	pages := make([]document.Page, len(v.Pages))
	for i, page := range v.Pages {
		pages[i] = page.Only(texts[page.Number])
	}
	return pages
}
