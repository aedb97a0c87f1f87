package plugins

import (
	"context"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

type planArgs struct {
	Steps []stepArgs `json:"steps" jsonschema:"minItems=1,maxItems=20"`
}

type stepArgs struct {
	Do       string `json:"do" jsonschema:"minLength=1,maxLength=500" jsonschema_description:"What to do, with the paths"`
	If       string `json:"if,omitempty" jsonschema:"maxLength=300" jsonschema_description:"A condition, without which the step is skipped"`
	Parallel bool   `json:"parallel,omitempty" jsonschema_description:"Neighbouring steps with this run at once, as subtasks"`
}

func init() {
	register(capability.Spec[planArgs]{
		Descriptor: capability.Descriptor{
			Name: "make_plan",
			Description: "Plan a long job. The user sees the plan, and the host names each step when its turn comes. " +
				"Calling it again replaces the open steps, twice at most.",
			Title:  "Make a plan",
			About:  "Lay out a long job in steps that you can follow.",
			Manual: "agent.md#strategies",
			Group:  capability.Planning,
			Steers: true,
		},
		Run: makePlan,
	})
}

func makePlan(_ context.Context, handles capability.Handles, args planArgs) (capability.Result, error) {
	var steps []protocol.PlanStep
	for _, step := range args.Steps {
		steps = append(steps, protocol.PlanStep{Do: step.Do, If: step.If, Parallel: step.Parallel, Stage: protocol.StageWaiting})
	}
	result := capability.Result{
		Text:    "Planned " + phrase.English.Count(len(steps), "step") + ".",
		Summary: i18n.Sprintf("planned %s", phrase.Count(len(steps), "step")),
	}
	return result, handles.Plan(steps)
}
