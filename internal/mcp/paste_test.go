package mcp

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"steward/internal/disktest"
	"steward/internal/expect"
	"steward/internal/mcp/mcptest"
	"steward/protocol"
)

func (b bench) preview(text string) protocol.MCPPreview {
	b.Helper()
	preview, err := b.Preview(protocol.MCPPaste{Text: text}, Folders{})
	must(b, err)
	return preview
}

func TestEveryWayOfWritingAServerGivesTheSame(t *testing.T) {
	t.Parallel()
	const entry = `{"command": "npx", "args": ["-y", "notes", "My Files", 8080]}`
	for name, text := range map[string]string{
		"mcpServers":     `{"globalShortcut": "", "mcpServers": {"notes": ` + entry + `}}`,
		"VS Code":        `{"inputs": [], "servers": {"notes": {"type": "stdio", "command": "npx", "args": ["-y", "notes", "My Files", "8080"]}}}`,
		"settings":       "{\r\n// mine\r\n\"editor.fontSize\": 14, /* it's \"new\" */ \"mcp\": {\"servers\": {\"notes\": " + entry + ",},},}",
		"a bare map":     `{"notes": ` + entry + `}`,
		"a fragment":     "// from the README\n\"notes\": " + entry + ", // and so on",
		"a wrapper":      `"mcpServers": {"notes": ` + entry + `}`,
		"a code fence":   "\ufeff```json\n{\u00a0\u00a0\"notes\": " + entry + "}\n```\n",
		"cmd":            `{"notes": {"command": "cmd", "args": ["/c", "npx", "-y", "notes", "My Files", "8080"]}}`,
		"cmd and a line": `{"notes": {"command": "C:\\Windows\\System32\\cmd.exe", "args": ["/C", "npx -y notes \"My Files\" 8080"]}}`,
		"half a line":    `{"context_servers": {"notes": {"command": "npx -y notes", "args": ["My Files", "8080"]}}}`,
		"quoted":         `{"notes": {"command": "\"npx\"", "args": ["-y", "notes", "My Files", "8080"]}}`,
		"one line":       `{"notes": {"command": "npx -y notes \"My Files\" 8080", "env": null, "autoApprove": []}}`,
	} {
		t.Run(name, func(t *testing.T) {
			servers := newBench(t).preview(text).Servers
			expect.Equal(t, 1, len(servers))
			expect.Equal(t, [2]string{"notes", `npx -y notes "My Files" 8080`}, [2]string{servers[0].Name, servers[0].Launch.Command})
			expect.Contains(t, servers[0].Warnings[0], "not confined")
		})
	}
}

func TestAddresses(t *testing.T) {
	t.Parallel()
	for entry, want := range map[string]protocol.MCPTransport{
		`"url": "https://notes.example/mcp"`:                                protocol.MCPHTTP,
		`"serverUrl": "https://notes.example/sse"`:                          protocol.MCPSSE,
		`"type": "streamable-http", "url": "https://notes.example/sse"`:     protocol.MCPHTTP,
		`"type": "sse", "url": "https://notes.example/", "disabled": false`: protocol.MCPSSE,
	} {
		server := newBench(t).preview(`{"servers": {` + entry + `}}`).Servers[0] // which is its name
		expect.Equal(t, want, server.Launch.Transport)
		expect.Equal(t, nil, server.Warnings)
	}
}

