package plugins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

type knowledgeListArgs struct {
	Collection string `json:"collection,omitempty" jsonschema_description:"List this one's documents"`
	Offset     int    `json:"offset,omitempty" jsonschema:"minimum=0" jsonschema_description:"Lines to skip"`
}

func init() {
	register(capability.Spec[knowledgeListArgs]{
		Descriptor: capability.Descriptor{
			Name:        "knowledge_list",
			Description: "List the collections of the user's library, or the documents of one.",
			Title:       "List the library",
			About:       "See your collections, and what is in each.",
			Manual:      "library.md",
			Group:       capability.Knowledge,
		},
		Run: listKnowledge,
	})
}

func listKnowledge(ctx context.Context, handles capability.Handles, args knowledgeListArgs) (capability.Result, error) {
	library, ok := handles.(capability.Librarian)
	if !ok {
		return capability.Result{}, errors.ErrUnsupported
	}
	rows, err := libraryRows(ctx, library, args.Collection)
	if err != nil {
		return capability.Result{}, err
	}
	page := newPage(handles, "knowledge_list", args.Offset)
	for _, row := range rows[min(args.Offset, len(rows)):] {
		if !page.add(row) {
			break
		}
	}
	result := capability.Result{Text: page.text("There is nothing to list."), Summary: i18n.Text("listed the library"), Source: i18n.Text("the library")}
	closed, err := library.ClosedSources(args.Collection)
	if closed != nil {
		result.Text += "\n[What lies outside the granted folders is not named.]"
	}
	return result, err
}

func libraryRows(ctx context.Context, library capability.Librarian, collection string) (rows []string, err error) {
	if collection != "" {
		files, err := library.CollectionFiles(ctx, collection)
		for _, file := range files {
			rows = append(rows, strings.TrimSpace(strings.Join([]string{phrase.Visible(file.Path), phrase.Clip(file.Title, 100), string(file.State), file.Problem}, "\t")))
		}
		return rows, err
	}
	collections, err := library.Collections(ctx)
	for _, c := range collections {
		rows = append(rows, describeCollection(c))
	}
	return rows, err
}

func describeCollection(c protocol.Collection) string {
	row := fmt.Sprintf("%s: %s", c.Name, phrase.English.Count(c.Files+c.Shared, "file"))
	if c.Waiting+c.Unreadable > 0 {
		row += fmt.Sprintf(" (%d still to be read, %d unreadable)", c.Waiting, c.Unreadable)
	}
	var sources []string
	for _, source := range c.Sources {
		sources = append(sources, phrase.Visible(cmp.Or(source.Title, source.Address)))
	}
	if sources != nil {
		row += ", from " + phrase.English.List(phrase.English.Some(sources, 10))
	}
	return row
}
