package plugins

import (
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type batchArgs struct {
	Ops []batchOp `json:"ops" jsonschema:"minItems=1"`
}

type batchOp struct {
	Op   string `json:"op" jsonschema:"enum=mkdir,enum=delete,enum=move,enum=copy"`
	Path string `json:"path,omitempty" jsonschema_description:"For mkdir and delete"`
	From string `json:"from,omitempty" jsonschema_description:"For move and copy"`
	To   string `json:"to,omitempty" jsonschema_description:"For move and copy: the full new path"`
}

func init() {
	register(capability.Spec[batchArgs]{
		Descriptor: capability.Descriptor{
			Name: "fs_batch",
			Description: "Create folders and move, copy or delete many files at once, all or nothing. " +
				"Operations apply in order, each seeing the earlier ones. An existing destination refuses the batch.",
			Title:       "Organise many files",
			About:       "Move, copy and delete many files at once, and make folders for them.",
			Manual:      "changes.md#change-sets",
			Group:       capability.Files,
			Effects:     kinds{protocol.EffectCreate, protocol.EffectMove, protocol.EffectTrash},
			Idempotency: capability.Once,
		},
		Prepare: prepareBatch,
	})
}

func prepareBatch(_ capability.View, args batchArgs) (effects, error) {
	var batch effects
	for i, op := range args.Ops {
		onePath := op.Path != "" && op.From == "" && op.To == ""
		twoPaths := op.Path == "" && op.From != "" && op.To != ""
		switch {
		case op.Op == "mkdir" && onePath:
			batch = append(batch, capability.MakeFolder(op.Path))
		case op.Op == "delete" && onePath:
			batch = append(batch, capability.Trash(op.Path))
		case op.Op == "move" && twoPaths:
			batch = append(batch, capability.Move(op.From, op.To))
		case op.Op == "copy" && twoPaths:
			batch = append(batch, capability.Copy(op.From, op.To))
		default:
			return nil, i18n.Errorf(`step %d: mkdir and delete take only "path"; move and copy take only "from" and "to"`, i+1)
		}
	}
	return batch, nil
}
