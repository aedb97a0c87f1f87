package verify

import (
	"path/filepath"
	"slices"

	"steward/internal/capability"
	"steward/internal/netguard"
	"steward/internal/task"
	"steward/internal/wiki"
)

// IsStored reports whether a source has no file on this computer, and so is known only by what the task was shown of it.
func IsStored(path string) bool { return !filepath.IsAbs(path) && !wiki.IsAddress(path) }

// IsWeb reports whether a source is known by a web address.
func IsWeb(path string) bool { return netguard.Canonical(path) != "" }

// showedStored reports whether a search showed text from this address.
func (e *evidence) showedStored(address string) bool {
	return IsStored(address) && slices.ContainsFunc(e.job, func(c task.Call) bool {
		return slices.ContainsFunc(c.Reading.All(), func(r *capability.Reading) bool { return r.Excerpt && r.Path == address })
	})
}
