package plugins

import (
	"context"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type skillSearchArgs struct {
	Query  string `json:"query,omitempty" jsonschema:"maxLength=500" jsonschema_description:"The job. Leave it out to list all"`
	Offset int    `json:"offset,omitempty" jsonschema:"minimum=0"`
}

func init() {
	register(capability.Spec[skillSearchArgs]{
		Descriptor: capability.Descriptor{
			Name:        "skill_search",
			Description: "Find skills: recipes for kinds of job.",
			Title:       "Find a skill",
			About:       "Look for a recipe that fits the job, among the built-in ones and your own.",
			Manual:      "skills.md",
			Group:       capability.Skills,
		},
		Run: searchSkills,
	})
}

func searchSkills(_ context.Context, handles capability.Handles, args skillSearchArgs) (capability.Result, error) {
	var found []protocol.Skill
	if tutor, ok := handles.(capability.Tutor); ok {
		found = tutor.Skills(args.Query)
	}
	page := newPage(handles, "skill_search", args.Offset)
	result := capability.Result{Summary: i18n.Text("looked for a skill")}
	for _, skill := range found[min(args.Offset, len(found)):] {
		if page.add(skill.Name+": "+skill.Description) && skill.Origin != protocol.SkillBuiltIn {
			result.Source = i18n.Text("the list of skills")
		}
	}
	result.Text = page.text("No skill fits. Do the job without one.")
	return result, nil
}
