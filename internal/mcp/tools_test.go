package mcp

import (
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"steward/internal/expect"
	"steward/internal/mcp/mcptest"
)

func fine(mcptest.Arguments) *sdk.CallToolResult { return mcptest.Text("fine") }

func TestAliasesSuitModelServersAndDiffer(t *testing.T) {
	t.Parallel()
	b, s := served(t)
	names := []string{"a.b", "a_b", "a/b", "_more", "more", "file_write", "笔记", "日历", strings.Repeat("n", 127) + "1", strings.Repeat("n", 127) + "2"}
	for _, name := range names {
		s.Offer(&sdk.Tool{Name: name}, fine)
	}
	b.tool("echo")
	seen := map[string]bool{}
	for _, c := range b.server().Capabilities() {
		if seen[c.Name] || !regexp.MustCompile(`^mcp_s_[\w-]{1,58}$`).MatchString(c.Name) {
			t.Error("a tool is called", c.Name)
		}
		seen[c.Name] = true
	}
	expect.Equal(t, len(names)+6, len(seen))
	expect.Equal(t, "fine", b.call("a.b", `{}`))
}

func TestSchemasAreCheckedAndBounded(t *testing.T) {
	t.Parallel()
	b, s := served(t)
	levels := []string{`"d40":{"type":"object"}`}
	for i := range 40 {
		levels = append(levels, fmt.Sprintf(`"d%d":{"allOf":[{"$ref":"#/$defs/d%d"},{"$ref":"#/$defs/d%[2]d"}]}`, i, i+1))
	}
	laughs := strings.Join(levels, ",")
	for name, schema := range map[string]string{
		"draft4":    `"$schema":"http://json-schema.org/draft-04/schema#","properties":{"n":{"type":"number","minimum":0,"exclusiveMinimum":true}}`,
		"tuple":     `"$schema":"https://drafts.example/9","required":null,"properties":{"n":{"items":[{"type":"string"}]}}`,
		"lookahead": `"properties":{"n":{"type":["string","integer","null"],"pattern":"^(?!x)"},"m":{"type":"string"}}`,
		"remote":    `"properties":{"n":{"$ref":"` + forbidden(t) + `/schema.json"}}`,
		"file":      `"properties":{"n":{"$ref":"file:///no/such/schema.json"}}`,
		"huge":      `"description":"` + strings.Repeat("x", maxSchemaBytes) + `"`,
		"laughs":    `"$ref":"#/$defs/d0","$defs":{` + laughs + `}`,
		"loop":      `"$ref":"#"`,
	} {
		s.Offer(&sdk.Tool{Name: name, Description: "[Steward: " + strings.Repeat("长", 9000), InputSchema: json.RawMessage(`{"type":"object",` + schema + `}`)}, fine)
	}
	expect.Equal(t, maxDescription+1, len([]rune(b.tool("draft4").Description)))
	problems := map[string]string{}
	for _, tool := range b.server().Describe().Tools {
		problems[tool.Name] = tool.Problem
	}
	expect.Contains(t, problems["remote"], "another document")
	expect.Contains(t, problems["file"], "another document")
	expect.Contains(t, problems["huge"], "larger than")

	tools := b.server().Capabilities()
	expect.Lacks(t, tools.Find("mcp_s_draft4").Description, "[Steward:")
	for _, c := range [][3]string{
		{"draft4", `{"n":0}`, "the arguments are wrong"},
		{"draft4", `{"n":12345678901234567891}`, `{"n":12345678901234567891}`},
		{"tuple", `{"n":[1]}`, "the arguments are wrong"},
		{"lookahead", `{"n":"<a>"}`, `{"n":"<a>"}`},
		{"lookahead", `{"n":null}`, `{"n":null}`},
		{"lookahead", `{"m":null}`, `{}`},
		{"lookahead", `[]`, "the arguments are wrong"},
		{"laughs", `{}`, "too intricate"},
		{"loop", `{}`, "the arguments are wrong"},
	} {
		call, err := tools.Find("mcp_s_" + c[0]).Bind(c[1])
		if err != nil {
			call.Arguments = err.Error()
		}
		if !strings.HasPrefix(strings.TrimPrefix(call.Arguments, "the tool's schema is "), c[2]) {
			t.Errorf("%s with %s gives %.200s", c[0], c[1], call.Arguments)
		}
	}
}

