package config

import (
	"errors"
	"testing"
	"time"

	"github.com/zalando/go-keyring"

	"steward/internal/i18n"
)

const (
	keyringService = "Steward"
	// keyringTimeout leaves time to type the password of a locked keyring.
	keyringTimeout = time.Minute
)

var errNoKeyring = i18n.New("no keyring")

// A secretStore holds one secret for each account. Get returns "" for an account without one.
type secretStore interface {
	Set(account, secret string) error
	Get(account string) (string, error)
	Delete(account string) error
}

var systemKeyring secretStore = osKeyring{}

// osKeyring is Credential Manager on Windows, and the Secret Service on Linux.
type osKeyring struct{}

func (osKeyring) Set(account, secret string) error {
	_, err := askKeyring(func() (string, error) { return "", keyring.Set(keyringService, account, secret) })
	return err
}

func (osKeyring) Get(account string) (string, error) {
	secret, err := askKeyring(func() (string, error) { return keyring.Get(keyringService, account) })
	if errors.Is(err, keyring.ErrNotFound) {
		return "", nil
	}
	return secret, err
}

func (osKeyring) Delete(account string) error {
	_, err := askKeyring(func() (string, error) { return "", keyring.Delete(keyringService, account) })
	return err
}

// askKeyring bounds a call to go-keyring, which itself would wait for ever.
// To a test of any package there is no keyring, so that none can write to the developer's.
func askKeyring(ask func() (string, error)) (string, error) {
	if testing.Testing() {
		return "", errNoKeyring
	}
	type answer struct {
		secret string
		err    error
	}
	answered := make(chan answer, 1)
	go func() {
		if !keyringReachable() {
			answered <- answer{err: errNoKeyring}
			return
		}
		secret, err := ask()
		answered <- answer{secret, err}
	}()
	select {
	case a := <-answered:
		return a.secret, a.err
	case <-time.After(keyringTimeout):
		return "", errNoKeyring
	}
}
