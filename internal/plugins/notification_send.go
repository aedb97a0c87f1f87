package plugins

import (
	"cmp"

	"steward/internal/capability"
	"steward/internal/recurrence"
	"steward/protocol"
)

type notificationArgs struct {
	Title   string `json:"title,omitempty" jsonschema:"maxLength=200"`
	Message string `json:"message"`
}

func init() {
	register(capability.Spec[notificationArgs]{
		Descriptor: capability.Descriptor{
			Name:        "notification_send",
			Description: "Show a notification now. For later, use scheduler_create.",
			Title:       "Show a notification",
			About:       "Tell you something on the desktop, right away.",
			Manual:      "background.md#notifications",
			Group:       capability.Reminders,
			Effects:     kinds{protocol.EffectNotify},
			Idempotency: capability.Once,
		},
		Prepare: func(_ capability.View, args notificationArgs) (effects, error) {
			notification := protocol.Notification{Title: cmp.Or(args.Title, "Steward"), Message: args.Message}
			return effects{capability.Notify(notification)}, recurrence.CheckMessage(args.Message)
		},
	})
}
