package plugins

import (
	"cmp"
	"runtime"
	"strings"

	"steward/internal/capability"
	"steward/internal/i18n"
	"steward/protocol"
)

const (
	// maxCommandBytes is about what a person can be asked to read.
	maxCommandBytes       = 16_000
	defaultCommandSeconds = 120
)

type terminalArgs struct {
	Command string `json:"command"`
	Seconds int    `json:"timeout_seconds,omitempty" jsonschema:"minimum=0,maximum=3600"`
	Network bool   `json:"network,omitempty"`
}

func init() {
	shell := "bash"
	if runtime.GOOS == "windows" {
		shell = "PowerShell"
	}
	register(capability.Spec[terminalArgs]{
		Descriptor: capability.Descriptor{
			Name:        "terminal_execute",
			Description: "Run a " + shell + " command and get its output. It has no input, and no network unless you set that. Only cd lasts.",
			Title:       "Run a command",
			About:       "Run a command, confined to your folders where this computer can do that. What it changes in the workspace can be undone.",
			Manual:      "commands.md",
			Group:       capability.Shell,
			Effects:     kinds{protocol.EffectRun},
			Idempotency: capability.Once,
		},
		Prepare: prepareCommand,
	})
}

func prepareCommand(_ capability.View, args terminalArgs) (effects, error) {
	switch {
	case strings.TrimSpace(args.Command) == "":
		return nil, i18n.New("the command is empty")
	case strings.ContainsRune(args.Command, 0):
		return nil, i18n.New("the command holds a NUL character; leave it out")
	case len(args.Command) > maxCommandBytes:
		return nil, i18n.Errorf("the command is longer than %d bytes; split the work into several", maxCommandBytes)
	}
	run := capability.Run(args.Command, cmp.Or(args.Seconds, defaultCommandSeconds))
	run.Command.Network = args.Network
	return effects{run}, nil
}
