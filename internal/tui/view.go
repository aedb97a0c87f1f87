package tui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"steward/internal/engine"
	"steward/internal/phrase"
)

// In a smaller terminal nothing is shown, and so no card can be answered.
const (
	leastWidth  = 30
	leastHeight = 10
)

const (
	spinEvery    = 120 * time.Millisecond
	composerRows = 8
	menuRows     = 8
	queueRows    = 3
	// cardRows is what a card may take though that leaves the transcript none.
	cardRows = 14
)

var spinner = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")

// A panel is some lines, and the caret if it is among them.
type panel struct {
	lines []string
	caret *tea.Position
}

// stack puts another panel below.
func (p *panel) stack(below panel) {
	if below.caret != nil {
		p.caret = &tea.Position{X: below.caret.X, Y: below.caret.Y + len(p.lines)}
	}
	p.lines = append(p.lines, below.lines...)
}

// beside puts a margin of so many columns before each line.
func (p panel) beside(lead string, columns int) panel {
	if p.caret != nil {
		p.caret = &tea.Position{X: p.caret.X + columns, Y: p.caret.Y}
	}
	return panel{margin(lead, p.lines), p.caret}
}

// typing draws an editor after a prompt.
func typing(l look, e *editor, rows int) panel {
	lay := e.view(l.inset(2), rows)
	return panel{hang(l.paint(bold|accent, "❯ "), 2, lay.rows), &tea.Position{X: lay.x + 2, Y: lay.y}}
}

// A screen is how the height is shared out: room for the transcript, and below it the dock.
type screen struct {
	room    int
	dock    panel
	hasCard bool
}

func (c *chat) roomy() bool { return c.look.width >= leastWidth && c.height >= leastHeight }

func (c *chat) cardInSight() bool { return c.card != nil && c.roomy() && c.screen().hasCard }

func (c *chat) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	if !c.roomy() {
		if c.look.width > 0 {
			view.Content = strings.Join(c.look.inset(0).say(plain, "Make the terminal larger."), "\n")
		}
		return view
	}
	s := c.screen()
	all := panel{lines: c.transcript.view(c.look, s.room)}
	all.stack(s.dock)
	if view.Content = strings.Join(all.lines, "\n"); all.caret != nil {
		view.Cursor = tea.NewCursor(all.caret.X, all.caret.Y)
	}
	return view
}

// screen gives the composer what it needs, a card most of the rest, and the transcript what is left.
func (c *chat) screen() (s screen) {
	var foot panel
	if c.card == nil || !c.card.focused {
		foot = c.composerPanel()
	}
	foot.lines = append(foot.lines, c.statusLine())
	free := c.height - len(foot.lines)
	if c.card != nil {
		height := free
		if !c.card.focused {
			height = max(free*2/3, min(free, cardRows))
		}
		s.dock = c.card.view(c.look, height, len(c.desk.Cards)-1, c.card.Conversation != c.stance.Conversation)
		if s.hasCard = s.dock.lines != nil; !s.hasCard {
			s.dock.lines = []string{c.look.paint(bold|amber, c.look.clip("A card needs a larger terminal."))}
		}
	}
	above := slices.Concat([]string{""}, c.activity(), c.deskLines(), c.waiting())
	dock := panel{lines: above[:max(min(len(above), (free-len(s.dock.lines))/2), 0)]}
	dock.stack(s.dock)
	dock.stack(foot)
	s.dock, s.room = dock, max(c.height-len(dock.lines), 0)
	return s
}

func (c *chat) composerPanel() panel {
	l := c.look
	rule := l.paint(muted, strings.Repeat("─", l.width))
	p := panel{lines: []string{rule}}
	if c.transcript.top != nil {
		const more = "── ↓ more below (PgDn) "
		p.lines[0] = l.paint(accent, more) + l.paint(muted, strings.Repeat("─", l.width-l.measure(more)))
	}
	p.stack(typing(l, &c.composer.editor, min(composerRows, c.height/4)))
	if c.composer.text() == "" {
		placeholder := "Ask Steward, or type / for commands and @ for files"
		if c.transcript.task.live() {
			placeholder = "Type to queue a request"
		}
		p.lines[1] += l.paint(muted, l.inset(2).clip(placeholder))
	}
	p.lines = append(append(p.lines, rule), c.composer.menu.view(l, min(menuRows, c.height/3))...)
	return p
}

func (m menu) view(l look, height int) (lines []string) {
	labels := l.inset(2).labelWidth(m.rows)
	if m.files {
		labels = l.inset(2 + len(gutter+"folder"))
	}
	top := max(m.at-height+1, 0)
	for i, row := range m.rows[top:min(top+height, len(m.rows))] {
		cursor, s := "  ", plain
		if top+i == m.at {
			cursor, s = "› ", bold|accent
		}
		label := labels.pad(labels.clip(phrase.Visible(markCurrent(row))))
		lines = append(lines, l.clip(l.paint(s, cursor+label)+gutter+l.paint(muted, row.Detail)))
	}
	return lines
}

// activity says that something is running, or else offers the follow-ups.
func (c *chat) activity() (lines []string) {
	l := c.look
	if c.working() {
		doing := c.busy
		if doing == "" {
			doing = fmt.Sprint("Working for ", time.Since(c.transcript.task.since).Truncate(time.Second))
		}
		frame := spinner[time.Now().UnixMilli()/spinEvery.Milliseconds()%int64(len(spinner))]
		return []string{l.clip(l.paint(accent, string(frame)) + l.paint(muted, " "+doing+" · Esc stops"))}
	}
	if c.composer.text() != "" && c.composer.recalled <= 0 {
		return nil
	}
	for _, idea := range c.composer.ideas {
		lines = append(lines, l.paint(muted, l.clip("↓ "+phrase.Visible(idea))))
	}
	return lines
}

func (c *chat) waiting() (lines []string) {
	var drafts []string
	for _, waiting := range c.queue {
		drafts = append(drafts, phrase.Clip(waiting.draft, 200))
	}
	for _, draft := range phrase.Some(drafts, queueRows) {
		lines = append(lines, c.look.paint(muted, c.look.clip("Queued: "+phrase.Visible(draft))))
	}
	return lines
}

func (l look) welcome() []string {
	return slices.Concat(l.wrap(span{bold | accent, "Steward "}, span{muted, engine.Version}),
		l.say(muted, "Preview, approve once, get a checked receipt, undo.\n/help lists the commands, and /keys the keys."))
}
