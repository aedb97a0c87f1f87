package compare

import (
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

// Preview shows differences to the user.
func Preview(differences []Difference) *protocol.Preview {
	preview := &protocol.Preview{Kind: protocol.PreviewComparison, Summary: phrase.Count(len(differences), "difference")}
	for _, d := range differences {
		runs := d.Runs
		for i := 0; d.Runs == nil && i < len(d.Edits); i++ {
			runs = append(runs, protocol.Run{Text: d.Edits[i].Old, Removed: true}, protocol.Run{Text: d.Edits[i].New, Added: true}, protocol.Run{Text: " "})
		}
		preview.Revisions = append(preview.Revisions, protocol.Revision{Place: d.place(), Runs: runs})
	}
	return preview
}

func (d Difference) place() string {
	switch {
	case d.Kind == Renumbered:
		return i18n.Text("Renumbered")
	case d.Kind == Rejoined:
		return i18n.Text("Only a hyphen or a space differs")
	case d.Running:
		return i18n.Text("Header or footer")
	case d.Kind == Removed:
		return i18n.Sprintf("Removed from page %d", d.Old[0].Page)
	case d.Kind == Added:
		return i18n.Sprintf("Added on page %d", d.New[0].Page)
	case d.Kind == Moved:
		return i18n.Sprintf("Moved from page %d to page %d", d.Old[0].Page, d.New[0].Page)
	}
	return i18n.Sprintf("Changed on page %d", d.New[0].Page)
}

// runs gives the present words of a paragraph with its changes, and "…" for those far from any.
func (c *comparison) runs(old, now []word, changes []change) (runs []protocol.Run) {
	same := func(s span) {
		text := c.after.run(now, s)
		if s.len() > 3*contextWords {
			text = c.after.run(now, span{s.start, s.start + contextWords}) + " …" + c.after.run(now, span{s.end - contextWords, s.end})
		}
		runs = append(runs, protocol.Run{Text: text})
	}
	at := 0
	for _, ch := range changes {
		same(span{at, ch.now.start})
		gone, come := c.before.run(old, ch.old), c.after.run(now, ch.now)
		if strings.HasPrefix(gone, " ") && strings.HasPrefix(come, " ") { // the space is no part of the change
			runs[len(runs)-1].Text += " "
			gone, come = gone[1:], come[1:]
		}
		runs = append(runs, protocol.Run{Text: gone, Removed: true}, protocol.Run{Text: come, Added: true})
		at = ch.now.end
	}
	same(span{at, len(now)})
	return slices.DeleteFunc(runs, func(r protocol.Run) bool { return r.Text == "" })
}
