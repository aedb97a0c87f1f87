package tui

import (
	"context"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"steward/internal/engine"
	"steward/internal/narrate"
	"steward/internal/slash"
	"steward/protocol"
)

// A chat is the whole screen, and Bubble Tea's model. It reads the engine's database at once,
// and leaves to a [tea.Cmd] whatever may wait for a lock, a keyring, a disk or a server.
type chat struct {
	ctx      context.Context
	engine   *engine.Engine
	commands slash.Commands
	news     news

	look   look
	height int
	status status

	stance     protocol.Stance
	transcript transcript
	composer   composer
	// queue is what was entered and has yet to start.
	queue []order
	// busy names the request or the command that is starting or running, and cancel ends it.
	busy   string
	cancel context.CancelFunc

	desk protocol.Desk
	card *card
	// keystroke counts the reasons there have been to unsettle the card, and search the searches for files.
	keystroke, search int

	// hint stands in the status line until the next key.
	hint     string
	spinning bool
	// pending are the commands that the present message has led to.
	pending []tea.Cmd
	fault   error
}

// The messages. A step is what is left to do with the result of slow work.
type (
	step   func()
	noted  []narrate.Line
	broken struct{ error }
)

func newChat(ctx context.Context, e *engine.Engine) *chat {
	c := &chat{ctx: ctx, engine: e, composer: newComposer(), news: news{wake: make(chan struct{}, 1)}}
	c.commands = slash.Commands{Engine: e, Terminal: true, Own: ownCommands}
	return c
}

// begin reads all that the first screen shows.
func (c *chat) begin(stance protocol.Stance, request string) error {
	status, skills, err := readStatus(c.engine)
	if err != nil {
		return err
	}
	c.setStatus(status)
	if c.adopt(stance); request != "" {
		c.composer.remember(c.composer.abridge(request))
		c.queue = []order{{draft: c.composer.history[len(c.composer.history)-1]}}
	}
	c.transcript.note(narrate.Skills(skills)...)
	if file, err := c.engine.WorkspaceSettings(); !c.failed(err) {
		for _, note := range engine.WorkspaceNotes(file) {
			c.transcript.note(narrate.Say(narrate.Aside, "", "%s", note))
		}
	}
	c.readDesk()
	return nil
}

func (c *chat) Init() tea.Cmd { return tea.Batch(tea.RequestBackgroundColor, c.news.await(c.ctx)) }

func (c *chat) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		c.press(msg)
	case tea.PasteMsg:
		c.paste(msg.Content)
	case tea.MouseWheelMsg:
		c.wheel(msg.Mouse())
	case tea.WindowSizeMsg:
		c.look.width, c.height = msg.Width, msg.Height
		c.touch()
	case tea.BackgroundColorMsg:
		c.look.light = !msg.IsDark()
	case tea.ModeReportMsg: // on which Bubble Tea changes its own way of measuring
		if msg.Mode == ansi.ModeUnicodeCore && (msg.Value.IsSet() || msg.Value == ansi.ModeReset) {
			c.look.method = ansi.GraphemeWidth
		}
	case heard:
		c.catchUp()
		if c.news.desk.Swap(false) {
			c.readDesk()
		}
		c.do(c.news.await(c.ctx))
	case step:
		msg()
	case noted:
		c.transcript.note(msg...)
	case broken:
		c.fault = msg.error
		c.do(tea.Quit)
	}
	c.startNext()
	c.spin()
	pending := c.pending
	c.pending = nil
	return c, tea.Batch(pending...)
}

func (c *chat) do(cmd tea.Cmd) { c.pending = append(c.pending, cmd) }

// aside runs slow work in another goroutine, and then the step that it returns in this one.
func (c *chat) aside(work func() step) { c.do(func() tea.Msg { return work() }) }

func (c *chat) after(d time.Duration, then step) {
	c.do(tea.Tick(d, func(time.Time) tea.Msg { return then }))
}

// failed shows an error, and reports whether there was one.
func (c *chat) failed(err error) bool {
	if err != nil {
		c.transcript.note(narrate.Say(narrate.Bad, "✗ ", "%s", protocol.AsError(err).Message))
	}
	return err != nil
}

// working reports whether something runs, and does not merely wait for the user.
func (c *chat) working() bool {
	return c.busy != "" || c.transcript.task.live() && c.card == nil
}

// spin draws the next frame of the spinner. An idle screen has no timer.
func (c *chat) spin() {
	if c.working() && !c.spinning {
		c.spinning = true
		c.after(spinEvery, func() { c.spinning = false })
	}
}
