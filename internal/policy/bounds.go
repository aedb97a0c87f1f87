package policy

import (
	"context"
	"slices"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/sandbox"
	"steward/protocol"
)

// bounds returns what a command may reach, but for its temporary folder, and whether all in that was looked through.
func (p *Pipeline) bounds(ctx context.Context, command protocol.Command) (bounds sandbox.Bounds, whole bool, err error) {
	reader := p.readerOf(command)
	protected, err := p.Survey.Of(ctx, reader)
	bounds = sandbox.Bounds{
		Workspace: p.Guard.Workspace(), Network: command.Network,
		Masked: protected.Masked, Fixed: protected.Fixed, Pinned: protected.Pinned,
	}
	if command.Language == protocol.CommandPython {
		bounds.Kind = sandbox.Interpreter
	}
	bounds.Readable = slices.DeleteFunc(reader.OpenFolders(), func(folder string) bool { return folder == bounds.Workspace })
	return bounds, !protected.Partial, err
}

// labelBounds takes from a command's label what the machine could hold, but not in folders as large as these.
func (p *Pipeline) labelBounds(ctx context.Context, command *protocol.Command) error {
	_, whole, err := p.bounds(ctx, *command)
	if held := command.Confinement; err == nil && !whole && held.By != "" {
		held.Reads, held.Network = false, false
		held.Gaps = append(held.Gaps, i18n.Sprintf(
			"It may reach key files, sockets and git's hooks, since the granted folders hold more than %s, or more than %d to protect.",
			phrase.Count(pathguard.MaxSurveyed, "file"), pathguard.MaxProtected))
		if held.Remedy == "" {
			held.Remedy = i18n.Text("Grant smaller folders.")
		}
	}
	return err
}

// boundsAsLabelled refuses to start a command with less than its card promised: the one before it may have filled the workspace.
func (p *Pipeline) boundsAsLabelled(ctx context.Context, l *launch) (sandbox.Bounds, error) {
	if err := p.enterLocalOnly(l); err != nil {
		return sandbox.Bounds{}, err
	}
	bounds, whole, err := p.bounds(ctx, l.command)
	bounds.Fixed = append(bounds.Fixed, l.call.rows[0].fixed...)
	if err == nil && !whole && l.command.Confinement.Reads {
		err = i18n.Errorf("the granted folders have grown too large to be protected as its card said%s", i18n.ForModel("; call again for a new card"))
	}
	return bounds, err
}
