package policy

import (
	"path/filepath"
	"slices"

	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/store"
	"steward/protocol"
)

const maxQuoteLength, maxClauseLength = 500, 200

// A card is what the user is asked, with the calls and rows behind it.
type card struct {
	protocol.Card
	calls []*call
	rows  []*row // one for each of Effects
	// ordinary is true when a standing grant may cover the card: it can be undone, needs
	// no person, costs no earlier task its undo, and the sidecar has no concern.
	ordinary bool
	// inRun is true in a routine's run, where no answer allows more than the rows.
	inRun bool
}

// writeCard writes a card from effects alone.
func (p *Pipeline) writeCard(r *reply, calls []*call) (*card, error) {
	card := &card{calls: calls, inRun: p.Run != nil, Card: protocol.Card{
		ID: store.NewID(), Conversation: p.task.Conversation, Task: p.task.ID, Subtask: p.subtask,
		Quote: phrase.Clip(r.quote, maxQuoteLength), Undoable: true,
	}}
	held := false
	for _, c := range calls {
		held = held || len(c.concerns) > 0
		card.warn(c.concerns...)
		for _, warning := range c.notes.warnings {
			card.warn(p.redact(warning.String()))
		}
		if made, sources := p.origins(c, effectsOf(c.rows)); made != "" {
			card.remark(i18n.Sprintf("%s will be made using %s.", made, sources))
		}
		for _, remark := range c.notes.remarks {
			card.remark(p.redact(remark.String()))
		}
		for _, row := range c.rows {
			card.add(row, p.redact)
		}
	}
	room, err := p.Journal.Room(p.task.ID, fileChanges(calls))
	if err == nil && !room.Fits {
		card.Undoable = false
		card.warn(i18n.Sprintf("What this task deletes or replaces does not fit in the vault's %s, "+
			"so all of it will be gone for good, and the task cannot be undone.", phrase.Bytes(room.Bytes)))
	}
	if room.Displaced > 0 {
		held = true
		card.warn(i18n.Sprintf("To make room, the vault will drop for good what %s deleted or replaced.",
			phrase.Count(room.Displaced, "earlier task")))
	}
	card.Summary = phrase.Sentence(card.clause())
	card.ordinary = card.Undoable && !card.NeedsPerson && !held
	if card.inRun {
		return card, err
	}
	if card.ordinary {
		card.TaskFolders = card.grants()
	}
	card.Folder = p.folderToAllow(card.rows)
	return card, err
}

func (c *card) add(row *row, redact func(string) string) {
	effect := row.Effect
	effect.Diff = redact(effect.Diff)
	c.rows, c.Effects = append(c.rows, row), append(c.Effects, effect)
	c.NeedsPerson = c.NeedsPerson || row.needsPerson
	switch row.Kind {
	case protocol.EffectCreate:
		if row.Limit > 0 {
			c.remark(i18n.Sprintf("The content is not known yet: it comes once you approve. A file may have %s at most, and replaces nothing.", phrase.Bytes(row.Limit)))
		}
	case protocol.EffectRead:
		c.Undoable = false
		c.warn(i18n.Text("What is read goes to the model, which cannot be undone."))
	case protocol.EffectRun:
		c.Undoable = c.Undoable && !row.lasting
	case protocol.EffectSend:
		c.addSend(row)
	case protocol.EffectNotify:
		c.Undoable = false
		c.warn(i18n.Text("A notification cannot be taken back."))
	}
}

// clause counts the effects. A lone send is named instead, since "1 browser step" would say nothing.
func (c *card) clause() string {
	if len(c.rows) == 1 && c.rows[0].sends() && !c.Effects[0].Send.OnWeb() {
		return phrase.Clip(phrase.Row(c.Effects[0], phrase.Proposed, nil), maxClauseLength)
	}
	return phrase.Summary(c.Effects, phrase.Proposed)
}

func (c *card) warn(warnings ...string) {
	for _, warning := range warnings {
		if !slices.Contains(c.Warnings, warning) {
			c.Warnings = append(c.Warnings, warning)
		}
	}
}

