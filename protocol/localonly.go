package protocol

// A LocalOnlyFolder never leaves this PC: what it holds goes only to a model that runs here.
type LocalOnlyFolder struct {
	// Path is the folder's real one.
	Path string `json:"path"`
	// Warning says what the mark does not cover, such as a folder that is no longer there.
	Warning string `json:"warning,omitempty"`
}
