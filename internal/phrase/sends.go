package phrase

import (
	"cmp"

	"steward/internal/i18n"
	"steward/protocol"
)

// payloadInRow is how many characters of a payload a clause holds. A card shows them all.
const payloadInRow = 80

// browserVerbs say what is done in the browser, proposed and done, by a send's action. The target follows the verb.
var browserVerbs = map[string][2]i18n.Message{
	protocol.ActionOpen: {"open", "opened"},
	protocol.ActionRead: {"read the page", "read the page"},
	"scroll":            {"scroll", "scrolled"},
	"capture":           {"take a screenshot", "took a screenshot"},
	"capture all":       {"capture the whole page", "captured the whole page"},
	"restyle":           {"restyle the page", "restyled the page"},
	"record requests":   {"record the requests", "recorded the requests"},
	"read requests":     {"read the recorded requests", "read the recorded requests"},
	"evaluate":          {"evaluate an expression", "evaluated an expression"},
	"emulate":           {"emulate a device", "emulated a device"},

	"back":           {"go back", "went back"},
	"forward":        {"go forward", "went forward"},
	"reload":         {"reload the page", "reloaded the page"},
	"switch":         {"switch to the tab", "switched to the tab"},
	"close":          {"close the tab", "closed the tab"},
	"hand over":      {"hand the browser to you", "handed the browser to you"},
	"wait":           {"wait for the page", "waited for the page"},
	"accept":         {"accept the dialog", "accepted the dialog"},
	"dismiss":        {"dismiss the dialog", "dismissed the dialog"},
	"list tabs":      {"list the tabs", "listed the tabs"},
	"search history": {"search the bookmarks and history", "searched the bookmarks and history"},
	"list cookies":   {"list the cookies", "listed the cookies"},
	"get cookie":     {"read a cookie, which may be your login", "read a cookie"},
	"set cookie":     {"set a cookie", "set a cookie"},
	"delete cookie":  {"delete a cookie", "deleted a cookie"},
	"clear cookies":  {"delete all cookies", "deleted all cookies"},
	"list storage":   {"list what is stored", "listed what is stored"},
	"get storage":    {"read a stored value, which may be your login", "read a stored value"},
	"set storage":    {"store a value", "stored a value"},
	"delete storage": {"delete a stored value", "deleted a stored value"},
	"clear storage":  {"delete all stored data", "deleted all stored data"},

	"click":    {"click", "clicked"},
	"hover":    {"point at", "pointed at"},
	"type":     {"type into", "typed into"},
	"fill":     {"fill in", "filled in"},
	"press":    {"press keys in", "pressed keys in"},
	"select":   {"choose from", "chose from"},
	"upload":   {"upload to", "uploaded to"},
	"download": {"download from", "downloaded from"},
	"submit":   {"submit", "submitted"},
}

// sendWords returns the verb and the noun by which sends are counted.
func sendWords(s protocol.Send) ([2]i18n.Message, i18n.Message) {
	switch {
	case s.Channel == protocol.ChannelSearch:
		return [2]i18n.Message{"run", "ran"}, "web search"
	case s.Channel == protocol.ChannelBrowser:
		return [2]i18n.Message{"take", "took"}, "browser step"
	case s.Channel == protocol.ChannelMCP:
		return [2]i18n.Message{"make", "made"}, "MCP call"
	case s.ReadsClipboard():
		return [2]i18n.Message{"read", "read"}, "clipboard text"
	case s.Channel == protocol.ChannelClipboard:
		return [2]i18n.Message{"copy", "copied"}, "clipboard text"
	case s.Channel != "": // an evaluation's own
		return [2]i18n.Message{"make", "made"}, "call"
	case !s.Opens():
		return [2]i18n.Message{"send", "sent"}, "web request"
	}
	return [2]i18n.Message{"fetch", "fetched"}, "web page"
}

func (v Voice) send(s protocol.Send, tense Tense) string {
	verb := func(proposed, done i18n.Message) string { return v.Text([2]i18n.Message{proposed, done}[tense]) }
	switch {
	case s.Channel == protocol.ChannelSearch:
		return v.Sprintf("%s “%s” with %s", verb("search for", "searched for"), Clip(s.Payload, payloadInRow), s.Recipient())
	case s.Channel == protocol.ChannelMCP:
		return v.Sprintf("%s %s on the MCP server %s", verb("use", "used"), s.Action, s.Recipient())
	case s.Channel == protocol.ChannelBrowser:
		return v.browserStep(s, tense)
	case s.ReadsClipboard():
		return v.Text("read the clipboard")
	case s.Channel == protocol.ChannelClipboard:
		return v.Sprintf("%s “%s” to the clipboard", verb("copy", "copied"), Clip(s.Payload, payloadInRow))
	case s.Channel != "": // an evaluation's own
		return v.Sprintf("%s %s at %s", verb("use", "used"), s.Action, s.Recipient())
	case !s.Opens():
		return v.Sprintf("%s a %s request to %s", verb("send", "sent"), cmp.Or(s.Action, "GET"), s.URL)
	}
	return verb("fetch", "fetched") + " " + s.URL
}

func (v Voice) browserStep(s protocol.Send, tense Tense) string {
	did := s.Action
	if verbs, known := browserVerbs[s.Action]; known {
		did = v.Text(verbs[tense])
	}
	if s.Target != "" {
		did += " " + s.Target
	}
	switch {
	case s.Opens():
		return v.Sprintf("%s %s in the browser", did, s.URL)
	case s.URL == "":
		return did
	}
	return v.Sprintf("%s on %s", did, s.Recipient())
}
