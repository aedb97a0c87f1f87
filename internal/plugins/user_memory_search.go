package plugins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"steward/internal/capability"
	"steward/internal/i18n"
)

const usualFacts = 10

type memorySearchArgs struct {
	Query string `json:"query" jsonschema:"maxLength=1000" jsonschema_description:"A question or a few words. Empty for the latest facts"`
	Limit int    `json:"limit,omitempty" jsonschema:"minimum=1,maximum=50"`
}

func init() {
	register(capability.Spec[memorySearchArgs]{
		Descriptor: capability.Descriptor{
			Name:        "user_memory_search",
			Description: "Search the facts that are remembered about the user. Each has an id and a date.",
			Title:       "Search the memory",
			About:       "Look up what you have told Steward about yourself.",
			Manual:      "memory.md",
			Group:       capability.Memory,
		},
		Run: searchMemory,
	})
}

func searchMemory(ctx context.Context, handles capability.Handles, args memorySearchArgs) (capability.Result, error) {
	host, ok := handles.(capability.Rememberer)
	if !ok {
		return capability.Result{}, errors.ErrUnsupported
	}
	facts, err := host.Memories().Search(ctx, args.Query, cmp.Or(args.Limit, usualFacts))
	page := newPage(handles, "user_memory_search", 0)
	for _, fact := range facts {
		if !page.add(fmt.Sprintf("%s (%s): %q", fact.ID, fact.At.Format(time.DateOnly), fact.Text)) {
			break
		}
	}
	summary := i18n.Sprintf("searched the memory for “%s”", args.Query)
	if args.Query == "" {
		summary = i18n.Text("looked at the latest facts in the memory")
	}
	return capability.Result{
		Text:   cmp.Or(strings.Join(page.rows, "\n"), "No fact matches. Try other words, or an empty query."),
		Search: true, Finds: page.rows, Summary: summary,
	}, err
}
