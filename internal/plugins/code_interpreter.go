package plugins

import (
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

type codeArgs struct {
	Language string `json:"language" jsonschema:"enum=javascript,enum=python"`
	Code     string `json:"code"`
	Seconds  int    `json:"timeout_seconds,omitempty" jsonschema:"minimum=0,maximum=3600"`
	Network  bool   `json:"network,omitempty" jsonschema_description:"Python only"`
}

const aboutJavaScript = "JavaScript is built in: use it to calculate, and to read, move or write many files by a rule."

func init() {
	register(capability.Spec[codeArgs]{
		Descriptor: capability.Descriptor{
			Name:        "code_interpreter",
			Description: "Run a script and get what it prints. " + aboutJavaScript + " " + aboutPython,
			Title:       "Run a script",
			About:       "Calculate, or work through many files, in JavaScript or your own Python.",
			Manual:      "code.md",
			Group:       capability.Code,
			Shelf:       capability.Shell,
			Effects:     kinds{protocol.EffectRead, protocol.EffectCreate, protocol.EffectMove, protocol.EffectTrash, protocol.EffectRun},
			Idempotency: capability.Once,
		},
		Prepare: prepareCode,
	})
}

func prepareCode(view capability.View, args codeArgs) (effects, error) {
	switch {
	case strings.TrimSpace(args.Code) == "":
		return nil, i18n.New("the code is empty")
	case args.Language == "python":
		return preparePython(args)
	}
	return nil, runJavaScript(view, args)
}
