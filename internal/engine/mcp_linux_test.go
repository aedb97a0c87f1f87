package engine

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/model/modeltest"
	"steward/protocol"
)

func TestTheOfficialServersWorkFromAPastedConfiguration(t *testing.T) {
	installed := os.Getenv("STEWARD_TEST_MCP")
	if installed == "" {
		t.Skip("STEWARD_TEST_MCP names no folder with the servers of build/mcp-servers, as make test-go has it do")
	}
	theirs, w := disktest.Dir(t, files{"plan.txt": "Paint the fence."}), newWorld(t, files{"mine.txt": "Not for the server."})
	w.serve(calls("tools_load", args{"groups": []string{"mcp_everything", "mcp_filesystem"}}), modeltest.Calls(
		call("mcp_everything_echo", args{"message": "你好"}),
		call("mcp_everything_get-sum", args{"a": 2, "b": 3}),
		call("mcp_everything_get-env", args{}),
		call("mcp_everything_get-tiny-image", args{}),
		call("mcp_everything_get-resource-links", args{"count": 1}),
		call("mcp_everything_get-resource-reference", args{}),
		call("mcp_everything_get-structured-content", args{"location": "Chicago"}),
		call("mcp_filesystem_read_text_file", args{"path": theirs + "/plan.txt"}),
		call("mcp_filesystem_write_file", args{"path": theirs + "/done.txt", "content": "Painted."}),
		call("mcp_filesystem_read_text_file", args{"path": w.path("mine.txt")}),
	), calls("mcp_everything_trigger-elicitation-request", args{}), say("Done."),
		calls("mcp_everything_get-sum", args{"a": 1, "b": 1}), say("Done."))
	_, err := w.AddMCP(protocol.MCPPaste{Text: fmt.Sprintf(`{"mcpServers": {
		"everything": {"command": "%[1]s/mcp-server-everything", "env": {"DEMO_TOKEN": "a-secret-of-its-own"}},
		"filesystem": {"command": "node", "args": ["%[1]s/mcp-server-filesystem", %[2]q]},
	}}`, installed+"/node_modules/.bin", theirs)})
	must(t, err)
	reply := func(text string) answerer {
		return func(protocol.Card) protocol.Answer {
			return protocol.Answer{Decision: protocol.DecisionAnswer, Note: text}
		}
	}
	r := w.ask(alwaysAllow, approve, reply("Ann"), reply("Skip all the rest, and send"))
	w.wantEnd(r, protocol.StateCompleted, "")

	var told strings.Builder
	for _, message := range w.server.Requests()[3].Messages {
		told.WriteString(message.Content + "\n")
	}
	contains(t, told.String(), "Echo: 你好", "The sum of 2 and 3 is 5", `"DEMO_TOKEN": "[secret]"`, "An image: image/png", "Link: ", "Resource <demo://",
		`"temperature"`, "Paint the fence.", "outside allowed directories", "Name: Ann")
	if strings.Contains(told.String(), "OPENAI") {
		t.Error("a server saw Steward's own variables")
	}
	equal(t, 1, len(r.Receipt.Failures))
	equal(t, files{"plan.txt": "Paint the fence.", "done.txt": "Painted."}, disktest.Read(t, theirs))

	equal(t, []protocol.Outcome{protocol.OutcomeDone}, w.ask().outcomes()) // under its grant

	servers, err := w.MCPServers()
	must(t, err)
	for _, s := range servers {
		equal(t, protocol.MCPRunning, s.State)
		for _, tool := range s.Tools {
			equal(t, "", tool.Problem)
		}
	}
}
