package plugins

import (
	"steward/internal/capability"
	"steward/protocol"
)

type memoryStoreArgs struct {
	Text string `json:"text" jsonschema_description:"One lasting fact, as the user would say it: I live in Leeds"`
}

func init() {
	register(capability.Spec[memoryStoreArgs]{
		Descriptor: capability.Descriptor{
			Name:        "user_memory_store",
			Description: "Remember a fact about the user, if they ask you to. Never a password or a key.",
			Title:       "Remember a fact",
			About:       "Keep something about you for later conversations.",
			Manual:      "memory.md",
			Group:       capability.Memory,
			Effects:     kinds{protocol.EffectPersist},
			Idempotency: capability.Once,
		},
		Prepare: func(view capability.View, args memoryStoreArgs) (effects, error) {
			return proposeFact(view, protocol.EntryAdd, "", args.Text)
		},
	})
}
