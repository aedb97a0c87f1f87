package plugins

import (
	"context"
	"fmt"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/protocol"
)

type trashListArgs struct {
	Match  string `json:"match,omitempty" jsonschema_description:"Text that the path must hold"`
	Offset int    `json:"offset,omitempty" jsonschema:"minimum=0" jsonschema_description:"Items to skip"`
}

func init() {
	register(capability.Spec[trashListArgs]{
		Descriptor: capability.Descriptor{
			Name:        "trash_list",
			Description: "List the files that Steward deleted and the earlier versions of those it changed, the latest first.",
			Title:       "Look in the vault",
			About:       "List deleted files and earlier versions.",
			Manual:      "undo.md#the-vault",
			Group:       capability.Files,
		},
		Run: listTrash,
	})
}

var vaultReasons = map[protocol.VaultReason]string{
	protocol.VaultDeleted: "deleted", protocol.VaultReplaced: "earlier version, replaced", protocol.VaultUndone: "removed by undo",
}

func listTrash(_ context.Context, handles capability.Handles, args trashListArgs) (capability.Result, error) {
	items, err := handles.Vault()
	page := newPage(handles, "trash_list", args.Offset)
	seen := 0
	for _, item := range items {
		if !item.Matches(args.Match) {
			continue
		}
		if seen++; seen > args.Offset && !page.add(describeItem(item)) {
			break
		}
	}
	return capability.Result{
		Text: page.text("The vault holds nothing like that from the granted folders."), Summary: i18n.Text("looked in the vault"),
		Source: i18n.Text("the vault's list"),
	}, err
}

func describeItem(item protocol.VaultItem) string {
	size := phrase.Bytes(item.Size)
	if item.Folder {
		size = fmt.Sprintf("folder of %s, %s", phrase.English.Count(item.Files, "file"), size)
	}
	return strings.Join([]string{item.ID, item.Path, size, vaultReasons[item.Reason] + item.At.Format(" 2006-01-02 15:04:05")}, "\t")
}
