package policy

import (
	"cmp"

	"steward/internal/capability"
	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/protocol"
)

// isVisible is true of what the vault holds from the granted folders. The model learns of nothing else in it.
func (p *Pipeline) isVisible(item protocol.VaultItem) bool {
	place, err := p.Guard.Classify(item.Path)
	return err == nil && place.Grant != "" && p.Guard.CheckWhole(item.Path) == nil
}

func (h handles) Vault() (visible []protocol.VaultItem, err error) {
	items, err := h.pipeline.Journal.Items()
	for _, item := range items {
		if h.pipeline.isVisible(item.VaultItem) {
			visible = append(visible, item.VaultItem)
		}
	}
	return visible, err
}

// planRestore judges a restore as a move from where the item was.
func (p *Pipeline) planRestore(plan *changeset.Plan, e capability.Effect) (named []pathguard.Place, cargo []string, err error) {
	items, err := plan.Vault()
	if err != nil {
		return nil, nil, err
	}
	item, held := items[e.Item]
	if !held || !p.isVisible(item.VaultItem) {
		return nil, nil, i18n.Errorf("the vault holds nothing with the id %q from the granted folders; find the id with trash_list", e.Item)
	}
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
