package cli

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/protocol"
)

// A webChange is what one of the web's commands does.
type webChange func(ctx context.Context, e *engine.Engine, args []string) (protocol.WebSetup, error)

func webCommand() *cobra.Command {
	var json bool
	define := func(use, short string, args cobra.PositionalArgs, change webChange) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Args: args, RunE: func(command *cobra.Command, args []string) error {
			return withEngine(engine.Options{}, func(e *engine.Engine) error {
				setup, err := change(command.Context(), e, args)
				return printResult(setup, err, json, printWeb)
			})
		}}
	}
	web := define("web", "Show or choose the search service, and the private hosts that tasks may reach", cobra.NoArgs,
		func(_ context.Context, e *engine.Engine, _ []string) (protocol.WebSetup, error) { return e.WebSetup() })
	web.PersistentFlags().BoolVar(&json, "json", false, "print the result as JSON")

	var asksKey, untested bool
	use := define("use tavily|brave|searxng|off [URL]", "Choose the search service, once a trial search has worked", cobra.RangeArgs(1, 2),
		func(ctx context.Context, e *engine.Engine, args []string) (setup protocol.WebSetup, err error) {
			search := protocol.WebSearch{Service: protocol.SearchService(strings.ToLower(args[0])), URL: append(args, "")[1]}
			if search.URL != "" && search.Service != protocol.SearchSearXNG {
				return setup, protocol.Errorf(protocol.CodeInvalid, "Only searxng takes an address. For a key, use --key-stdin.")
			}
			if asksKey {
				search.Key, err = readSecret(ctx, "Key")
			}
			if err == nil && !untested && search.Service != protocol.SearchOff {
				_, err = e.TestWebSearch(ctx, search)
			}
			if err != nil {
				return setup, err
			}
			return e.SaveWebSearch(search)
		})
	use.Example = "  steward web use tavily --key-stdin\n  steward web use searxng http://localhost:8888"
	use.Flags().BoolVar(&asksKey, "key-stdin", false, "read the key from standard input, which keeps it out of the shell's history")
	use.Flags().BoolVar(&untested, "no-test", false, "make no trial search")

	web.AddCommand(use,
		define("forget tavily|brave", "Delete a service's stored key", cobra.ExactArgs(1),
			func(_ context.Context, e *engine.Engine, args []string) (protocol.WebSetup, error) {
				return e.ForgetSearchKey(protocol.SearchService(args[0]))
			}),
		define("allow HOST[:PORT]", "Let tasks reach a host on this computer or a private network", cobra.ExactArgs(1),
			func(_ context.Context, e *engine.Engine, args []string) (protocol.WebSetup, error) {
				return e.AllowHost(args[0])
			}),
		define("disallow HOST[:PORT]", "Take that back", cobra.ExactArgs(1),
			func(_ context.Context, e *engine.Engine, args []string) (protocol.WebSetup, error) {
				return e.DisallowHost(args[0])
			}),
	)
	return web
}

func printWeb(setup protocol.WebSetup) {
	switch {
	case setup.Problem != "":
		line(os.Stdout, "%s", setup.Problem)
	case setup.Search.Service == protocol.SearchOff:
		line(os.Stdout, "No search service is set up.")
	default:
		line(os.Stdout, "Searches go to %s at %s.", setup.Search.Service, setup.Search.URL)
	}
	if setup.KeyStore == protocol.KeyFile {
		line(os.Stdout, "There is no keyring, so its key is in a file that only you can read.")
	}
	if len(setup.Variables) > 0 {
		line(os.Stdout, "The environment overrides what is stored, with %s.", phrase.English.List(setup.Variables))
	}
	if len(setup.AllowedHosts) > 0 {
		line(os.Stdout, "Tasks may reach these private hosts: %s.", strings.Join(setup.AllowedHosts, ", "))
	}
}
