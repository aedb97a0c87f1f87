package policy

import (
	"cmp"
	"slices"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/wiki"
	"steward/protocol"
)

// bindWiki is the one way into the wiki. The task's guard refuses it, with the rest of the data folder.
func (p *Pipeline) bindWiki(r *reply, c *call, effect capability.Effect) error {
	if c.capability.Group != capability.Wiki {
		return i18n.Errorf("%s may not reach the wiki", c.Name)
	}
	pages := p.Journal.Wiki()
	if effect.Kind == protocol.EffectRead {
		read := protocol.Effect{Kind: protocol.EffectRead, Path: pages.Path(wiki.Top()), Address: wiki.Root, Folder: true}
		c.rows = append(c.rows, &row{Change: changeset.Change{Effect: read}})
		c.late = c.late || r.changed.Overlaps(read.Paths())
		return nil
	}
	page, err := pages.Place(effect.Address)
	if err := cmp.Or(err, wiki.CheckSize(effect.Content)); err != nil {
		return err
	}
	planned := len(r.plan.Changes())
	if err := r.plan.Write(pages.Path(page), effect.Content); err != nil {
		return err
	}
	for _, change := range r.plan.Changes()[planned:] {
		change.Address = pages.Address(change.Path, change.Folder)
		isAlias := func(earlier changeset.Change) bool {
			return pathguard.Key(earlier.Path) != pathguard.Key(change.Path) && pathguard.Fold(earlier.Path) == pathguard.Fold(change.Path)
		}
		if slices.ContainsFunc(r.plan.Changes()[:planned], isAlias) {
			return i18n.Errorf("an earlier call of this reply spells %s in another letter case; spell both alike", change.Address)
		}
		// To "Allow for this task", the wiki is a folder like the granted ones.
		c.rows = append(c.rows, &row{Change: change, instructs: true, places: []pathguard.Place{{Path: change.Path, Grant: wiki.Root}}})
		r.changed.Add(change.Paths(), 0)
	}
	return nil
}

func (r *row) inWiki() bool { return r.Address != "" }

func (h handles) Wiki() (wiki.Wiki, error) {
	if !slices.ContainsFunc(h.call.ticked(), (*row).inWiki) {
		return wiki.Wiki{}, i18n.Errorf("reading %s is not among the approved effects", wiki.Root)
	}
	return h.pipeline.Journal.Wiki().Wiki, nil
}
