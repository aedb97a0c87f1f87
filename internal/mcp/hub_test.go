package mcp

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"steward/internal/config"
	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/mcp/mcptest"
	"steward/protocol"
)

var must = disktest.Must

// A bench is a hub with a data folder of its own.
type bench struct {
	*testing.T
	*Hub
}

func newBench(t *testing.T) bench { return openBench(t, t.TempDir()) }

func openBench(t *testing.T, home string) bench {
	h := NewHub(Options{Home: home, Cache: filepath.Join(home, "mcp"), Version: "test"})
	t.Cleanup(h.Close)
	return bench{t, h}
}

// with adds the server "s".
func (b bench) with(entry map[string]any) bench {
	b.Helper()
	must(b, b.Add(mcptest.Paste("s", entry)))
	return b
}

func (b bench) server() Server {
	b.Helper()
	s, err := b.Find("s")
	must(b, err)
	return s
}

func (b bench) tool(name string) Tool {
	b.Helper()
	must(b, b.server().Start(b.Context()))
	tool, ok := b.server().Listing().Tool(name)
	if !ok {
		b.Fatalf("there is no tool %s in %+v", name, b.server().Listing())
	}
	return tool
}

func (b bench) try(ctx context.Context, tool, arguments string, ask Asker) (Answer, error) {
	b.Helper()
	return b.server().Call(ctx, Call{Tool: tool, Pin: b.tool(tool).Pin, Arguments: arguments, Ask: ask})
}

func (b bench) call(tool, arguments string) string {
	b.Helper()
	answer, err := b.try(b.Context(), tool, arguments, nil)
	must(b, err)
	return answer.Text
}

func (b bench) log() (text string) {
	for _, line := range b.server().Log() {
		text += line.From + ": " + line.Text + "\n"
	}
	return text
}

// await waits for the change that makes holds true.
func (b bench) await(holds func() bool) {
	for !holds() {
		<-b.Changes()
	}
}

// stored returns all that is in the data folder, but for the keys.
func (b bench) stored() (text string) {
	must(b, filepath.WalkDir(b.options.Home, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && entry.Name() != config.KeysName {
			data, _ := os.ReadFile(path)
			text += string(data)
		}
		return err
	}))
	return text
}

func (b bench) keys() string {
	data, _ := os.ReadFile(filepath.Join(b.options.Home, config.KeysName))
	return string(data)
}

func fails(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("there is no error; want %q", parts)
	}
	expect.Contains(t, err.Error(), parts...)
}

func TestServersGetNamesThatCannotBeConfused(t *testing.T) {
	t.Parallel()
	b := newBench(t)
	must(t, b.Add(protocol.MCPPaste{Text: `{"My Server": {"command": "a"}, "my_server": {"command": "b"}, "my": {"command": "c"}, "笔记": {"command": "d"}}`}))
	servers, err := b.Servers()
	must(t, err)
	for _, s := range servers {
		for _, other := range servers {
			expect.Equal(t, s.Name == other.Name, s.Owns(aliasOf(other.Group(), "server_x")))
		}
	}
	expect.Equal(t, "mcp_my-server", string(servers[0].Group()))
}

func TestReplacingOrRemovingAServerLeavesNothingOfIt(t *testing.T) {
	t.Parallel()
	entry := map[string]any{"url": mcptest.Serve(t, mcptest.New().Handler()), "headers": map[string]string{"X-Key": "first-secret"}}
	b := newBench(t).with(entry)
	must(t, b.Grant("s", "echo", b.tool("echo").Pin))
	expect.Equal(t, true, b.server().Granted(b.tool("echo")))

	entry["headers"] = map[string]string{"X-Key": "second-secret"}
	b.with(entry)
	expect.Equal(t, protocol.MCPIdle, b.server().Describe().State)
	expect.Equal(t, false, b.server().Granted(b.tool("echo")))
	expect.Lacks(t, b.keys(), "first-secret")

	must(t, b.Remove("s"))
	b.Close()
	expect.Lacks(t, b.keys()+b.stored(), "second-secret", "Say it back", "Connected")
	fails(t, b.Remove("s"), "There is no MCP server")
}

func TestAnotherProcessSeesTheToolsAndTheLogAndCanSwitchItOff(t *testing.T) {
	t.Parallel()
	b := newBench(t).with(map[string]any{"url": mcptest.Serve(t, mcptest.New().Handler())})
	b.tool("echo")
	running := b.server()
	running.link.log.save()

	other := openBench(t, b.options.Home)
	expect.Equal(t, protocol.MCPIdle, other.server().Describe().State)
	expect.Equal(t, 4, len(other.server().Describe().Tools))
	expect.Contains(t, other.log(), "Connected to test 1")

	must(t, other.Switch("s", false))
	fails(t, b.server().Start(t.Context()), "switched off")
	expect.Equal(t, false, running.Running())
}

func TestAListThatWasEditedByHandIsNeverWrittenOver(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		`{"version": 1, "servers": [`:                                                                 "is damaged",
		`{"mcpServers": {"a": {"command": "x"}}}`:                                                     "steward mcp add",
		`{"servers": {"a": {"command": "x"}}}`:                                                        "steward mcp add",
		`{"servers": [{"name": "a", "command": "x"}]}`:                                                "Server 1",
		`{"servers": [{"name": "a", "slug": "a", "id": "1"}, {"name": "b", "slug": "a", "id": "2"}]}`: "Server 2",
	} {
		b := newBench(t)
		must(t, os.WriteFile(filepath.Join(b.options.Home, "mcp.json"), []byte(text), 0o600))
		_, err := b.Servers()
		fails(t, err, want)
		fails(t, b.Add(mcptest.Paste("s", map[string]any{"command": "x", "args": []string{"--token", "hush-hush"}})), want)
		expect.Equal(t, text, b.stored())
		expect.Lacks(t, b.keys(), "hush")
	}
}
