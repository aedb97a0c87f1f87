package plugins

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type skillReadArgs struct {
	Name   string `json:"name"`
	File   string `json:"file,omitempty" jsonschema_description:"One of its other files, such as references/api.md"`
	Offset int    `json:"offset,omitempty" jsonschema:"minimum=0" jsonschema_description:"The first line"`
}

func init() {
	register(capability.Spec[skillReadArgs]{
		Descriptor: capability.Descriptor{
			Name:        "skill_read",
			Description: "Read a skill, to follow it as far as it serves the user's request.",
			Title:       "Read a skill",
			About:       "Read a recipe and its files. A skill can allow nothing: its scripts are commands, with their cards.",
			Manual:      "skills.md",
			Group:       capability.Skills,
		},
		Run: readSkill,
	})
}

func readSkill(_ context.Context, handles capability.Handles, args skillReadArgs) (capability.Result, error) {
	tutor, ok := handles.(capability.Tutor)
	if !ok {
		return capability.Result{}, errors.ErrUnsupported
	}
	lesson, err := tutor.Lesson(args.Name, args.File, args.Offset)
	if err != nil {
		return capability.Result{}, err
	}
	skill, lines := lesson.Skill, lesson.Lines
	result := capability.Result{Text: lines.Text, Summary: i18n.Sprintf("read the skill %s", skill.Name)}
	if lines.More {
		result.Text += fmt.Sprintf("\n[For the rest, call skill_read again with offset %d.]", lines.Last+1)
	}
	if args.File == "" && lines.First <= 1 && len(lesson.Files) > 0 {
		result.Text += fmt.Sprintf("\n[Its other files: %s. Read one with skill_read. "+
			"Run a script with terminal_execute, by its full path in %s.]", strings.Join(lesson.Files, ", "), skill.Folder)
	}
	if skill.Origin != protocol.SkillBuiltIn {
		result.Source = i18n.Sprintf("the skill %s", skill.Name)
	}
	return result, nil
}
