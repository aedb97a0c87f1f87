package protocol

// BrowserSettings are the user's choice of the browser that tasks drive.
type BrowserSettings struct {
	// Program is the path of the browser to start. Without one, it is the first that is installed.
	Program string `json:"program,omitempty"`
	// Attach is true if tasks work in the user's own running browser, and not in Steward's profile.
	Attach bool `json:"attach,omitempty"`
}
