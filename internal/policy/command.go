package policy

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/shell"
	"steward/protocol"
)

const unknownCommand i18n.Message = "The command was interrupted, and may have done some or all of its work."

func isCommand(e protocol.Effect) bool { return e.Kind == protocol.EffectRun }

// runsCommand reports whether the call's one effect is a command.
func (c *call) runsCommand() bool { return len(c.rows) == 1 && isCommand(c.rows[0].Effect) }

// bindCommand gives a command its row. Nothing confines it, so only a person can approve it.
func (p *Pipeline) bindCommand(c *call, command protocol.Command) {
	command.Folder = p.Guard.Workspace()
	row := &row{Change: changeset.Change{Effect: protocol.Effect{Kind: protocol.EffectRun, Command: &command}}}
	row.needPerson(i18n.Text("It is not confined, so it can do all that you can, and it cannot be undone."))
	c.rows = append(c.rows, row)
}

// warnOfCommand warns at the top of the card, since a long command pushes its own end and its row's warning out of view.
func (c *card) warnOfCommand(text string) {
	c.Undoable = false
	c.warn(i18n.Text("Commands are not confined, and what they print goes to the model."))
	if lines := strings.Count(strings.TrimRight(text, "\n"), "\n") + 1; lines > 1 {
		c.warn(i18n.Sprintf("A command has %s.", phrase.Count(lines, "line")))
	}
}

// runCommands runs those of calls that are still open, in order, until one fails: the later ones may count on it.
// Each is settled at once, so that a crash in the next cannot lose its outcome.
func (p *Pipeline) runCommands(ctx context.Context, r *reply, calls []*call) error {
	failed := false
	for _, c := range slices.DeleteFunc(slices.Clone(calls), func(c *call) bool { return !c.open() }) {
		if failed {
			c.endFailed("not run, because an earlier command of this reply did not succeed")
		} else if p.stillInScope(r, c); c.open() {
			p.runCommand(ctx, c)
		}
		failed = c.Outcome != protocol.OutcomeDone
		if err := p.settle(c); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (p *Pipeline) runCommand(ctx context.Context, c *call) {
	start := time.Now()
	exit, err := shell.Run(ctx, *c.Effects[0].Command)
	c.spent += time.Since(start)
	if err != nil {
		c.endFailed("the command was not started: %v", err)
		return
	}
	c.Effects[0].Ending = cmp.Or(exit.Translated, exit.Ending)
	switch {
	case exit.Stopped:
		c.endShort(protocol.OutcomeUnknown, i18n.Defer("%s\n%s", unknownCommand, exit.Output))
	case exit.OK:
		c.end(protocol.OutcomeDone, "Done: "+exit.Ending+"\n"+exit.Output)
	default:
		c.endFailed("%s\n%s", exit.Ending, exit.Output)
		c.result.Reason = cmp.Or(exit.Translated, c.result.Reason)
	}
	c.result.Source = i18n.Text("the output of a command")
	p.screenResult(c)
}
