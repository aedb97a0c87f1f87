package protocol

// MaxFiles is how many files and folders a request can name as attachments.
const MaxFiles = 50

// A Reference is a file or folder that the user attached to a request, or may attach.
type Reference struct {
	// Path is absolute, and free of links.
	Path   string `json:"path"`
	Folder bool   `json:"folder,omitempty"`
	Size   int64  `json:"size,omitempty"`
}

// A Context is how much of a model's window a conversation fills, in tokens.
type Context struct {
	Used   int `json:"used"`
	Window int `json:"window"`
	// Limit is where earlier messages give way to a digest.
	Limit int `json:"limit"`
}
