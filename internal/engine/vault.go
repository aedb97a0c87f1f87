package engine

import (
	"errors"
	"time"

	"steward/internal/changeset"
	"steward/protocol"
)

const day, gigabyte = 24 * time.Hour, 1e9

// Vault returns the items of the vault that fit query, and how full it is.
func (e *Engine) Vault(query protocol.VaultQuery) (protocol.Vault, error) {
	caps, err := e.services.Journal.Caps()
	if err != nil {
		return protocol.Vault{}, err
	}
	items, err := e.services.Journal.Items()
	vault := protocol.Vault{Items: []protocol.VaultItem{}, Count: len(items)}
	vault.Caps = protocol.VaultCaps{Days: int(caps.Age / day), Gigabytes: int(caps.Bytes / gigabyte)}
	for _, item := range items {
		vault.Bytes += item.Size
		switch {
		case !item.Matches(query.Text):
		case query.Limit > 0 && len(vault.Items) == query.Limit:
			vault.More = true
		default:
			vault.Items = append(vault.Items, item.VaultItem)
		}
	}
	return vault, err
}

// RestoreFromVault brings items back, all or none, and overwrites nothing. Only a person's own act may lead here.
func (e *Engine) RestoreFromVault(ids []string) (done []protocol.Effect, err error) {
	err = e.onVault(func() error {
		done, err = e.services.Journal.Restore(e.ctx, ids)
		return err
	})
	return done, err
}

// PurgeFromVault deletes items for good. Only a person's own act may lead here.
func (e *Engine) PurgeFromVault(ids []string) error {
	return e.onVault(func() error { return e.services.Journal.Purge(e.ctx, ids) })
}

// SetVaultCaps stores the caps, and drops for good what no longer fits them.
func (e *Engine) SetVaultCaps(caps protocol.VaultCaps) error {
	if caps.Days < 1 || caps.Days > 3650 || caps.Gigabytes < 1 || caps.Gigabytes > 100_000 {
		return protocol.Errorf(protocol.CodeInvalid, "The vault must keep between 1 and 3,650 days, and between 1 and 100,000 GB.")
	}
	retention := changeset.Retention{Age: time.Duration(caps.Days) * day, Bytes: int64(caps.Gigabytes) * gigabyte}
	return e.onVault(func() error { return e.services.Journal.SetCaps(e.ctx, retention) })
}

func (e *Engine) onVault(f func() error) error {
	err := e.idle(f)
	if _, worded := errors.AsType[*protocol.Error](err); worded {
		return err
	}
	return asSentence(protocol.CodeFailed, err)
}
