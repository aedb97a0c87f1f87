package plugins

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/search"
	"steward/internal/textedit"
	"steward/protocol"
)

type searchArgs struct {
	pathArgs
	Name    string `json:"name,omitempty" jsonschema_description:"A glob, such as *.pdf"`
	Content string `json:"content,omitempty" jsonschema_description:"A regular expression; start it with (?i) to ignore case"`
	Offset  int    `json:"offset,omitempty" jsonschema:"minimum=0" jsonschema_description:"Matches to skip"`
}

func init() {
	register(capability.Spec[searchArgs]{
		Descriptor: capability.Descriptor{
			Name:        "file_search",
			Description: "Find files below a folder by name, or lines in text files by content. It does not look inside PDFs or Office files.",
			Title:       "Search files",
			About:       "Find files by name, or by the text in them.",
			Manual:      "documents.md#searching",
			Group:       capability.Core,
			Effects:     kinds{protocol.EffectRead},
		},
		Prepare: prepareRead[searchArgs],
		Run:     searchFiles,
	})
}

func searchFiles(ctx context.Context, handles capability.Handles, args searchArgs) (capability.Result, error) {
	fsys, root, err := handles.Tree(args.Path)
	if err != nil {
		return capability.Result{}, err
	}
	query := search.Query{Name: args.Name, Content: args.Content, Offset: args.Offset, Limit: maxPageRows}
	found, err := search.Run(ctx, fsys, root, query)
	if err != nil {
		return capability.Result{}, i18n.Errorf("cannot search %s: %w", args.Path, err)
	}
	info, err := fs.Stat(fsys, root)
	rootIsFolder := err == nil && info.IsDir()

	page := newPage(handles, "file_search", args.Offset)
	page.more = found.More
	for _, match := range found.Matches {
		row := args.Path
		if rootIsFolder {
			row = below(args.Path, match.Path)
		}
		if match.Line > 0 {
			row += fmt.Sprintf(":%d: %s", match.Line, match.Text)
		}
		page.add(row)
	}
	text := page.text("No matches.")
	if caveat := textedit.Caveat(text); caveat != "" {
		text += "\n[" + caveat + "]"
	}
	return capability.Result{Text: text + passedOver(found), Search: true, Finds: page.rows}, nil
}

// below spells a path inside folder so that the model can pass it to another call.
func below(folder, name string) string {
	if path.Clean(folder) == "." {
		return name
	}
	return strings.TrimRight(folder, `/\`) + "/" + name
}

// passedOver keeps the model from taking "not searched" for "not there".
func passedOver(found search.Result) string {
	var skipped []string
	note := func(n int, why string) {
		if n > 0 {
			skipped = append(skipped, fmt.Sprintf("%d %s", n, why))
		}
	}
	note(found.Binary, "not plain text")
	note(found.OnlineOnly, "only in the cloud")
	note(found.Unreadable, "unreadable or key files")
	note(found.Ignored, "named in a .gitignore")
	if skipped == nil {
		return ""
	}
	return "\n[Passed over: " + phrase.English.List(skipped) + ".]"
}
