package mcp

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/lazy"
	"steward/internal/phrase"
	"steward/protocol"
)

// A scalar is text that may be written as a number or a truth value.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if bytes.ContainsAny(data[:1], `"[{n`) {
		return json.Unmarshal(data, (*string)(s))
	}
	*s = scalar(data)
	return nil
}

type entry struct {
	Type, Transport, TransportType string
	Command, Cwd                   string
	URL, ServerURL, HTTPURL        string
	Args                           []scalar
	Env, Headers                   map[string]scalar
	OAuth                          config.MCPClient
	Timeout                        float64
	Disabled                       bool
	Enabled                        *bool
}

func readEntry(name string, value json.RawMessage) (c candidate, err error) {
	var e entry
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(value, &e)); ok && object(value) != nil {
		return c, i18n.Errorf("%q has the wrong kind of value; args is a list of texts, and env and headers give a text for each name",
			strings.ToLower(mistyped.Field))
	}
	if name == "" || utf8.RuneCountInString(name) > maxNameLength || phrase.Visible(name) != name {
		return c, i18n.Errorf("its name must have 1 to %d visible characters", maxNameLength)
	}
	c.Name, c.Off = name, e.Disabled || e.Enabled != nil && !*e.Enabled
	if c.Seconds = max(e.Timeout, 0); c.Seconds > maxSeconds { // some clients count milliseconds
		c.Seconds = min(c.Seconds/1000, maxSeconds)
	}
	address := strings.TrimSpace(cmp.Or(e.URL, e.ServerURL, e.HTTPURL))
	if c.Transport, err = e.transport(address); err != nil {
		return c, err
	}
	known := "type transport transportType timeout disabled enabled name description "
	if c.Transport == protocol.MCPStdio {
		known += "command args env cwd"
		c.Command, c.Args = e.words()
		c.Env, c.Folder = texts(e.Env), e.Cwd
		c.warnOfWords()
	} else {
		known += "url serverUrl httpUrl headers oauth"
		c.URL, c.Headers, c.OAuth = address, texts(e.Headers), e.OAuth
	}
	c.warnOfUnused(object(value), strings.Fields(known))
	return c, nil
}

func (e entry) transport(address string) (protocol.MCPTransport, error) {
	named := cmp.Or(e.Type, e.Transport, e.TransportType)
	kind := strings.ToLower(strings.NewReplacer("-", "", "_", "").Replace(named))
	isProgram := strings.TrimSpace(e.Command) != ""
	switch {
	case isProgram == (address != ""):
		return "", i18n.New(`it needs either a "command" or a "url"`)
	case isProgram && slices.Contains([]string{"", "stdio", "local"}, kind):
		return protocol.MCPStdio, nil
	case !isProgram && (kind == "sse" || kind == "" && strings.HasSuffix(address, "/sse")):
		return protocol.MCPSSE, nil
	case !isProgram && slices.Contains([]string{"", "http", "streamablehttp", "remote"}, kind):
		return protocol.MCPHTTP, nil
	}
	return "", i18n.Errorf("its type is %.30q, but must be stdio with a command, or http or sse with a url", named)
}

// words returns the program and its arguments. "cmd /c" is dropped: Steward runs batch files itself, and keeps their arguments text.
func (e entry) words() (program string, args []string) {
	words := []string{strings.TrimSpace(e.Command)}
	for _, arg := range e.Args {
		words = append(words, string(arg))
	}
	words = splitLine(words)
	if len(words) > 2 && regexp.MustCompile(`(?i)(^|\\)cmd(\.exe)? /c$`).MatchString(words[0]+" "+words[1]) {
		words = splitLine(words[2:])
	}
	return words[0], words[1:]
}

// splitLine takes apart a whole command that was given as one word. A path may hold spaces, and so stays whole unless it is quoted.
func splitLine(words []string) []string {
	first, _, spaced := strings.Cut(strings.TrimSpace(words[0]), " ")
	if !strings.HasPrefix(first, `"`) && (!spaced || strings.ContainsAny(first, `/\`)) {
		return words
	}
	line := regexp.MustCompile(`(?:"[^"]*"|\S)+`).FindAllString(words[0], -1)
	for i, word := range line {
		line[i] = strings.ReplaceAll(word, `"`, "")
	}
	return append(line, words[1:]...)
}

var forShell = lazy.Regexp(`^(&&?|\|\|?|2?>)$|%[A-Za-z_]\w{2,}%`)

// warnOfWords tells of arguments that count on a shell, or on variables that a server does not inherit.
func (c *candidate) warnOfWords() {
	program := strings.TrimSuffix(c.Command, ".exe")
	isContainer := strings.HasSuffix(program, "docker") || strings.HasSuffix(program, "podman")
	for i, arg := range c.Args {
		_, isSet := c.Env[arg]
		switch found := forShell().FindString(arg); {
		case found != "":
			c.warnings = append(c.warnings, i18n.Sprintf("No shell reads the arguments, so %.60s stays text. Write a variable as ${env:NAME}, and a folder as cwd.", found))
		case isContainer && i > 0 && (c.Args[i-1] == "-e" || c.Args[i-1] == "--env") && !isSet && !strings.ContainsAny(arg, "=$"):
			c.warnings = append(c.warnings, i18n.Sprintf("The container will not get %.60s, since env does not set it.", arg))
		}
	}
}

func texts(values map[string]scalar) map[string]string {
	converted := map[string]string{}
	for name, value := range values {
		converted[name] = string(value)
	}
	return converted
}

func (c *candidate) warnOfUnused(given members, known []string) {
	var unused []string
	for _, key := range slices.Sorted(maps.Keys(given)) {
		switch value := strings.Join(strings.Fields(string(given[key])), ""); {
		case slices.Contains(known, key) || slices.Contains([]string{"[]", "{}", "false", "null"}, value):
		case key == "autoApprove" || key == "alwaysAllow" || key == "trust":
			c.warnings = append(c.warnings, i18n.Sprintf("%q grants nothing here: each tool asks until you allow it on a card.", key))
		default:
			unused = append(unused, phrase.Clip(key, maxNameLength))
		}
	}
	if unused != nil {
		c.warnings = append(c.warnings, i18n.Sprintf("Steward does not use %s.", phrase.List(phrase.Some(unused, 5))))
	}
}
