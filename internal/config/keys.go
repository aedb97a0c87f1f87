package config

import (
	"cmp"
	"net"
	"net/url"
	"path/filepath"
	"strings"

	"steward/protocol"
)

// KeysName is the file in the data folder that may hold keys.
const KeysName = "keys.json"

// keysFile says where each server's key is, so that the keyring, which may
// prompt for a password, is asked only for keys that it has.
type keysFile struct {
	header
	// Servers are named by their origin.
	Servers map[string]storedKey `json:"servers"`
}

type storedKey struct {
	Store protocol.KeyStore `json:"store"`
	// Key is set only where there was no keyring to take it.
	Key string `json:"key,omitempty"`
}

// SaveKey stores the key of the server at baseURL in the system's keyring, or where there
// is none in a file that only the user can read. An empty key forgets the stored one.
func SaveKey(home, baseURL, key string) (protocol.KeyStore, error) {
	server, ok := origin(baseURL)
	if !ok {
		return protocol.KeyNone, protocol.Errorf(protocol.CodeInvalid,
			"The key was not saved because the model server's address is not valid, so begin it with http:// or https://.")
	}
	return saveSecret(home, server, strings.TrimSpace(key))
}

func saveSecret(home, server, key string) (protocol.KeyStore, error) {
	home = anchorOf(home)
	held, err := lock(home)
	if err != nil {
		return protocol.KeyNone, err
	}
	defer held.Close()
	keys, err := readKeys(home)
	if err != nil {
		return protocol.KeyNone, err
	}

	before := keys.Servers[server].Store
	switch {
	case key == "":
		delete(keys.Servers, server)
	case systemKeyring.Set(account(home, server), key) == nil:
		keys.Servers[server] = storedKey{Store: protocol.KeyKeyring}
	default:
		keys.Servers[server] = storedKey{Store: protocol.KeyFile, Key: key}
	}
	if err := writeFile(filepath.Join(home, KeysName), keys); err != nil {
		return protocol.KeyNone, err
	}
	store := cmp.Or(keys.Servers[server].Store, protocol.KeyNone)
	if before == protocol.KeyKeyring && store != protocol.KeyKeyring {
		// If the keyring is out of reach the old key stays there, but is never read again.
		_ = systemKeyring.Delete(account(home, server))
	}
	return store, nil
}

// Key returns the key that was saved for the server at baseURL, and where it is kept.
// It returns "" and [protocol.KeyNone] if there is none.
func Key(home, baseURL string) (string, protocol.KeyStore, error) {
	server, _ := origin(baseURL)
	return storedSecret(home, server, protocol.Errorf(protocol.CodeSetup,
		"The API key is in the system keyring, which did not open, so unlock the keyring, enter the key again or set OPENAI_API_KEY."))
}

// storedSecret returns the error locked if the keyring does not open.
func storedSecret(home, server string, locked error) (string, protocol.KeyStore, error) {
	home = anchorOf(home)
	release := Hold(home)
	keys, err := readKeys(home)
	release()
	if err != nil {
		return "", protocol.KeyNone, err
	}
	stored := keys.Servers[server]
	if stored.Store == protocol.KeyKeyring {
		if stored.Key, err = systemKeyring.Get(account(home, server)); err != nil {
			return "", protocol.KeyNone, locked
		}
	}
	if stored.Key == "" {
		return "", protocol.KeyNone, nil
	}
	return stored.Key, stored.Store, nil
}

func readKeys(home string) (keysFile, error) {
	var keys keysFile
	err := readFile(filepath.Join(home, KeysName), &keys)
	keys.Version = formatVersion
	if keys.Servers == nil {
		keys.Servers = map[string]storedKey{}
	}
	return keys, err
}

// account names a key in the keyring, which all data folders share.
func account(home, server string) string { return server + " for " + filepath.Clean(home) }

// origin returns the scheme, host and port of a server's address, in one spelling.
func origin(baseURL string) (string, bool) {
	address, err := url.Parse(strings.TrimSpace(baseURL))
	if err != nil || address.Hostname() == "" || address.User != nil || address.RawQuery != "" {
		return "", false
	}
	port, ok := map[string]string{"http": "80", "https": "443"}[address.Scheme]
	if !ok {
		return "", false
	}
	return address.Scheme + "://" + net.JoinHostPort(strings.ToLower(address.Hostname()), cmp.Or(address.Port(), port)), true
}
