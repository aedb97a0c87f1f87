package desktop

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"

	"steward/internal/config"
	"steward/internal/i18n"
)

// On Linux a clipboard's text lives in the program that copied it, so these stay behind to hold it.
var (
	wayland = clipboardPrograms{"wl-clipboard", "wl-paste --no-newline --type text", "wl-copy --type text/plain"}
	x11     = clipboardPrograms{"xclip", "xclip -selection clipboard -out", "xclip -selection clipboard -in"}
)

type clipboardPrograms struct{ name, read, write string }

func readClipboard(ctx context.Context) (string, error) {
	var text strings.Builder
	err := useClipboard(ctx, func(p clipboardPrograms) string { return p.read }, func(cmd *exec.Cmd) { cmd.Stdout = &text })
	if _, failed := errors.AsType[*exec.ExitError](err); failed { // as both do when it holds no text
		return "", nil
	}
	return text.String(), err
}

func writeClipboard(ctx context.Context, text string) error {
	return useClipboard(ctx, func(p clipboardPrograms) string { return p.write }, func(cmd *exec.Cmd) { cmd.Stdin = strings.NewReader(text) })
}

func useClipboard(ctx context.Context, choose func(clipboardPrograms) string, connect func(*exec.Cmd)) error {
	programs := x11
	if os.Getenv("WAYLAND_DISPLAY") != "" {
		programs = wayland
	} else if os.Getenv("DISPLAY") == "" {
		return i18n.New("there is no display, and so no clipboard")
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	words := strings.Fields(choose(programs))
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Env = config.Environ()
	connect(cmd)
	err := cmd.Run()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return i18n.Errorf("outside the window, the clipboard needs %s, which is not installed", programs.name)
	case ctx.Err() != nil:
		return i18n.New("the clipboard did not answer")
	}
	return err
}
