package mcp

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"steward/internal/expect"
	"steward/internal/mcp/mcptest"
	"steward/protocol"
)

func program(as string, more map[string]string) map[string]any {
	entry := mcptest.Program(as)
	maps.Copy(entry["env"].(map[string]string), more)
	return entry
}

func TestAProgramGetsItsOwnSecretsAndNoOthers(t *testing.T) {
	t.Setenv("OPENAI_API_KEY", "stewards-own-key")
	t.Setenv("SOME_PASSWORD", "the-users-password")
	b := newBench(t).with(program("server", map[string]string{"API_TOKEN": "its-own-token"}))
	expect.Equal(t, protocol.MCPIdle, b.server().Describe().State)
	seen := b.call("inspect", `{}`)
	expect.Contains(t, seen, "API_TOKEN=[secret]")
	expect.Lacks(t, seen, "stewards-own-key", "the-users-password")
	expect.Equal(t, protocol.MCPRunning, b.server().Describe().State)
	b.Close()
	expect.Contains(t, b.log(), "stderr: started with [secret]", "stdout: Listening on standard input")
	expect.Lacks(t, b.stored(), "its-own-token")

	b = newBench(t).with(program("server", map[string]string{"KEY": "${env:OPENAI_API_KEY}"}))
	fails(t, b.server().Start(t.Context()), "Steward's own keys")
}

func TestArgumentsStayText(t *testing.T) {
	t.Parallel()
	entry := mcptest.Program("server")
	args := []string{"two words", "a&echo b", "x|y>z", "%PATH%", "$HOME", "^!", `C:\my files\`, "(é)"}
	if runtime.GOOS == "windows" { // as npx is one
		batch := filepath.Join(t.TempDir(), "my server.cmd")
		must(t, os.WriteFile(batch, []byte("@\""+entry["command"].(string)+"\" %*\r\n"), 0o700))
		entry["command"] = batch
	}
	entry["command"], entry["args"] = "cmd", append([]string{"/c", entry["command"].(string)}, args...)
	expect.Equal(t, args, strings.Split(newBench(t).with(entry).call("inspect", `{}`), "\n")[1:1+len(args)])
}

func TestAProgramThatCannotStartSaysWhy(t *testing.T) {
	t.Parallel()
	b := newBench(t).with(program("broken", map[string]string{"API_TOKEN": "its-own-token"}))
	fails(t, b.server().Start(t.Context()), "exit status 3", "Error: API_TOKEN [secret] has expired")
	expect.Equal(t, protocol.MCPFailed, b.server().Describe().State)
	expect.Contains(t, b.server().Describe().Problem, "has expired")

	b.with(map[string]any{"command": "no-such-program"})
	fails(t, b.server().Start(t.Context()), `"no-such-program" was not found`)
}

func TestAProgramThatMisbehavesFailsOneCall(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("x", 1<<16)
	for name, c := range map[string]struct{ tool, arguments, want string }{
		"it dies":       {"exit", `{}`, "exit status 7"},
		"it floods":     {"print", `{"line":"` + long + `\n","times":1e9}`, "flooded its log"},
		"it never ends": {"print", `{"line":"` + long + `","times":1e9}`, "more than 16 MiB"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := newBench(t).with(mcptest.Program("server"))
			_, err := b.try(t.Context(), c.tool, c.arguments, nil)
			fails(t, err, c.want, "may have taken effect")
			expect.Equal(t, protocol.MCPFailed, b.server().Describe().State)
			expect.Equal(t, "again", b.call("echo", `{"text":"again"}`))
			if lines := b.server().Log(); len(lines) > maxLogLines || len(lines[len(lines)/2].Text) > 2*maxLineLength {
				t.Error("the log is not bounded")
			}
		})
	}
}

func TestJunkBetweenMessagesIsOnlyLogged(t *testing.T) {
	t.Parallel()
	b := newBench(t).with(mcptest.Program("server"))
	expect.Equal(t, "printed", b.call("print", `{"line":"{\"level\":30}\n\u001b[31m{[\n","times":2}`))
	expect.Contains(t, b.log(), `stdout: {"level":30}`)
	expect.Lacks(t, b.log(), "\x1b")
}

func TestStopEndsTheWaitForAProgramThatHearsNothing(t *testing.T) {
	t.Parallel()
	b := newBench(t).with(mcptest.Program("deaf"))
	ctx, stop := context.WithCancel(t.Context())
	started, s := make(chan error), b.server()
	go func() { started <- s.Start(ctx) }()
	b.await(func() bool { return s.Describe().State == protocol.MCPStarting })
	stop()
	expect.Equal(t, true, errors.Is(<-started, context.Canceled))
	expect.Equal(t, protocol.MCPIdle, s.Describe().State)
}

func TestTheWholeTreeEndsWithTheHub(t *testing.T) {
	t.Parallel()
	alive, gone := make(chan struct{}), make(chan struct{})
	address := mcptest.Serve(t, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		close(alive)
		<-r.Context().Done()
		close(gone)
	}))
	b := newBench(t).with(mcptest.Program("server"))
	expect.Equal(t, "<nil>", b.call("spawn", `{"url":"`+address+`"}`))
	<-alive
	b.Close()
	<-gone
}