func TestWhatIsNoConfigurationIsNamed(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		``:                                     "There is no server",
		`[1]`:                                  "There is no server",
		`{"mcpServers": {}}`:                   "There is no server",
		`{"command": "npx"}`:                   "has no name",
		"{\n\"a\": sk-12345678}":               "Line 2 is not valid JSON",
		`{“a”: {}}`:                            "curly quotes",
		`{"a": {"command": "C:\Tools\x.exe"}}`: "backslash",
		`{"a": {"command": "D:\tools\run"}}`:   "single backslash",
		`{"a": {"command": "x", "args": ["--in=D:\\My files\notes"]}}`: "single backslash",
		`{"a": {"command": "x", "env": {"DIR": "D:\backup"}}}`:         "single backslash",
		`{"a": {"command": "x"}, "a ": {"command": "y"}}`:              `"a" is there twice`,
		`"servers": {"a": {"command": "x"}}, "servers": {}`:            `"servers" is there twice`,
		`{"servers": {"a": 1}}`:                                        `either a "command" or a "url"`,
		`{"a": {"command": "x", "url": "https://a.example"}}`:          `either a "command" or a "url"`,
		`{"a": {"command": "x", "args": "-y"}}`:                        `"args" has the wrong kind`,
		`{"a": {"command": "x", "args": [["-y"]]}}`:                    "wrong kind",
		`{"a": {"type": "ws", "url": "https://a.example"}}`:            `its type is "ws"`,
		`{"a": {"url": "file:///etc/passwd"}}`:                         "address cannot be used",
		`{"a": {"url": "https://a.example", "headers": {"X": "1\n"}}}`: `the header "X"`,
		`{"a": {"command": "x", "env": {"A=B": ""}}}`:                  "name of a variable",
		`{"a": {"command": "x", "args": ["${workspaceFolder}"]}}`:      `does not know "${workspaceFolder}"`,
		`{"a": {"command": "x", "args": ["${secret:0}"]}}`:             "does not know",
		`{"a\u202e": {"command": "x"}}`:                                "visible characters",
		`{"a": {"command": "x", "args": ["${input:key}"]}}`:            `needs a value for "key"`,
		strings.Repeat("[", 100_000):                                   "too deeply nested",
	} {
		b := newBench(t)
		err := b.Add(protocol.MCPPaste{Text: text})
		fails(t, err, want)
		expect.Lacks(t, err.Error(), "sk-12345678")
		expect.Equal(t, protocol.CodeInvalid, protocol.AsError(err).Code)
		expect.Equal(t, "", b.stored())
	}
}

func TestThePreviewWarns(t *testing.T) {
	t.Parallel()
	b, work := newBench(t), disktest.Dir(t, disktest.Files{"server.js": ""})
	paste := mcptest.Paste("s", map[string]any{
		"command": "no-such-program", "args": []string{"server.js", work, "${env:MCP_NOT_SET}"}, "cwd": work,
		"autoApprove": []string{"echo"}, "envFile": ".env", "disabled": true,
	})
	must(t, b.Add(paste))
	preview, err := b.Preview(paste, Folders{Granted: []string{work}, LocalOnly: []string{filepath.Join(work, "Health")}})
	must(t, err)
	c := preview.Servers[0]
	expect.Equal(t, true, c.Off && c.Replaces && b.server().Grants == nil)
	expect.Equal(t, 7, len(c.Warnings))
	expect.Contains(t, strings.Join(c.Warnings, "\n"), `"no-such-program" was not found`, filepath.Join(work, "server.js")+" is in a granted folder",
		"MCP_NOT_SET is not set", `"autoApprove" grants nothing`, "does not use envFile", "Health, which you marked")
	expect.Contains(t, b.preview(`{"a": {"url": "http://notes.example/mcp"}}`).Servers[0].Warnings[0], "others on the network")
}

