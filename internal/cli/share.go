package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/protocol"
)

func shareCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "share [URL]",
		Short: "Keep the index in a PostgreSQL database that other computers use too",
		Long: `Keep the index in a PostgreSQL database, with pgvector, that other computers use too.
The text of every document in your collections goes to that server, and anyone who can use the database can read it.
With no URL, say where the index is.`,
		Example: "  steward kb share postgres://steward@nas.example/library --password-stdin",
		Args:    cobra.MaximumNArgs(1),
	}
	flags := command.Flags()
	json := flags.Bool("json", false, "print the result as JSON")
	asks := flags.Bool("password-stdin", false, "read the password from standard input, which keeps it out of the shell's history")
	test := flags.Bool("test", false, "only try the database")
	stop := flags.Bool("stop", false, "index on this computer again, and take its documents off the server")
	command.RunE = func(command *cobra.Command, args []string) error {
		ctx, given := command.Context(), len(args) > 0
		if given && *stop || !given && (*test || *asks) {
			return errors.New("give either a URL or --stop")
		}
		return withEngine(engine.Options{}, func(e *engine.Engine) (err error) {
			address := protocol.SharedAddress{URL: append(args, "")[0]}
			if *asks {
				address.Password, err = readPassword(ctx)
			}
			var trial protocol.SharedTrial
			switch {
			case err != nil:
			case *test:
				trial, err = e.TestSharedLibrary(ctx, address)
				return printResult(trial, err, *json, printTrial)
			case *stop:
				err = e.StopSharing(ctx)
			case given:
				if trial, err = e.ShareLibrary(ctx, address); err == nil && !*json {
					printTrial(trial)
				}
			}
			if err != nil {
				return err
			}
			library, err := e.SharedLibrary()
			return printResult(library, err, *json, func(library protocol.SharedLibrary) {
				if printShared(library); given || *stop {
					line(os.Stdout, "Your collections are indexed there by the window, or by steward kb update.")
				}
			})
		})
	}
	return command
}

func printTrial(trial protocol.SharedTrial) {
	line(os.Stdout, "It works, and holds %s in %s.", phrase.English.Count(trial.Documents, "document"), phrase.English.Count(trial.Collections, "collection"))
	if !trial.Encrypted {
		line(os.Stdout, "The connection is not encrypted.")
	}
}

func printShared(library protocol.SharedLibrary) {
	if library.URL == "" {
		line(os.Stdout, "The index is on this computer.")
	} else {
		line(os.Stdout, "The index is in %s.", library.URL)
		line(os.Stdout, "The text of your collections' documents, and each question, goes to that server.")
	}
	if library.FromEnvironment {
		line(os.Stdout, "STEWARD_LIBRARY_URL decides that for now. What you store applies without it.")
	}
}
