package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/preview"
	"steward/protocol"
)

const rowsInReceipt = 30

// A printer shows events to a person: progress and cards on standard error, the
// answer and the receipt on standard output. It escapes all that a model or a file wrote.
type printer struct {
	task, workspace string
	steps           []protocol.PlanStep
	subtasks        []string
	asked           *protocol.Question
	surfaces        []protocol.Surface
	// streaming are the calls under way that have shown output.
	streaming []string
}

func (p *printer) print(event protocol.Event) {
	switch body := event.Body.(type) {
	case protocol.TaskStarted:
		p.task, p.workspace = event.Task, body.Workspace
		if body.Replay {
			line(os.Stderr, "A script is replayed in place of a model, in %s.", body.Workspace)
			line(os.Stderr, "> %s", phrase.Clip(body.Request, 200))
		}
	case protocol.CallOutput:
		p.output(body)
	case protocol.CallFinished:
		p.call(body)
	case protocol.ModelSwitched:
		line(os.Stderr, "  ↪ Switched to %s at %s. %s", body.Model, body.Host, body.Cause)
	case protocol.ImageDescribed:
		line(os.Stderr, "  ✓ %s described %s: “%s”", body.By.Model, body.Image.Name, phrase.Clip(body.Text, 200))
	case protocol.CardOpened:
		if p.asked = body.Card.Question; p.asked != nil {
			printQuestion(body.Card)
		} else {
			p.card(body.Card)
		}
	case protocol.CardDecided:
		if body.By == protocol.ByMode && p.asked != nil {
			line(os.Stderr, "No one is asked with this --approve, so %s.", unanswered(*p.asked))
		} else if body.By == protocol.ByMode && body.Decision.Approves() {
			line(os.Stderr, "Approved by --approve.")
		}
	case protocol.ClaimRefused:
		for _, check := range body.Checks {
			line(os.Stderr, "  ✗ The answer went back to the model. %s", check.Detail)
		}
	case protocol.SurfaceUpdated:
		p.keep(body.Surface)
	case protocol.TaskFinished:
		p.outlines()
		p.answer(body)
		if p.receipt(body.Receipt); body.Resumable {
			line(os.Stdout, "  To continue: steward run --resume, with the same flags")
		}
	default:
		p.progress(body)
	}
}

func (p *printer) call(call protocol.CallFinished) {
	switch {
	case call.Preview != nil && call.Preview.Kind == protocol.PreviewTerminal:
		p.ran(call)
	case call.Outcome.Succeeded():
		line(os.Stderr, "  ✓ %s", call.Summary)
	default:
		reason, _, _ := strings.Cut(cmp.Or(call.Reason, strings.TrimPrefix(call.Result, "Error: ")), "\n")
		line(os.Stderr, "  ✗ %s. %s", call.Summary, phrase.Clip(phrase.Sentence(reason), 200))
	}
}

func (p *printer) card(card protocol.Card) {
	w := os.Stderr
	line(w, "\n┌ %s", card.Summary)
	for i, effect := range card.Effects {
		switch {
		case effect.Command != nil:
			printCommand(i+1, *effect.Command)
		case effect.Send != nil:
			printSend(i+1, effect)
		default:
			line(w, "│ %d. %s", i+1, phrase.Row(effect, phrase.Proposed, p.show))
		}
		for _, warning := range effect.Warnings {
			line(w, "│    ! %s", warning)
		}
		for _, text := range contentOf(effect) {
			line(w, "│    %s", text)
		}
	}
	for _, note := range card.Notes {
		line(w, "│ %s", note)
	}
	for _, warning := range card.Warnings {
		line(w, "│ ! %s", warning)
	}
	for _, grant := range card.Grants {
		line(w, "│ + %s", grant)
	}
	if card.Quote != "" {
		line(w, "│ The model says (unchecked): “%s”", card.Quote)
	}
	if card.Undoable {
		line(w, "└ This can be undone.")
	} else {
		line(w, "└ Not all of this can be undone.")
	}
}

// printSend shows who is told, and every character that they are told.
func printSend(row int, effect protocol.Effect) {
	w, send := os.Stderr, effect.Send
	line(w, "│ %d. %s", row, phrase.Row(effect, phrase.Proposed, nil))
	switch to := phrase.Exact(send.Recipient()); {
	case send.StaysInBrowser():
	case send.Channel != protocol.ChannelBrowser || send.Opens():
		line(w, "│    To: %s", to)
	case send.Action == protocol.ActionSubmit:
		line(w, "│    To: %s", send.URL)
	default:
		line(w, "│    To: %s", to)
		line(w, "│    Page: %s", send.URL)
	}
	for text := range strings.Lines(send.Payload) {
		line(w, "│    > %s", phrase.Exact(strings.TrimSuffix(text, "\n")))
	}
}

