package protocol

import "time"

// A Submission is a request in the user's words.
type Submission struct {
	// Conversation is the one to continue. Without it, a new one begins.
	Conversation string `json:"conversation,omitempty"`
	Text         string `json:"text"`
	// Images are the ids of attached images.
	Images []string `json:"images,omitempty"`
	// Files are the paths of attached files and folders. The conversation may read the files without a card.
	Files []string `json:"files,omitempty"`
	// Assistant is an assistant's id or name, or "default". Without it, the conversation keeps the one it has.
	Assistant string `json:"assistant,omitempty"`
	// Strategy is react, which is the default, or plan.
	Strategy Strategy `json:"strategy,omitempty"`
	// Brainstorm has the conversation brainstorm from this request on. Without it, the conversation goes on as it was.
	Brainstorm bool `json:"brainstorm,omitempty"`
	// Revises is a task to start another version of, with this text. All else is taken from that task.
	Revises string `json:"revises,omitempty"`
}

// Started names the task that a request began.
type Started struct {
	Conversation string `json:"conversation"`
	Task         string `json:"task"`
}

// A Conversation is one row of the conversation list.
type Conversation struct {
	ID      string    `json:"id"`
	Title   string    `json:"title"`
	Updated time.Time `json:"updated"`
	// State is that of its latest task.
	State  State `json:"state"`
	Pinned bool  `json:"pinned,omitempty"`
	// Unseen is true if a task ended while the window showed something else.
	Unseen bool `json:"unseen,omitempty"`
	// Brainstorm is true while its tasks explore ideas, and can change nothing.
	Brainstorm bool `json:"brainstorm,omitempty"`
	// LocalOnly is a folder that never leaves this PC and that it has read, if there is one.
	LocalOnly string `json:"local_only,omitempty"`
	// Routine is the id of the routine whose run began it, if any.
	Routine string `json:"routine,omitempty"`
}

// An Amendment changes those fields of a [Conversation] that it has.
type Amendment struct {
	Title  *string `json:"title,omitempty"`
	Pinned *bool   `json:"pinned,omitempty"`
	Unseen *bool   `json:"unseen,omitempty"`
	// Brainstorm holds for the tasks that start from now on.
	Brainstorm *bool `json:"brainstorm,omitempty"`
}

// A Deadline is when a visible card expires.
type Deadline struct {
	Expires time.Time `json:"expires"`
}
