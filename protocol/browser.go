package protocol

// BrowserSettings are the user's choice of the browser that tasks drive.
type BrowserSettings struct {
	// Program is the path of the browser to start. Without one, it is the first that is installed.
	Program string `json:"program,omitempty"`
	// Attach is true if tasks work in the user's own running browser, and not in Steward's profile.
	Attach bool `json:"attach,omitempty"`
}

// BrowserSetup is the state of the settings for the browser.
type BrowserSetup struct {
	Settings BrowserSettings `json:"settings"`
	// Name and Path are those of the browser that Steward starts. Problem says why there is none.
	Name    string `json:"name,omitempty"`
	Path    string `json:"path,omitempty"`
	Problem string `json:"problem,omitempty"`
	// FromEnvironment is true if STEWARD_BROWSER overrides the program.
	FromEnvironment bool `json:"from_environment,omitempty"`
	// Headless is true if the browser gets no window.
	Headless bool `json:"headless,omitempty"`
}
