package protocol

// A Receipt is the host's own account of a task.
type Receipt struct {
	// Summary is one sentence on what changed.
	Summary  string    `json:"summary"`
	Changes  []Effect  `json:"changes"`
	Failures []Failure `json:"failures"`
	Read     []Source  `json:"read"`
	// Sent names the servers that the conversation went to.
	Sent   []string `json:"sent"`
	Usage  Usage    `json:"usage"`
	Checks []Check  `json:"checks"`
	// Models are the shares of the usage.
	Models []Share `json:"models,omitempty"`
	// Notes report what is no fault, such as the user's own edits during the task.
	Notes []string `json:"notes,omitempty"`
	// Undoable is true when there is something for undo to take back.
	Undoable bool `json:"undoable"`
}

// A Failure is a call that did not do what it was meant to.
type Failure struct {
	Capability string `json:"capability"`
	Reason     string `json:"reason"`
}

// A Source is a file or a web page that a task read.
type Source struct {
	Path string `json:"path"`
	// Pages are those that were read, out of PageCount. A file read by lines has none.
	Pages     []int `json:"pages,omitempty"`
	PageCount int   `json:"page_count,omitempty"`
	// Passages are the pages of which a search showed a part.
	Passages []int `json:"passages,omitempty"`
	// Scans are the pages whose picture stayed unread.
	Scans []int `json:"scans,omitempty"`
	// Unread is true when there are Scans, and no other page had text.
	Unread bool `json:"unread,omitempty"`
	// Recognised are the pages whose text was read from their picture.
	Recognised []Recognition `json:"recognised,omitempty"`
}

// A Recognition is the part of a file that one program or model read from pictures.
type Recognition struct {
	By    string `json:"by"`
	Pages []int  `json:"pages"`
}

// Usage is what a task has spent.
type Usage struct {
	Calls        int `json:"calls"`
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
	// CachedTokens are those of the input tokens that the server had in its cache.
	CachedTokens int `json:"cached_tokens,omitempty"`
	// Requests counts the replies of servers. A script makes none, and earlier releases counted none.
	Requests int `json:"requests,omitempty"`
	// Cost is in US dollars. It leaves out the Unpriced requests, whose cost is unknown.
	Cost     float64 `json:"cost,omitempty"`
	Unpriced int     `json:"unpriced,omitempty"`
	// Estimated is true when the server did not count all the tokens itself.
	Estimated bool `json:"estimated,omitempty"`
}

// Tokens returns the tokens in and out, together.
func (u Usage) Tokens() int { return u.InputTokens + u.OutputTokens }

// Plus returns the sum of two usages.
func (u Usage) Plus(more Usage) Usage {
	u.Calls += more.Calls
	u.InputTokens += more.InputTokens
	u.OutputTokens += more.OutputTokens
	u.CachedTokens += more.CachedTokens
	u.Requests += more.Requests
	u.Cost += more.Cost
	u.Unpriced += more.Unpriced
	u.Estimated = u.Estimated || more.Estimated
	return u
}

// A Budget caps what one task may spend.
type Budget struct {
	Calls  int `json:"calls"`
	Tokens int `json:"tokens"`
}

// A CheckName is one of the gate's eight checks.
type CheckName string

// The checks, in the order of a receipt.
const (
	CheckCitations    CheckName = "citations"
	CheckDeliverables CheckName = "deliverables"
	CheckMoves        CheckName = "moves"
	CheckUntouched    CheckName = "untouched"
	CheckReminders    CheckName = "reminders"
	CheckApprovals    CheckName = "approvals"
	CheckTimeline     CheckName = "timeline"
	CheckBudget       CheckName = "budget"
)

// A Result is how a check or a policy layer came out.
type Result string

// The results. A check with nothing to check is skipped, not passed.
const (
	Passed  Result = "passed"
	Failed  Result = "failed"
	Skipped Result = "skipped"
	Held    Result = "held" // only of a layer: the call must go on a card
)

// A Check is one line of the gate's findings.
type Check struct {
	Name   CheckName `json:"name"`
	Result Result    `json:"result"`
	// Detail says in plain words what was found.
	Detail string `json:"detail"`
}

// A Citation is a quote that the host found on a page that the task read.
type Citation struct {
	// Path is where the file is when the task ends.
	Path  string `json:"path"`
	Page  int    `json:"page"`
	Quote string `json:"quote"`
	// Label names a page that is a slide, a sheet or a section.
	Label string `json:"label,omitempty"`
}
