package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"steward/internal/textedit"
	"steward/protocol"
)

const maxPasswordBytes = 4096

func readPassword(ctx context.Context) (string, error) { return readSecret(ctx, "Password") }

// readSecret takes a line from standard input, which a terminal does not show.
func readSecret(ctx context.Context, prompt string) (string, error) {
	read := func() ([]byte, error) { return io.ReadAll(io.LimitReader(os.Stdin, maxPasswordBytes)) }
	fd := int(os.Stdin.Fd())
	if state, err := term.GetState(fd); err == nil {
		fmt.Fprint(os.Stderr, prompt+": ")
		defer fmt.Fprintln(os.Stderr)
		defer func() { _ = term.Restore(fd, state) }() // an interruption would leave typing hidden
		read = func() ([]byte, error) { return term.ReadPassword(fd) }
	}
	var text string
	typed, err := interruptibly(ctx, read)
	if err == nil {
		text, err = textedit.Decode(typed) // PowerShell may send a byte order mark, or UTF-16
	}
	if err != nil {
		return "", cmp.Or(ctx.Err(), protocol.Errorf(protocol.CodeInvalid, "Cannot read the password: %v.", err))
	}
	password, _, _ := strings.Cut(text, "\n")
	return strings.TrimSuffix(password, "\r"), nil
}
