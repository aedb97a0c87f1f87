package cli

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"steward/internal/config"
	"steward/internal/desktop"
)

// quitTimeout bounds the wait for a window to stop its tasks and end.
const quitTimeout = 30 * time.Second

// windowFlags adds the flags of a start with no command, and returns what carries them out.
func windowFlags(root *cobra.Command, window func(desktop.Request) error) func() error {
	flags := root.Flags()
	home := flags.String("home", "", "the window's data `folder`, in place of STEWARD_HOME")
	wanted := map[desktop.Request]*bool{
		desktop.Compose: flags.Bool("compose", false, "show the window, ready for typing"),
		desktop.Hidden:  flags.Bool("hidden", false, "start in the tray, and show no window"),
		desktop.Quit:    flags.Bool("quit", false, "quit the window's program, even if it is in the tray"),
	}
	root.MarkFlagsMutuallyExclusive("compose", "hidden", "quit")
	return func() error {
		if *home != "" {
			if err := os.Setenv("STEWARD_HOME", *home); err != nil {
				return err
			}
		}
		if *wanted[desktop.Quit] {
			return quitWindow()
		}
		for request, set := range wanted {
			if *set {
				return window(request)
			}
		}
		return window(desktop.Show)
	}
}

// quitWindow returns once no window has the data folder.
func quitWindow() error {
	anchor, err := config.Anchor()
	if err != nil {
		return err
	}
	if desktop.NeverClaimed(anchor) {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), quitTimeout)
	defer cancel()
	instance, err := desktop.ClaimFor(ctx, anchor, desktop.Quit)
	if err != nil {
		return err
	}
	return instance.Close()
}

// withoutEmbedding drops the word that Windows adds when it starts Steward for a notification's button.
func withoutEmbedding(args []string) []string {
	if len(args) > 1 && args[0] == "--hidden" && strings.EqualFold(args[len(args)-1], "-Embedding") {
		return slices.Clip(args[:len(args)-1])
	}
	return args
}
