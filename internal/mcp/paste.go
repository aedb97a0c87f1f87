package mcp

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tailscale/hujson"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/protocol"
)

// The limits of a configuration.
const (
	MaxPasteBytes = 1 << 20
	maxNesting    = 1000 // brackets that are open at once
	maxServers    = 50
	maxNameLength = 60
	maxSeconds    = 3600
)

type members = map[string]json.RawMessage

// A candidate is a server as it was pasted, with its secrets set apart.
type candidate struct {
	config.MCPServer
	secrets  []string
	warnings []string
}

// parse reads a configuration in the ways that other clients write one. It returns the inputs that it uses.
func parse(paste protocol.MCPPaste) (candidates []candidate, inputs []protocol.MCPInput, err error) {
	top, err := readJSON(paste.Text)
	if err != nil {
		return nil, nil, err
	}
	entries, declared := serversIn(top)
	switch {
	case isEntry(top):
		return nil, nil, i18n.Errorf("the server has no name; wrap it like this: %s", `{"mcpServers": {"NAME": {…}}}`)
	case len(entries) == 0:
		return nil, nil, i18n.Errorf("there is no server in this text; it should look like this: %s", `{"mcpServers": {"NAME": {"command": "…"}}}`)
	case len(entries) > maxServers:
		return nil, nil, errTooMany()
	}
	form := &form{declared: declared, given: paste.Inputs}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		c, err := readEntry(strings.TrimSpace(name), entries[name])
		if err == nil {
			err = c.conceal(form)
		}
		if err != nil {
			return nil, nil, i18n.Errorf("the server %.60q cannot be added: %w", name, err)
		}
		candidates = append(candidates, c)
	}
	return candidates, form.used, nil
}

func errTooMany() error { return i18n.Errorf("you can have %d servers at most", maxServers) }

// readJSON allows comments, trailing commas, a code fence, and members without their braces.
func readJSON(text string) (members, error) {
	if len(text) > MaxPasteBytes || nesting(text) > maxNesting {
		return nil, i18n.New("this text is too large or too deeply nested for a configuration")
	}
	text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	text = regexp.MustCompile("(?m)^```\\w*").ReplaceAllString(text, "")
	if regexp.MustCompile(`^(\s|//.*|/\*(?s:.*?)\*/)*"`).MatchString(text) {
		text = "{" + text + "\n}"
	}
	if strings.TrimSpace(text) == "" {
		return members{}, nil
	}
	value, err := hujson.Parse([]byte(text + "\n"))
	if err != nil { // a web page indents with spaces that do not break
		value, err = hujson.Parse([]byte(strings.ReplaceAll(text, "\u00a0", " ") + "\n"))
	}
	if err == nil {
		value.Standardize()
		return object(value.Pack()), namedTwice(value)
	}
	// The parser's own words are left out: they can quote a secret.
	line := cmp.Or(regexp.MustCompile(`\d+`).FindString(err.Error()), "1")
	switch {
	case strings.ContainsAny(text, "“”"):
		return nil, i18n.Errorf("line %s is not valid JSON; replace curly quotes with straight ones", line)
	case regexp.MustCompile(`[A-Za-z]:\\[^\\]`).MatchString(text):
		return nil, i18n.Errorf("line %s is not valid JSON; write each backslash of a path twice", line)
	}
	return nil, i18n.Errorf("line %s is not valid JSON; look there for a missing comma, quote or bracket", line)
}

// namedTwice finds two servers of one name, of which decoding would keep only the last.
func namedTwice(top hujson.Value) error {
	for value := range top.All() {
		within, ok := value.Value.(*hujson.Object)
		if !ok {
			continue
		}
		seen := map[string]bool{}
		for _, member := range within.Members {
			literal, _ := member.Name.Value.(hujson.Literal)
			name := strings.TrimSpace(literal.String())
			if seen[name] && (name == "mcpServers" || name == "servers" || isEntry(object(member.Value.Pack()))) {
				return i18n.Errorf("%.60q is there twice; give each server a name of its own, in one list", name)
			}
			seen[name] = true
		}
	}
	return nil
}

func nesting(text string) (deepest int) {
	depth := 0
	for _, c := range []byte(text) {
		switch c {
		case '{', '[':
			depth++
		case '}', ']':
			depth = max(depth-1, 0)
		}
		deepest = max(deepest, depth)
	}
	return deepest
}

// object returns the members of a value, or nil if it is no object.
func object(value json.RawMessage) (m members) {
	_ = json.Unmarshal(value, &m)
	return m
}

func isEntry(m members) bool {
	return slices.ContainsFunc([]string{"command", "url", "serverUrl", "httpUrl"}, func(key string) bool {
		return m[key] != nil && object(m[key]) == nil
	})
}

// serversIn finds the entries, which may be among an editor's other settings.
func serversIn(top members) (entries members, inputs []input) {
	_ = json.Unmarshal(top["inputs"], &inputs) // one that is not declared is asked for by its id
	for _, key := range []string{"mcpServers", "servers", "context_servers", "mcp"} {
		switch inner := object(top[key]); {
		case inner == nil || isEntry(inner):
		case key == "mcp":
			return serversIn(inner)
		default:
			return inner, inputs
		}
	}
	for _, value := range top {
		if isEntry(object(value)) {
			return top, nil
		}
	}
	return nil, nil
}

// slugOf returns a name in letters that every model server takes. It has no underscore, which ends it in a tool's name.
func slugOf(name string, taken func(string) bool) string {
	const longest = 20
	foreign := func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	slug := strings.Join(strings.FieldsFunc(strings.ToLower(name), foreign), "-")
	slug = strings.TrimRight(slug[:min(len(slug), longest)], "-")
	if slug == "" || taken(slug) {
		return cmp.Or(slug, "server") + "-" + hash(name)[:6]
	}
	return slug
}
