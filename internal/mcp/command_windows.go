package mcp

import (
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"

	"steward/internal/i18n"
	"steward/internal/lazy"
)

// command runs a batch file, as npx is, through cmd.exe, whose rules for quoting are not those that os/exec follows.
func command(program string, args []string) (*exec.Cmd, error) {
	if extension := strings.ToLower(filepath.Ext(program)); extension != ".cmd" && extension != ".bat" {
		return exec.Command(program, args...), nil
	}
	words := []string{batchWord(program)}
	for _, arg := range args {
		if strings.ContainsAny(arg, "\r\n") {
			return nil, i18n.New("an argument of a batch file cannot hold a line break")
		}
		words = append(words, batchWord(arg))
	}
	system, err := windows.GetSystemDirectory()
	cmd := exec.Command(filepath.Join(system, "cmd.exe"))
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /e:on /v:off /s /c "` + strings.Join(words, " ") + `"`}
	return cmd, err
}

var backslashesBeforeQuote = lazy.Regexp(`(\\*)("|$)`)

// batchWord quotes text so that cmd.exe takes none of it for an operator or a variable.
// A percent sign is followed by an empty part of %cd%, which keeps it from pairing with the next.
func batchWord(text string) string {
	text = backslashesBeforeQuote().ReplaceAllString(text, `$1$1$2$2`)
	return `"` + strings.ReplaceAll(text, "%", "%%cd:~,%") + `"`
}
