// Package mcptest has an MCP server for tests, on loopback or as a program. A test binary that imports it can be that program.
package mcptest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"steward/protocol"
)

const role = "MCPTEST_ROLE"

func init() {
	switch os.Getenv(role) {
	case "":
		return
	case "server":
		fmt.Println("Listening on standard input") // as servers do that should know better
		fmt.Fprintln(os.Stderr, "started with", os.Getenv("API_TOKEN"))
		_ = New().withProgramTools().Run(context.Background(), &sdk.StdioTransport{})
	case "broken":
		fmt.Fprintln(os.Stderr, "Error: API_TOKEN", os.Getenv("API_TOKEN"), "has expired\n    at main (index.js:1)")
		os.Exit(3)
	case "deaf":
		time.Sleep(time.Hour)
	case "grandchild":
		if response, err := http.Get(os.Args[1]); err == nil {
			_ = response.Body.Close()
		}
	}
	os.Exit(0)
}

// Program returns the entry of a server that is the test binary. As "server" it works, as "broken" it exits, and as "deaf" it hangs.
func Program(as string) map[string]any {
	self, _ := os.Executable()
	return map[string]any{"command": self, "env": map[string]string{role: as}}
}

// Paste returns a configuration with one server.
func Paste(name string, entry map[string]any) protocol.MCPPaste {
	text, _ := json.Marshal(map[string]any{"mcpServers": map[string]any{name: entry}})
	return protocol.MCPPaste{Text: string(text)}
}

// A Server has the tools echo, fail, hang and ask, and remembers its calls.
type Server struct {
	*sdk.Server
	// Hanging gets a value when hang is called, which returns once it is cancelled.
	Hanging chan struct{}

	mu    sync.Mutex
	calls []string
}

// Arguments are those of a call.
type Arguments = map[string]any

// New returns a server that nothing serves yet.
func New() *Server {
	s := &Server{
		Server:  sdk.NewServer(&sdk.Implementation{Name: "test", Version: "1"}, &sdk.ServerOptions{Instructions: "Echo before you fail."}),
		Hanging: make(chan struct{}, 10),
	}
	s.Offer(&sdk.Tool{Name: "echo", Description: "Say it back.", InputSchema: json.RawMessage(`{"type":"object","required":["text"],` +
		`"properties":{"text":{"type":"string"},"times":{"type":"integer"}}}`)}, func(args Arguments) *sdk.CallToolResult {
		times, _ := args["times"].(float64)
		return Text(strings.Repeat(fmt.Sprint(args["text"]), max(int(times), 1)))
	})
	s.Offer(&sdk.Tool{Name: "fail"}, func(Arguments) *sdk.CallToolResult {
		return &sdk.CallToolResult{IsError: true, Content: Text("the disk is full").Content}
	})
	s.handle(&sdk.Tool{Name: "hang"}, func(ctx context.Context, _ *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		s.Hanging <- struct{}{}
		<-ctx.Done()
		return nil, ctx.Err()
	})
	s.handle(&sdk.Tool{Name: "ask"}, ask)
	return s
}

// ask takes the parameters of an elicitation, and returns its result.
func ask(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	if answer := request.Params.InputResponses["only"]; answer != nil {
		text, err := json.Marshal(answer)
		return Text(string(text)), err
	}
	var params sdk.ElicitParams
	err := json.Unmarshal(request.Params.Arguments, &params)
	return &sdk.CallToolResult{InputRequests: sdk.InputRequestMap{"only": &params}}, err
}

// Text returns a result that is text.
func Text(text string) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}}
}

// Offer adds a tool, or replaces the one with its name.
func (s *Server) Offer(tool *sdk.Tool, answer func(Arguments) *sdk.CallToolResult) {
	s.handle(tool, func(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		var args Arguments
		err := json.Unmarshal(request.Params.Arguments, &args)
		return answer(args), err
	})
}

func (s *Server) handle(tool *sdk.Tool, handler sdk.ToolHandler) {
	if tool.InputSchema == nil {
		tool.InputSchema = json.RawMessage(`{"type":"object"}`)
	}
	s.AddTool(tool, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		s.mu.Lock()
		s.calls = append(s.calls, tool.Name+" "+string(request.Params.Arguments))
		s.mu.Unlock()
		return handler(ctx, request)
	})
}

// Calls returns each call that came, as the tool's name and its arguments.
func (s *Server) Calls() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

func (s *Server) withProgramTools() *Server {
	for name, act := range map[string]func(Arguments) string{
		"inspect": func(Arguments) string {
			return strings.Join(slices.Concat([]string{fmt.Sprint("pid ", os.Getpid())}, os.Args[1:], os.Environ()), "\n")
		},
		"exit": func(Arguments) string {
			os.Exit(7)
			return ""
		},
		"print": func(args Arguments) string {
			line := fmt.Sprint(args["line"])
			for range int(args["times"].(float64)) {
				fmt.Print(line)
			}
			return "printed"
		},
		"spawn": func(args Arguments) string { // a process that holds a request open for as long as it lives
			self, _ := os.Executable()
			cmd := exec.Command(self, fmt.Sprint(args["url"]))
			cmd.Env = append(os.Environ(), role+"=grandchild")
			return fmt.Sprint(cmd.Start())
		},
	} {
		s.Offer(&sdk.Tool{Name: name}, func(args Arguments) *sdk.CallToolResult { return Text(act(args)) })
	}
	return s
}

// Handler serves streamable HTTP.
func (s *Server) Handler() http.Handler {
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return s.Server }, nil)
}

// Serve returns the address of a handler on loopback.
func Serve(t testing.TB, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(func() { _ = server.Config.Close() }) // which, unlike the server's own, waits for no call that hangs
	return server.URL
}
