package tui

import (
	"cmp"
	"slices"
	"strings"

	"steward/internal/a2ui"
	"steward/internal/narrate"
	"steward/internal/phrase"
	"steward/internal/preview"
	"steward/protocol"
)

const (
	// glimpse is how many lines of thinking or output show while details are folded.
	glimpse = 6
	// longestRequest is how many lines of a request do.
	longestRequest = 12
	// keptOutput is how many of the last bytes of a running command's output are kept.
	keptOutput = 64 << 10
)

// folded says how to see the lines that are left out.
func (l look) folded(lines int) string {
	return l.paint(muted, l.clip("  … "+phrase.Count(lines, "more line")+" (Ctrl+O)"))
}

// head returns the first few lines, unless details are unfolded.
func (l look) head(lines []string, most int) []string {
	if l.details || len(lines) <= most+1 {
		return lines
	}
	return append(lines[:most:most], l.folded(len(lines)-most))
}

// tail draws the last few lines of a text, unless details are unfolded.
func (l look) tail(text string, draw func(string) []string) []string {
	if l.details {
		return draw(text)
	}
	const enough = glimpse * 1000 // bytes, for the widest terminal
	cut := max(len(text)-enough, 0)
	lines := draw(strings.ToValidUTF8(text[cut:], ""))
	if len(lines) <= glimpse+1 {
		return lines
	}
	return append([]string{l.folded(len(lines) - glimpse + strings.Count(text[:cut], "\n"))}, lines[len(lines)-glimpse:]...)
}

func (l look) request(started protocol.TaskStarted) []string {
	inner := l.inset(2)
	lines := inner.head(inner.say(bold, started.Request), longestRequest)
	var attached []string
	for _, image := range started.Images {
		attached = append(attached, image.Name)
	}
	for _, file := range started.Files {
		attached = append(attached, narrate.Workspace(started.Workspace).Show(file.Path))
	}
	if attached != nil {
		lines = append(lines, inner.say(muted, "Attached: "+phrase.List(attached))...)
	}
	if started.Resumes != "" {
		lines = append(lines, l.paint(muted, "Resumed"))
	}
	return hang(l.paint(bold|accent, "❯ "), 2, lines)
}

func (l look) thinking(title, text string) []string {
	inner := l.inset(2)
	if text = strings.TrimSpace(text); text == "" {
		return nil
	}
	if l.hideThinking && !l.details {
		return []string{l.paint(muted, l.clip("∴ "+title+" (/thinking shows it)"))}
	}
	lines := inner.tail(text, func(text string) []string { return inner.say(muted|italic, text) })
	return append([]string{l.paint(muted, "∴ "+title)}, margin("  ", lines)...)
}

// A call is the entry of a call, from its start to its end.
type call struct {
	*entry
	started  protocol.Call
	output   protocol.CallOutput
	finished *protocol.CallFinished
}

func (c *call) print(piece protocol.CallOutput) {
	if piece.Skipped > 0 { // what came before the gap goes too
		c.output = protocol.CallOutput{Skipped: c.output.Skipped + int64(len(c.output.Text)) + piece.Skipped}
	}
	text := c.output.Text + piece.Text
	cut := max(len(text)-keptOutput, 0)
	c.output.Text, c.output.Skipped = text[cut:], c.output.Skipped+int64(cut)
	c.redraw(c.draw)
}

func (c *call) finish(finished protocol.CallFinished) {
	if c.finished = &finished; narrate.Printed(finished) {
		c.output = protocol.CallOutput{Text: finished.Preview.Output}
	}
	c.redraw(c.draw)
}

func (c *call) draw(l look) []string {
	if c.started.Name == "task_complete" && !l.details && (c.finished == nil || c.finished.Outcome.Succeeded()) {
		return nil // the answer follows
	}
	indent := ""
	if c.started.Subtask != "" {
		indent, l = "  ", l.inset(2)
	}
	lines := l.tell(narrate.Say(narrate.Aside, "▸ ", "%s", phrase.Clip(c.started.Name, 80)))
	if c.finished != nil {
		lines = l.tell(narrate.Call(*c.finished)...)
	}
	if l.details {
		lines = append(lines, margin("  ", l.inset(2).say(muted, phrase.Clip(c.started.Name+" "+c.started.Arguments, 2000)))...)
	}
	lines = append(lines, l.tell(narrate.Output(protocol.CallOutput{Skipped: c.output.Skipped})...)...)
	lines = append(lines, l.tail(c.output.Text, func(text string) []string {
		return l.tell(narrate.Output(protocol.CallOutput{Text: text})...)
	})...)
	if c.finished != nil && c.finished.Preview != nil && !narrate.Printed(*c.finished) {
		found := protocol.CallOutput{Text: strings.Join(preview.Lines(c.finished.Preview), "\n")}
		lines = append(lines, l.head(l.tell(narrate.Output(found)...), glimpse)...)
	}
	return margin(indent, lines)
}

