package protocol

// A Stance is what a front end holds for its next request. A slash command gets it, and gives it back as it is afterwards.
type Stance struct {
	// Conversation is absent for one that has yet to begin.
	Conversation string `json:"conversation,omitempty"`
	// Strategy, Assistant and Brainstorm are as in a [Submission].
	Strategy   Strategy `json:"strategy,omitempty"`
	Assistant  string   `json:"assistant,omitempty"`
	Brainstorm bool     `json:"brainstorm,omitempty"`
}

// Submission returns a request in this stance.
func (s Stance) Submission(text string) Submission {
	return Submission{Conversation: s.Conversation, Text: text, Strategy: s.Strategy, Assistant: s.Assistant, Brainstorm: s.Brainstorm}
}

// A SlashCommand is one row of the list of slash commands.
type SlashCommand struct {
	// Name has no slash.
	Name string `json:"name"`
	// Usage is what may follow the name, such as "[on|off]".
	Usage string `json:"usage,omitempty"`
	Hint  string `json:"hint"`
}

// A SlashRow is a line of a command's result, or one way to complete a command.
type SlashRow struct {
	Label  string `json:"label"`
	Detail string `json:"detail,omitempty"`
	// Current is true of a choice that is in force.
	Current bool `json:"current,omitempty"`
	// Line is what the user would type to choose it. A row that is no choice has none.
	Line string `json:"line,omitempty"`
	// Ready is true of a completion that Enter may run at once. Any other only takes the place of what was typed.
	Ready bool `json:"ready,omitempty"`
}

// A SlashResult is what came of a slash command. Its texts are plain, and hold no control or hidden character.
type SlashResult struct {
	// Command is the name in the list, whichever way it was typed.
	Command string     `json:"command"`
	Text    string     `json:"text,omitempty"`
	Rows    []SlashRow `json:"rows,omitempty"`
	// Note comes last. It says how long a change lasts, or what else can be typed.
	Note string `json:"note,omitempty"`
	// Warning is true if the command stopped short, and the rows say at what.
	Warning bool `json:"warning,omitempty"`

	// Stance takes the place of the front end's. If it names another conversation, or none, that is to be opened.
	Stance Stance `json:"stance"`
	// Changed is true if the settings, or a conversation's title, marks or branch, are to be read again.
	Changed bool `json:"changed,omitempty"`
	// Started is a task that the command began.
	Started *Started `json:"started,omitempty"`
	// Request is to be sent next, as a request and never as a command.
	Request string `json:"request,omitempty"`
	// Delegated is true of a command that is left to the front end, and Argument is then what followed its name.
	Delegated bool   `json:"delegated,omitempty"`
	Argument  string `json:"argument,omitempty"`
	// Departure is there if the command waits to hear what is to become of changes that it would leave standing.
	Departure *SlashDeparture `json:"departure,omitempty"`
}

// A SlashDeparture lets a front end ask about standing changes in its own way. The result's rows ask the same.
type SlashDeparture struct {
	// Task is the one to go back to or, if Revised is true, to start another version of.
	Task    string `json:"task"`
	Revised bool   `json:"revised"`
	// Line goes ahead, and leaves the changes as they are.
	Line string `json:"line"`
}
