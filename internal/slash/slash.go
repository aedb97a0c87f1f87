// Package slash is the commands that a user types after a slash, in the window and in the terminal alike.
//
// A command acts through the engine, and returns what to show and what has changed. No model sees one.
// Some change what tasks may do, so a front end must hand over only what its user has typed.
package slash

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"steward/internal/engine"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

// Commands are those of one front end. They hold no state, and are safe for concurrent use.
type Commands struct {
	Engine *engine.Engine
	// Terminal is true where there are no pages and no dialogs. The mode that is chosen there is not stored.
	Terminal bool
	// Own are the front end's own commands. They are listed and completed with the rest, and left to it to run.
	Own []protocol.SlashCommand
}

// A command is one row of [table].
type command struct {
	name    string
	aliases []string
	// usage is empty if nothing may follow the name, and begins with a bracket if nothing need.
	usage, hint i18n.Message
	// page is true if the window has a page or a dialog for it. Without run, the terminal has nothing in its place.
	page bool
	// ofConversation is true if it has nothing to do before the first request.
	ofConversation bool
	run            func(*call) error
	// choices returns what may follow the name. It asks no server, since it runs as the user types.
	choices func(*call) ([]choice, error)
}

func (c command) isCalled(name string) bool {
	return c.name == strings.ToLower(name) || slices.Contains(c.aliases, strings.ToLower(name))
}

// A call is a command being run or completed.
type call struct {
	Commands
	protocol.SlashResult
	ctx context.Context
	// text is what follows the name and, where the choices are those of a second word, the lead.
	lead, text string
}

// shape has a slash of either width, since a Chinese keyboard gives the wide one. A path goes on after its first name.
var shape = regexp.MustCompile(`(?s)^[\s\p{Zs}]*[/／]([\w-]*)([\s\p{Zs}].*)?$`)

// all returns the table, and after it the front end's own commands.
func (cs Commands) all() []command {
	all := table()
	for _, own := range cs.Own {
		all = append(all, command{name: own.Name, usage: i18n.Message(own.Usage), hint: i18n.Message(own.Hint), run: leaveToFrontEnd})
	}
	return all
}

func leaveToFrontEnd(c *call) error {
	c.Delegated, c.Argument = true, c.text
	return nil
}

// offered returns the commands that work in this front end.
func (cs Commands) offered() []command {
	return slices.DeleteFunc(cs.all(), func(c command) bool { return cs.Terminal && c.run == nil })
}

// List returns the commands, in the language in use.
func (cs Commands) List() (list []protocol.SlashCommand) {
	for _, c := range cs.offered() {
		list = append(list, protocol.SlashCommand{Name: c.name, Usage: c.usage.String(), Hint: c.hint.String()})
	}
	return list
}

// parse returns the command that a line is, and what follows its name.
func (cs Commands) parse(line string) (_ command, text string, ok bool) {
	parts := shape.FindStringSubmatch(line)
	if parts == nil {
		return command{}, "", false
	}
	text = strings.TrimSpace(parts[2])
	for _, c := range cs.all() {
		if c.isCalled(parts[1]) {
			return c, text, text == "" || c.usage != ""
		}
	}
	return command{}, "", false
}

// Is reports whether a line is a command. Any other is a request: a path, or "/new is a word".
func (cs Commands) Is(line string) bool {
	_, _, ok := cs.parse(line)
	return ok
}

// Run runs a line for which [Commands.Is] holds. Its error is a sentence for the user.
// It may wait for a server, as /compact and /model do, or map a large workspace, until ctx ends.
func (cs Commands) Run(ctx context.Context, stance protocol.Stance, line string) (protocol.SlashResult, error) {
	command, text, ok := cs.parse(line)
	if !ok {
		return protocol.SlashResult{}, protocol.Errorf(protocol.CodeInvalid, "That is no command. /help lists them.")
	}
	c, err := cs.begin(ctx, command, stance, text)
	switch {
	case err != nil:
	case command.run == nil && cs.Terminal:
		err = protocol.Errorf(protocol.CodeInvalid, "/%s works only in the window.", command.name)
	case command.ofConversation && stance.Conversation == "":
		err = c.nothingToDo()
	case command.page && !cs.Terminal:
		err = leaveToFrontEnd(c)
	default:
		err = command.run(c)
	}
	if err != nil {
		return protocol.SlashResult{}, err
	}
	c.Text, c.Rows, c.Note = phrase.Visible(c.Text), visible(c.Rows), phrase.Visible(c.Note)
	return c.SlashResult, nil
}

func (cs Commands) begin(ctx context.Context, command command, stance protocol.Stance, text string) (*call, error) {
	c := &call{Commands: cs, SlashResult: protocol.SlashResult{Command: command.name, Stance: stance}, ctx: ctx, text: text}
	if stance.Conversation == "" {
		return c, nil
	}
	conversation, err := cs.Engine.Conversation(stance.Conversation)
	if err != nil && protocol.AsError(err).Code == protocol.CodeNotFound { // another Steward deleted it, and /new must still work
		return c, nil
	}
	c.Stance.Brainstorm = conversation.Brainstorm
	return c, err
}

// visible escapes what a file's name, or a server's for a model, could hide or steer a terminal with.
func visible(rows []protocol.SlashRow) []protocol.SlashRow {
	for i := range rows {
		row := &rows[i]
		row.Label, row.Detail, row.Line = phrase.Visible(row.Label), phrase.Visible(row.Detail), phrase.Visible(row.Line)
	}
	return rows
}

// say sets the result's text.
func (c *call) say(format string, args ...any) { c.Text = i18n.Sprintf(format, args...) }

func (c *call) row(label, detail string) {
	c.Rows = append(c.Rows, protocol.SlashRow{Label: label, Detail: detail})
}

// paragraph joins those of some sentences that are there.
func paragraph(sentences ...string) string {
	return phrase.Paragraph(slices.DeleteFunc(sentences, func(s string) bool { return s == "" })...)
}

// more adds a row for those of so many items that a list had no room for.
func (c *call) more(items int) {
	if items > mostRows {
		c.row("…", i18n.Sprintf("%d more", items-mostRows))
	}
}

// stored reports a change to the settings.
func (c *call) stored() {
	c.Changed, c.Note = true, i18n.Text("This is saved in your settings, for the window and the terminal.")
}
