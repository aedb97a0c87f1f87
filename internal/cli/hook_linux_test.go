package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"steward/internal/disktest"
)

func TestTheHookOffersAnUnknownCommand(t *testing.T) {
	for shell, call := range map[string]struct{ flag, earlier string }{
		"bash": {"--norc", "command_not_found_handle"},
		"zsh":  {"--no-rcs", "command_not_found_handler"},
	} {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip(err)
			}
			root := disktest.Dir(t, disktest.Files{
				"work/a": "A", "other/": "",
				"move.json": `[{"calls": [{"name": "fs_move", "arguments": {"from": "a", "to": "b"}}]}, {"text": "Moved."}]`,
			})
			cmd := exec.CommandContext(t.Context(), shell, call.flag)
			cmd.Dir = filepath.Join(root, "work")
			cmd.Env = slices.Concat(os.Environ(), environment(t, root),
				[]string{"STEWARD_SCRIPT=" + filepath.Join(root, "move.json"), "STEWARD_WORKSPACE=" + filepath.Join(root, "other")})
			s := openScreen(t, cmd, 200, 60).start()
			load := `eval "$(steward hook ` + shell + `)"; `
			s.press(call.earlier+`() { echo "earlier: $1" >&2; return 127; }; `, load, load, "piped | cat; f() { nested; }; f", enter)
			s.shows("earlier: piped", "earlier: nested")

			s.press(`tidy '$(echo up)'; echo "status $?"`, enter)
			s.shows("“tidy $(echo up)”? [y/N]")
			s.press(enter)
			s.shows("earlier: tidy", "status 127")
			if _, err := os.Stat(filepath.Join(root, "data")); err == nil {
				t.Error("a declined offer opened the data folder")
			}

			s.press(`please move it; echo "status $?"`, enter)
			s.shows("“please move it”? [y/N]")
			s.press("y", enter)
			s.shows("1. move a to b", "y approves")
			s.press("y", enter)
			s.shows("Receipt: Moved 1 file.", "status 0")
			if got := disktest.Read(t, cmd.Dir); got["b"] != "A" {
				t.Errorf("the current folder holds %v", got)
			}
		})
	}
}
