package cli

import (
	"bufio"
	"context"
	"embed"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"steward/internal/engine"
	"steward/internal/phrase"
	"steward/protocol"
)

const (
	// offerVariable carries the words from a hook.
	offerVariable = "STEWARD_OFFER"
	// exitNotFound is a shell's status for an unknown command, and tells the hook that the offer was declined.
	exitNotFound = 127
)

//go:embed hooks
var hooks embed.FS

func hookCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "hook SHELL", Short: "Print a hook for bash, zsh or powershell that offers an unknown command to Steward",
		Long: `Print a hook with which the shell offers an unknown command to Steward, as a request in the current
folder. Nothing is sent or done unless you answer y, and cards are asked as ever. Add one of these:

  ~/.bashrc   eval "$(steward hook bash)"
  ~/.zshrc    eval "$(steward hook zsh)"
  $PROFILE    steward hook powershell | Out-String | Invoke-Expression`,
		ValidArgs: []string{"bash", "zsh", "powershell"}, Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			script, err := hooks.ReadFile("hooks/" + strings.Replace(strings.ToLower(args[0]), "pwsh", "powershell", 1))
			if err != nil {
				return fmt.Errorf("there is a hook for bash, zsh and powershell, but none for %q", args[0])
			}
			_, err = os.Stdout.Write(script)
			return classify(err)
		},
	}
	command.AddCommand(&cobra.Command{
		Use: "offer", Hidden: true, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return classify(offer(command.Context())) },
	})
	return command
}

// offer asks whether Steward is to take an unknown command as a request, and if so does the task.
func offer(ctx context.Context) error {
	request := strings.TrimSpace(os.Getenv(offerVariable))
	declined := &exitError{status: exitNotFound}
	// In a pipeline or a substitution, an answer would be taken for the command's output.
	if request == "" || slices.ContainsFunc([]*os.File{os.Stdin, os.Stdout, os.Stderr}, func(f *os.File) bool { return !isTerminal(f) }) {
		return declined
	}
	fmt.Fprintf(os.Stderr, "That is no command. Ask Steward, in this folder: “%s”? [y/N] ", phrase.Visible(request))
	answer, err := interruptibly(ctx, func() ([]byte, error) { return bufio.NewReader(os.Stdin).ReadBytes('\n') })
	if err != nil {
		fmt.Fprintln(os.Stderr)
	}
	if !slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(string(answer)))) {
		return declined
	}
	_ = os.Unsetenv(offerVariable)
	_ = os.Unsetenv("STEWARD_WORKSPACE") // the offer named this folder
	f := runFlags{Options: engine.Options{Mode: protocol.ModeAsk}}
	return f.run(ctx, request)
}
