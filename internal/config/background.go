package config

// Background holds the choices about a window that is not in front. Only the system knows about starting at login.
type Background struct {
	// QuitOnClose is true if closing the window quits even where there is a tray.
	QuitOnClose bool `json:"quit_on_close,omitempty"`
	// Explained is true once the user was told where a closed window goes.
	Explained bool `json:"explained,omitempty"`
	// Hotkey is a combination of keys, "off", or empty for the default.
	Hotkey string `json:"hotkey,omitempty"`
}
