package plugins

import (
	"context"

	"steward/internal/capability"
	"steward/internal/codemap"
	"steward/internal/i18n"
	"steward/protocol"
)

func init() {
	register(capability.Spec[projectArgs]{
		Descriptor: capability.Descriptor{
			Name:        "architecture_overview",
			Description: "Survey a code project: its languages, entry points, most used symbols, and its folders with what they import.",
			Title:       "Survey a project",
			About:       "Sum up a project's languages and folders, and how they depend on each other.",
			Manual:      "codemap.md",
			Group:       capability.CodeMap,
			Effects:     kinds{protocol.EffectRead},
		},
		Prepare: prepareRead[projectArgs],
		Run:     surveyProject,
	})
}

func surveyProject(ctx context.Context, handles capability.Handles, args projectArgs) (capability.Result, error) {
	whole := symbolArgs{projectArgs: args}
	question := codemap.Question{Verb: codemap.Overview}
	return whole.report(ctx, handles, "architecture_overview", question, i18n.Text("surveyed the project's code"))
}
