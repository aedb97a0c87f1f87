package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/protocol"
)

// A kbAction is the work of one of the library's commands.
type kbAction func(ctx context.Context, e *engine.Engine, args []string, json bool) error

func (act kbAction) in(command *cobra.Command) *cobra.Command {
	command.RunE = func(command *cobra.Command, args []string) error {
		json, _ := command.Flags().GetBool("json") // each inherits it
		return withEngine(engine.Options{}, func(e *engine.Engine) error { return act(command.Context(), e, args, json) })
	}
	return command
}

func kbCommand() *cobra.Command {
	add := func(use, short string, args cobra.PositionalArgs, act kbAction) *cobra.Command {
		return act.in(&cobra.Command{Use: use, Short: short, Args: args})
	}
	command := add("kb", "Index folders, files, texts and web pages, and search them", cobra.NoArgs, listCollections)
	command.PersistentFlags().Bool("json", false, "print the result as JSON")
	command.AddCommand(
		kbAddCommand(), kbSearchCommand(), kbExtrasCommand(), shareCommand(),
		add("list", "List the collections and their sources", cobra.NoArgs, listCollections),
		add("files COLLECTION", "List a collection's files, each with its state", cobra.ExactArgs(1), listIndexedFiles),
		add("remove COLLECTION [SOURCE]", "Remove a collection, or one of its sources. Files stay as they are", cobra.RangeArgs(1, 2), removeFromLibrary),
		add("pause COLLECTION", "Stop indexing a collection, also in the window", cobra.ExactArgs(1), pauseCollection),
		add("resume COLLECTION", "Go on indexing a collection", cobra.ExactArgs(1), resumeCollection),
		add("update [COLLECTION]", "Index what has changed, fetch web pages again, and retry what could not be read", cobra.MaximumNArgs(1), updateCollections),
	)
	return command
}

func kbSearchCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "search QUERY",
		Short: "Find the passages that answer a question, the best first",
		Long: "Find the passages that answer a question, the best first.\n" +
			"A file that has changed since it was indexed is left out, until the window or steward kb update has read it again.",
		Args: cobra.MinimumNArgs(1),
	}
	var question protocol.Inquiry
	command.Flags().IntVarP(&question.Limit, "limit", "k", 10, "give at most `N` passages")
	command.Flags().StringVar(&question.Collection, "collection", "", "search only the collection `NAME`")
	command.Flags().StringVar((*string)(&question.Route), "route", "auto", "search by this `ROUTE`: auto, direct, cascade, steps, tree or graph")
	return kbAction(func(ctx context.Context, e *engine.Engine, args []string, json bool) error {
		if question.Query = strings.Join(args, " "); question.Limit < 1 {
			return &exitError{exitWrongCall, errors.New("The limit must be at least 1.")}
		}
		findings, err := e.Inquire(ctx, question)
		if err == nil && findings.Route != protocol.RouteDirect {
			line(os.Stderr, "Route: %s", findings.Route)
		}
		for _, note := range findings.Notes {
			line(os.Stderr, "Note: %s", note)
		}
		return printResult(append([]protocol.Excerpt{}, findings.Excerpts...), err, json, printExcerpts)
	}).in(command)
}

func printExcerpts(excerpts []protocol.Excerpt) {
	if len(excerpts) == 0 {
		line(os.Stdout, "Nothing was found.")
	}
	for i, excerpt := range excerpts {
		where := fmt.Sprint("page ", excerpt.Page)
		if excerpt.Kind != protocol.ExcerptPassage {
			where = string(excerpt.Kind)
		} else if excerpt.Remote {
			where += ", on another computer"
		}
		line(os.Stdout, "%d. %s (%s)", i+1, excerpt.Path, where)
		line(os.Stdout, "   %s", phrase.OneLine(excerpt.Text))
		if len(excerpt.Also) > 0 {
			line(os.Stdout, "   Also in %s", phrase.List(phrase.Some(excerpt.Also, 3)))
		}
	}
}

