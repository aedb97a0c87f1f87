package capability

import (
	"steward/internal/textedit"
	"steward/protocol"
)

// A Tutor is [Handles] that know the task's skills.
type Tutor interface {
	// Skills returns those that fit a query, the best first, or all for an empty one.
	Skills(query string) []protocol.Skill
	// Lesson returns lines of a skill's file. Without a file, that is its SKILL.md.
	Lesson(skill, file string, offset int) (Lesson, error)
}

// A Lesson is a part of a skill's file.
type Lesson struct {
	Skill protocol.Skill
	Lines textedit.Lines
	// Files are the skill's other ones.
	Files []string
}
