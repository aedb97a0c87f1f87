package cli

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/memory"
	"steward/internal/narrate"
	"steward/protocol"
)

// notingTime is how long a run stays after its receipt, for the facts to be noted.
const notingTime = 10 * time.Second

func memoryCommand() *cobra.Command {
	command := listFactsCommand(&cobra.Command{Use: "memory", Short: "List what Steward remembers about you", Args: cobra.NoArgs})
	command.AddCommand(listFactsCommand(&cobra.Command{Use: "search QUERY", Short: "Find facts, the best first", Args: cobra.MinimumNArgs(1)}))
	add := func(use, short string, args cobra.PositionalArgs, run func(e *engine.Engine, args []string) error) {
		command.AddCommand(&cobra.Command{Use: use, Short: short, Args: args, RunE: func(_ *cobra.Command, args []string) error {
			return withEngine(engine.Options{}, func(e *engine.Engine) error { return run(e, args) })
		}})
	}
	add("add TEXT", "Keep a fact, and print its id", cobra.MinimumNArgs(1), func(e *engine.Engine, args []string) error {
		id, err := e.WriteFact("", strings.Join(args, " "))
		return printResult(id, err, false, func(id string) { line(os.Stdout, "%s", id) })
	})
	add("edit ID TEXT", "Reword a fact", cobra.MinimumNArgs(2), func(e *engine.Engine, args []string) error {
		_, err := e.WriteFact(args[0], strings.Join(args[1:], " "))
		return err
	})
	add("delete ID...", "Erase facts for good", cobra.MinimumNArgs(1), (*engine.Engine).DeleteFacts)
	add("export", "Print every fact as Markdown", cobra.NoArgs, func(e *engine.Engine, _ []string) error {
		document, err := e.ExportMemory()
		if err == nil {
			_, err = os.Stdout.WriteString(document)
		}
		return err
	})
	add("on", "Switch memory on", cobra.NoArgs, func(e *engine.Engine, _ []string) error { return e.SwitchMemory(true) })
	add("off", "Note nothing, and tell no model of any fact", cobra.NoArgs, func(e *engine.Engine, _ []string) error { return e.SwitchMemory(false) })
	command.AddCommand(clearMemoryCommand())
	return command
}

func clearMemoryCommand() *cobra.Command {
	command := &cobra.Command{Use: "clear --yes", Short: "Erase every fact for good", Args: cobra.NoArgs}
	sure := command.Flags().Bool("yes", false, "confirm it, since it cannot be undone")
	command.RunE = func(*cobra.Command, []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			if !*sure {
				return protocol.Errorf(protocol.CodeInvalid, "This erases every fact for good. Add --yes if you mean it.")
			}
			return e.ClearMemory()
		})
	}
	return command
}

func listFactsCommand(command *cobra.Command) *cobra.Command {
	json := command.Flags().Bool("json", false, "print the result as JSON")
	command.RunE = func(command *cobra.Command, args []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			found, err := e.Memory(command.Context(), strings.Join(args, " "))
			return printResult(found, err, *json, printMemory)
		})
	}
	return command
}

func printMemory(m protocol.Memory) {
	if !m.On {
		line(os.Stdout, "Memory is off. To switch it on, run: steward memory on")
	}
	if len(m.Facts) == 0 {
		line(os.Stdout, "No facts.")
	}
	for _, fact := range m.Facts {
		if fact.Forgotten {
			fact.Text += " (forgotten, and kept only for undo)"
		}
		line(os.Stdout, "%s  %s", fact.ID, fact.Text)
		line(os.Stdout, "  %s", memory.Source(fact.Statement))
		for _, s := range fact.Earlier {
			line(os.Stdout, "  Before that: %s (%s)", s.Text, memory.Source(s))
		}
	}
}

// printNoted waits for a task's facts. They go to standard error, so that the task's end stays the last of the output.
func printNoted(ctx context.Context, e *engine.Engine, task string) {
	ctx, cancel := context.WithTimeout(ctx, notingTime)
	defer cancel()
	facts, _ := e.Noted(ctx, task) // nothing here fails the task
	for _, fact := range facts {
		tell(os.Stderr, "", narrate.Noted(fact))
	}
}
