package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"steward/internal/config"
	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/protocol"
)

// mostOffered is how many tasks or items of the vault a shell is offered.
const mostOffered = 20

// complete teaches the shells what each command's first argument and flags take. Whatever has no completion is a file.
func complete(command *cobra.Command) {
	name, argument, _ := strings.Cut(command.Use, " ")
	argument, _, _ = strings.Cut(strings.TrimLeft(strings.TrimPrefix(argument, "[flags] "), "[{"), " ")
	if command.HasParent() {
		name = command.Parent().Name()
	}
	if command.ValidArgs == nil && command.ValidArgsFunction == nil {
		command.ValidArgsFunction = completionOf(name, strings.TrimRight(argument, "]."))
	}
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		if placeholder, _ := pflag.UnquoteUsage(flag); placeholder != "" {
			_ = command.RegisterFlagCompletionFunc(flag.Name, completionOf("--"+flag.Name, placeholder)) // unless it has its own
		}
	})
	for _, below := range command.Commands() {
		complete(below)
	}
}

// completionOf goes by the placeholder in the usage of a flag, or of a command below the parent owner.
func completionOf(owner, placeholder string) cobra.CompletionFunc {
	switch {
	case placeholder == "FILE" || placeholder == "FOLDER" && owner == "kb":
		return nil
	case placeholder == "DIR" || placeholder == "FOLDER":
		return cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
	case owner == "--approve":
		return cobra.FixedCompletions([]string{"ask", "none", "safe", "all"}, cobra.ShellCompDirectiveNoFileComp)
	case owner == "--set":
		var keys []string
		for _, key := range config.WorkspaceKeys {
			keys = append(keys, key+"=")
		}
		return cobra.FixedCompletions(keys, cobra.ShellCompDirectiveNoFileComp|cobra.ShellCompDirectiveNoSpace)
	case placeholder == "TASK":
		return stored(latestTasks, func(t protocol.HistoryEntry) (string, string) { return t.Task, t.Request })
	case placeholder == "COLLECTION" || owner == "--collection":
		return stored((*engine.Engine).Collections, func(c protocol.Collection) (string, string) { return c.Name, "" })
	case placeholder == "ROUTINE":
		return stored((*engine.Engine).Routines, func(r protocol.Routine) (string, string) { return r.ID, r.Name })
	case owner == "--assistant":
		return stored((*engine.Engine).Assistants, func(a protocol.Assistant) (string, string) { return a.Name, a.Purpose })
	case owner == "mcp" && placeholder == "NAME":
		return stored((*engine.Engine).MCPServers, func(s protocol.MCPServer) (string, string) { return s.Name, "" })
	case owner == "tools":
		return stored(allTools, func(t protocol.Tool) (string, string) { return t.Name, t.Title })
	case owner == "skills" && placeholder == "NAME":
		return stored(allSkills, func(s protocol.Skill) (string, string) { return s.Name, s.Description })
	case owner == "vault":
		return stored(vaultItems, func(item protocol.VaultItem) (string, string) { return item.ID, item.Path })
	}
	return cobra.NoFileCompletions
}

// stored completes from the user's data. A model or a folder may have chosen the words, and a
// shell may expand what it is offered, so none that it could run gets through.
func stored[T any](list func(*engine.Engine) ([]T, error), describe func(T) (name, about string)) cobra.CompletionFunc {
	inert := strings.NewReplacer("$", " ", "`", " ", "(", " ", ")", " ")
	return func(_ *cobra.Command, _ []string, typed string) (offered []string, _ cobra.ShellCompDirective) {
		_ = inCurrentFolder(func(e *engine.Engine) error { // the command itself says what is wrong
			items, err := list(e)
			for _, item := range items {
				if name, about := describe(item); strings.HasPrefix(name, typed) && name == inert.Replace(phrase.Visible(name)) {
					offered = append(offered, cobra.CompletionWithDesc(name, inert.Replace(phrase.Visible(phrase.Clip(about, 60)))))
				}
			}
			return err
		})
		return offered, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
	}
}

func latestTasks(e *engine.Engine) ([]protocol.HistoryEntry, error) {
	history, err := e.History(0, mostOffered)
	return history.Entries, err
}

func allTools(e *engine.Engine) (all []protocol.Tool, _ error) {
	categories, err := e.Tools()
	for _, category := range categories {
		all = append(all, category.Tools...)
	}
	return all, err
}

func allSkills(e *engine.Engine) ([]protocol.Skill, error) {
	found, err := e.Skills()
	return found.Skills, err
}

func vaultItems(e *engine.Engine) ([]protocol.VaultItem, error) {
	vault, err := e.Vault(protocol.VaultQuery{Limit: mostOffered})
	return vault.Items, err
}
