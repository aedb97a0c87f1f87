package policy

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/snapshot"
	"steward/protocol"
)

// rowsInAftermath is how many of a command's changes the model is told by name.
const rowsInAftermath = 10

// forecast says on a command's row what undo would not be able to do.
func (p *Pipeline) forecast(ctx context.Context, row *row) (err error) {
	if row.cover, err = p.Journal.ForecastAround(ctx, p.Guard.Workspace(), p.commandGuard(*row.Command).Closed()); err != nil {
		return err
	}
	room, err := p.Journal.Room(p.task.ID, []changeset.Change{{Vaulted: row.cover.Copied}})
	gaps := p.gapsIn(row.cover)
	if !room.Fits {
		gaps = append(gaps, i18n.Defer("If it deletes or rewrites much, that will not fit in the vault's %s, and the task cannot be undone.",
			phrase.Bytes(room.Bytes)))
	} else if room.Displaced > 0 {
		gaps = append(gaps, i18n.Defer("If it deletes or rewrites much, the vault will drop for good what %s deleted or replaced.",
			phrase.Counted(room.Displaced, "earlier task")))
	}
	for _, gap := range gaps {
		row.lasting, row.Warnings = true, append(row.Warnings, gap.String())
	}
	if row.cover.Blind != nil {
		row.needPerson(i18n.Text("Nor can Steward keep it from writing what other programs run or obey."))
	}
	// Packages need no person, since they can be read-only. One who is asked anyway may mean to change them.
	if len(row.cover.Linked) > 0 || len(row.cover.Packages) > 0 && row.needsPerson {
		row.lasting = true
		row.needPerson(p.linksIn(row.cover).String())
	} else {
		row.fixed = row.cover.Packages
	}
	return err
}

func (p *Pipeline) linksIn(cover snapshot.Cover) i18n.Deferred {
	return i18n.Defer("If it writes to what has hard links outside the workspace, those change too, and that cannot be undone: %s.",
		p.examples(slices.Concat(cover.Linked, cover.Packages)))
}

func (p *Pipeline) gapsIn(cover snapshot.Cover) (gaps []i18n.Deferred) {
	switch {
	case cover.Blind != nil:
		return append(gaps, i18n.Defer("What it changes can be neither listed nor undone, since Steward cannot keep track of the workspace: %v.",
			cover.Blind))
	case cover.TooLarge:
		return append(gaps, i18n.Defer("The workspace is too large for undo: it holds %s, and Steward can keep a copy of %s. "+
			"What the command deletes or rewrites cannot be brought back.", phrase.Bytes(cover.Bytes), phrase.Bytes(cover.Room)))
	}
	if len(cover.Huge) > 0 {
		gaps = append(gaps, i18n.Defer("If it deletes or rewrites what is too large to keep a copy of, that cannot be undone: %s.",
			p.examples(cover.Huge)))
	}
	if len(cover.Unread) > 0 {
		gaps = append(gaps, i18n.Defer("If it deletes or rewrites what Steward cannot keep a copy of, that cannot be undone: %s.",
			p.examples(cover.Unread)))
	}
	return gaps
}

func (p *Pipeline) examples(paths []string) i18n.Deferred {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = p.name(path)
	}
	return phrase.Examples(names)
}

// watch takes the snapshot for a launch. It fails if undo could do less than the card said.
func (p *Pipeline) watch(ctx context.Context, l *launch) error {
	c := l.call
	claim := snapshot.Claim{
		Task: p.task.ID, Call: c.ID, Approval: c.Approval, Attended: c.attended,
		Folder: p.Guard.Workspace(), Grants: p.Guard.Spellings(), Closed: p.commandGuard(l.command).Closed(),
	}
	watch, cover, err := p.Journal.Watch(ctx, claim, func() {
		waiting := i18n.Text("Waiting for another task's command in this workspace to end.")
		_ = p.task.Emit(protocol.CallOutput{Call: c.ID, Text: waiting + "\n"}) // it waits either way
	})
	if err != nil {
		return err
	}
	if !cover.Keeps(c.rows[0].cover) {
		_ = watch.Close() // nothing has run
		return i18n.Errorf("undo could now do less than its card said. %s%s", append(p.gapsIn(cover), p.linksIn(cover))[0],
			i18n.ForModel(" Send it again, and its new card will say so."))
	}
	l.watch = watch
	return nil
}

// aftermath adopts what a launch has changed, frees the workspace, and tells the model.
func (p *Pipeline) aftermath(ctx context.Context, l *launch) {
	if l.watch == nil {
		return
	}
	a, err := p.Journal.Adopt(ctx, l.watch)
	l.watch = nil
	p.writings.wrote(p.subtask, a.Changes)
	tell := func(format string, args ...any) { l.notes = append(l.notes, fmt.Sprintf(format, args...)) }
	if len(a.Changes) > 0 {
		tell("It %s.", p.recount(a.Changes))
	}
	if len(a.Withheld) > 0 {
		tell("Taken back, since other programs run or obey these and no person approved the command: %s. "+
			"If they are needed, write them with the file tools, which ask the user.", p.examples(a.Withheld).English())
	}
	if err != nil {
		tell("What it changed could not be recorded: %v.", err)
	}
}

// unwatched frees the workspace for other work while a launch is paused, so that the changes of each are its own.
// After an error, the launch must not go on.
func (p *Pipeline) unwatched(ctx context.Context, l *launch, work func()) error {
	p.aftermath(ctx, l)
	work()
	return p.watch(ctx, l)
}

func (p *Pipeline) recount(changes []protocol.Effect) string {
	if len(changes) > rowsInAftermath {
		return phrase.English.Summary(changes, phrase.Done)
	}
	var clauses []string
	for _, change := range changes {
		clauses = append(clauses, phrase.Visible(phrase.Clip(phrase.English.Row(change, phrase.Done, p.Guard.Show), 200)))
	}
	return strings.Join(clauses, "; ")
}
