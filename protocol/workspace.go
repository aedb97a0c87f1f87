package protocol

// WorkspaceSettings are all that a folder may say about the tasks that work in it.
// A folder can come from anyone, so each setting can only make a task more careful or cheaper.
type WorkspaceSettings struct {
	// PlanFirst has the model plan its steps, unless the request names a strategy.
	PlanFirst bool `json:"plan_first"`
	// ToolsOff and SkillsOff are switched off beside the user's own.
	ToolsOff  []string `json:"tools_off"`
	SkillsOff []string `json:"skills_off"`
	// The caps for a task hold where they are lower than the user's. Zero is none.
	MaxCalls  int     `json:"max_calls"`
	MaxTokens int     `json:"max_tokens"`
	MaxCost   float64 `json:"max_cost"`
}

// A WorkspaceFile is a folder's settings, as they were read.
type WorkspaceFile struct {
	// Path is empty if the folder has none.
	Path     string            `json:"path"`
	Settings WorkspaceSettings `json:"settings"`
	// Ignored are the keys that a folder may not set.
	Ignored []string `json:"ignored,omitempty"`
}
