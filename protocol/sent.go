package protocol

import "time"

// A SentQuery asks for a page of what was sent to whom.
type SentQuery struct {
	// To leaves only the recipients whose name holds it, in any case.
	To     string `json:"to,omitempty"`
	Offset int    `json:"offset"`
	Limit  int    `json:"limit"`
}

// Sent is one page of the tasks that told someone something, the latest first.
type Sent struct {
	Tasks []SentTask `json:"tasks"`
	More  bool       `json:"more"`
	// Ongoing are sentences on what the library sends by itself, outside any task.
	Ongoing []string `json:"ongoing,omitempty"`
}

// A SentTask is what one task sent.
type SentTask struct {
	Task         string      `json:"task"`
	Conversation string      `json:"conversation"`
	Request      string      `json:"request"`
	At           time.Time   `json:"at"`
	Recipients   []Recipient `json:"recipients"`
}

// A Recipient is one party, with what it got from a task.
type Recipient struct {
	// Name is a host, or an MCP server's name. It is empty for whoever a command with the network may have reached.
	Name string `json:"name"`
	// Summary says what it got, in sentences.
	Summary string `json:"summary"`
	// Read names what the task read, and so put in the conversation that a model got.
	Read []string `json:"read,omitempty"`
	// Items are the requests or commands, in order.
	Items []SentItem `json:"items,omitempty"`
}

// A SentItem is one request or command that was attempted.
type SentItem struct {
	Summary string `json:"summary"`
	// Address and Payload are whole and exact.
	Address string `json:"address,omitempty"`
	Payload string `json:"payload,omitempty"`
	// Failed is true if its call did not succeed. It may have arrived all the same.
	Failed bool `json:"failed,omitempty"`
}
