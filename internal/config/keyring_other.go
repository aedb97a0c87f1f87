//go:build !linux

package config

// keyringReachable is always true where the keyring is part of the system.
func keyringReachable() bool { return true }
