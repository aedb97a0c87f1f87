package plugins

import (
	"slices"

	"steward/internal/archive"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type packArgs struct {
	Paths []string `json:"paths" jsonschema:"minItems=1,maxItems=1000" jsonschema_description:"Files, and folders with all that they hold"`
	To    string   `json:"to" jsonschema_description:"The new archive's path, ending in .zip"`
}

func init() {
	register(capability.Spec[packArgs]{
		Descriptor: capability.Descriptor{
			Name:        "zip_create",
			Description: "Pack files and folders into a new ZIP archive. The originals stay, and nothing is overwritten.",
			Title:       "Make a ZIP archive",
			About:       "Pack files and folders into a new archive, without key files or links.",
			Manual:      "tidying.md#packing",
			Group:       capability.Files,
			Effects:     kinds{protocol.EffectCreate},
		},
		Prepare: atWorkbench(preparePack),
	})
}

func preparePack(bench capability.Workbench, args packArgs) (effects, error) {
	if err := checkExtension(args.To, ".zip"); err != nil {
		return nil, err
	}
	paths := slices.Compact(slices.Sorted(slices.Values(args.Paths)))
	var sources []archive.Source
	for _, source := range paths {
		fsys, name, err := bench.Tree(source)
		if err != nil {
			return nil, err
		}
		sources = append(sources, archive.Source{FS: fsys, Name: name})
	}
	pack, err := archive.NewPack(bench.Context(), sources)
	if err != nil {
		return nil, i18n.Errorf("cannot pack %s: %w", args.To, err)
	}
	bench.Warn(pack.Notes...)
	return effects{capability.WriteStream(args.To, capability.Stream{Sources: paths, Write: pack.Write, IndexBytes: pack.IndexBytes()})}, nil
}
