package plugins

import (
	"steward/internal/capability"
	"steward/protocol"
)

type writeArgs struct {
	pathArgs
	Content string `json:"content"`
}

func init() {
	register(capability.Spec[writeArgs]{
		Descriptor: capability.Descriptor{
			Name:        "file_write",
			Description: "Create a text file, or replace one whole. To change a part, use file_edit.",
			Title:       "Write a file",
			About:       "Create a text file, or replace a whole one.",
			Manual:      "documents.md#reading",
			Group:       capability.Core,
			Effects:     kinds{protocol.EffectCreate},
			Idempotency: capability.Once,
		},
		Prepare: func(view capability.View, args writeArgs) (effects, error) {
			warnOfFormulas(view, args.Path, nil, []byte(args.Content))
			return effects{capability.Write(args.Path, []byte(args.Content))}, nil
		},
	})
}
