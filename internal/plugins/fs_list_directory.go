package plugins

import (
	"context"
	"io/fs"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

type listArgs struct {
	pathArgs
	Recursive bool `json:"recursive,omitempty"`
	Offset    int  `json:"offset,omitempty" jsonschema:"minimum=0" jsonschema_description:"Entries to skip"`
}

func init() {
	register(capability.Spec[listArgs]{
		Descriptor: capability.Descriptor{
			Name:        "fs_list_directory",
			Description: "List a folder by name, with each file's size and time of last change.",
			Title:       "List a folder",
			About:       "See what a folder holds, with sizes and dates.",
			Manual:      "safety.md#grants",
			Group:       capability.Core,
			Effects:     kinds{protocol.EffectRead},
		},
		Prepare: prepareRead[listArgs],
		Run:     listFolder,
	})
}

func listFolder(ctx context.Context, handles capability.Handles, args listArgs) (capability.Result, error) {
	fsys, root, err := handles.Tree(args.Path)
	if err != nil {
		return capability.Result{}, err
	}
	page := newPage(handles, "fs_list_directory", args.Offset)
	seen := 0
	err = fs.WalkDir(fsys, root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case path == root && err == nil && !entry.IsDir():
			return i18n.Errorf("%s is a file; read it with file_read or read_document", args.Path)
		case path == root:
			return err
		}
		name := strings.TrimPrefix(path, root+"/")
		if seen++; seen > args.Offset && !page.add(name+describeEntry(entry, err)) {
			return fs.SkipAll
		}
		if entry.IsDir() && !args.Recursive {
			return fs.SkipDir
		}
		return ctx.Err()
	})
	return capability.Result{Text: page.text("The folder is empty.")}, err
}

func describeEntry(entry fs.DirEntry, walkErr error) string {
	info, err := entry.Info()
	switch {
	case walkErr != nil || err != nil:
		return "\tcannot be read"
	case entry.IsDir():
		return "/"
	case entry.Type()&fs.ModeSymlink != 0:
		return "\tlink"
	}
	return "\t" + phrase.Bytes(info.Size()) + "\t" + info.ModTime().Format("2006-01-02 15:04:05")
}