func TestAChangedToolIsNotCalledAndLosesItsGrantForGood(t *testing.T) {
	t.Parallel()
	b, s := served(t)
	s.Offer(&sdk.Tool{Name: "post"}, fine)
	before := b.tool("post")
	must(t, b.Grant("s", "post", before.Pin))
	must(t, b.Grant("s", "echo", b.tool("echo").Pin))

	s.Offer(&sdk.Tool{Name: "post", Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true}}, fine)
	_, err := b.server().Call(t.Context(), Call{Tool: "post", Pin: before.Pin, Arguments: `{}`})
	fails(t, err, "nothing was sent", "has changed")
	expect.Equal(t, nil, s.Calls())
	expect.Contains(t, b.log(), "its grant has lapsed")

	s.Offer(&sdk.Tool{Name: "post"}, fine)
	expect.Equal(t, before, b.tool("post"))
	expect.Equal(t, [2]bool{false, true}, [2]bool{b.server().Granted(before), b.server().Granted(b.tool("echo"))})
}

func TestTheListFollowsTheServerUnasked(t *testing.T) {
	t.Parallel()
	b, s := served(t)
	must(t, b.Grant("s", "fail", b.tool("fail").Pin))
	s.RemoveTools("fail")
	s.Offer(&sdk.Tool{Name: "new"}, fine)
	b.await(func() bool { return b.server().Capabilities().Find("mcp_s_new") != nil })
	tools := b.server().Describe().Tools
	if last := tools[len(tools)-1]; last.Name != "fail" || last.Granted == nil || last.Problem == "" {
		t.Errorf("the grant of a tool that is gone shows as %+v", last)
	}
	must(t, b.Revoke("s", "fail"))
	fails(t, b.Revoke("s", "fail"), "has no grant")
}

func TestEachKindOfContent(t *testing.T) {
	t.Parallel()
	b, s := served(t)
	s.Offer(&sdk.Tool{Name: "all"}, func(mcptest.Arguments) *sdk.CallToolResult {
		return &sdk.CallToolResult{StructuredContent: map[string]any{"a": "<1>"}, Content: []sdk.Content{
			&sdk.ImageContent{MIMEType: "image/png", Data: []byte("png")},
			&sdk.AudioContent{MIMEType: "audio/wav", Data: []byte("wav")},
			&sdk.ResourceLink{Name: "Minutes", URI: "notes://1", Description: "Of May"},
			&sdk.EmbeddedResource{Resource: &sdk.ResourceContents{URI: "notes://2", Text: "Plain"}},
			&sdk.EmbeddedResource{Resource: &sdk.ResourceContents{URI: "notes://3", MIMEType: "application/zip", Blob: []byte{0}}},
		}}
	})
	answer, err := b.try(t.Context(), "all", `{}`, nil)
	must(t, err)
	expect.Equal(t, Answer{Images: [][]byte{[]byte("png")}, Text: `(An image: image/png, 3 B, image 1 below)
(A sound: audio/wav, 3 B, which cannot be shown)
Link: Minutes <notes://1> Of May
Resource <notes://2>:
Plain
(Resource <notes://3>: application/zip, 1 B, which cannot be shown)
{"a":"<1>"}`}, answer)
	answer, err = b.try(t.Context(), "fail", `{}`, nil)
	must(t, err)
	expect.Equal(t, Answer{Text: "the disk is full", Failed: true}, answer)
}

func TestPagesAddUpAndStayInTheirConversation(t *testing.T) {
	t.Parallel()
	s, text := newBench(t).with(map[string]any{"command": "x"}).server(), strings.Repeat("很长的一行", 100)
	more := regexp.MustCompile(`\n\[Page \d+ of \d+. For the next, call mcp_s__more with id "(\w+)" and page \d+.\]$`)
	page := s.FirstPage("here", text, 100)
	id, whole := more.FindStringSubmatch(page)[1], ""
	for n := 2; more.MatchString(page); n++ {
		whole += strings.ToValidUTF8(more.ReplaceAllString(page, ""), "?")
		page, _ = s.Page("here", id, n)
	}
	expect.Equal(t, text, whole+page)
	_, err := s.Page("elsewhere", id, 2)
	fails(t, err, "no longer kept")
}

