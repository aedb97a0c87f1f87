package mcp

import (
	"maps"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/protocol"
)

func invalid(err error) error {
	return protocol.Errorf(protocol.CodeInvalid, "%s", phrase.Sentence(i18n.Explain(err)))
}

// Folders are those that a preview warns of.
type Folders struct {
	// Granted are those that tasks can change.
	Granted []string
	// LocalOnly are those that never leave this PC.
	LocalOnly []string
}

// Preview says what [Hub.Add] would store. It runs and stores nothing.
func (h *Hub) Preview(paste protocol.MCPPaste, folders Folders) (protocol.MCPPreview, error) {
	candidates, inputs, err := parse(paste)
	if err != nil {
		return protocol.MCPPreview{}, invalid(err)
	}
	stored, err := config.MCPServers(h.options.Home)
	preview := protocol.MCPPreview{Inputs: inputs}
	for _, c := range candidates {
		preview.Servers = append(preview.Servers, protocol.MCPCandidate{
			Name: c.Name, Launch: describe(c.MCPLaunch), Off: c.Off, Replaces: slices.ContainsFunc(stored, named(c.Name)),
			Warnings: append(cautions(masked(c.MCPLaunch), folders), c.warnings...),
		})
	}
	return preview, err
}

func cautions(l config.MCPLaunch, folders Folders) (warnings []string) {
	if l.Transport != protocol.MCPStdio {
		address, err := url.Parse(l.URL)
		if err != nil || address.Scheme != "http" || address.Hostname() == "localhost" {
			return nil
		}
		if ip, _ := netip.ParseAddr(address.Hostname()); ip.IsLoopback() {
			return nil
		}
		return []string{i18n.Text("Its address begins with http, so others on the network can read what is sent, keys too.")}
	}
	warnings = []string{i18n.Text("This program is not confined: it can do all that you can, and Steward cannot undo it. Add it only if you trust its source.")}
	program, err := findProgram(l)
	if err != nil {
		warnings = append(warnings, i18n.Sprintf("It cannot start as things are: %v.", err))
	}
	for _, word := range slices.Concat([]string{program}, l.Args, slices.Sorted(maps.Values(l.Env))) {
		if word != "" {
			warnings = append(warnings, folders.cautions(within(folderOf(l), word))...)
		}
	}
	return warnings
}

// cautions warn of a word of a command that is the path of something in the folders.
func (f Folders) cautions(path string) (warnings []string) {
	if slices.ContainsFunc(f.Granted, func(folder string) bool { return pathguard.Within(folder, path) }) {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			warnings = append(warnings, i18n.Sprintf("%s is in a granted folder, so a task could change what this server runs.", path))
		}
	}
	if marked := (pathguard.LocalOnly{Folders: f.LocalOnly}).Touching(path); marked != "" {
		warnings = append(warnings, i18n.Sprintf("It is given %s, which you marked as never leaving this PC. Steward cannot hold a server to that.", marked))
	}
	return warnings
}

func describe(l config.MCPLaunch) protocol.MCPLaunch {
	l = masked(l)
	told := protocol.MCPLaunch{Transport: l.Transport, URL: phrase.Exact(l.URL), Variables: listed(l.Env), Headers: listed(l.Headers)}
	if l.Transport != protocol.MCPStdio {
		return told
	}
	var words []string
	for _, word := range append([]string{l.Command}, l.Args...) {
		if word == "" || strings.ContainsAny(word, ` "`) {
			word = `"` + strings.ReplaceAll(word, `"`, `\"`) + `"`
		}
		words = append(words, phrase.Exact(word))
	}
	told.Command, told.Folder = strings.Join(words, " "), folderOf(l)
	told.Program, _ = findProgram(l) // a warning or the server's problem says why there is none
	return told
}

func listed(values map[string]string) (list []protocol.MCPValue) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		list = append(list, protocol.MCPValue{Name: phrase.Exact(name), Value: phrase.Exact(values[name])})
	}
	return list
}

// Describe returns the server as people are shown it.
func (s Server) Describe() protocol.MCPServer {
	told := protocol.MCPServer{Name: s.Name, Launch: describe(s.MCPLaunch), SignedIn: !s.SignedIn.IsZero(), Tools: []protocol.MCPTool{}}
	var problem error
	if told.State, problem = s.link.state(); s.Off {
		told.State = protocol.MCPOff
	} else if problem != nil {
		told.Problem = phrase.Sentence(i18n.Explain(problem))
	}
	for _, tool := range s.Listing().Tools {
		described := protocol.MCPTool{Name: tool.Name, Alias: tool.Alias, Title: tool.Title, Description: tool.Description, Problem: tool.Problem}
		if s.Granted(tool) {
			described.Granted = new(s.Grants[tool.Name].At)
		}
		told.Tools = append(told.Tools, described)
	}
	// A grant outlasts its tool's absence, and must be within the user's reach meanwhile.
	for _, name := range slices.Sorted(maps.Keys(s.Grants)) {
		if !slices.ContainsFunc(told.Tools, func(t protocol.MCPTool) bool { return t.Name == name }) {
			told.Tools = append(told.Tools, protocol.MCPTool{
				Name: name, Alias: aliasOf(s.Group(), name), Title: name, Granted: new(s.Grants[name].At),
				Problem: i18n.Text("The server does not list it at present."),
			})
		}
	}
	return told
}