// contentOf returns the lines that show what a row writes. In a terminal, a table's own text is as good as a grid.
func contentOf(effect protocol.Effect) (lines []string) {
	if entry := effect.Entry; entry != nil && entry.Text != "" && entry.Text != phrase.EntryName(*entry) {
		return strings.Split(entry.Text, "\n")
	}
	if effect.Preview != nil && effect.Preview.Kind != protocol.PreviewTable {
		return preview.Lines(effect.Preview)
	}
	for diff := range strings.Lines(effect.Diff) {
		lines = append(lines, strings.ReplaceAll(strings.TrimSuffix(diff, "\n"), "\t", "    "))
	}
	return lines
}

func (p *printer) answer(finished protocol.TaskFinished) {
	if finished.Reply != "" {
		fmt.Fprintln(os.Stderr)
		fmt.Println(phrase.Printable(finished.Reply))
	}
	if len(finished.Citations) > 0 {
		fmt.Println()
	}
	for i, citation := range finished.Citations {
		place := fmt.Sprintf("page %d", citation.Page)
		if citation.Label != "" {
			place += " (" + citation.Label + ")"
		}
		line(os.Stdout, "[%d] %s, %s: “%s”", i+1, p.show(citation.Path), place, phrase.Clip(citation.Quote, 200))
	}
}

func (p *printer) receipt(receipt protocol.Receipt) {
	w := os.Stdout
	line(w, "\nReceipt: %s", receipt.Summary)
	p.changes(w, receipt.Changes)
	for _, failure := range receipt.Failures {
		line(w, "  ✗ %s: %s", failure.Capability, failure.Reason)
	}
	var read []string
	for _, source := range receipt.Read {
		read = append(read, p.show(source.Path)+pagesOf(source))
	}
	if read != nil {
		line(w, "  Read: %s", phrase.List(phrase.Some(read, rowsInReceipt)))
	}
	p.scans(w, receipt.Read)
	if len(receipt.Sent) > 0 {
		line(w, "  Sent to: %s", phrase.List(receipt.Sent))
	}
	line(w, "  Cost: %s, %s", phrase.Count(receipt.Usage.Calls, "call"), phrase.Usage(receipt.Usage))
	if len(receipt.Models) > 1 {
		printShares(w, "    ", receipt.Models)
	}
	names := map[protocol.Result][]string{}
	for _, check := range receipt.Checks {
		names[check.Result] = append(names[check.Result], string(check.Name))
		if check.Result == protocol.Failed {
			line(w, "  Check failed: %s. %s", check.Name, check.Detail)
		}
	}
	for _, result := range []protocol.Result{protocol.Passed, protocol.Skipped} {
		if names[result] != nil {
			line(w, "  Checks %s: %s", result, strings.Join(names[result], ", "))
		}
	}
	for _, note := range receipt.Notes {
		line(w, "  Note: %s", note)
	}
	if receipt.Undoable {
		line(w, "  To take it back: steward undo %s", p.task)
	}
}

// changes lists the first changes, and every command: nothing else on the command line says which were run.
func (p *printer) changes(w io.Writer, changes []protocol.Effect) {
	var hidden []string
	for i, change := range changes {
		if row := changeRow(change, p.show); i < rowsInReceipt || change.Command != nil {
			line(w, "  • %s", row)
		} else {
			hidden = append(hidden, row)
		}
	}
	for _, count := range phrase.Some(hidden, 0) {
		line(w, "  • %s", count)
	}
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

func (p *printer) show(path string) string {
	if rel, err := filepath.Rel(p.workspace, path); err == nil && pathguard.Within(p.workspace, path) {
		return rel
	}
	return path
}

func printAlarm(alarm protocol.Alarm) {
	if alarm.Late {
		line(os.Stderr, "Reminder (late, it was due %s): %s", phrase.Time(alarm.Reminder.At), alarm.Reminder.Message)
	} else {
		line(os.Stderr, "Reminder: %s", alarm.Reminder.Message)
	}
	if alarm.Problem != "" {
		line(os.Stderr, "  The desktop showed no notification. %s", alarm.Problem)
	}
}

// line prints one line, in which no argument can start another or steer the terminal.
func line(w io.Writer, format string, args ...any) {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = phrase.Visible(text)
		}
	}
	fmt.Fprintf(w, format+"\n", args...)
}
