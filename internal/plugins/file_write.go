package plugins

import (
	"steward/internal/capability"
	"steward/internal/table"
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
			Group:       capability.Core,
			Effects:     kinds{protocol.EffectCreate},
			Idempotency: capability.Once,
		},
		Prepare: func(view capability.View, args writeArgs) (effects, error) {
			// The content is written as it is, since a formula may be what the user asked for.
			if bench, ok := view.(capability.Workbench); ok {
				if warning := table.FormulaWarning(args.Path, args.Content); warning != nil {
					bench.Warn(warning)
				}
			}
			return effects{capability.Write(args.Path, []byte(args.Content))}, nil
		},
	})
}
