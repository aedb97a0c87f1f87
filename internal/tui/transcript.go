package tui

import (
	"slices"
	"strings"
	"time"

	"steward/internal/narrate"
	"steward/internal/phrase"
	"steward/protocol"
)

// A transcript is a conversation's events, folded, among what the client itself had to say.
//
// The first column is the host's. All that a model wrote is set in from it, and so can pass for no card, step or receipt.
type transcript struct {
	scroll
	// seq is the number of the last event that is folded in.
	seq int64
	// earliest is the first task here, and more is true if others came before it.
	earliest string
	more     bool
	task     task
	context  protocol.Context
	// receipts are by task.
	receipts map[string]*receipt
}

// A task is what the fold keeps of the latest one.
type task struct {
	id       string
	started  protocol.TaskStarted
	since    time.Time
	finished *protocol.TaskFinished

	thinking, reply *utterance
	plan            *entry
	calls           map[string]*call
	cards           map[string]*verdict
	surfaces        map[string]*entry
	subtasks        []subtask
}

func (t task) live() bool { return t.id != "" && t.finished == nil }

func (t task) workspace() narrate.Workspace { return narrate.Workspace(t.started.Workspace) }

// An utterance is thinking or text that is arriving.
type utterance struct {
	*entry
	stream
}

type subtask struct {
	*entry
	protocol.SubtaskStarted
}

// note adds the host's lines.
func (t *transcript) note(lines ...narrate.Line) {
	if len(lines) > 0 {
		t.add(func(l look) []string { return l.tell(lines...) })
	}
}

func (t *transcript) addStep(draw func(look) []string) *entry {
	e := t.add(draw)
	e.step = true
	return e
}

func told(lines ...narrate.Line) func(look) []string {
	return func(l look) []string { return l.tell(lines...) }
}

// prepend puts an earlier page before what is here, and keeps the same lines in sight.
func (t *transcript) prepend(page protocol.Thread) {
	var earlier transcript
	for _, event := range page.Events {
		earlier.fold(event)
	}
	t.insert(0, earlier.entries...)
	t.earliest, t.more = earlier.earliest, page.More
}

func (t *transcript) fold(event protocol.Event) {
	switch body := event.Body.(type) {
	case protocol.TaskStarted:
		t.begin(event.Header, body)
	case protocol.TaskUndone:
		t.reversed(event.Task, "Undone", "cancelled", body.Reversal)
	case protocol.TaskRedone:
		t.reversed(event.Task, "Redone", "set", body.Reversal)
	default:
		if event.Task == t.task.id {
			t.advance(body)
		}
	}
}

func (t *transcript) begin(header protocol.Header, started protocol.TaskStarted) {
	if t.earliest == "" {
		t.earliest = header.Task
	}
	t.task = task{
		id: header.Task, started: started, since: header.At,
		calls: map[string]*call{}, cards: map[string]*verdict{}, surfaces: map[string]*entry{},
	}
	t.add(func(l look) []string { return l.request(started) })
}

func (t *transcript) advance(body protocol.Body) {
	task := &t.task
	switch body := body.(type) {
	case protocol.ThinkingDelta:
		t.think(body.Text)
	case protocol.TextDelta:
		t.say(body.Text)
	case protocol.ReplyRestarted:
		t.restart()
	case protocol.ModelReplied:
		if t.endThinking(); body.Calls > 0 {
			t.endReply()
		}
		t.context = body.Context
	case protocol.CallStarted:
		c := &call{started: body.Call}
		c.entry, task.calls[body.Call.ID] = t.addStep(c.draw), c
	case protocol.CallOutput:
		if c := task.calls[body.Call]; c != nil {
			c.print(body)
		}
	case protocol.CallFinished:
		if c := task.calls[body.Call]; c != nil {
			c.finish(body)
		}
	case protocol.CardOpened:
		t.ask(body.Card)
	case protocol.CardDecided:
		if v := task.cards[body.Card]; v != nil {
			v.decided = &body
			v.redraw(v.draw)
		}
	case protocol.PlanUpdated:
		t.replan(body)
	case protocol.SubtaskStarted:
		e := t.addStep(told(narrate.Subtask(len(task.subtasks)+1, protocol.StageRunning, body.Goal)))
		task.subtasks = append(task.subtasks, subtask{e, body})
	case protocol.SubtaskFinished:
		if i := slices.IndexFunc(task.subtasks, func(s subtask) bool { return s.Subtask == body.Subtask }); i >= 0 {
			task.subtasks[i].redraw(told(narrate.Subtask(i+1, body.Stage, task.subtasks[i].Goal)))
			t.addStep(told(narrate.Subtask(i+1, body.Stage, body.Report)))
		}
	case protocol.SurfaceUpdated:
		if task.surfaces[body.Surface.ID] == nil {
			task.surfaces[body.Surface.ID] = t.add(nil)
		}
		task.surfaces[body.Surface.ID].redraw(func(l look) []string { return l.surface(body.Surface) })
	case protocol.PrototypeShown:
		t.addStep(told(narrate.Say(narrate.Aside, "· ", "The model drew “%s”. The window shows it in this conversation.", body.Name)))
	case protocol.TaskFinished:
		t.finish(body)
	default:
		t.incident(body)
	}
}

