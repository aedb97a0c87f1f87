package desktop

// PrefersDark reports whether the desktop is known to want dark windows. Here only GTK knows, once it has started.
func PrefersDark() bool { return false }