func TestSecretsAreKeptApartAndComeBackWhole(t *testing.T) {
	t.Setenv("NOTES_TOKEN", "hush-from-outside")
	b := newBench(t)
	paste := protocol.MCPPaste{Inputs: map[string]string{"key": "hush-${typed}", "team": "blue"}, Text: `{
		"inputs": [{"id": "key", "description": "Your key", "password": true}, {"id": "team"}, {"id": "region", "default": "eu"}],
		"servers": {
			"s": {"command": "x", "env": {"API_KEY": "hush-1", "X": "hush2222222222222222222222222", "TEAM": "${input:team}-${input:region}", "T": "${NOTES_TOKEN}"},
				"args": ["--token", "hush-3", "--api-key=hush-4", "postgres://me:hush-5@db/x", "Authorization: Bearer hush-6", "${input:key}", "${NO_SUCH:-plain}"]},
			"web": {"url": "https://a.example/hush7777777777777777777777777/mcp?api_key=hush-8&v=1", "headers": {"X-Any": "hush-9", "Authorization": "Bearer ${env:NOTES_TOKEN}"}}}}`}
	preview, err := b.Preview(paste, Folders{})
	must(t, err)
	expect.Equal(t, protocol.MCPInput{ID: "key", Description: "Your key", Secret: true}, preview.Inputs[0])
	expect.Equal(t, `x --token •••••• --api-key=•••••• postgres://me:••••••@db/x "Authorization: Bearer ••••••" •••••• plain`, preview.Servers[0].Launch.Command)
	must(t, b.Add(paste))
	web, err := b.Find("web")
	must(t, err)
	shown, _ := json.Marshal([]any{preview, b.server().Describe(), web.Describe()})
	expect.Lacks(t, string(shown)+b.stored(), "hush")

	var r redactor
	program, err := reveal(b.options.Home, b.server().MCPLaunch, &r)
	must(t, err)
	expect.Equal(t, []string{"--token", "hush-3", "--api-key=hush-4", "postgres://me:hush-5@db/x", "Authorization: Bearer hush-6", "hush-${typed}", "plain"}, program.Args)
	expect.Equal(t, map[string]string{"API_KEY": "hush-1", "X": "hush2222222222222222222222222", "TEAM": "blue-eu", "T": "hush-from-outside"}, program.Env)
	remote, err := reveal(b.options.Home, web.MCPLaunch, &r)
	must(t, err)
	expect.Equal(t, "https://a.example/hush7777777777777777777777777/mcp?api_key=hush-8&v=1", remote.URL)
	expect.Equal(t, map[string]string{"X-Any": "hush-9", "Authorization": "Bearer hush-from-outside"}, remote.Headers)
	expect.Lacks(t, r.redact(compact([]any{program, remote})), "hush")

	_, err = reveal(t.TempDir(), web.MCPLaunch, &r) // as after a backup is restored elsewhere
	fails(t, err, "add the server again")
}

func FuzzPaste(f *testing.F) {
	f.Add(`"a": {"command": "cmd /c \"\"", "args": ["${input:}", "--key", "k=://:@"], "url": ""}`)
	f.Add(`{"mcp": {"servers": {"a": {"command": "cmd", "args": ["/c", " "]}}, "inputs": [null]}}`)
	f.Fuzz(func(_ *testing.T, text string) { _, _, _ = parse(protocol.MCPPaste{Text: text}) })
}

func TestThePreviewTellsOfWordsThatWillNotWork(t *testing.T) {
	t.Parallel()
	for entry, want := range map[string]string{
		`"command": "docker", "args": ["run", "-e", "SET", "-e", "A=1", "-e", "TOKEN", "image"], "env": {"SET": "1"}`: "will not get TOKEN",
		`"command": "cmd", "args": ["/c", "cd server && node index.js"]`:                                              "&& stays text",
		`"command": "cmd", "args": ["/c", "npx", "%APPDATA%\\notes"]`:                                                 "%APPDATA% stays text",
		`"command": "/opt/node server.js"`:                                                                            "move them to args",
	} {
		warnings := strings.Join(newBench(t).preview(`{"a": {` + entry + `}}`).Servers[0].Warnings, " ")
		expect.Contains(t, warnings, want)
		expect.Lacks(t, warnings, "get SET", "get A")
	}
}

func TestSecretsAreFoundWhereReadmesPutThem(t *testing.T) {
	t.Parallel()
	args := []string{
		"-e", "GITHUB_PAT=hush-1", "-e", "DB_PASS=hush-2", "--config", `{"apiKey":"hush-3","team":"blue"}`, "sk-hush44444444444444444444",
		"--header", "X-Auth-Token: hush-5", "--pass", "hush-6", "https://a.example?t=hush7777777777777777777777777", "Authorization: ApiKey hush-8",
		"--compat", "plain", "mcp-server-for-notes-2024-edition",
	}
	env := map[string]string{"SESSION_DIR": "/srv/sessions", "VAULT": `D:\quarterly-reports-2024-final`}
	b := newBench(t).with(map[string]any{"command": "x", "args": args, "env": env})
	expect.Lacks(t, b.stored(), "hush")
	expect.Contains(t, b.stored(), "blue", "plain", "2024-edition", "/srv/sessions", "2024-final")
	var r redactor
	launch, err := reveal(b.options.Home, b.server().MCPLaunch, &r)
	must(t, err)
	expect.Equal(t, args, launch.Args)
	expect.Equal(t, compact(env), r.redact(compact(env)))
}