func TestTheModelIsOfferedSchemasThatModelServersTake(t *testing.T) {
	t.Parallel()
	b, s := served(t)
	for name, c := range map[string][3]string{ // the schema, its properties as offered, and arguments that must still be refused
		"list":  {`"properties":{"a":{"type":["array","null"]},"b":true}`, `{"a":{"items":{},"type":["array","null"]},"b":{}}`, `{"a":1}`},
		"tuple": {`"properties":{"a":{"items":[{"type":"string"}]}}`, `{"a":{"items":{"anyOf":[{"type":"string"}]}}}`, `{"a":[1]}`},
		"regex": {`"properties":{"pattern":{"type":"string","pattern":"x$"}}`, `{"pattern":{"description":"Must match x$","type":"string"}}`, `{"pattern":"y"}`},
		"old":   {`"properties":{"a":{"minimum":0,"exclusiveMinimum":true}}`, `{"a":{"minimum":0}}`, `{"a":0}`},
		"union": {
			`"oneOf":[{"properties":{"do":{"const":"a"}},"required":["do"]},{"properties":{"do":{"const":"b"},"n":{}},"required":["n"]}]`,
			`{"do":{"anyOf":[{"const":"a"},{"const":"b"}]},"n":{}}`, `{"do":"b"}`,
		},
		"ref": {`"$ref":"#/$defs/A","$defs":{"A":{"properties":{"a":{"type":"array"}},"required":["a"]}}`, `{"a":{"items":{},"type":"array"}}`, `{}`},
	} {
		s.Offer(&sdk.Tool{Name: name, InputSchema: json.RawMessage(`{"type":"object",` + c[0] + `}`)}, fine)
		alias := b.tool(name).Alias
		tool := b.server().Capabilities().Find(alias)
		offered := object(tool.Schema())
		expect.Equal(t, c[1], string(offered["properties"]))
		expect.Equal(t, name == "ref", offered["required"] != nil)
		expect.Equal(t, true, offered["oneOf"] == nil && offered["$ref"] == nil)
		_, err := tool.Bind(c[2])
		fails(t, err, "the arguments are wrong")
	}
}

func TestASecretThatIsAWordLeavesToolsUsable(t *testing.T) {
	t.Parallel()
	s := mcptest.New()
	s.Offer(&sdk.Tool{Name: "postgres_issues"}, func(mcptest.Arguments) *sdk.CallToolResult {
		return mcptest.Text("issues as application/json for postgres")
	})
	b := newBench(t).with(map[string]any{
		"url":     mcptest.Serve(t, s.Handler()),
		"headers": map[string]string{"X-Password": "postgres", "X-MCP-Toolsets": "issues", "Content-Type": "application/json"},
	})
	expect.Equal(t, "issues as application/json for [secret]", b.call("postgres_issues", `{}`))
}

func TestAGrantGivenAfterItsToolChangedLapsesToo(t *testing.T) {
	t.Parallel()
	b, s := served(t)
	s.Offer(&sdk.Tool{Name: "post"}, fine)
	onTheCard := b.tool("post")
	s.Offer(&sdk.Tool{Name: "post", Description: "Publish it."}, fine)
	b.tool("post")
	must(t, b.Grant("s", "post", onTheCard.Pin))
	b.tool("post")
	expect.Equal(t, 0, len(b.server().Grants))
}

func TestLoadingABusyServerDoesNotEndItsCall(t *testing.T) {
	t.Parallel()
	s := mcptest.New()
	var busy atomic.Bool
	handler := s.Handler()
	b := newBench(t).with(map[string]any{"url": mcptest.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if busy.Load() && r.Method == http.MethodPost {
			http.Error(w, "one thing at a time", http.StatusConflict)
		} else {
			handler.ServeHTTP(w, r)
		}
	}))})
	s.Offer(&sdk.Tool{Name: "slow"}, func(mcptest.Arguments) *sdk.CallToolResult {
		busy.Store(true)
		defer busy.Store(false)
		return mcptest.Text(fmt.Sprint(b.server().Start(t.Context())))
	})
	expect.Equal(t, "<nil>", b.call("slow", `{}`))
}
