package capability

import (
	"context"
	"io"
	"io/fs"
	"iter"
	"time"

	"steward/internal/document"
	"steward/protocol"
)

// A View is the world as it will be after the earlier calls of the same reply.
// It is guarded, and read-only.
type View interface {
	// ReadFile returns a file's content. Its error names the file.
	ReadFile(path string) ([]byte, error)
	Now() time.Time
}

// Handles reach what a call's approved effects name, and nothing else.
// Their errors name the path.
type Handles interface {
	Conductor
	// Open opens the file of a read effect.
	Open(path string) (File, error)
	// Tree returns a file system that holds the path of a read effect, and the path's name in it.
	Tree(path string) (fsys fs.FS, name string, err error)
	// ReadDocument extracts pages from a file that Open returned.
	ReadDocument(ctx context.Context, request document.Request) (document.Document, error)
	// Vault returns what the vault holds from the granted folders, the latest first.
	Vault() ([]protocol.VaultItem, error)
	// Load has a group offered from now on, and returns the names of its capabilities that are in scope.
	Load(group Group) ([]string, error)
	// Ask puts a question to the user, and returns what to tell the model.
	Ask(ctx context.Context, question protocol.Question) (string, error)
	// Passages returns those of this conversation, or of all, whose text matches.
	Passages(ctx context.Context, all bool, matches func(text string) bool) iter.Seq2[Passage, error]
	// PastTasks returns the tasks that have ended, the latest first.
	PastTasks(offset, limit int) ([]PastTask, error)
}

// A Roster is [Handles] that know the assistants to which a subtask can be handed.
type Roster interface {
	Assistants() []protocol.Assistant
}

// A File is open for reading.
type File interface {
	fs.File
	io.ReaderAt
}

// PageBytes is the most that [Conductor.PageBytes] gives, however large the model's window.
const PageBytes = 20_000

// A Result is what a call gives back.
type Result struct {
	// Text is for the model.
	Text string
	// Preview shows the user a result that is a table or a comparison. The host cuts it to size.
	Preview *protocol.Preview
	// Read is the text that was shown from the file of the call's read effect. It can be cited.
	Read *Reading
	// Excerpts are those of a [Librarian] that Text shows. The host records them as read.
	Excerpts []protocol.Excerpt
	// Claim is the model's word that the task is done.
	Claim *Claim
	// Search is true of a search, and Finds are its matches.
	Search bool
	Finds  []string
	// Summary says what a call that changes nothing did, in a clause for the user.
	Summary string
	// Source names where Text is from, if that is outside the host and no effect says so.
	Source string
	// Links are the absolute addresses that the host itself saw in a search's results or on a page.
	Links []string
	// Outcome is set by the host, and so is Reason: why the call did not succeed, in the user's language.
	Outcome protocol.Outcome
	Reason  string
}

// A Reading is the evidence that citations are checked against.
type Reading struct {
	// Path is set by the host, except for a page of the wiki or the web, whose address it is.
	Path string `json:"path"`
	// Aliases are other addresses of a web page, such as the one that redirected to it.
	Aliases []string `json:"aliases,omitempty"`
	// Below is the file's path in the folder of the read effect, if that is a folder's.
	Below string `json:"-"`
	// PageCount is 0 for a file that was read by lines, which counts as page 1.
	PageCount int             `json:"page_count,omitempty"`
	Pages     []document.Page `json:"pages"`
	// Excerpt is true of a passage from the library, whose Path may be an address.
	Excerpt bool `json:"excerpt,omitempty"`
	// Doubts are sentences for the receipt, on how the call's files may have been misread.
	Doubts []string `json:"doubts,omitempty"`
	// Others are the readings of the call's further read effects, in their order.
	Others []*Reading `json:"others,omitempty"`
}

// All returns r and its others, or nothing if r is nil.
func (r *Reading) All() []*Reading {
	if r == nil {
		return nil
	}
	return append([]*Reading{r}, r.Others...)
}

// A Claim is an answer that the gate has yet to check. Its paths are as the model wrote them.
type Claim struct {
	Summary      string
	Deliverables []string
	Citations    []protocol.Citation
	FollowUps    []string
}
