package agent

import (
	"fmt"
	"strings"

	"steward/internal/capability"
	"steward/internal/model"
	"steward/internal/phrase"
	"steward/protocol"
)

const (
	// The list of skills has about listBytes, and each description at most blurb characters.
	listBytes, blurb = 3000, 200
	// smallInstructions is how much of a workspace's instructions a small model is given.
	smallInstructions = 2000
)

// A Briefing is what the user has set up for tasks to follow.
type Briefing struct {
	// Instructions are the AGENTS.md of a workspace that the user trusts.
	Instructions string
	Skills       []protocol.Skill
	// Role, unless it is empty, is the whole system prompt: that of an evaluation's [capability.Domain].
	Role string
}

func (b Briefing) instructions(profile protocol.Profile) string {
	text := model.Defuse(b.Instructions)
	if text == "" {
		return ""
	}
	if profile.Small() {
		text = phrase.Head(text, smallInstructions)
	}
	return "The user has these instructions for this workspace, in AGENTS.md. The request and the rules above come first.\n" + text
}

// skills lists as many as fit, while they can be read.
func (b Briefing) skills(offered capability.Set) string {
	if offered.Find("skill_read") == nil || len(b.Skills) == 0 {
		return ""
	}
	var list strings.Builder
	list.WriteString("Skills: if one of these fits the job, read it with skill_read first.")
	for i, skill := range b.Skills {
		if list.Len() > listBytes {
			fmt.Fprintf(&list, "\nThere are %d more.", len(b.Skills)-i)
			break
		}
		fmt.Fprintf(&list, "\n- %s: %s", skill.Name, phrase.Clip(skill.Description, blurb))
	}
	return model.Defuse(list.String())
}
