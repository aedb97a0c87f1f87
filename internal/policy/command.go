package policy

import (
	"context"
	"slices"

	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/sandbox"
	"steward/internal/shell"
	"steward/internal/shellrule"
	"steward/protocol"
)

func isCommand(e protocol.Effect) bool { return e.Kind == protocol.EffectRun }

// runsCommand reports whether the call's one effect is a command.
func (c *call) runsCommand() bool { return len(c.rows) == 1 && isCommand(c.rows[0].Effect) }

func (c *call) runsShell() bool {
	return c.runsCommand() && c.rows[0].Command.Language == shell.Language
}

// bindCommand gives a command its row, which says what the rules make of it, what will hold it, and what undo can do.
func (p *Pipeline) bindCommand(ctx context.Context, r *reply, c *call, command protocol.Command) (err error) {
	kind, verdict := sandbox.Interpreter, shellrule.Verdict{Tier: protocol.TierOrdinary}
	if command.Folder = p.Guard.Workspace(); command.Language != protocol.CommandPython {
		kind, command.Language = sandbox.Shell, shell.Language
		command.Follows = slices.ContainsFunc(r.open(), (*call).runsShell)
		if command.Folder, err = p.shellFolder(); err != nil {
			return err
		}
		if verdict, err = p.judgeCommand(command); err != nil {
			return err
		}
	} else if _, err = p.findPython(ctx); err != nil {
		return err
	}
	row := &row{Change: changeset.Change{Effect: protocol.Effect{Kind: protocol.EffectRun, Command: &command}}}
	c.rows = append(c.rows, row)
	switch command.Tier = verdict.Tier; command.Tier {
	case protocol.TierBlocked:
		c.blocked = verdict.Reasons
		return nil
	case protocol.TierAsked:
		for _, reason := range verdict.Reasons {
			row.needPerson(reason.String())
		}
	}
	command.Confinement = new(sandbox.SelfTest(ctx, kind))
	return p.weighCommand(ctx, c, row)
}

func (p *Pipeline) judgeCommand(command protocol.Command) (verdict shellrule.Verdict, err error) {
	setting := shellrule.Setting{Folder: command.Folder, Home: pathguard.ExpandHome("~")}
	if p.CommandRules != nil {
		if setting.Rules, err = p.CommandRules(); err != nil {
			return verdict, i18n.Errorf("no command can run, since the user's rules for them cannot be read: %w", err)
		}
	}
	return shellrule.Judge(command.Language, command.Text, setting), nil
}

func blocked(reasons []i18n.Deferred) verdict {
	return fail("this command is always blocked. %s%s", reasons[0],
		i18n.ForModel(" Do not try to do the same in another way; tell the user."))
}

// weighCommand notes what a command's reach means for who may approve it.
func (p *Pipeline) weighCommand(ctx context.Context, c *call, row *row) error {
	workspace, err := p.Guard.Classify(p.Guard.Workspace())
	if err != nil {
		return err
	}
	if workspace.Grant == "" {
		row.needPerson(i18n.Sprintf("It can read and change what is in %s, which you have not granted.", workspace.Path))
	}
	row.places = append(row.places, workspace)
	p.noteSkills(row)
	if err := p.labelBounds(ctx, row.Command); err != nil {
		return err
	}
	if err := p.weighLocalOnly(row); err != nil {
		return err
	}
	if !row.Command.Confinement.Full() {
		row.lasting = true
		row.needPerson(i18n.Text("It is not confined, and undo reaches only what it changes in the workspace."))
	}
	if row.Command.Network {
		row.lasting = true
		row.needPerson(i18n.Text("It may use the network, your own included, and send all that it can read. That cannot be undone."))
	}
	if row.Command.Network && row.Command.Language == protocol.CommandPython {
		row.needPerson(i18n.Text("It also has the variables of earlier scripts, and may load code that they left in the workspace."))
	}
	for _, governor := range p.takenAway() {
		row.needPerson(i18n.Sprintf("It could do what “%s” does, which you took away.", governor.Title))
	}
	return p.forecast(ctx, row)
}
