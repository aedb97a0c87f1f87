package config

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"steward/protocol"
)

const (
	secret  = "sk-test-0123456789"
	address = "https://example.com/v1"
)

type memoryKeyring map[string]string

func (k memoryKeyring) Get(account string) (string, error) { return k[account], nil }

func (k memoryKeyring) Set(account, secret string) error {
	k[account] = secret
	return nil
}

func (k memoryKeyring) Delete(account string) error {
	delete(k, account)
	return nil
}

func useKeyring(t *testing.T, ring secretStore) {
	before := systemKeyring
	systemKeyring = ring
	t.Cleanup(func() { systemKeyring = before })
}

func save(t *testing.T, home, key string, want protocol.KeyStore) {
	t.Helper()
	store, err := SaveKey(home, address, key)
	must(t, err)
	equal(t, store, want)
}

func wantKey(t *testing.T, home, baseURL, want string, wantStore protocol.KeyStore) {
	t.Helper()
	key, store, err := Key(home, baseURL)
	must(t, err)
	equal(t, []any{key, store}, []any{want, wantStore})
}

func TestTestsHaveNoKeyring(t *testing.T) {
	_, err := askKeyring(func() (string, error) { return "reached", nil })
	wantError(t, err, "no keyring")
}

func TestKeyFallsBackToAPrivateFile(t *testing.T) {
	home := t.TempDir()
	save(t, home, " "+secret+"\n", protocol.KeyFile)
	wantKey(t, home, address, secret, protocol.KeyFile)
	info, err := os.Stat(filepath.Join(home, KeysName))
	must(t, err)
	if runtime.GOOS != "windows" {
		equal(t, info.Mode().Perm(), os.FileMode(0o600))
	}
}

func TestKeyMovesIntoTheKeyringAndIsForgotten(t *testing.T) {
	home, ring := t.TempDir(), memoryKeyring{}
	save(t, home, secret, protocol.KeyFile)
	useKeyring(t, ring)
	save(t, home, secret, protocol.KeyKeyring)
	save(t, t.TempDir(), "another folder's", protocol.KeyKeyring)
	wantKey(t, home, address, secret, protocol.KeyKeyring)
	equal(t, strings.Contains(contents(t, home, KeysName), secret), false)

	save(t, home, "", protocol.KeyNone)
	wantKey(t, home, address, "", protocol.KeyNone)
	equal(t, len(ring), 1)
}

func TestKeyBelongsToOneOrigin(t *testing.T) {
	home := homeWith(t, KeysName, `{"version": 1, "servers": {"https://example.com:443": {"store": "file", "key": "`+secret+`"}}}`)
	wantKey(t, home, "HTTPS://Example.com/v2/", secret, protocol.KeyFile)
	for _, other := range []string{"http://example.com/v1", "https://example.com:8443/v1", "https://api.example.com/v1", ""} {
		wantKey(t, home, other, "", protocol.KeyNone)
	}
}

func TestKeyFailures(t *testing.T) {
	_, err := SaveKey(t.TempDir(), secret, secret)
	wantError(t, err, "address is not valid")

	_, _, err = Key(homeWith(t, KeysName, `{"servers": {"https://example.com:443": {"store": "keyring"}}}`), address)
	wantError(t, err, "unlock the keyring")

	home := homeWith(t, KeysName, secret)
	_, err = SaveKey(home, address, "new")
	wantError(t, err, "damaged")
	equal(t, contents(t, home, KeysName), secret)
}
