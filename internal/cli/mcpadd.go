package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/internal/textedit"
	"steward/protocol"
)

func addServersCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "add [FILE | JSON]", Args: cobra.MaximumNArgs(1),
		Short:   "Add the servers of a configuration that another client would take, from a file, an argument or standard input",
		Example: "  steward mcp add claude_desktop_config.json\n  steward mcp add --preview < .vscode/mcp.json",
	}
	flags := command.Flags()
	json := flags.Bool("json", false, "print the result as JSON")
	onlyPreview := flags.Bool("preview", false, "only show what would be added")
	inputs := flags.StringArray("input", nil, "`ID=VALUE` for a ${input:ID}, which is otherwise asked for; may be repeated")
	command.RunE = func(_ *cobra.Command, args []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			paste, err := readPaste(command.Context(), args, *inputs)
			if err != nil {
				return err
			}
			preview, err := e.PreviewMCP(paste)
			if err == nil && !*onlyPreview {
				preview, err = addServers(command.Context(), e, paste, preview.Inputs)
			}
			return printResult(preview, err, *json, func(preview protocol.MCPPreview) { printCandidates(preview, !*onlyPreview) })
		})
	}
	return command
}

func readPaste(ctx context.Context, args, inputs []string) (paste protocol.MCPPaste, err error) {
	paste.Inputs = map[string]string{}
	for _, input := range inputs {
		id, value, ok := strings.Cut(input, "=")
		if paste.Inputs[id] = value; !ok {
			return paste, protocol.Errorf(protocol.CodeInvalid, "Give an input as ID=VALUE.")
		}
	}
	source := os.Stdin
	switch {
	case len(args) == 0 || args[0] == "-":
		if isTerminal(source) {
			line(os.Stderr, "Paste the configuration. End it with Ctrl+D, or on Windows with Ctrl+Z and Enter.")
		}
	case strings.Contains(args[0], `"`) || strings.HasPrefix(args[0], "{"):
		paste.Text = args[0]
		return paste, nil
	default:
		if source, err = os.Open(args[0]); err == nil {
			defer source.Close()
		}
	}
	var data []byte
	if err == nil {
		data, err = interruptibly(ctx, func() ([]byte, error) {
			return io.ReadAll(io.LimitReader(source, 2*engine.MaxMCPPasteBytes+4)) // UTF-16 takes twice the room
		})
	}
	if err == nil {
		paste.Text, err = textedit.Decode(data)
	}
	if err != nil {
		return paste, cmp.Or(ctx.Err(), protocol.Errorf(protocol.CodeInvalid, "Cannot read the configuration: %v.", err))
	}
	return paste, nil
}

// interruptibly lets Ctrl+C end a read from the terminal.
func interruptibly(ctx context.Context, read func() ([]byte, error)) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = read()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		return data, err
	}
}

func addServers(ctx context.Context, e *engine.Engine, paste protocol.MCPPaste, inputs []protocol.MCPInput) (protocol.MCPPreview, error) {
	for _, input := range inputs {
		if paste.Inputs[input.ID] != "" || input.Default != "" || !isTerminal(os.Stdin) {
			continue
		}
		value, err := readSecret(ctx, phrase.Visible(input.Description)+" (not shown)")
		if err != nil {
			return protocol.MCPPreview{}, err
		}
		paste.Inputs[input.ID] = value
	}
	preview, err := e.PreviewMCP(paste)
	if err == nil {
		_, err = e.AddMCP(paste)
	}
	return preview, err
}

func printCandidates(preview protocol.MCPPreview, added bool) {
	for _, c := range preview.Servers {
		verbs := map[bool]string{true: "Added", false: "Would add"}
		if c.Replaces {
			verbs = map[bool]string{true: "Replaced", false: "Would replace"}
		}
		line(os.Stdout, "%s %s%s", verbs[added], c.Name, map[bool]string{true: ", switched off"}[c.Off])
		rows := [][2]string{{"Command", c.Launch.Command}, {"Program", c.Launch.Program}, {"Folder", c.Launch.Folder}, {"Address", c.Launch.URL}}
		for _, v := range c.Launch.Variables {
			rows = append(rows, [2]string{"Variable", v.Name + "=" + v.Value})
		}
		for _, h := range c.Launch.Headers {
			rows = append(rows, [2]string{"Header", h.Name + ": " + h.Value})
		}
		for _, row := range rows {
			if row[1] != "" {
				line(os.Stdout, "  %-8s  %s", row[0], row[1])
			}
		}
		for _, warning := range c.Warnings {
			line(os.Stdout, "  ! %s", warning)
		}
	}
	if added {
		line(os.Stdout, "A server starts when a task needs it. To try one now: steward mcp tools NAME")
	}
}
