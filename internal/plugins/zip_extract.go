package plugins

import (
	"path"
	"strings"

	"steward/internal/archive"
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type unpackArgs struct {
	pathArgs
	To      string   `json:"to,omitempty" jsonschema_description:"A folder. Default: one with the archive's name, beside it"`
	Entries []string `json:"entries,omitempty" jsonschema:"maxItems=500" jsonschema_description:"Only these files, folders or globs. Default: all"`
}

func init() {
	register(capability.Spec[unpackArgs]{
		Descriptor: capability.Descriptor{
			Name:        "zip_extract",
			Description: "Unpack a ZIP archive, or some of its entries. Nothing is overwritten. To see what it holds, use read_document.",
			Title:       "Unpack a ZIP archive",
			About:       "Unpack an archive into a folder. Nothing is overwritten.",
			Manual:      "tidying.md#unpacking",
			Group:       capability.Files,
			Effects:     kinds{protocol.EffectCreate},
		},
		Prepare: atWorkbench(prepareUnpack),
	})
}

func prepareUnpack(bench capability.Workbench, args unpackArgs) (effects, error) {
	fsys, name, err := bench.Tree(args.Path)
	if err != nil {
		return nil, err
	}
	if args.To == "" {
		args.To = folderFor(args.Path)
	}
	contents, err := archive.Unpack(fsys, name, args.Entries, path.Base(strings.ReplaceAll(args.To, `\`, "/")))
	if err != nil {
		return nil, i18n.Errorf("cannot unpack %s: %w", args.Path, err)
	}
	bench.Warn(contents.Notes...)
	made := effects{capability.MakeFolder(args.To)}
	for _, folder := range contents.Folders {
		made = append(made, capability.MakeFolder(inside(args.To, folder)))
	}
	for _, file := range contents.Files {
		content := capability.Stream{Sources: []string{args.Path}, Write: file.Write, Modified: file.Modified}
		made = append(made, capability.WriteStream(inside(args.To, file.Path), content))
	}
	return made, nil
}

// folderFor returns an archive's path without its extension, where that leaves the name of a new folder.
func folderFor(archive string) string {
	folder, file := splitPath(archive)
	name := strings.TrimRight(strings.TrimSuffix(file, path.Ext(file)), ". ")
	if name == "" || name == "~" || name == file {
		return archive + i18n.Text(" (unpacked)")
	}
	return folder + name
}