func listCollections(_ context.Context, e *engine.Engine, _ []string, json bool) error {
	collections, err := e.Collections()
	return printResult(collections, err, json, func(collections []protocol.Collection) {
		if len(collections) == 0 {
			line(os.Stdout, "There are no collections. Make one with steward kb add FOLDER.")
		}
		for _, c := range collections {
			line(os.Stdout, "%s: %s", c.Name, tallyOf(c))
			if c.LeftOut != "" {
				line(os.Stdout, "  %s", c.LeftOut)
			}
			if c.Problem != "" {
				line(os.Stdout, "  ! %s", c.Problem)
			}
			for _, source := range c.Sources {
				line(os.Stdout, "  %-6s  %s", source.Kind, strings.TrimSpace(source.Address+"  "+source.Title))
				if source.Problem != "" {
					line(os.Stdout, "          ! %s", source.Problem)
				}
			}
		}
	})
}

func tallyOf(c protocol.Collection) string {
	clauses := []string{phrase.Count(c.Files, "document") + ", " + phrase.Count(c.Passages, "passage")}
	for _, part := range []struct {
		n    int
		what string
	}{
		{c.Passages - c.Embedded, "found by words only"}, {c.Waiting, "still to be read"},
		{c.Unreadable, "not read, or not wholly"}, {c.Shared, "from other computers"},
	} {
		if part.n > 0 {
			clauses = append(clauses, humanize.Comma(int64(part.n))+" "+part.what)
		}
	}
	if c.Paused {
		clauses = append(clauses, "paused")
	} else if c.Activity != protocol.ActivityIdle {
		clauses = append(clauses, "now "+string(c.Activity))
	}
	return strings.Join(clauses, "; ")
}

func listIndexedFiles(_ context.Context, e *engine.Engine, args []string, json bool) error {
	files, err := e.CollectionFiles(args[0])
	return printResult(files, err, json, func(files []protocol.IndexedFile) {
		for _, file := range files {
			line(os.Stdout, "%-10s  %s", file.State, strings.TrimSuffix(file.Path+": "+file.Problem, ": "))
		}
	})
}

func removeFromLibrary(ctx context.Context, e *engine.Engine, args []string, json bool) (err error) {
	if len(args) == 2 {
		err = e.RemoveFromCollection(args[0], args[1])
	} else {
		err = e.DeleteCollection(args[0])
	}
	if err != nil {
		return err
	}
	return listCollections(ctx, e, nil, json)
}

func pauseCollection(ctx context.Context, e *engine.Engine, args []string, json bool) error {
	if err := e.PauseCollection(args[0], true); err != nil {
		return err
	}
	return listCollections(ctx, e, nil, json)
}

func resumeCollection(ctx context.Context, e *engine.Engine, args []string, json bool) error {
	if err := e.PauseCollection(args[0], false); err != nil {
		return err
	}
	outcome, err := indexNow(ctx, e, args[0])
	return printResult(outcome, err, json, printIndexed)
}

func updateCollections(ctx context.Context, e *engine.Engine, names []string, json bool) error {
	all, err := e.Collections()
	if all = slices.DeleteFunc(all, func(c protocol.Collection) bool { return c.Paused || len(c.Sources) == 0 }); len(names) == 0 {
		for _, c := range all {
			names = append(names, c.Name)
		}
	}
	outcomes := make([]indexed, len(names))
	for i := 0; i < len(names) && err == nil; i++ {
		if err = e.RescanCollection(names[i]); err == nil {
			outcomes[i], err = indexNow(ctx, e, names[i])
		}
	}
	return printResult(outcomes, err, json, func(outcomes []indexed) {
		if len(outcomes) == 0 {
			line(os.Stdout, "There is nothing to update.")
		}
		for _, outcome := range outcomes {
			printIndexed(outcome)
		}
	})
}
