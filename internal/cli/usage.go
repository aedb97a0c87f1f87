package cli

import (
	"os"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/narrate"
	"steward/internal/phrase"
	"steward/protocol"
)

func usageCommand() *cobra.Command {
	command := &cobra.Command{Use: "usage", Short: "Show the tokens and cost of each day, by model", Args: cobra.NoArgs}
	json := command.Flags().Bool("json", false, "print the result as JSON")
	days := command.Flags().Int("days", 30, "go back `N` days, today included")
	command.RunE = func(*cobra.Command, []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			spending, err := e.Spending(*days)
			return printResult(spending, err, *json, func(s protocol.Spending) { printSpending(s, *days) })
		})
	}
	return command
}

func printSpending(spending protocol.Spending, days int) {
	for _, day := range spending.Days {
		line(os.Stdout, "%s: %s", day.Date, narrate.Requests(day.Usage))
		tell(os.Stdout, "", narrate.Shares(day.Models)...)
	}
	line(os.Stdout, "In %s: %s", phrase.Count(days, "day"), narrate.Requests(spending.Total))
	orNone := func(limit float64) string {
		if limit == 0 {
			return "none"
		}
		return phrase.Dollars(limit)
	}
	line(os.Stdout, "Spending caps: %s for a task, %s for a day", orNone(spending.Caps.Task), orNone(spending.Caps.Day))
}
