package config

import (
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"steward/protocol"
)

// LocationName is the file in the default data folder that says where the data has moved.
const LocationName = "location.json"

// A Location says where the data is, and what a move has left elsewhere.
type Location struct {
	// Folder is empty while the data is in the default folder.
	Folder   string    `json:"folder,omitempty"`
	Leftover *Leftover `json:"leftover,omitempty"`
}

// A Leftover is a copy of the data that no longer counts: the new one until it is whole, and then the old one.
type Leftover struct {
	Folder string   `json:"folder"`
	Names  []string `json:"names"`
	// Keep is true when the folder itself stays, even if it is empty without them.
	Keep bool `json:"keep,omitempty"`
}

type locationFile struct {
	header
	Location
}

// ReadLocation returns the location that is recorded in the anchor.
func ReadLocation(anchor string) (Location, error) {
	var file locationFile
	err := readFile(filepath.Join(anchor, LocationName), &file)
	return file.Location, err
}

// WriteLocation records a location in the anchor, whole or not at all.
func WriteLocation(anchor string, location Location) error {
	return writeFile(filepath.Join(anchor, LocationName), locationFile{header{formatVersion}, location})
}

// LockLocation waits until no other process is moving or opening the data, and keeps them from it.
func LockLocation(anchor string) (io.Closer, error) {
	if err := os.MkdirAll(anchor, 0o700); err != nil {
		return nil, saveError(err)
	}
	held := flock.New(filepath.Join(anchor, "location.lock"))
	if err := held.Lock(); err != nil {
		return nil, saveError(err)
	}
	return held, nil
}

// Fixed says what keeps the data folder from being moved, if anything does.
func Fixed() protocol.Fixed {
	switch {
	case os.Getenv(homeVariable) != "":
		return protocol.FixedByVariable
	case portableHome() != "":
		return protocol.FixedPortable
	}
	return ""
}

// anchorOf returns the folder with the keys of a data folder. They do not move with the data,
// whose new drive may be carried about, or have no permissions.
func anchorOf(home string) string {
	if current, err := Home(); err != nil || current != home {
		return home
	}
	anchor, _ := Anchor() // Home has found it
	return anchor
}
