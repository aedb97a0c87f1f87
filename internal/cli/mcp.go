package cli

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/protocol"
)

func mcpCommand() *cobra.Command {
	command := listServersCommand("mcp")
	command.AddCommand(listServersCommand("list"), addServersCommand(), serverLogCommand(), grantsCommand(), loginCommand(),
		serverCommand("remove NAME", "Forget a server, with its secrets and grants", func(_ context.Context, e *engine.Engine, args []string) error {
			return e.RemoveMCP(args[0])
		}),
		serverCommand("on NAME", "Let a server start when a task needs it", func(_ context.Context, e *engine.Engine, args []string) error {
			return e.SwitchMCP(args[0], true)
		}),
		serverCommand("off NAME", "Keep a server from starting", func(_ context.Context, e *engine.Engine, args []string) error {
			return e.SwitchMCP(args[0], false)
		}),
		serverCommand("logout NAME", "Forget a server's token", func(_ context.Context, e *engine.Engine, args []string) error {
			return e.SignOutMCP(args[0])
		}),
		serverCommand("revoke NAME TOOL", "Have a tool ask again", func(_ context.Context, e *engine.Engine, args []string) error {
			return e.RevokeMCPGrant(args[0], args[1])
		}),
		serverToolsCommand())
	return command
}

// serverCommand takes the arguments that its use names.
func serverCommand(use, short string, run func(context.Context, *engine.Engine, []string) error) *cobra.Command {
	return &cobra.Command{
		Use: use, Short: short, Args: cobra.ExactArgs(strings.Count(use, " ")),
		RunE: func(command *cobra.Command, args []string) error {
			return withEngine(engine.Options{}, func(e *engine.Engine) error { return run(command.Context(), e, args) })
		},
	}
}

// serverQuery is a [serverCommand] that prints what it finds.
func serverQuery[T any](use, short string, find func(context.Context, *engine.Engine, []string) (T, error), inWords func(T)) *cobra.Command {
	var json bool
	command := serverCommand(use, short, func(ctx context.Context, e *engine.Engine, args []string) error {
		found, err := find(ctx, e, args)
		return printResult(found, err, json, inWords)
	})
	command.Flags().BoolVar(&json, "json", false, "print the result as JSON")
	return command
}

func listServersCommand(name string) *cobra.Command {
	find := func(_ context.Context, e *engine.Engine, _ []string) ([]protocol.MCPServer, error) {
		return e.MCPServers()
	}
	return serverQuery(name, "List your MCP servers, without starting any", find, func(servers []protocol.MCPServer) {
		if len(servers) == 0 {
			line(os.Stdout, "There is no MCP server. See steward mcp add --help.")
		}
		for _, s := range servers {
			printServer(s)
		}
	})
}

func printServer(s protocol.MCPServer) {
	facts := []string{strings.ReplaceAll(string(s.State), "_", " ")}
	if s.SignedIn {
		facts = append(facts, "signed in")
	}
	if len(s.Tools) > 0 {
		facts = append(facts, phrase.Count(len(s.Tools), "tool"))
	}
	line(os.Stdout, "%s (%s)", s.Name, strings.Join(facts, ", "))
	line(os.Stdout, "  %s", cmp.Or(s.Launch.Command, s.Launch.URL))
	if s.Problem != "" {
		line(os.Stdout, "  ! %s", s.Problem)
	}
}

func findServer(e *engine.Engine, name string) (protocol.MCPServer, error) {
	servers, err := e.MCPServers()
	if at := slices.IndexFunc(servers, func(s protocol.MCPServer) bool { return s.Name == name }); at >= 0 {
		return servers[at], nil
	}
	return protocol.MCPServer{}, cmp.Or(err, protocol.Errorf(protocol.CodeNotFound, "There is no MCP server %.100q.", name))
}

func serverToolsCommand() *cobra.Command {
	find := func(ctx context.Context, e *engine.Engine, args []string) ([]protocol.MCPTool, error) {
		if err := e.RestartMCP(ctx, args[0]); err != nil {
			return nil, err
		}
		s, err := findServer(e, args[0])
		return s.Tools, err
	}
	return serverQuery("tools NAME", "Start a server, and list its tools", find, func(tools []protocol.MCPTool) {
		for _, tool := range tools {
			line(os.Stdout, "%s  %s", tool.Name, cmp.Or(tool.Problem, phrase.Clip(tool.Description, 100)))
		}
	})
}

func serverLogCommand() *cobra.Command {
	find := func(_ context.Context, e *engine.Engine, args []string) ([]protocol.MCPLogLine, error) {
		return e.MCPLog(args[0])
	}
	return serverQuery("log NAME", "Print the latest lines from and about a server", find, func(lines []protocol.MCPLogLine) {
		for _, l := range lines {
			line(os.Stdout, "%s  %-7s  %s", l.At.Local().Format(time.DateTime), l.From, l.Text)
		}
	})
}

func grantsCommand() *cobra.Command {
	type grant struct {
		Server  string    `json:"server"`
		Tool    string    `json:"tool"`
		Granted time.Time `json:"granted"`
	}
	find := func(_ context.Context, e *engine.Engine, _ []string) ([]grant, error) {
		servers, err := e.MCPServers()
		grants := []grant{}
		for _, s := range servers {
			for _, tool := range s.Tools {
				if tool.Granted != nil {
					grants = append(grants, grant{s.Name, tool.Name, *tool.Granted})
				}
			}
		}
		return grants, err
	}
	return serverQuery("grants", "List the tools that you have allowed for good", find, func(grants []grant) {
		if len(grants) == 0 {
			line(os.Stdout, "No tool is allowed for good.")
		}
		for _, g := range grants {
			line(os.Stdout, "%s  %s  since %s", g.Server, g.Tool, phrase.Time(g.Granted))
		}
	})
}

func loginCommand() *cobra.Command {
	var noBrowser bool
	command := serverCommand("login NAME", "Sign in to a server, in your browser", func(ctx context.Context, e *engine.Engine, args []string) error {
		err := e.SignInMCP(ctx, args[0], func(address string) error {
			if line(os.Stderr, "Sign in at %s", address); !noBrowser {
				_ = e.OpenLink(address) // the address is there to be copied
			}
			return nil
		})
		if err == nil {
			line(os.Stdout, "You are signed in to %s.", args[0])
		}
		return err
	})
	command.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the address")
	return command
}
