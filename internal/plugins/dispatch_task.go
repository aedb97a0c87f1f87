package plugins

import (
	"context"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
)

type dispatchArgs struct {
	Tasks []subtaskArgs `json:"tasks" jsonschema:"minItems=1,maxItems=12"`
}

type subtaskArgs struct {
	Goal      string   `json:"goal" jsonschema:"minLength=1,maxLength=4000" jsonschema_description:"What to do and what to report, with the paths"`
	Tools     []string `json:"tools,omitempty" jsonschema_description:"The only tools that it may use. Default: yours"`
	Assistant string   `json:"assistant,omitempty" jsonschema_description:"The name of an assistant of the user's, who then does it"`
}

func init() {
	register(capability.Spec[dispatchArgs]{
		Descriptor: capability.Descriptor{
			Name:        "dispatch_task",
			Description: "Run independent subtasks at once, each in a fresh context, and get their reports. They spend your budget.",
			Title:       "Hand out subtasks",
			About:       "Work on parts of a job side by side, or hand one to another assistant.",
			Manual:      "agent.md#subtasks",
			Group:       capability.Planning,
			Steers:      true,
		},
		Run: dispatch,
	})
}

func dispatch(ctx context.Context, handles capability.Handles, args dispatchArgs) (capability.Result, error) {
	var subtasks []capability.Subtask
	for _, subtask := range args.Tasks {
		subtasks = append(subtasks, capability.Subtask(subtask))
	}
	reports, err := handles.Dispatch(ctx, subtasks)
	return capability.Result{Text: reports, Summary: i18n.Sprintf("handed out %s", phrase.Count(len(subtasks), "subtask"))}, err
}
