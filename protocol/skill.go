package protocol

// A SkillOrigin is where a skill was found.
type SkillOrigin string

// The origins. Of two skills with one name, that of the earlier origin counts.
const (
	SkillOfWorkspace SkillOrigin = "workspace"
	SkillOfUser      SkillOrigin = "user"
	SkillBuiltIn     SkillOrigin = "built_in"
)

// A Skill is a recipe for a kind of job, in a folder with a SKILL.md.
type Skill struct {
	Name        string      `json:"name"`
	Description string      `json:"description"`
	Origin      SkillOrigin `json:"origin"`
	// Folder is absent for a built-in one.
	Folder string `json:"folder,omitempty"`
	// Off is true if the user switched it off.
	Off bool `json:"off,omitempty"`
	// Problem says why it cannot be used.
	Problem string `json:"problem,omitempty"`
}

// Skills are all that can instruct a task in a workspace.
type Skills struct {
	Workspace string `json:"workspace"`
	// Trusted is true once the user lets the workspace's own skills and instructions be used.
	Trusted bool `json:"trusted"`
	// AwaitsTrust is true if it has any, and is not trusted.
	AwaitsTrust bool `json:"awaits_trust,omitempty"`
	// Instructions is the workspace's AGENTS.md, if it has one, and Text what a model would get of it.
	Instructions string `json:"instructions,omitempty"`
	Text         string `json:"text,omitempty"`
	// Problem says why that is not all of the file.
	Problem string `json:"problem,omitempty"`
	// Folders are where the user's own skills go.
	Folders []string `json:"folders"`
	Skills  []Skill  `json:"skills"`
}
