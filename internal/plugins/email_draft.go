package plugins

import (
	"steward/internal/capability"
	"steward/internal/draft"
	"steward/protocol"
)

type emailArgs struct {
	pathArgs
	To          []string `json:"to,omitempty" jsonschema_description:"Such as Ann Lee <ann@example.com>"`
	Cc          []string `json:"cc,omitempty"`
	Bcc         []string `json:"bcc,omitempty"`
	Subject     string   `json:"subject"`
	Body        string   `json:"body" jsonschema_description:"Plain text"`
	Attachments []string `json:"attachments,omitempty" jsonschema_description:"Paths"`
}

func init() {
	register(capability.Spec[emailArgs]{
		Descriptor: capability.Descriptor{
			Name:        "email_draft",
			Description: "Write an email to an .eml file, which the user opens and sends. Nothing is sent.",
			Title:       "Draft an email",
			About:       "Write an email with attachments to a file that you open and send yourself.",
			Manual:      "producing.md#email-drafts",
			Group:       capability.Documents,
			Effects:     kinds{protocol.EffectCreate},
		},
		Prepare: atWorkbench(prepareEmail),
	})
}

func prepareEmail(bench capability.Workbench, args emailArgs) (effects, error) {
	if err := checkExtension(args.Path, ".eml"); err != nil {
		return nil, err
	}
	message := draft.Message{To: args.To, Cc: args.Cc, Bcc: args.Bcc, Subject: args.Subject, Body: args.Body}
	for _, path := range args.Attachments {
		file, err := bench.Open(path)
		if err != nil {
			return nil, err
		}
		_, name := splitPath(path)
		message.Attachments = append(message.Attachments, draft.Attachment{Name: name, Content: file})
	}
	content, err := draft.Mail(message)
	if err != nil {
		return nil, err
	}
	return effects{capability.Write(args.Path, content)}, nil
}