// A verdict is what stays of a card in the transcript.
type verdict struct {
	*entry
	subject  string
	question bool
	decided  *protocol.CardDecided
}

var decisions = map[protocol.Decision]string{
	protocol.DecisionApprove: "Approved", protocol.DecisionAllowTask: "Allowed for this task",
	protocol.DecisionAllowFolder: "Approved, and the folder allowed", protocol.DecisionAllowTool: "Approved, and the tool allowed",
	protocol.DecisionRequestChanges: "Sent back", protocol.DecisionReject: "Rejected", protocol.DecisionAnswer: "Answered",
	protocol.DecisionExpired: "Expired", protocol.DecisionWithdrawn: "Withdrawn",
}

func (v *verdict) draw(l look) []string {
	if v.decided == nil {
		return l.tell(narrate.Say(narrate.Aside, "? ", "Waiting for an answer: %s", v.subject))
	}
	tone, mark, did := narrate.Good, "✓ ", decisions[v.decided.Decision]
	switch {
	case v.decided.Decision == protocol.DecisionAnswer:
	case !v.decided.Decision.Approves():
		tone, mark = narrate.Warning, "– "
	case v.question:
		did = "Not answered"
	case v.decided.By != protocol.ByPerson:
		did += " by the " + strings.ReplaceAll(string(v.decided.By), "_", " ")
	case len(v.decided.Skip) > 0:
		did += " without " + phrase.Count(len(v.decided.Skip), "row")
	}
	lines := l.tell(narrate.Say(tone, mark, "%s: %s", did, v.subject))
	if v.decided.Note != "" {
		lines = append(lines, margin("  ", l.inset(2).say(bold, v.decided.Note))...)
	}
	return lines
}

func (l look) surface(surface protocol.Surface) []string {
	outline := a2ui.Outline(surface)
	if outline == "" {
		return nil
	}
	label := narrate.Say(narrate.Aside, "◇ ", "The model made this. Use it in the window, or answer in words. It approves nothing.")
	lines := l.tell(append([]narrate.Line{label}, narrate.Warnings(surface.Warnings)...)...)
	return append(lines, margin("  "+l.paint(muted, "┆ "), l.inset(4).markdown(outline))...)
}

// A receipt is the entry that ends a task.
type receipt struct {
	*entry
	task      string
	workspace narrate.Workspace
	finished  protocol.TaskFinished
	undone    bool
}

func (r *receipt) draw(l look) []string {
	receipt, colour := r.finished.Receipt, green
	title, lines := "Receipt: "+receipt.Summary, r.workspace.Receipt(receipt)
	if len(receipt.Changes) == 0 {
		colour = muted
	}
	if len(receipt.Changes) == 0 && !l.details { // as after most answers, so only what is unusual takes a line
		lines = slices.DeleteFunc(lines, func(line narrate.Line) bool { return line.Tone == narrate.Aside })
		passed := slices.DeleteFunc(slices.Clone(receipt.Checks), func(c protocol.Check) bool { return c.Result != protocol.Passed })
		title += " " + phrase.Count(len(passed), "check") + " passed."
	}
	if r.undone {
		lines = append(lines, narrate.Say(narrate.Aside, "", "This was undone."))
	} else if receipt.Undoable {
		lines = append(lines, narrate.Say(narrate.Plain, "", "To take it back: /undo, or later steward undo %s", r.task))
	}
	if r.finished.State == protocol.StateCompleted {
		return l.account(colour, title, lines)
	}
	ending := narrate.Say(narrate.Warning, "■ ", "%s", cmp.Or(r.finished.Message, string(r.finished.State)))
	if r.finished.State == protocol.StateFailed {
		ending.Tone, ending.Lead = narrate.Bad, "✗ "
	}
	if r.finished.Resumable {
		lines = append(lines, narrate.Say(narrate.Plain, "", "To carry on: /resume"))
	}
	return append(l.tell(ending), l.account(colour, title, lines)...)
}

// account draws the host's own account of what happened, behind a bar in the first column.
func (l look) account(colour style, title string, lines []narrate.Line) []string {
	inner, s := l.inset(2), bold
	if colour == muted {
		s = muted
	}
	return margin(l.paint(colour, "│ "), append(inner.wrap(span{s, phrase.Visible(title)}), inner.tell(lines...)...))
}
