package cli

import (
	"cmp"
	"context"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/protocol"
)

func searchModelCommand() *cobra.Command {
	command := &cobra.Command{Use: "search-model", Short: "Show the models that find passages by their meaning", Args: cobra.NoArgs}
	json := command.PersistentFlags().Bool("json", false, "print the result as JSON")
	// Each of these commands ends by showing the state of things.
	showAfter := func(change searchModelChange) func(*cobra.Command, []string) error {
		return func(command *cobra.Command, args []string) error {
			return withEngine(engine.Options{}, func(e *engine.Engine) error {
				if err := change(command.Context(), e, args); err != nil {
					return err
				}
				setup, err := e.SearchSetup()
				return printResult(setup, err, *json, printSearchSetup)
			})
		}
	}
	command.RunE = showAfter(func(context.Context, *engine.Engine, []string) error { return nil })
	use, choose := useSearchModelCommand()
	use.RunE = showAfter(choose)
	command.AddCommand(use, &cobra.Command{
		Use: "get", Short: "Download the chosen models now, and try them", Args: cobra.NoArgs,
		RunE: showAfter(func(ctx context.Context, e *engine.Engine, _ []string) error {
			defer clearProgress()
			return e.GetSearchModels(ctx, showProgress)
		}),
	}, &cobra.Command{
		Use: "remove NAME", Short: "Delete a download that is not in use", Args: cobra.ExactArgs(1),
		RunE: showAfter(func(_ context.Context, e *engine.Engine, args []string) error { return e.RemoveSearchDownload(args[0]) }),
	})
	return command
}

type searchModelChange func(ctx context.Context, e *engine.Engine, args []string) error

func useSearchModelCommand() (*cobra.Command, searchModelChange) {
	command := &cobra.Command{
		Use:   "use MODEL",
		Short: "Choose the models, after which collections are embedded again",
		Long: "Choose the models, after which collections are embedded again.\n" +
			"MODEL is english, multilingual, none, OWNER/REPOSITORY on Hugging Face, a folder, or with --url a model of that server.",
		Args: cobra.ExactArgs(1),
	}
	reranker := command.Flags().String("reranker", "", "order the best hits with this cross-encoder: a `NAME` or a folder")
	url := command.Flags().String("url", "", "send the text of your documents, and each question, to the /embeddings endpoint at `ADDRESS`")
	key := command.Flags().Bool("key", false, "read the endpoint's API key from standard input")
	return command, func(ctx context.Context, e *engine.Engine, args []string) (err error) {
		models := protocol.SearchModels{Choice: protocol.SearchCustom, Encoder: args[0], Reranker: *reranker, BaseURL: *url}
		named := []protocol.SearchChoice{protocol.SearchEnglish, protocol.SearchMultilingual, protocol.SearchNone}
		switch choice := protocol.SearchChoice(args[0]); {
		case *url != "":
			models.Choice = protocol.SearchEndpoint
			if *key {
				models.Key, err = readSecret(ctx, "API key")
			}
			if err == nil {
				_, err = e.TestEmbeddings(ctx, models)
			}
		case *key:
			err = protocol.Errorf(protocol.CodeInvalid, "--key needs --url.")
		case slices.Contains(named, choice):
			if models.Choice = choice; *reranker != "" {
				err = protocol.Errorf(protocol.CodeInvalid, "--reranker needs an embedding model's own name, and not %s.", choice)
			}
		}
		if err != nil {
			return err
		}
		return e.SaveSearchModels(models)
	}
}

func printSearchSetup(setup protocol.SearchSetup) {
	w, models := os.Stdout, setup.Models
	line(w, "Embedding: %s", cmp.Or(models.Encoder, "none, so search is by words only"))
	line(w, "Reranking: %s", cmp.Or(models.Reranker, "none"))
	if models.BaseURL != "" {
		line(w, "The text of your documents, notes and questions goes to %s.", models.BaseURL)
	}
	if setup.FromEnvironment {
		line(w, "Environment variables choose them for now. What you store applies without them.")
	}
	if setup.Problem != "" {
		line(w, "%s", setup.Problem)
	} else if !setup.Ready {
		line(w, "They are downloaded when a collection needs them, or by steward search-model get.")
	}
	if len(setup.Downloads) > 0 {
		line(w, "Downloads, in %s:", setup.Folder)
	}
	for _, d := range setup.Downloads {
		note := ""
		if !d.Whole {
			note = " (unfinished)"
		}
		line(w, "  %7s  %s%s", phrase.Bytes(d.Bytes), d.Name, note)
	}
}
