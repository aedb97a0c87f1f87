package plugins

import (
	"strings"

	"steward/internal/arrange"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type arrangeArgs struct {
	pathArgs
	Name       string `json:"name,omitempty" jsonschema_description:"Pattern of the new names, such as \"{taken}\" or \"Trip {n}\". Extensions are kept"`
	Into       string `json:"into,omitempty" jsonschema_description:"Pattern of the subfolders, such as \"{type}\" or \"{taken:YYYY/MM}\""`
	Match      string `json:"match,omitempty" jsonschema_description:"Only names that match this regular expression"`
	Order      string `json:"order,omitempty" jsonschema:"enum=name,enum=taken,enum=modified" jsonschema_description:"What {n} counts by"`
	Recursive  bool   `json:"recursive,omitempty"`
	OrModified bool   `json:"or_modified,omitempty" jsonschema_description:"Use the date modified for photos with no date taken"`
}

func init() {
	register(capability.Spec[arrangeArgs]{
		Descriptor: capability.Descriptor{
			Name: "fs_arrange",
			Description: "Rename all files in a folder by a pattern, or sort them into subfolders, without listing them. " +
				"Fields: {taken} (a photo's or video's date), {modified}, either with a format as in {taken:YYYY-MM-DD}, " +
				"{name} (the old one), {type}, {ext}, {n} (a counter), {1} (a group of match). Nothing is overwritten.",
			Title:   "Rename or sort by a pattern",
			About:   "Rename a folder's files, or sort them into folders, by date, type or name.",
			Manual:  "tidying.md#renaming-and-sorting-by-a-pattern",
			Group:   capability.Files,
			Effects: kinds{protocol.EffectMove},
		},
		Prepare: atWorkbench(prepareArrange),
	})
}

func prepareArrange(bench capability.Workbench, args arrangeArgs) (effects, error) {
	fsys, root, err := bench.Tree(args.Path)
	if err != nil {
		return nil, err
	}
	plan, err := arrange.Folder(bench.Context(), fsys, root, arrange.Rule{
		Name: args.Name, Into: args.Into, Match: args.Match, Order: args.Order, Recursive: args.Recursive, OrModified: args.OrModified,
	})
	if err != nil {
		return nil, i18n.Errorf("cannot arrange %s: %w", args.Path, err)
	}
	bench.Remark(plan.Notes...)
	var moves effects
	for _, move := range plan.Moves {
		moves = append(moves, capability.Move(inside(args.Path, move.From), inside(args.Path, move.To)))
	}
	return moves, nil
}

// inside is [below] for an effect, where a name such as "~" must never come first.
func inside(folder, name string) string { return strings.TrimRight(folder, `/\`) + "/" + name }
