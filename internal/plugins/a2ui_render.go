package plugins

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"steward/internal/a2ui"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type renderArgs struct {
	Messages []map[string]any `json:"messages" jsonschema:"minItems=1,maxItems=200" jsonschema_description:"A2UI v0.9 messages, applied in order, all or none"`
}

func init() {
	register(capability.Spec[renderArgs]{
		Descriptor: capability.Descriptor{
			Name:        "a2ui_render",
			Title:       "Interactive answers",
			About:       "Show forms, tables and charts in the conversation.",
			Manual:      "interactive.md",
			Description: "Show, update or delete a form, table, chart or other interface in the conversation.",
			Group:       capability.Interface,
			Steers:      true,
		},
		Run: render,
	})
}

func render(_ context.Context, handles capability.Handles, args renderArgs) (capability.Result, error) {
	gallery, ok := handles.(capability.Gallery)
	if !ok {
		return capability.Result{}, errors.New("surfaces cannot be shown here; answer in words")
	}
	var lines []string
	err := gallery.Draw(func(before a2ui.Surfaces) ([]protocol.Surface, error) {
		changed, remarks, err := a2ui.Apply(before, args.Messages)
		for _, s := range changed {
			lines = append(lines, fmt.Sprintf("%s the surface %q.", whatBefell(s), s.ID))
		}
		for _, remark := range remarks {
			lines = append(lines, "Note on "+remark+".")
		}
		return changed, err
	})
	return capability.Result{Text: strings.Join(lines, "\n"), Summary: i18n.Text("drew an interactive answer")}, err
}

func whatBefell(s protocol.Surface) string {
	switch {
	case s.Deleted:
		return "Deleted"
	case s.Born == s.Revision:
		return "Created"
	}
	return "Updated"
}
