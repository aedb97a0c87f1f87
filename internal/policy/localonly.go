package policy

import (
	"cmp"
	"slices"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/protocol"
)

// Privacy is what a task knows of the folders that never leave this PC. It is safe for concurrent use.
type Privacy interface {
	// Folders returns them as they are by now. They are closed unless the task's model is on this PC.
	Folders() pathguard.LocalOnly
	// Held returns one that a conversation may have read, or "".
	Held(conversation string) (folder string, err error)
}

// keeping gives a guard the folders that never leave this PC, as they are by now.
func (p *Pipeline) keeping(guard *pathguard.Guard) *pathguard.Guard {
	if p.Privacy == nil {
		return guard
	}
	return guard.Keeping(p.Privacy.Folders())
}

func (p *Pipeline) heldBy(conversation string) (folder string, err error) {
	if p.Privacy == nil {
		return "", nil
	}
	return p.Privacy.Held(conversation)
}

// sealed returns what tells whether another conversation must keep its words to itself. One that cannot be judged must.
func (p *Pipeline) sealed() func(conversation string) bool {
	known := map[string]bool{p.task.Conversation: false}
	return func(conversation string) bool {
		if _, judged := known[conversation]; !judged {
			folder, err := p.heldBy(conversation)
			known[conversation] = folder != "" || err != nil
		}
		return known[conversation]
	}
}

// keepLocal judges a call by what its conversation has read, which any of its arguments may carry.
// A send is refused, and whatever is kept outside the marked folders needs a person.
func (p *Pipeline) keepLocal(c *call) error {
	if !slices.ContainsFunc(effectsOf(c.rows), isChange) {
		return nil
	}
	folder, err := p.heldBy(p.task.Conversation)
	if folder == "" || err != nil {
		return err
	}
	for _, row := range c.rows {
		if p.leaves(row.Effect) {
			return keptHere(folder)
		}
		if row.Command != nil || p.staysInside(row.Effect) {
			continue // a command says so in its own words
		}
		row.needPerson(i18n.Sprintf("This conversation has read %s, which never leaves this PC. "+
			"Whatever this takes from there loses that protection, and can later reach a cloud model.", folder))
	}
	return nil
}

// stillKeptLocal refuses what would leave if the conversation has come to hold a folder since its call was bound.
func (p *Pipeline) stillKeptLocal(effects ...protocol.Effect) error {
	if !slices.ContainsFunc(effects, p.leaves) {
		return nil
	}
	folder, err := p.heldBy(p.task.Conversation)
	if folder != "" {
		return keptHere(folder)
	}
	return err
}

func keptHere(folder string) error {
	return i18n.Errorf("this conversation has read %s, which never leaves this PC, so it sends nothing. "+
		"Only a web address that you type can still be fetched. For anything else, start a new conversation%s",
		folder, i18n.ForModel(". Tell the user so, and try no other way"))
}

// leaves reports whether an effect tells another party something that the model chose.
func (p *Pipeline) leaves(e protocol.Effect) bool {
	switch {
	case e.Send != nil:
		return !e.Send.ReadsClipboard() && *e.Send != protocol.Send{URL: e.Send.URL, Typed: true}
	case e.Entry != nil:
		return p.Shelves.Recipient(e.Entry.Shelf) != ""
	}
	return e.Command != nil && e.Command.Network
}

// staysInside reports whether an effect leaves nothing that another conversation could read. An unknown kind does not.
func (p *Pipeline) staysInside(e protocol.Effect) bool {
	if e.Kind.ChangesFiles() && e.Kind != protocol.EffectTrash {
		return p.isMarked(cmp.Or(e.To, e.Path))
	}
	if e.Reminder != nil || changesReminder(e) || e.Entry != nil && e.Entry.Shelf == protocol.ShelfRoutines {
		return true // it is withheld from the others
	}
	return e.Kind == protocol.EffectRead || e.Kind == protocol.EffectTrash || e.Send != nil || e.Notification != nil
}

func (p *Pipeline) isMarked(path string) bool { return p.Guard.LocalOnly().Holding(path) != "" }

// commandGuard returns the guard of a command as it is by now. One with the network is kept from the folders, whatever the model.
func (p *Pipeline) commandGuard(command protocol.Command) *pathguard.Guard {
	guard := p.keeping(p.Guard)
	if command.Network {
		return guard.Closing(guard.LocalOnly().Folders)
	}
	return guard
}

// openTo returns a folder that never leaves this PC and that a command can read, or "".
// It refuses a command from which one would have to be hidden, and cannot be.
func (p *Pipeline) openTo(command protocol.Command) (folder string, err error) {
	guard := p.readerOf(command)
	marked, closed := guard.LocalOnly(), guard.Closed()
	switch {
	case len(marked.Folders) == 0:
		return "", nil
	case closed != nil && !command.Confinement.Reads:
		return "", i18n.Errorf("%s never leaves this PC, and cannot be hidden from a command here. "+
			"Commands run only with a local model, and without the network%s", closed[0], i18n.ForModel(". Use the file tools, or tell the user"))
	case closed != nil:
		_, err := guard.Classify(guard.Workspace())
		return "", err
	case !command.Confinement.Reads:
		return marked.Folders[0], nil
	}
	for _, granted := range append(guard.Folders(), guard.Workspace()) {
		folder = cmp.Or(folder, marked.Touching(granted))
	}
	return folder, nil
}

// weighLocalOnly says on a command's row what it could carry out of a folder that never leaves this PC.
func (p *Pipeline) weighLocalOnly(row *row) error {
	open, openErr := p.openTo(*row.Command)
	held, err := p.heldBy(p.task.Conversation)
	folder := cmp.Or(held, open)
	if err = cmp.Or(openErr, err); folder == "" || err != nil {
		return err
	}
	if held == "" {
		row.Warnings = append(row.Warnings, i18n.Sprintf("It can read %s, which never leaves this PC, so this conversation will then stay with local models.", folder))
	}
	if !row.Command.Confinement.Full() {
		row.needPerson(i18n.Sprintf("Steward cannot keep it from copying or sending away what is in %s, which never leaves this PC.", folder))
	} else if !p.isMarked(p.Guard.Workspace()) {
		row.needPerson(i18n.Sprintf("Whatever it copies from %s to the rest of the workspace loses its protection, and can later reach a cloud model.", folder))
	}
	return nil
}

// enterLocalOnly is asked before a command starts or goes on.
func (p *Pipeline) enterLocalOnly(l *launch) error {
	folder, err := p.openTo(l.command)
	if err = cmp.Or(err, p.stillKeptLocal(protocol.Effect{Command: &l.command})); folder == "" || err != nil {
		return err
	}
	if p.Guard.LocalOnly().Holding(folder) == "" {
		return i18n.Errorf("%s has been marked since its card was written%s", folder, i18n.ForModel("; call again for a new card"))
	}
	return p.readerOf(l.command).CheckWhole(folder)
}