func (c *card) remark(sentence string) {
	if !slices.Contains(c.Notes, sentence) {
		c.Notes = append(c.Notes, sentence)
	}
}

// origins names the files that a call's effects write, and what it read to make them.
// Both are empty unless it made a file out of others.
func (p *Pipeline) origins(c *call, effects []protocol.Effect) (made, sources string) {
	var written, read []string
	for _, e := range effects {
		if (e.Kind == protocol.EffectCreate || e.Kind == protocol.EffectReplace) && !e.Folder && e.From == "" {
			written = append(written, e.Path)
		}
	}
	for _, path := range c.notes.sources {
		read = append(read, p.Guard.Show(path))
	}
	if len(written) == 0 || len(read) == 0 || slices.Equal(written, c.notes.sources) {
		return "", ""
	}
	if made = p.Guard.Show(written[0]); len(written) > 1 {
		made = phrase.Count(len(written), "file")
	}
	return made, phrase.Examples(read).String()
}

// grants returns the granted folders that the card touches.
func (c *card) grants() (folders []string) {
	for _, row := range c.rows {
		for _, place := range row.places {
			if !slices.Contains(folders, place.Grant) {
				folders = append(folders, place.Grant)
			}
		}
	}
	return folders
}

// within reports whether the card holds only ordinary changes to files in folders, as an ordinary command's are too.
func (c *card) within(folders []string) bool {
	beyond := func(folder string) bool { return !slices.Contains(folders, folder) }
	notFiles := func(r *row) bool { return !r.Kind.ChangesFiles() && !isCommand(r.Effect) && r.cleared == nil }
	return c.ordinary && !slices.ContainsFunc(c.rows, notFiles) && !slices.ContainsFunc(c.TaskFolders, beyond)
}

// obstacle says why a card is not ordinary.
func (c *card) obstacle() string {
	for _, row := range c.rows {
		if row.needsPerson {
			name := phrase.Row(row.Effect, phrase.Proposed, func(path string) string { return path })
			return i18n.Sprintf("Only a person can allow Steward to %s. %s", name, phrase.Paragraph(row.Warnings...))
		}
	}
	if i := slices.IndexFunc(c.rows, func(r *row) bool { return r.lasting }); i >= 0 {
		return phrase.Paragraph(slices.Concat(c.rows[i].Warnings, c.Warnings)...)
	}
	return phrase.Paragraph(c.Warnings...)
}

// untick skips rows, and each later row that touches what a skipped change would have.
func (c *card) untick(rows []int) {
	for _, i := range rows {
		c.rows[i].skip()
	}
	var gaps changeset.Order
	for _, row := range c.rows {
		if gaps.Overlaps(row.Paths()) {
			row.skip()
		}
		if row.skipped && row.Kind.ChangesFiles() {
			gaps.Add(slices.Concat(row.Paths(), row.Sources()), 0) // what was not packed or unpacked stays
		}
	}
}

// skip leaves out a row with all its twins.
func (r *row) skip() {
	for row := r; row != nil && !row.skipped; row = row.twin {
		row.skipped = true
	}
}

// folderToAllow returns the nearest existing folder that holds all the paths outside
// the grants, or "" if there are none, or if it would be the home folder or a whole drive.
func (p *Pipeline) folderToAllow(rows []*row) (folder string) {
	for _, row := range rows {
		for _, place := range row.places {
			if place.Grant != "" {
				continue
			}
			if folder == "" {
				folder = place.Path
			}
			for !p.Guard.TooWide(folder) && !pathguard.Within(folder, place.Path) {
				folder = filepath.Dir(folder)
			}
			if folder == place.Path && row.Kind != protocol.EffectRead && slices.Contains(row.Paths(), folder) {
				folder = filepath.Dir(folder)
			}
		}
	}
	for ; folder != "" && !p.Guard.TooWide(folder); folder = filepath.Dir(folder) {
		if info, err := pathguard.Lstat(folder); err == nil && info.IsDir() {
			return folder
		}
	}
	return ""
}
