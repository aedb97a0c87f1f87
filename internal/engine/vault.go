package engine

import (
	"errors"
	"time"

	"steward/internal/changeset"
	"steward/internal/config"
	"steward/protocol"
)

func vaultCaps(home string) func() (changeset.Retention, error) {
	return func() (changeset.Retention, error) {
		settings, err := config.Load(home)
		caps := settings.Vault
		return changeset.Retention{Age: time.Duration(caps.Days) * 24 * time.Hour, Bytes: int64(caps.Gigabytes) * 1e9}, err
	}
}

// Vault returns the items of the vault that fit query, and how full it is.
func (e *Engine) Vault(query protocol.VaultQuery) (protocol.Vault, error) {
	settings, err := config.Load(e.home)
	if err != nil {
		return protocol.Vault{}, err
	}
	items, err := e.services.Journal.Items()
	vault := protocol.Vault{Items: []protocol.VaultItem{}, Count: len(items), Caps: settings.Vault}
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
	_, err := config.Update(e.home, func(s *config.Settings) error {
		s.Vault = caps
		return nil
	})
	if err != nil {
		return err
	}
	return e.onVault(func() error { return e.services.Journal.Prune(e.ctx) })
}

func (e *Engine) onVault(f func() error) error {
	e.exclusive.Lock()
	defer e.exclusive.Unlock()
	if err := e.recoverAll(); err != nil {
		return err
	}
	err := f()
	if _, worded := errors.AsType[*protocol.Error](err); worded {
		return err
	}
	return asSentence(protocol.CodeFailed, err)
}
