package protocol

import "time"

// A Routine is a finished task that Steward does again by itself.
//
// The user chooses Name, Request, Assistant, Trigger and Cap, and can narrow Grant and Folders. All else is the host's.
type Routine struct {
	// ID is empty in a proposal.
	ID      string `json:"id"`
	Name    string `json:"name"`
	Request string `json:"request"`
	// Drafted is true if a model wrote some of Request, which then never counts as typed by the user.
	Drafted   bool   `json:"drafted,omitempty"`
	Workspace string `json:"workspace"`
	// Folders were granted to its task on the command line. Its runs have them beside those of the settings.
	Folders []string `json:"folders,omitempty"`
	// Assistant is an assistant's id, or empty for the default one.
	Assistant string  `json:"assistant,omitempty"`
	Trigger   Trigger `json:"trigger"`
	// Grant is all that a run may change or send without a card.
	Grant []Permit `json:"grant"`
	// Cap is the most that one run may spend, in US dollars.
	Cap    float64 `json:"cap"`
	Paused bool    `json:"paused,omitempty"`
	// PausedBecause is a sentence if Steward paused it, and not the user.
	PausedBecause string `json:"paused_because,omitempty"`
	// Task is the one that it was made from. Its Conversation may have been deleted since.
	Task         string `json:"task"`
	Conversation string `json:"conversation"`
	// LocalOnly is a folder that never leaves this PC and that Conversation had read, if there is one.
	LocalOnly string `json:"local_only,omitempty"`
	// Since is when it was made, resumed or given another trigger. Nothing earlier starts a run.
	Since time.Time `json:"since,omitzero"`

	// When is Trigger in words, and Notes are sentences that go with Grant and Cap.
	When  string   `json:"when,omitempty"`
	Notes []string `json:"notes,omitempty"`
	// Next is when the clock starts the next run, and Problem a sentence on why the trigger does not work.
	Next    time.Time   `json:"next,omitzero"`
	Problem string      `json:"problem,omitempty"`
	Last    *RoutineRun `json:"last,omitempty"`
}

// A Trigger starts a routine's runs: by the clock if it has Repeat, or when files arrive if it has Folder.
type Trigger struct {
	// At is where the series begins, Repeat its RFC 5545 rule, and Zone the IANA name of its clock. Without one, that is this computer's.
	At     time.Time `json:"at,omitzero"`
	Repeat string    `json:"repeat,omitempty"`
	Zone   string    `json:"zone,omitempty"`
	// Folder is watched without its subfolders.
	Folder string `json:"folder,omitempty"`
	// Patterns are such as *.pdf, and ignore letter case. Without any, every file counts.
	Patterns []string `json:"patterns,omitempty"`
}

// A PermitKind is one thing that a routine may do.
type PermitKind string

// The kinds of permit.
const (
	PermitCreate  PermitKind = "create"  // new files In
	PermitFolder  PermitKind = "folder"  // only the folders of In, which a permit to put files there also makes
	PermitCopy    PermitKind = "copy"    // From to In
	PermitMove    PermitKind = "move"    // From to In
	PermitReplace PermitKind = "replace" // files In
	PermitTrash   PermitKind = "trash"   // files In
	PermitRun     PermitKind = "run"     // Command, starting In
	PermitFetch   PermitKind = "fetch"   // Requests to Host, and perhaps Links
	PermitSearch  PermitKind = "search"  // Requests to Host
	PermitRemind  PermitKind = "remind"
)

// A Permit is one line of a routine's grant.
type Permit struct {
	Kind PermitKind `json:"kind"`
	// From is the folder that files come from. Its subfolders do not count.
	From string `json:"from,omitempty"`
	// In is a folder, and Depth how many levels of subfolders count with it.
	In    string `json:"in,omitempty"`
	Depth int    `json:"depth,omitempty"`
	// Numbered is true if only subfolders with a digit in their name count at the first level, such as 2026.
	Numbered bool `json:"numbered,omitempty"`
	// Types are extensions such as ".pdf", or "" for none, and Names those of files. Where there are any, a file must have one.
	Types []string `json:"types,omitempty"`
	Names []string `json:"names,omitempty"`
	// Folders is true of a permit to move or delete whole folders, in place of files.
	Folders  bool            `json:"folders,omitempty"`
	Command  string          `json:"command,omitempty"`
	Language CommandLanguage `json:"language,omitempty"`
	// Host is a site, such as https://example.com, or the host of a search service.
	Host string `json:"host,omitempty"`
	// Requests are the very addresses or queries.
	Requests []string `json:"requests,omitempty"`
	// Links is true if a run may also open those pages of Host that the web links to.
	Links bool `json:"links,omitempty"`
	// Words say all that in a sentence. The host writes them, and never reads them.
	Words string `json:"words,omitempty"`
}

// A CauseKind is what started a run.
type CauseKind string

// The kinds of cause.
const (
	CauseClock CauseKind = "clock"
	CauseFiles CauseKind = "files"
	CauseUser  CauseKind = "user"
)

// A Cause says why a routine ran.
type Cause struct {
	Kind CauseKind `json:"kind"`
	// Due is the clock's time for the run, and Late is true if Steward missed that.
	Due  time.Time `json:"due,omitzero"`
	Late bool      `json:"late,omitempty"`
	// Files are the full paths of those that arrived, and More counts the ones beyond them.
	Files []string `json:"files,omitempty"`
	More  int      `json:"more,omitempty"`
}

// A RoutineRef marks a task as a routine's run.
type RoutineRef struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Cause Cause  `json:"cause"`
	// Drafted is that of the routine.
	Drafted bool `json:"drafted,omitempty"`
	// Suspect is true if the name of an arriving file looks like a planted instruction.
	Suspect bool `json:"suspect,omitempty"`
}

// A RoutineRun is one task of a routine.
type RoutineRun struct {
	Task string `json:"task"`
	// Conversation is empty once the user has deleted it.
	Conversation string    `json:"conversation,omitempty"`
	At           time.Time `json:"at"`
	Cause        Cause     `json:"cause"`
	State        State     `json:"state"`
	// Summary is that of its receipt, after why it did not complete. It is empty while the run is live.
	Summary string `json:"summary,omitempty"`
	Usage   Usage  `json:"usage"`
	// Standing is absent if there is nothing to undo.
	Standing Standing `json:"standing,omitempty"`
}

// The Text and Was of an entry that pauses a routine.
const (
	RoutinePaused = "paused"
	RoutineActive = "active"
)
