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

// A deepening is one of a collection's extras, under the name of its flag.
type deepening struct {
	name, when string
	on         *bool
	estimate   protocol.Estimate
}

func stagesOf(extras *protocol.Extras, quote protocol.ExtrasQuote) []deepening {
	return []deepening{
		{"rewriting", "for each question that needs it, at most", &extras.Rewriting, quote.Rewriting},
		{"summaries", "still to be built", &extras.Summaries, quote.Summaries},
		{"graph", "still to be built", &extras.Graph, quote.Graph},
	}
}

// quotedExtras are a collection's, with their cost unless there is no model.
type quotedExtras struct {
	Extras protocol.Extras       `json:"extras"`
	Quote  *protocol.ExtrasQuote `json:"quote,omitempty"`
}

func kbExtrasCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "extras COLLECTION",
		Short: "Show the cost of the stages that spend model calls, and switch them on or off",
		Long: "Show the cost of the stages that spend model calls, and switch them on or off.\n" +
			"Switching one on needs --yes. Switching one off, as with --graph=false, removes what it built.",
		Args: cobra.ExactArgs(1),
	}
	flags := command.Flags()
	flags.Bool("rewriting", false, "search in several steps, with queries that the model writes")
	flags.Bool("summaries", false, "build a tree of summaries, for broad questions")
	flags.Bool("graph", false, "build a graph of who is connected with what")
	agreed := flags.Bool("yes", false, "agree to the cost, and to where the text goes")
	return kbAction(func(ctx context.Context, e *engine.Engine, args []string, json bool) error {
		before, err := extrasOf(e, args[0])
		if err != nil {
			return err
		}
		chosen := before
		quote, quoteErr := e.QuoteExtras(ctx, args[0])
		var anyOn, switchedOn bool
		for _, s := range stagesOf(&chosen, quote) {
			if flags.Changed(s.name) {
				*s.on, _ = flags.GetBool(s.name) // it is defined above
				switchedOn = switchedOn || *s.on
			}
			anyOn = anyOn || *s.on
		}
		if quoteErr != nil && (switchedOn || chosen == before) {
			return quoteErr
		}
		// Saving agrees to the host that the model is at now.
		refused := !*agreed && chosen != before && (switchedOn || anyOn && quoteErr == nil && quote.Host != before.Host)
		shown := quotedExtras{Extras: chosen}
		if refused {
			shown.Extras = before
		}
		if quoteErr == nil {
			shown.Quote = &quote
		}
		switch err := printResult(shown, nil, json, printExtras); {
		case err != nil || chosen == before && !*agreed:
			return err
		case refused:
			return &exitError{exitWrongCall, errors.New("Nothing was changed. To agree to this, add --yes.")}
		}
		return saveExtras(ctx, e, args[0], chosen)
	}).in(command)
}

func extrasOf(e *engine.Engine, name string) (protocol.Extras, error) {
	all, err := e.Collections()
	if at := slices.IndexFunc(all, func(c protocol.Collection) bool { return strings.EqualFold(c.Name, name) }); at >= 0 {
		return all[at].Extras, err
	}
	return protocol.Extras{}, err // the quote reports that there is none
}

func saveExtras(ctx context.Context, e *engine.Engine, name string, extras protocol.Extras) error {
	if err := e.SetExtras(name, extras); err != nil || !extras.Summaries && !extras.Graph {
		return err
	}
	outcome, err := indexNow(ctx, e, name)
	if err == nil && outcome.Problem != "" {
		return &exitError{exitFailed, errors.New(outcome.Problem)}
	}
	return err
}

func printExtras(shown quotedExtras) {
	var quote protocol.ExtrasQuote
	if shown.Quote != nil {
		quote = *shown.Quote
		line(os.Stdout, "These send the collection's text to %s at %s. The figures are estimates.", quote.Model, quote.Host)
	}
	for _, s := range stagesOf(&shown.Extras, quote) {
		state, cost := "off", ""
		if *s.on {
			state = "on"
		}
		if shown.Quote != nil {
			cost = s.when + ": " + describeEstimate(s.estimate)
		}
		line(os.Stdout, "  %s", strings.TrimSpace(fmt.Sprintf("%-9s  %-3s  %s", s.name, state, cost)))
	}
}

func describeEstimate(e protocol.Estimate) string {
	cost := "price unknown"
	if e.Cost != nil {
		cost = phrase.Dollars(*e.Cost)
	}
	return fmt.Sprintf("%s, %s tokens, %s", phrase.Count(e.Calls, "call"), humanize.Comma(int64(e.Tokens)), cost)
}
