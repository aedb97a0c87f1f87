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
	"steward/protocol"
)

const usualFacts = 10

type memorySearchArgs struct {
	Query string `json:"query" jsonschema:"maxLength=1000" jsonschema_description:"A question or a few words. Empty for the latest facts"`
	Limit int    `json:"limit,omitempty" jsonschema:"minimum=1,maximum=50"`
}

type memoryStoreArgs struct {
	Text string `json:"text" jsonschema_description:"One lasting fact, as the user would say it: I live in Leeds"`
}

type memoryUpdateArgs struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

type memoryForgetArgs struct {
	ID string `json:"id"`
}

func init() {
	register(capability.Spec[memorySearchArgs]{
		Descriptor: capability.Descriptor{
			Name:        "user_memory_search",
			Description: "Search the facts that are remembered about the user. Each has an id and a date.",
			Title:       "Search the memory",
			About:       "Look up what you have told Steward about yourself.",
			Group:       capability.Memory,
		},
		Run: searchMemory,
	})
	register(capability.Spec[memoryStoreArgs]{
		Descriptor: changesMemory("user_memory_store", "Remember a fact about the user, if they ask you to. Never a password or a key.",
			"Remember a fact", "Keep something about you for later conversations."),
		Prepare: func(view capability.View, args memoryStoreArgs) (effects, error) {
			return proposeFact(view, protocol.EntryAdd, "", args.Text)
		},
	})
	register(capability.Spec[memoryUpdateArgs]{
		Descriptor: changesMemory("user_memory_update", "Replace a remembered fact that no longer holds.",
			"Update a fact", "Replace something that Steward remembers with what holds now."),
		Prepare: func(view capability.View, args memoryUpdateArgs) (effects, error) {
			return proposeFact(view, protocol.EntryChange, args.ID, args.Text)
		},
	})
	register(capability.Spec[memoryForgetArgs]{
		Descriptor: changesMemory("user_memory_forget", "Forget a remembered fact.",
			"Forget a fact", "Stop using something that Steward remembers."),
		Prepare: func(view capability.View, args memoryForgetArgs) (effects, error) {
			return proposeFact(view, protocol.EntryRemove, args.ID, "")
		},
	})
}

func changesMemory(name, description string, title, about i18n.Message) capability.Descriptor {
	return capability.Descriptor{
		Name: name, Description: description, Title: title, About: about,
		Group: capability.Memory, Effects: kinds{protocol.EffectPersist}, Idempotency: capability.Once,
	}
}

func proposeFact(view capability.View, action protocol.EntryAction, id, text string) (effects, error) {
	host, ok := view.(capability.Rememberer)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	entry, err := host.Memories().Propose(action, id, text)
	if entry == nil || err != nil {
		return nil, err
	}
	return effects{capability.Shelve(*entry)}, nil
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
