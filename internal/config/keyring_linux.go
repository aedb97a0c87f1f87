package config

import "github.com/godbus/dbus/v5"

// keyringReachable reports whether a session bus is running. Without one, go-keyring would launch one.
func keyringReachable() bool {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return false
	}
	defer bus.Close()
	return true
}
