package plugins

import (
	"context"

	"steward/internal/capability"
	"steward/internal/compare"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

type compareArgs struct {
	Old    string `json:"old" jsonschema_description:"Path of the earlier document"`
	New    string `json:"new" jsonschema_description:"Path of the later document"`
	Offset int    `json:"offset,omitempty" jsonschema:"minimum=0"`
	lockArgs
}

func init() {
	register(capability.Spec[compareArgs]{
		Descriptor: capability.Descriptor{
			Name:        "document_compare",
			Description: "List what changed between two documents (PDF, Word, text and others), by paragraph. Both sides can be cited.",
			Title:       "Compare documents",
			About:       "Find the paragraphs that were added, removed, changed or moved between two documents.",
			Manual:      "comparing.md",
			Group:       capability.Documents,
			Effects:     kinds{protocol.EffectRead},
		},
		Prepare: func(_ capability.View, args compareArgs) (effects, error) {
			if args.Old == args.New {
				return nil, i18n.New(`"old" and "new" are the same file; name two files`)
			}
			return effects{capability.Read(args.Old), capability.Read(args.New)}, nil
		},
		Run: compareDocuments,
	})
}

func compareDocuments(ctx context.Context, handles capability.Handles, args compareArgs) (capability.Result, error) {
	before, err := args.version(ctx, handles, args.Old)
	if err != nil {
		return capability.Result{}, err
	}
	after, err := args.version(ctx, handles, args.New)
	if err != nil {
		return capability.Result{}, err
	}
	differences, err := compare.Versions(ctx, before, after)
	if err != nil {
		return capability.Result{}, err
	}
	summary, rows := compare.Summary(before, after, differences), compare.Rows(differences)
	shown := newPage(handles, "document_compare", args.Offset)
	shown.room -= len(summary)
	var old, now []compare.Excerpt
	for _, row := range rows[min(args.Offset, len(rows)):] {
		if !shown.add(row.Text) {
			break
		}
		old, now = append(old, row.Old...), append(now, row.New...)
	}
	preview := compare.Preview(differences)
	return capability.Result{
		Text:    summary + "\n" + shown.text(""),
		Preview: preview,
		Summary: i18n.Sprintf("compared %s: %s", phrase.Examples(namesOf(args.Old, args.New)), preview.Summary),
		Read: &capability.Reading{
			PageCount: before.PageCount, Pages: before.Shown(old),
			Others: []*capability.Reading{{PageCount: after.PageCount, Pages: after.Shown(now)}},
		},
	}, nil
}

func (a compareArgs) version(ctx context.Context, handles capability.Handles, path string) (compare.Version, error) {
	doc, err := readPages(ctx, handles, document.Request{Name: path, Password: a.Password, MaxBytes: compare.MaxBytes})
	return compare.Version{Name: path, Document: doc}, err
}
