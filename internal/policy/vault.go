package policy

import (
	"cmp"
	"fmt"
	"slices"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/pathguard"
	"steward/protocol"
)

// visibleItems returns what the vault holds from the granted folders. The model learns of nothing else in it.
func (p *Pipeline) visibleItems() ([]changeset.Item, error) {
	items, err := p.Journal.Items()
	return slices.DeleteFunc(items, func(item changeset.Item) bool {
		place, err := p.Guard.Classify(item.Path)
		return err != nil || place.Grant == ""
	}), err
}

func (h handles) Vault() ([]protocol.VaultItem, error) {
	items, err := h.pipeline.visibleItems()
	return changeset.Bare(items), err
}

// planRestore judges a restore as a move from where the item was.
func (p *Pipeline) planRestore(plan *changeset.Plan, e capability.Effect) (named []pathguard.Place, cargo []string, err error) {
	items, err := p.visibleItems()
	if err != nil {
		return nil, nil, err
	}
	i := slices.IndexFunc(items, func(item changeset.Item) bool { return item.ID == e.Item })
	if i < 0 {
		return nil, nil, fmt.Errorf("the vault holds nothing with the id %q from the granted folders; find the id with trash_list", e.Item)
	}
	item := items[i]
	was, err := p.Guard.Classify(item.Path)
	if err != nil {
		return nil, nil, err
	}
	to, err := p.Guard.ResolveEntry(cmp.Or(e.Path, item.Path))
	if err != nil {
		return nil, nil, err
	}
	if err := cmp.Or(checkNamed(cmp.Or(e.Path, item.Path), item.Path), plan.Restore(item, to.Path)); err != nil {
		return nil, nil, err
	}
	to.Secret = to.Secret || was.Secret
	cargo, err = p.inspectCargo(plan, to.Path, item.Path, to.Path)
	return []pathguard.Place{to}, cargo, err
}
