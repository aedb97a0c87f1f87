package cli

import (
	"os"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/protocol"
)

func initCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "init [DIR]", Short: "Write the settings of a workspace (default: the current folder)", Args: cobra.MaximumNArgs(1),
		Long: `Write .steward/workspace.json, or show the one that is there. It holds for every task in that
folder, in the window too. A folder can come from anyone, so it can set only these:

  plan_first   true has the model plan its steps first
  tools_off    tools to switch off; see steward tools
  skills_off   skills to switch off; see steward skills
  max_calls    the most calls that a task may make, if that is less than your own cap
  max_tokens   the same for tokens
  max_cost     the same for US dollars

It can never grant a folder, or set the approval mode, the model, its address or an MCP server.`,
		Example: "  steward init --set plan_first=true --set tools_off=terminal_execute,fs_delete",
	}
	assignments := command.Flags().StringArray("set", nil, "change a setting, as `KEY=VALUE`; repeatable")
	json := command.Flags().Bool("json", false, "print the result as JSON")
	command.RunE = func(_ *cobra.Command, args []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			file, err := e.InitWorkspace(append(args, ".")[0], *assignments)
			return printResult(file, err, *json, printWorkspace)
		})
	}
	return command
}

func printWorkspace(file protocol.WorkspaceFile) {
	line(os.Stdout, "The settings are in %s.", file.Path)
	notes := engine.WorkspaceNotes(file)
	if notes == nil {
		line(os.Stdout, "They change nothing yet. Edit the file, or see steward init --help.")
	}
	for _, note := range notes {
		line(os.Stdout, "%s", note)
	}
}
