package narrate

import (
	"fmt"
	"strconv"
	"strings"

	"steward/internal/phrase"
	"steward/internal/preview"
	"steward/protocol"
)

// Row tells of one effect of a card: a clause, and then all that there is to see of it.
func (w Workspace) Row(effect protocol.Effect) (lines []Line) {
	switch {
	case effect.Command != nil:
		lines = command(*effect.Command)
	case effect.Send != nil:
		lines = send(effect)
	default:
		lines = []Line{Say(Plain, "", "%s", phrase.Row(effect, phrase.Proposed, w.Show))}
	}
	return append(append(lines, Warnings(effect.Warnings)...), content(effect)...)
}

// Warnings marks each of the host's warnings.
func Warnings(warnings []string) (lines []Line) {
	for _, warning := range warnings {
		lines = append(lines, Say(Warning, "! ", "%s", warning))
	}
	return lines
}

// Remarks are what the host says of a card as a whole.
func Remarks(card protocol.Card) (lines []Line) {
	for _, note := range card.Notes {
		lines = append(lines, Say(Aside, "", "%s", note))
	}
	lines = append(lines, Warnings(card.Warnings)...)
	for _, grant := range card.Grants {
		lines = append(lines, Say(Warning, "+ ", "%s", grant))
	}
	return lines
}

// Claim labels what the model said with a card's calls, if anything.
func Claim(card protocol.Card) []Line {
	if card.Quote == "" {
		return nil
	}
	return []Line{Say(Aside, "", "The model says (unchecked): “%s”", card.Quote)}
}

// Undoable says whether undo can take back a card's effects.
func Undoable(card protocol.Card) Line {
	if card.Undoable {
		return Say(Good, "", "This can be undone.")
	}
	return Say(Warning, "", "Not all of this can be undone.")
}

// Question says who asks what.
func Question(q protocol.Question) []Line {
	if q.Server == "" {
		return []Line{Say(Plain, "", "The model asks: “%s”", q.Text)}
	}
	lines := []Line{Say(Plain, "", "The MCP server %s asks this. Your answer goes to it, and approves nothing.", q.Server)}
	for text := range strings.Lines(q.Text) {
		lines = append(lines, Say(Verbatim, "  │ ", "%s", strings.TrimSpace(text)))
	}
	if q.Link != "" {
		lines = append(lines, Say(Plain, "  ", "It wants you to open %s", q.Link))
	}
	return lines
}

// Options has a numbered line for each option of a question.
func Options(q protocol.Question) (lines []Line) {
	for i, option := range q.Options {
		if option == q.Recommended {
			option += " (recommended, and taken if no one answers)"
		}
		lines = append(lines, Say(Plain, fmt.Sprintf("%d. ", i+1), "%s", option))
	}
	return lines
}

// send shows who is told, and every character that they are told.
func send(effect protocol.Effect) []Line {
	s := effect.Send
	lines := []Line{Say(Plain, "", "%s", phrase.Row(effect, phrase.Proposed, nil))}
	switch to := phrase.Exact(s.Recipient()); {
	case s.StaysInBrowser():
	case s.Channel != protocol.ChannelBrowser || s.Opens():
		lines = append(lines, Say(Verbatim, "To: ", "%s", to))
	case s.Action == protocol.ActionSubmit:
		lines = append(lines, Say(Verbatim, "To: ", "%s", s.URL))
	default:
		lines = append(lines, Say(Verbatim, "To: ", "%s", to), Say(Verbatim, "Page: ", "%s", s.URL))
	}
	for text := range strings.Lines(s.Payload) {
		lines = append(lines, Line{Verbatim, "> ", phrase.Exact(strings.TrimSuffix(text, "\n"))})
	}
	return lines
}

// command has the text before what holds it, since a terminal keeps the last lines in view.
func command(c protocol.Command) []Line {
	verb, folder := "run", "in "+c.Folder
	if c.Language == protocol.CommandPython {
		verb = "run Python"
	}
	if c.Follows {
		folder = "where the command before it ends"
	}
	lines := []Line{Say(Plain, "", "%s %s, for at most %s:", verb, folder, phrase.Count(c.Seconds, "second"))}
	script := strings.Split(strings.TrimSuffix(c.Text, "\n"), "\n")
	width := len(strconv.Itoa(len(script)))
	for i, text := range script {
		lead := fmt.Sprintf("%*d  ", width, i+1)
		if len(script) == 1 && c.Language != protocol.CommandPython {
			lead = "$ "
		}
		lines = append(lines, Line{Verbatim, lead, phrase.Exact(text)})
	}
	return append(lines, confinement(c)...)
}

// confinement says what will hold a command.
func confinement(c protocol.Command) []Line {
	const confined = "Confined: it writes only in the workspace, reads only the granted folders and the system's, and "
	held := c.Confinement
	switch {
	case held.Full() && c.Network:
		return []Line{Say(Plain, "", confined+"may use the network.")}
	case held.Full():
		return []Line{Say(Aside, "", confined+"has no network.")}
	case held == nil:
		return Warnings([]string{"Not confined: it can do all that you can."})
	}
	lines := Warnings([]string{"Not confined: " + phrase.Paragraph(held.Gaps...)})
	if held.Remedy != "" {
		lines = append(lines, Say(Plain, "", "%s", held.Remedy))
	}
	return lines
}

// content shows what a row writes. In a terminal, a table's own text is as good as a grid.
func content(effect protocol.Effect) []Line {
	if entry := effect.Entry; entry != nil && entry.Shelf == protocol.ShelfRoutines {
		return Quote("", strings.Join(phrase.Terms(effect), "\n"))
	}
	if entry := effect.Entry; entry != nil && entry.Text != "" && entry.Text != phrase.EntryName(*entry) {
		return Quote("", entry.Text)
	}
	if effect.Preview != nil && effect.Preview.Kind != protocol.PreviewTable {
		return Quote("", strings.Join(preview.Lines(effect.Preview), "\n"))
	}
	lines := Quote("", effect.Diff)
	for i, line := range lines {
		if strings.HasPrefix(line.Text, "+") {
			lines[i].Tone = Added
		} else if strings.HasPrefix(line.Text, "-") {
			lines[i].Tone = Removed
		}
	}
	return lines
}
