package plugins

import (
	"context"
	"fmt"
	"strings"

	"steward/internal/capability"
	"steward/internal/duplicate"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

type duplicatesArgs struct {
	Paths  []string `json:"paths" jsonschema:"minItems=1,maxItems=50" jsonschema_description:"Folders, with their subfolders"`
	Offset int      `json:"offset,omitempty" jsonschema:"minimum=0" jsonschema_description:"Files to skip"`
}

func init() {
	register(capability.Spec[duplicatesArgs]{
		Descriptor: capability.Descriptor{
			Name:        "fs_duplicates",
			Description: "Find files with exactly the same content, whatever their names, the largest waste first. It deletes nothing.",
			Title:       "Find duplicates",
			About:       "Find identical files, and see how much space they waste.",
			Manual:      "tidying.md#duplicates",
			Group:       capability.Files,
			Effects:     kinds{protocol.EffectRead},
		},
		Prepare: func(_ capability.View, args duplicatesArgs) (reads effects, _ error) {
			for _, folder := range args.Paths {
				reads = append(reads, capability.Read(folder))
			}
			return reads, nil
		},
		Run: findDuplicates,
	})
}

func findDuplicates(ctx context.Context, handles capability.Handles, args duplicatesArgs) (capability.Result, error) {
	var roots []duplicate.Root
	for _, folder := range args.Paths {
		fsys, name, err := handles.Tree(folder)
		if err != nil {
			return capability.Result{}, err
		}
		spell := func(name string) string { return below(strings.TrimPrefix(folder, "./"), name) }
		roots = append(roots, duplicate.Root{FS: fsys, Name: name, Spell: spell})
	}
	found, err := duplicate.Find(ctx, roots)
	if err != nil {
		return capability.Result{}, i18n.Errorf("cannot look for duplicates: %w", err)
	}
	page := newPage(handles, "fs_duplicates", args.Offset)
	var seen, spare int
	var waste int64
	for i, set := range found.Sets {
		spare, waste = spare+len(set.Copies)-1, waste+set.Waste()
		for j, c := range set.Copies {
			if seen++; seen <= args.Offset || page.full {
				continue
			}
			row := describeCopy(c)
			if j == 0 || len(page.rows) == 0 {
				row = describeSet(i+1, set, j) + row
			}
			page.add(row)
		}
	}
	count := phrase.English.Count
	text := fmt.Sprintf("No two of %s are identical.", count(found.Files, "file"))
	if spare > 0 {
		text = fmt.Sprintf("Among %s, keeping one of each set of identical ones would remove %s and free %s. Sets: %d, each with its oldest file first.\n%s",
			count(found.Files, "file"), count(spare, "file"), phrase.Bytes(waste), len(found.Sets), page.text(""))
	}
	summary := i18n.Sprintf("looked for duplicates among %s, and found %d", phrase.Count(found.Files, "file"), spare)
	return capability.Result{Text: text + notCompared(found), Summary: summary, Preview: tableOfSets(found.Sets)}, nil
}

// tableOfSets is for the user, whichever page the model asked for. Each set begins with a bold row.
func tableOfSets(sets []duplicate.Set) *protocol.Preview {
	if len(sets) == 0 {
		return nil
	}
	grid := protocol.Grid{Columns: []string{i18n.Text("Identical files"), i18n.Text("Size"), i18n.Text("Modified")}}
	for _, set := range sets {
		for i, c := range set.Copies {
			size := protocol.Cell{Numeric: true}
			if i == 0 {
				size.Text = phrase.Bytes(set.Size)
			}
			grid.Rows = append(grid.Rows, protocol.GridRow{Cells: []protocol.Cell{{Text: c.Path, Bold: i == 0}, size, {Text: phrase.Time(c.Modified)}}})
		}
	}
	return &protocol.Preview{Kind: protocol.PreviewTable, Grids: []protocol.Grid{grid}}
}

func describeSet(number int, set duplicate.Set, shown int) string {
	heading := fmt.Sprintf("Set %d: %d copies of %s", number, len(set.Copies), phrase.Bytes(set.Size))
	if shown > 0 {
		heading += ", continued"
	}
	return heading + "\n"
}

func describeCopy(c duplicate.Copy) string {
	row := "  " + phrase.Visible(c.Path) + "\t" + c.Modified.Format("2006-01-02 15:04:05")
	if len(c.Links) > 0 {
		row += "\tthe same file on the disk, not a copy: " + phrase.Examples(c.Links).English()
	}
	return row
}

// notCompared keeps the model from taking "not compared" for "has no twin".
func notCompared(found duplicate.Result) (text string) {
	if len(found.OnlineOnly) > 0 {
		text += "\n[Not compared, since they are only in the cloud: " + phrase.Examples(found.OnlineOnly).English() + ".]"
	}
	if len(found.Unreadable) > 0 {
		text += "\n[Not compared, as unreadable or key files: " + phrase.Examples(found.Unreadable).English() + ".]"
	}
	if found.Empty+found.Hidden+found.Links > 0 {
		text += fmt.Sprintf("\n[Passed over: %d empty, %d hidden and %d links.]", found.Empty, found.Hidden, found.Links)
	}
	return text
}
