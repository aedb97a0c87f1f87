package plugins

import (
	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/internal/textedit"
	"steward/internal/wiki"
	"steward/protocol"
)

type wikiWriteArgs struct {
	Path     string `json:"path" jsonschema_description:"Such as viking://home/boiler.md"`
	Content  string `json:"content" jsonschema_description:"All of the page, in Markdown"`
	Abstract string `json:"abstract,omitempty" jsonschema_description:"A sentence or two. The default is the first paragraph"`
}

func init() {
	register(capability.Spec[wikiWriteArgs]{
		Descriptor: capability.Descriptor{
			Name:        "viking_write_l2",
			Description: "Create a wiki page, or replace one whole.",
			Title:       "Write a wiki page",
			About:       "Create a page in the wiki, or replace a whole one.",
			Manual:      "wiki.md#changes",
			Group:       capability.Wiki,
			Effects:     kinds{protocol.EffectCreate},
			Idempotency: capability.Once,
		},
		Prepare: func(_ capability.View, args wikiWriteArgs) (effects, error) {
			content := []byte(wiki.WithAbstract(args.Content, args.Abstract))
			if _, err := textedit.Decode(content); err != nil {
				return nil, i18n.New("the content of a page must be plain text")
			}
			return effects{capability.WritePage(args.Path, content)}, nil
		},
	})
}
