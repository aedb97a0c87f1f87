package narrate

import (
	"fmt"
	"strings"

	"steward/internal/document"
	"steward/internal/phrase"
	"steward/protocol"
)

const rowsInReceipt = 30

// Citations numbers an answer's citations.
func (w Workspace) Citations(citations []protocol.Citation) (lines []Line) {
	for i, citation := range citations {
		place := fmt.Sprintf("page %d", citation.Page)
		if citation.Label != "" {
			place += " (" + citation.Label + ")"
		}
		lines = append(lines, Say(Aside, fmt.Sprintf("[%d] ", i+1), "%s, %s: “%s”", w.Show(citation.Path), place, phrase.Clip(citation.Quote, brief)))
	}
	return lines
}

// Receipt gives all of a receipt but its summary.
func (w Workspace) Receipt(receipt protocol.Receipt) []Line {
	lines := w.Changes(receipt.Changes)
	for _, failure := range receipt.Failures {
		lines = append(lines, Say(Bad, "✗ ", "%s: %s", failure.Capability, failure.Reason))
	}
	lines = append(lines, w.read(receipt.Read)...)
	if len(receipt.Sent) > 0 {
		lines = append(lines, Say(Aside, "", "Sent to: %s", phrase.List(receipt.Sent)))
	}
	lines = append(lines, Say(Aside, "", "Cost: %s, %s", phrase.Count(receipt.Usage.Calls, "call"), phrase.Usage(receipt.Usage)))
	if len(receipt.Models) > 1 {
		lines = append(lines, Shares(receipt.Models)...)
	}
	return append(append(lines, checks(receipt.Checks)...), notes(receipt.Notes)...)
}

// Changes lists the first changes, and every command: nothing else on the command line says which were run.
func (w Workspace) Changes(changes []protocol.Effect) (lines []Line) {
	var hidden []string
	for i, change := range changes {
		if row := w.Change(change); i < rowsInReceipt || change.Command != nil {
			lines = append(lines, Say(Plain, "• ", "%s", row))
		} else {
			hidden = append(hidden, row)
		}
	}
	for _, count := range phrase.Some(hidden, 0) {
		lines = append(lines, Say(Plain, "• ", "%s", count))
	}
	return lines
}

// Change describes a change that was made. It says what held a command, and what undo cannot take back.
func (w Workspace) Change(change protocol.Effect) string {
	row := phrase.Row(change, phrase.Done, w.Show)
	switch command := change.Command; {
	case command == nil && change.Lasting:
		return row + " (cannot be undone)"
	case command == nil:
		return row
	case !command.Confinement.Full():
		return row + ", not confined"
	case command.Network:
		return row + ", confined, with the network"
	}
	return row + ", confined"
}

// Reversal gives all that an undo or a redo did but its summary.
func (w Workspace) Reversal(reversal protocol.Reversal, didToReminders string) []Line {
	lines := w.Changes(reversal.Changes)
	for _, reminder := range reversal.Reminders {
		lines = append(lines, Say(Plain, "• ", "%s the reminder %s", didToReminders, phrase.Reminder(reminder)))
	}
	for _, kept := range reversal.Kept {
		lines = append(lines, Say(Warning, "", "Kept: %s %s.", w.Show(kept.Path), kept.Reason))
	}
	return append(lines, notes(reversal.Notes)...)
}

// Shares says what each model was used for.
func Shares(shares []protocol.Share) (lines []Line) {
	for _, share := range shares {
		lines = append(lines, Say(Aside, "  ", "%s at %s: %s", share.Model, share.Host, Requests(share.Usage)))
	}
	return lines
}

// Requests returns "3 requests, 1,200 tokens, $0.0042".
func Requests(u protocol.Usage) string {
	return phrase.Count(u.Requests, "request") + ", " + phrase.Usage(u)
}

func notes(notes []string) (lines []Line) {
	for _, note := range notes {
		lines = append(lines, Say(Plain, "", "Note: %s", note))
	}
	return lines
}

func checks(checks []protocol.Check) (lines []Line) {
	names := map[protocol.Result][]string{}
	for _, check := range checks {
		names[check.Result] = append(names[check.Result], string(check.Name))
		if check.Result == protocol.Failed {
			lines = append(lines, Say(Bad, "", "Check failed: %s. %s", check.Name, check.Detail))
		}
	}
	for _, result := range []protocol.Result{protocol.Passed, protocol.Skipped} {
		if names[result] != nil {
			lines = append(lines, Say(Aside, "", "Checks %s: %s", result, strings.Join(names[result], ", ")))
		}
	}
	return lines
}

// read says what was read, which pages were recognised, and which stayed unread.
func (w Workspace) read(sources []protocol.Source) (lines []Line) {
	var read, recognised, unread []string
	whole := 0
	for _, source := range sources {
		path := w.Show(source.Path)
		read = append(read, path+pagesOf(source))
		for _, r := range source.Recognised {
			recognised = append(recognised, fmt.Sprintf("%s of %s by %s", document.NamePages(r.Pages), path, r.By))
		}
		if len(source.Scans) > 0 {
			unread = append(unread, fmt.Sprintf("%s of %s", document.NamePages(source.Scans), path))
		}
		if source.Unread {
			whole++
		}
	}
	list := func(tone Tone, label string, items []string) {
		if items != nil {
			lines = append(lines, Say(tone, "", "%s: %s", label, phrase.List(phrase.Some(items, rowsInReceipt))))
		}
	}
	list(Aside, "Read", read)
	if whole > 0 {
		scans := fmt.Sprintf("%d are scans", whole)
		if whole == 1 {
			scans = "1 is a scan"
		}
		lines = append(lines, Say(Plain, "", "Read in all: %d of %s; %s", len(read)-whole, phrase.Count(len(read), "file"), scans))
	}
	list(Warning, "Scanned, and not read", unread)
	list(Aside, "Recognised", recognised)
	return lines
}

func pagesOf(source protocol.Source) string {
	switch {
	case source.PageCount == 0 && source.Passages != nil:
		return fmt.Sprintf(" (passages from %s)", phrase.Count(len(source.Passages), "page"))
	case source.PageCount == 0:
		return ""
	case len(source.Scans) > 0:
		return fmt.Sprintf(" (%d of %s; %d scanned)", len(source.Pages), phrase.Count(source.PageCount, "page"), len(source.Scans))
	}
	return fmt.Sprintf(" (%d of %s)", len(source.Pages), phrase.Count(source.PageCount, "page"))
}
