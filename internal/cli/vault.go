package cli

import (
	"cmp"
	"os"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/protocol"
)

func vaultCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "vault", Short: "List the files that tasks deleted or replaced", Args: cobra.NoArgs,
	}
	json := command.PersistentFlags().Bool("json", false, "print the result as JSON")
	match := command.Flags().String("match", "", "list only the paths that hold this text")
	command.RunE = func(*cobra.Command, []string) error {
		return withEngine(engine.Options{}, func(e *engine.Engine) error {
			vault, err := e.Vault(protocol.VaultQuery{Text: *match})
			return printResult(vault, err, *json, printVault)
		})
	}
	command.AddCommand(&cobra.Command{
		Use: "restore ID...", Short: "Bring items back where they were, or beside that if the name is taken", Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, ids []string) error {
			return withEngine(engine.Options{}, func(e *engine.Engine) error {
				changes, err := e.RestoreFromVault(ids)
				return printResult(changes, err, *json, printChanges)
			})
		},
	})
	return command
}

func printVault(vault protocol.Vault) {
	line(os.Stdout, "The vault holds %s, %s of its %d GB, each for %s.",
		phrase.Count(vault.Count, "item"), phrase.Bytes(vault.Bytes), vault.Caps.Gigabytes, phrase.Count(vault.Caps.Days, "day"))
	for _, item := range vault.Items {
		line(os.Stdout, "%-20s  %-8s  %s  %7s  %s", item.ID, item.Reason, phrase.Time(item.At), phrase.Bytes(item.Size), cmp.Or(item.Address, item.Path))
	}
}
