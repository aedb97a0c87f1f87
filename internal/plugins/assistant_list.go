package plugins

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

func init() {
	register(capability.Spec[struct{}]{
		Descriptor: capability.Descriptor{
			Name:        "assistant_list",
			Description: "List the user's assistants, to which you can hand subtasks.",
			Title:       "List assistants",
			About:       "See which assistants you have, and what each is for. It can never change one.",
			Manual:      "assistants.md",
			Group:       capability.Planning,
		},
		Run: listAssistants,
	})
}

func listAssistants(_ context.Context, handles capability.Handles, _ struct{}) (capability.Result, error) {
	var lines []string
	if roster, ok := handles.(capability.Roster); ok {
		for _, assistant := range roster.Assistants() {
			lines = append(lines, describeAssistant(assistant))
		}
	}
	return capability.Result{Text: strings.Join(lines, "\n"), Summary: i18n.Text("listed the assistants")}, nil
}

func describeAssistant(a protocol.Assistant) string {
	const mostTools = 12
	model, tools := "yours", "yours"
	if a.Model != nil {
		model = a.Model.Name
	}
	if a.Tools != nil {
		tools = cmp.Or(strings.Join(phrase.English.Some(a.Tools, mostTools), ", "), "none")
	}
	return fmt.Sprintf("%q: %q. Model: %s. Tools: %s.", a.Name, cmp.Or(a.Purpose, phrase.Clip(a.Instructions, 200)), model, tools)
}
