package plugins

import (
	"context"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type endStepArgs struct {
	Outcome protocol.Stage `json:"outcome" jsonschema:"enum=done,enum=skipped,enum=failed"`
	Note    string         `json:"note,omitempty" jsonschema_description:"What came of it, in one line"`
}

func init() {
	register(capability.Spec[endStepArgs]{
		Descriptor: capability.Descriptor{
			Name:        "end_step",
			Description: "End the step of your plan that is running. It may follow the step's last calls in the same reply.",
			Title:       "Finish a step",
			About:       "Mark a step of a plan as done, skipped or failed.",
			Manual:      "agent.md#strategies",
			Group:       capability.Planning,
			Essential:   true,
			Steers:      true,
		},
		Run: func(_ context.Context, handles capability.Handles, args endStepArgs) (capability.Result, error) {
			result := capability.Result{Text: "Marked the step as " + string(args.Outcome) + ".", Summary: i18n.Text("ended a step of the plan")}
			return result, handles.EndStep(args.Outcome, args.Note)
		},
	})
}
