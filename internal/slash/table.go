package slash

import "strings"

// table returns every command, in the order of the list. docs/slash-commands.md has the same.
func table() []command {
	return []command{
		{name: "new", hint: "Start a new chat", run: startAnew},
		{name: "open", usage: "[TITLE]", hint: "Open an earlier conversation", run: open, choices: conversations},
		{name: "model", aliases: []string{"models"}, usage: "[NAME]", hint: "Show or switch the model", run: model, choices: savedModels},
		{name: "mode", usage: "[ask|read-only|auto]", hint: "Choose which changes wait for your approval", run: mode, choices: modes},
		{name: "plan", usage: "[on|off|REQUEST]", hint: "Switch Plan first on or off", run: plan, choices: planChoices},
		{name: "brainstorm", usage: "[on|off|TOPIC]", hint: "Explore ideas, and change nothing", run: brainstorm, choices: brainstormChoices},
		{name: "assistant", usage: "[NAME]", hint: "Switch to another assistant", run: assistant, choices: assistants},
		{name: "undo", usage: "[rest]", hint: "Undo the latest changes of this conversation", ofConversation: true, run: undo},
		{name: "redo", usage: "[rest]", hint: "Take back the latest undo", ofConversation: true, run: redo},
		{name: "retry", usage: "[keep|undo]", hint: "Answer the last request again", ofConversation: true, run: retry},
		{name: "save", aliases: []string{"checkpoint"}, usage: "[NAME]", hint: "Name this point, to return to it later", ofConversation: true, run: save},
		{name: "load", usage: "[NAME]", hint: "Return to a checkpoint", ofConversation: true, run: load, choices: checkpoints},
		{name: "checkpoints", hint: "List the checkpoints", ofConversation: true, page: true, run: listCheckpoints},
		{name: "compact", usage: "[WHAT TO KEEP]", hint: "Shorten what the model sees of this conversation", ofConversation: true, run: compact},
		{name: "tokens", hint: "Show the context, the tokens and the cost", run: tokens},
		{name: "memory", usage: "[list|search|add|forget|on|off]", hint: "See and change what Steward remembers", run: memory, choices: memoryChoices},
		{name: "skills", aliases: []string{"skill"}, usage: "[on|off NAME]", hint: "List the skills, or switch one", run: skills, choices: skillChoices},
		{name: "map", hint: "Show an overview of the workspace's code", run: codeMap},
		{name: "thinking", usage: "[EFFORT|show|hide]", hint: "Set how hard the model thinks, and whether you see it", run: thinking, choices: thinkingChoices},
		{name: "adapters", usage: "[on|off]", hint: "Mend the calls of a small model", run: adapters, choices: adapterChoices},
		{name: "speech", usage: "[on|off|read|stop]", hint: "Have answers read aloud", run: speech, choices: speechChoices},
		{name: "followup", aliases: []string{"follow-up", "followups", "follow-ups"}, usage: "[on|off]", hint: "Switch suggested follow-ups on or off", run: followUps, choices: followUpChoices},
		{name: "rename", usage: "TITLE", hint: "Give this conversation a title", ofConversation: true, run: rename},
		{name: "pin", usage: "[on|off]", hint: "Pin or unpin this conversation", ofConversation: true, run: pin},
		{name: "export", hint: "Save this conversation as Markdown", ofConversation: true, page: true},
		{name: "history", hint: "See what tasks have changed", page: true, run: history},
		{name: "vault", hint: "Restore deleted or replaced files", page: true},
		{name: "tools", hint: "Switch tools on and off", page: true},
		{name: "settings", hint: "Open Settings", page: true},
		{name: "help", hint: "List the commands", run: help},
	}
}

func help(c *call) error {
	c.say("No model sees a command. Other text that begins with a slash, such as a path, is a request.")
	for _, command := range c.List() {
		c.row(strings.TrimSpace("/"+command.Name+" "+command.Usage), command.Hint)
		c.Rows[len(c.Rows)-1].Line = "/" + command.Name + " "
	}
	return nil
}
