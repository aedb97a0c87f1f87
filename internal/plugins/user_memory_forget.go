package plugins

import (
	"steward/internal/capability"
	"steward/protocol"
)

type memoryForgetArgs struct {
	ID string `json:"id"`
}

func init() {
	register(capability.Spec[memoryForgetArgs]{
		Descriptor: capability.Descriptor{
			Name:        "user_memory_forget",
			Description: "Forget a remembered fact.",
			Title:       "Forget a fact",
			About:       "Stop using something that Steward remembers.",
			Manual:      "memory.md",
			Group:       capability.Memory,
			Effects:     kinds{protocol.EffectPersist},
			Idempotency: capability.Once,
		},
		Prepare: func(view capability.View, args memoryForgetArgs) (effects, error) {
			return proposeFact(view, protocol.EntryRemove, args.ID, "")
		},
	})
}