// ask puts a card before the calls that wait for it, since it is answered before they end.
func (t *transcript) ask(card protocol.Card) {
	v := &verdict{subject: card.Summary, question: card.Question != nil}
	if v.question {
		v.subject = "“" + phrase.Clip(card.Question.Text, 200) + "”"
	}
	v.entry, t.task.cards[card.ID] = &entry{draw: v.draw, step: true}, v
	at := len(t.entries)
	for _, c := range t.task.calls {
		if c.finished == nil && c.started.Subtask == card.Subtask {
			at = min(at, slices.Index(t.entries, c.entry))
		}
	}
	t.insert(at, v.entry)
}

func (t *transcript) incident(body protocol.Body) {
	switch body := body.(type) {
	case protocol.ClaimRefused:
		t.endReply()
	case protocol.HistoryCompacted:
		if body.Context.Window > 0 {
			t.context = body.Context
		}
	}
	if lines := narrate.Incident(body); lines != nil {
		t.addStep(told(lines...))
	}
}

func (t *transcript) think(text string) {
	if t.task.thinking == nil {
		t.task.thinking = &utterance{entry: t.addStep(nil)}
	}
	u := t.task.thinking
	u.source = append(u.source, text...)
	u.redraw(func(l look) []string { return l.thinking("Thinking", string(u.source)) })
}

func (t *transcript) endThinking() {
	if u := t.task.thinking; u != nil {
		u.redraw(func(l look) []string { return l.thinking("Thought", string(u.source)) })
	}
	t.task.thinking = nil
}

func (t *transcript) say(text string) {
	if t.task.reply == nil {
		t.task.reply = &utterance{entry: t.add(nil)}
	}
	u := t.task.reply
	u.source = append(u.source, text...)
	u.redraw(func(l look) []string { return margin("  ", u.stream.draw(l.inset(2))) })
}

// endReply draws the text once more as a whole, since a link may be defined after its use.
func (t *transcript) endReply() {
	if u := t.task.reply; u != nil {
		text := string(u.source)
		u.redraw(func(l look) []string { return margin("  ", l.inset(2).markdown(text)) })
	}
	t.task.reply = nil
}

func (t *transcript) restart() {
	for _, u := range []*utterance{t.task.thinking, t.task.reply} {
		if u != nil {
			t.remove(u.entry)
		}
	}
	t.task.thinking, t.task.reply = nil, nil
}

// replan moves the plan to the end, where the work goes on.
func (t *transcript) replan(plan protocol.PlanUpdated) {
	var lines []narrate.Line
	for i, step := range plan.Steps {
		if lines = append(lines, narrate.Step(plan, i)); step.Stage == protocol.StageWaiting {
			t.endReply() // what looked like the answer was the report on a step
		}
	}
	t.remove(t.task.plan)
	t.task.plan = t.add(told(lines...))
}

func (t *transcript) finish(finished protocol.TaskFinished) {
	t.task.finished = &finished
	if t.endThinking(); finished.State == protocol.StateCompleted {
		t.restart() // what counts is the answer that passed the gate
		t.say(strings.TrimSpace(finished.Reply))
	}
	t.endReply()
	workspace := t.task.workspace()
	if citations := workspace.Citations(finished.Citations); citations != nil {
		t.add(func(l look) []string { return margin("  ", l.inset(2).tell(citations...)) })
	}
	r := &receipt{task: t.task.id, workspace: workspace, finished: finished}
	if t.receipts == nil {
		t.receipts = map[string]*receipt{}
	}
	r.entry, t.receipts[t.task.id] = t.add(r.draw), r
}

func (t *transcript) reversed(task, title, didToReminders string, reversal protocol.Reversal) {
	workspace := t.task.workspace()
	if r := t.receipts[task]; r != nil {
		r.undone, workspace = reversal.Standing == protocol.StandingUndone, r.workspace
		r.redraw(r.draw)
	}
	t.add(func(l look) []string {
		return l.account(green, title+": "+reversal.Summary, workspace.Reversal(reversal, didToReminders))
	})
}
