package config

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"steward/protocol"
)

const mcpName = "mcp.json"

// An MCPServer is one that the user added. In its texts, ${env:NAME} stands for a variable
// of the environment, and ${secret:N} for one of its secrets, which are kept with the keys.
type MCPServer struct {
	Name string `json:"name"`
	// Slug is the part of its tools' names that tells them from another server's.
	Slug string `json:"slug"`
	MCPLaunch
	Off bool `json:"off,omitempty"`
	// SignedIn is when the user signed in, while there is a token.
	SignedIn time.Time `json:"signed_in,omitzero"`
	// Grants are by the name of the tool.
	Grants map[string]MCPGrant `json:"grants,omitempty"`
}

// MCPLaunch is all that decides which server answers.
type MCPLaunch struct {
	// ID is new each time that the server is added, and so changes with its secrets.
	ID        string                `json:"id"`
	Transport protocol.MCPTransport `json:"transport"`
	Command   string                `json:"command,omitempty"`
	Args      []string              `json:"args,omitempty"`
	Env       map[string]string     `json:"env,omitempty"`
	Folder    string                `json:"cwd,omitempty"`
	URL       string                `json:"url,omitempty"`
	Headers   map[string]string     `json:"headers,omitempty"`
	OAuth     MCPClient             `json:"oauth,omitzero"`
	// Seconds is how long a call may take, unless it is zero.
	Seconds float64 `json:"seconds,omitempty"`
}

// An MCPClient is how a server's sign-in knows Steward, if the user registered it there.
type MCPClient struct {
	ID     string `json:"clientId,omitempty"`
	Secret string `json:"clientSecret,omitempty"`
	Port   uint16 `json:"callbackPort,omitempty"`
}

// An MCPGrant lets a tool be called without a card.
type MCPGrant struct {
	// Pin is the hash of the tool's definition and the server's launch, as they were granted.
	Pin string    `json:"pin"`
	At  time.Time `json:"at"`
}

type mcpFile struct {
	header
	Servers []MCPServer `json:"servers"`
}

// MCPServers returns those that the user added.
func MCPServers(home string) ([]MCPServer, error) {
	defer Hold(home)()
	return readMCP(filepath.Join(home, mcpName))
}

// readMCP refuses what another client's file of that name holds, which the next change would otherwise drop.
func readMCP(path string) ([]MCPServer, error) {
	data, err := contentOf(path)
	if err != nil {
		return nil, err
	}
	var members map[string]json.RawMessage
	if err := decode(path, data, &members); err != nil {
		return nil, err
	}
	for name, value := range members {
		if name != "version" && (name != "servers" || value[0] == '{') {
			return nil, protocol.Errorf(protocol.CodeSetup,
				"%s is Steward's own list, and %.60q does not belong there, so move that to another file and add it in Settings or with steward mcp add.", path, name)
		}
	}
	var file mcpFile
	if err := decode(path, data, &file); err != nil {
		return nil, err
	}
	for i, s := range file.Servers {
		clashes := func(other MCPServer) bool { return other.Name == s.Name || other.Slug == s.Slug || other.ID == s.ID }
		if s.Name == "" || s.Slug == "" || s.ID == "" || strings.Contains(s.Slug, "_") || slices.ContainsFunc(file.Servers[:i], clashes) {
			return nil, protocol.Errorf(protocol.CodeSetup, "Server %d in %s lacks a name, slug or id of its own, so correct it or take it out.", i+1, path)
		}
	}
	return file.Servers, nil
}

// UpdateMCPServers is to [MCPServers] what [Update] is to the settings.
func UpdateMCPServers(home string, change func([]MCPServer) ([]MCPServer, error)) error {
	held, err := lock(home)
	if err != nil {
		return err
	}
	defer held.Close()
	path := filepath.Join(home, mcpName)
	stored, err := readMCP(path)
	if err != nil {
		return err
	}
	changed, err := change(stored)
	if err != nil {
		return err
	}
	return writeFile(path, mcpFile{header{formatVersion}, changed})
}

// SaveSecret keeps one of a server's secrets where keys are kept. An empty one forgets the stored one.
func (l MCPLaunch) SaveSecret(home, name, secret string) error {
	_, err := saveSecret(home, l.account(name), secret)
	return err
}

// Secret returns what [MCPLaunch.SaveSecret] kept, or "".
func (l MCPLaunch) Secret(home, name string) (string, error) {
	secret, _, err := storedSecret(home, l.account(name), protocol.Errorf(protocol.CodeSetup,
		"The server's secrets are in the system keyring, which did not open, so unlock the keyring or add the server again."))
	return secret, err
}

func (l MCPLaunch) account(name string) string { return "mcp:" + l.ID + "/" + name }
