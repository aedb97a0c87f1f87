package config

import (
	"path/filepath"
	"time"

	"steward/internal/i18n"
)

// A Mark says that a folder never leaves this PC.
type Mark struct {
	Path string `json:"path"`
	// Since is when it was marked. Without it, any task may have come before that.
	Since time.Time `json:"since,omitzero"`
	// ID finds the folder again after it is renamed or moved.
	ID string `json:"id,omitempty"`
	// Formerly are the paths that it had before, under which the record and the vault still know it.
	Formerly []string `json:"formerly,omitempty"`
}

func normalizeMarks(marks []Mark) error {
	for i, mark := range marks {
		if !filepath.IsAbs(mark.Path) {
			return i18n.Errorf("the folder %q must be given by its full path", mark.Path)
		}
		marks[i].Path = filepath.Clean(mark.Path)
	}
	return nil
}
