package protocol

import (
	"cmp"
	"strings"
	"time"
)

// A Standing says how much of a task's work is in effect.
type Standing string

// The standings.
const (
	StandingApplied Standing = "applied"
	StandingPartly  Standing = "partly_undone"
	StandingUndone  Standing = "undone"
)

// A HistoryEntry is a task that changed files or set reminders.
type HistoryEntry struct {
	Task         string    `json:"task"`
	Conversation string    `json:"conversation"`
	Request      string    `json:"request"`
	At           time.Time `json:"at"`
	// Summary is one sentence on what the task changed.
	Summary  string   `json:"summary"`
	Standing Standing `json:"standing"`
	// Live is true while a task runs in its conversation, so that it can be neither undone nor redone.
	Live bool `json:"live,omitempty"`
	// Deleted is true if its conversation is, and its request with it, or if the user did it by hand and it never had one.
	Deleted bool `json:"deleted,omitempty"`
}

// A History is one page of entries, the latest first.
type History struct {
	Entries []HistoryEntry `json:"entries"`
	More    bool           `json:"more"`
}

// A Conflict is later work that an undo or a redo will not overwrite or remove.
type Conflict struct {
	Path string `json:"path"`
	// Reason is what follows the path in a sentence, such as "has been edited since".
	Reason string `json:"reason"`
}

// An Obstacle is why an undo or a redo changed nothing, and what it could do instead.
type Obstacle struct {
	Conflicts []Conflict `json:"conflicts"`
	// Rest is a sentence on what can be done while they stay as they are. It is empty if nothing can.
	Rest string `json:"rest,omitempty"`
}

// A VaultReason says why something is in the vault.
type VaultReason string

// The reasons.
const (
	VaultDeleted  VaultReason = "deleted"
	VaultReplaced VaultReason = "replaced" // it is an earlier version
	VaultUndone   VaultReason = "undone"   // a task made it, and was undone
)

// A VaultItem is a file or a folder in the vault.
type VaultItem struct {
	ID string `json:"id"`
	// Path is where it was.
	Path string `json:"path"`
	// Address is what the user knows Path by, if that is in the wiki.
	Address string      `json:"address,omitempty"`
	Folder  bool        `json:"folder,omitempty"`
	Size    int64       `json:"size"`
	Files   int         `json:"files"`
	Reason  VaultReason `json:"reason"`
	Task    string      `json:"task"`
	At      time.Time   `json:"at"`
	// Expires is when it goes for good, unless the vault needs its room before.
	Expires time.Time `json:"expires"`
}

// Matches reports whether text occurs in the item's path, in any letter case and with either separator.
func (i VaultItem) Matches(text string) bool {
	fold := func(s string) string { return strings.ToLower(strings.ReplaceAll(s, `\`, "/")) }
	return strings.Contains(fold(cmp.Or(i.Address, i.Path)), fold(strings.TrimSpace(text)))
}

// VaultCaps limit what the vault keeps.
type VaultCaps struct {
	Days      int `json:"days"`
	Gigabytes int `json:"gigabytes"`
}

// A VaultQuery asks for part of the vault.
type VaultQuery struct {
	// Text must occur in an item's path.
	Text string `json:"text,omitempty"`
	// Limit is the most items to return. Without it, there is none.
	Limit int `json:"limit,omitempty"`
}

// A Vault is the items that fit a query, the latest first.
type Vault struct {
	Items []VaultItem `json:"items"`
	More  bool        `json:"more"`
	// Count and Bytes are those of the whole vault.
	Count int       `json:"count"`
	Bytes int64     `json:"bytes"`
	Caps  VaultCaps `json:"caps"`
}
