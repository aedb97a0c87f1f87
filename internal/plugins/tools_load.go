package plugins

import (
	"context"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
)

type loadArgs struct {
	Groups []capability.Group `json:"groups" jsonschema:"minItems=1"`
}

func init() {
	register(capability.Spec[loadArgs]{
		Descriptor: capability.Descriptor{
			Name:        capability.Loader,
			Description: "Get more tools.", // a scope adds its groups: see [capability.Set.Advertise]
			Title:       "Load more tools",
			About:       "Fetch tools that are switched on, when a task needs them.",
			Manual:      "agent.md#profiles",
			Group:       capability.Core,
			Essential:   true,
		},
		Run: loadGroups,
	})
}

func loadGroups(ctx context.Context, handles capability.Handles, args loadArgs) (capability.Result, error) {
	var loaded []string
	for _, group := range slices.DeleteFunc(slices.Clone(args.Groups), capability.Group.OfServer) {
		names, err := handles.Load(group)
		if err != nil {
			return capability.Result{}, err
		}
		if len(names) == 0 {
			return capability.Result{}, i18n.Errorf("this task may use no tool of the group %q; tell the user", group)
		}
		loaded = append(loaded, names...)
	}
	var result capability.Result
	var err error
	if connector, ok := handles.(capability.Connector); ok {
		result, err = connector.Connect(ctx, args.Groups)
	}
	if loaded != nil {
		result.Text = strings.TrimSpace("You can now call " + phrase.English.List(loaded) + ".\n" + result.Text)
	}
	result.Summary = i18n.Text("loaded more tools")
	return result, err
}
