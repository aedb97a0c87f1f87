package protocol

import "time"

// A Notice tells of something that Steward did to its data, or recovered from, outside any task.
type Notice struct {
	ID   string    `json:"id"`
	At   time.Time `json:"at"`
	Text string    `json:"text"`
	// Warning is true when something went wrong.
	Warning bool `json:"warning,omitempty"`
	// Folder is where the user finds what the notice is about.
	Folder string `json:"folder,omitempty"`
}

// Fixed is why a data folder cannot be moved.
type Fixed string

// The reasons.
const (
	FixedByVariable Fixed = "variable" // STEWARD_HOME names it
	FixedPortable   Fixed = "portable" // it lies beside the program
)

// Data says where the user's data is.
type Data struct {
	Folder string `json:"folder"`
	Fixed  Fixed  `json:"fixed,omitempty"`
	// Moved is true when Folder is not the default one.
	Moved bool `json:"moved,omitempty"`
	// SetAside are the folders with data that was damaged or replaced, the latest first.
	SetAside []string `json:"set_aside"`
}

// A Backup is an archive that was written.
type Backup struct {
	Path  string `json:"path"`
	Bytes int64  `json:"bytes"`
	// Notes are sentences on what it lacks.
	Notes []string `json:"notes,omitempty"`
}

// Progress is how far a backup, restore, move or download has come, in bytes.
type Progress struct {
	Done  int64 `json:"done"`
	Total int64 `json:"total"`
}
