package cli

import (
	"fmt"
	"io"
	"os"
	"slices"

	"steward/internal/narrate"
	"steward/internal/phrase"
	"steward/protocol"
)

// A printer shows events to a person: progress and cards on standard error, the
// answer and the receipt on standard output. It escapes all that a model or a file wrote.
type printer struct {
	task      string
	workspace narrate.Workspace
	steps     []protocol.PlanStep
	subtasks  []string
	asked     *protocol.Question
	surfaces  []protocol.Surface
	// streaming are the calls under way that have shown output.
	streaming []string
	// answerOnly is true when the citations and the receipt go to standard error too.
	answerOnly bool
}

// aside is where all goes that follows the answer.
func (p *printer) aside() io.Writer {
	if p.answerOnly {
		return os.Stderr
	}
	return os.Stdout
}

func (p *printer) print(event protocol.Event) {
	switch body := event.Body.(type) {
	case protocol.TaskStarted:
		p.task, p.workspace = event.Task, narrate.Workspace(body.Workspace)
		if body.Replay {
			line(os.Stderr, "A script is replayed in place of a model, in %s.", body.Workspace)
			line(os.Stderr, "> %s", phrase.Clip(body.Request, 200))
		}
	case protocol.CallOutput:
		p.output(body)
	case protocol.CallFinished:
		p.call(body)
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
	case protocol.PlanUpdated:
		p.plan(body)
	case protocol.SubtaskStarted:
		p.subtasks = append(p.subtasks, body.Subtask)
		tell(os.Stderr, "", narrate.Subtask(len(p.subtasks), protocol.StageRunning, body.Goal))
	case protocol.SubtaskFinished:
		tell(os.Stderr, "", narrate.Subtask(slices.Index(p.subtasks, body.Subtask)+1, body.Stage, body.Report))
	case protocol.SurfaceUpdated:
		p.keep(body.Surface)
	case protocol.TaskFinished:
		p.outlines()
		p.answer(body)
		p.receipt(body)
	default:
		tell(os.Stderr, "  ", narrate.Incident(body)...)
	}
}

// output shows more of what a running command prints.
func (p *printer) output(piece protocol.CallOutput) {
	if !slices.Contains(p.streaming, piece.Call) {
		p.streaming = append(p.streaming, piece.Call)
	}
	tell(os.Stderr, "  ", narrate.Output(piece)...)
}

// call shows how a call ended. A command that was quick has shown no output yet.
func (p *printer) call(call protocol.CallFinished) {
	if i := slices.Index(p.streaming, call.Call); i >= 0 {
		p.streaming = slices.Delete(p.streaming, i, i+1)
	} else if narrate.Printed(call) {
		tell(os.Stderr, "  ", narrate.Output(protocol.CallOutput{Text: call.Preview.Output})...)
	}
	tell(os.Stderr, "  ", narrate.Call(call)...)
}

// plan shows the steps that are new or have moved on.
func (p *printer) plan(plan protocol.PlanUpdated) {
	for i, step := range plan.Steps {
		if i >= len(p.steps) || p.steps[i] != step {
			tell(os.Stderr, "", narrate.Step(plan, i))
		}
	}
	p.steps = plan.Steps
}

func (p *printer) card(card protocol.Card) {
	w := os.Stderr
	line(w, "\n┌ %s", card.Summary)
	for i, effect := range card.Effects {
		row := p.workspace.Row(effect)
		tell(w, fmt.Sprintf("│ %d. ", i+1), row[0])
		tell(w, "│    ", row[1:]...)
	}
	tell(w, "│ ", append(narrate.Remarks(card), narrate.Claim(card)...)...)
	tell(w, "└ ", narrate.Undoable(card))
}

func printQuestion(card protocol.Card) {
	w := os.Stderr
	if isTerminal(w) {
		_, _ = w.WriteString("\a") // the question is there without the bell too
	}
	fmt.Fprintln(w)
	tell(w, "", narrate.Question(*card.Question)...)
	tell(w, "  ", append(narrate.Options(*card.Question), narrate.Warnings(card.Warnings)...)...)
}

func (p *printer) answer(finished protocol.TaskFinished) {
	if finished.Reply != "" {
		fmt.Fprintln(os.Stderr)
		fmt.Println(phrase.Printable(finished.Reply))
	}
	if len(finished.Citations) > 0 {
		fmt.Fprintln(p.aside())
	}
	tell(p.aside(), "", p.workspace.Citations(finished.Citations)...)
}

func (p *printer) receipt(finished protocol.TaskFinished) {
	w := p.aside()
	line(w, "\nReceipt: %s", finished.Receipt.Summary)
	tell(w, "  ", p.workspace.Receipt(finished.Receipt)...)
	if finished.Receipt.Undoable {
		line(w, "  To take it back: steward undo %s", p.task)
	}
	if finished.Resumable {
		line(w, "  To continue: steward run --resume, with the same flags")
	}
}

func printAlarm(alarm protocol.Alarm) { tell(os.Stderr, "", narrate.Alarm(alarm)...) }

// tell prints lines, each after margin.
func tell(w io.Writer, margin string, lines ...narrate.Line) {
	for _, told := range lines {
		fmt.Fprintln(w, margin+told.String())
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
