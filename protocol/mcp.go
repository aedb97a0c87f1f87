package protocol

import "time"

// An MCPTransport is how a server is reached.
type MCPTransport string

// The transports.
const (
	MCPStdio MCPTransport = "stdio" // a program on this computer, which Steward starts
	MCPHTTP  MCPTransport = "http"
	MCPSSE   MCPTransport = "sse"
)

// An MCPState is what a server is doing, as this process sees it.
type MCPState string

// The states.
const (
	MCPOff         MCPState = "off"
	MCPIdle        MCPState = "idle" // it starts when a task needs it
	MCPStarting    MCPState = "starting"
	MCPRunning     MCPState = "running"
	MCPNeedsSignIn MCPState = "needs_sign_in"
	MCPSigningIn   MCPState = "signing_in"
	MCPFailed      MCPState = "failed" // the next call tries again
)

// An MCPLaunch says what is run or reached for a server. It holds no secret.
type MCPLaunch struct {
	Transport MCPTransport `json:"transport"`
	// Command is the program and its arguments, in one line for people. It runs unconfined.
	Command string `json:"command,omitempty"`
	// Program is the file that the command's first word stands for, if there is one.
	Program string `json:"program,omitempty"`
	// Folder is where it runs.
	Folder string `json:"folder,omitempty"`
	URL    string `json:"url,omitempty"`
	// Variables are those that the configuration gives the program.
	Variables []MCPValue `json:"variables,omitempty"`
	Headers   []MCPValue `json:"headers,omitempty"`
}

// An MCPValue is a variable of the environment, or a header.
type MCPValue struct {
	Name string `json:"name"`
	// Value has dots in the place of a secret.
	Value string `json:"value"`
}

// An MCPServer is one that the user has added.
type MCPServer struct {
	Name   string    `json:"name"`
	Launch MCPLaunch `json:"launch"`
	State  MCPState  `json:"state"`
	// Problem says why it failed.
	Problem string `json:"problem,omitempty"`
	// SignedIn is true while Steward holds a token for it.
	SignedIn bool `json:"signed_in,omitempty"`
	// Tools are those that it listed when it last ran.
	Tools []MCPTool `json:"tools"`
}

// An MCPTool is a server's tool. Its words are the server's, and nothing has checked them.
type MCPTool struct {
	Name string `json:"name"`
	// Alias is the name that the model calls, and that the tool's switch goes by.
	Alias       string `json:"alias"`
	Title       string `json:"title"`
	Description string `json:"description"`
	// Problem says why it cannot be used.
	Problem string `json:"problem,omitempty"`
	// Granted is when the user allowed it for good, while that holds.
	Granted *time.Time `json:"granted,omitempty"`
}

// An MCPLogLine is one line of a server's log.
type MCPLogLine struct {
	At time.Time `json:"at"`
	// From is "steward", "stderr", "stdout", or the level of a message that the server logged.
	From string `json:"from"`
	Text string `json:"text"`
}

// An MCPPaste is a configuration as other clients have it, with the user's answers to its inputs.
type MCPPaste struct {
	Text string `json:"text"`
	// Inputs are by id.
	Inputs map[string]string `json:"inputs,omitempty"`
}

// An MCPPreview is what adding an [MCPPaste] would do.
type MCPPreview struct {
	Servers []MCPCandidate `json:"servers"`
	// Inputs are the values that the user must give before it is added.
	Inputs []MCPInput `json:"inputs,omitempty"`
}

// An MCPCandidate is a server that is not yet added.
type MCPCandidate struct {
	Name   string    `json:"name"`
	Launch MCPLaunch `json:"launch"`
	Off    bool      `json:"off,omitempty"`
	// Replaces is true if a server has that name already.
	Replaces bool `json:"replaces,omitempty"`
	// Warnings are sentences to read before it is added.
	Warnings []string `json:"warnings,omitempty"`
}

// An MCPInput is a value that a configuration leaves to the user.
type MCPInput struct {
	ID          string `json:"id"`
	Description string `json:"description"`
	Secret      bool   `json:"secret,omitempty"`
	// Default is taken if the user gives nothing.
	Default string `json:"default,omitempty"`
}
