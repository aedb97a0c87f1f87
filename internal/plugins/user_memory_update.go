package plugins

import (
	"steward/internal/capability"
	"steward/protocol"
)

type memoryUpdateArgs struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

func init() {
	register(capability.Spec[memoryUpdateArgs]{
		Descriptor: capability.Descriptor{
			Name:        "user_memory_update",
			Description: "Replace a remembered fact that no longer holds.",
			Title:       "Update a fact",
			About:       "Replace something that Steward remembers with what holds now.",
			Manual:      "memory.md",
			Group:       capability.Memory,
			Effects:     kinds{protocol.EffectPersist},
			Idempotency: capability.Once,
		},
		Prepare: func(view capability.View, args memoryUpdateArgs) (effects, error) {
			return proposeFact(view, protocol.EntryChange, args.ID, args.Text)
		},
	})
}
