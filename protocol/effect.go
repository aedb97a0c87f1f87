package protocol

// An EffectKind is one way in which a call touches the world.
type EffectKind string

// The kinds of effect.
const (
	EffectRead    EffectKind = "read"
	EffectCreate  EffectKind = "create"
	EffectReplace EffectKind = "replace"
	EffectMove    EffectKind = "move"
	EffectTrash   EffectKind = "trash"
	EffectPersist EffectKind = "persist"
	EffectNotify  EffectKind = "notify"
	EffectRun     EffectKind = "run"
	EffectSend    EffectKind = "send"
)

// ChangesFiles reports whether effects of this kind go through a change set.
func (k EffectKind) ChangesFiles() bool {
	return k == EffectCreate || k == EffectReplace || k == EffectMove || k == EffectTrash
}

// An Effect is one row of a card or a receipt. Paths are absolute.
type Effect struct {
	Kind EffectKind `json:"kind"`
	Path string     `json:"path,omitempty"`
	// Address is what the user knows Path by, if that is in the wiki.
	Address string `json:"address,omitempty"`
	// To is where a move ends.
	To string `json:"to,omitempty"`
	// From is the original of a file that is created as a copy.
	From string `json:"from,omitempty"`
	// Folder is true when Path is a folder.
	Folder bool `json:"folder,omitempty"`
	// Restored is true when Path comes back from the vault.
	Restored bool `json:"restored,omitempty"`
	// Retouched is true when a command changed only the permissions or the modification time of Path.
	Retouched bool `json:"retouched,omitempty"`
	// Lasting is true of a command's change that undo cannot take back.
	Lasting bool `json:"lasting,omitempty"`
	// Size is in bytes: of the new content, or of what is moved or deleted.
	Size int64 `json:"size,omitempty"`
	// Limit is set if a new file's content comes only after the approval, which is for this many bytes at most.
	// Size and Digest are then filled in once it has come.
	Limit int64 `json:"limit,omitempty"`
	// Files counts the files inside a folder that is deleted or restored, or that a command made.
	Files int `json:"files,omitempty"`
	// Digest is the SHA-256 of written content, in hexadecimal.
	Digest string `json:"digest,omitempty"`
	// Diff is a unified diff of written text. Only cards carry it.
	Diff string `json:"diff,omitempty"`
	// Preview shows written content that a diff cannot, or shows badly. Only cards carry it.
	Preview *Preview `json:"preview,omitempty"`
	// Reminder or Entry is what a persist effect stores.
	Reminder *Reminder   `json:"reminder,omitempty"`
	Entry    *ShelfEntry `json:"entry,omitempty"`
	// Notification is what a notify effect shows.
	Notification *Notification `json:"notification,omitempty"`
	// Send is the request of a send effect.
	Send *Send `json:"send,omitempty"`
	// Command is what a run effect runs.
	Command *Command `json:"command,omitempty"`
	// Ending says how a command ended, such as "exit status 0". It is empty unless the command was started.
	Ending string `json:"ending,omitempty"`
	// Leaves is the folder in which a command that has ended left the conversation's shell.
	Leaves string `json:"leaves,omitempty"`
	// Match is set when an edit's text was not in the file exactly.
	Match *Match `json:"match,omitempty"`
	// Warnings are the host's reasons to look twice at this row.
	Warnings []string `json:"warnings,omitempty"`
}

// Paths returns every path that the effect names.
func (e Effect) Paths() []string {
	var paths []string
	for _, path := range []string{e.Path, e.To, e.From} {
		if path != "" {
			paths = append(paths, path)
		}
	}
	return paths
}

// A Match is where an edit found text like the one that it was to replace.
type Match struct {
	Line int `json:"line"`
	// Fuzzy is false when only whitespace differs.
	Fuzzy bool `json:"fuzzy,omitempty"`
	// Similarity is that of a fuzzy match, in percent.
	Similarity int `json:"similarity,omitempty"`
}

// A Notification is a message on the user's desktop.
type Notification struct {
	Title   string `json:"title"`
	Message string `json:"message"`
}
