package a2ui

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// token matches what an expression starts with: a string in either quotes, or else a number, a path or a name.
var token = regexp.MustCompile(`^(?s:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[\w/.-]+)`)

var (
	escaped  = regexp.MustCompile(`(?s)\\.`)
	controls = map[string]string{`\n`: "\n", `\t`: "\t", `\r`: "\r"}
	keywords = map[string]any{"true": true, "false": false, "null": ""}
)

// parseTemplate splits formatString's value into literals, bindings and calls, in the form that they have in JSON.
func parseTemplate(source string) (parts []any, err error) {
	p := parser{rest: source}
	for p.rest != "" {
		before, after, found := strings.Cut(p.rest, "${")
		if plain, isEscaped := strings.CutSuffix(before, `\`); found && isEscaped {
			parts, p.rest = append(parts, plain+"${"), after
			continue
		}
		if parts, p.rest = append(parts, before), p.rest[len(before):]; !found {
			break
		}
		part, ok := p.expression(0)
		if !ok {
			return nil, fmt.Errorf("cannot read the expression at %s; write ${/path} or ${name(arg: ${/path}, other: 'text')}, "+
				"with paths in ASCII and no arithmetic", show("${"+after))
		}
		parts = append(parts, part)
	}
	return parts, nil
}

type parser struct{ rest string }

func (p *parser) take(prefix string) (ok bool) {
	p.rest, ok = strings.CutPrefix(strings.TrimLeft(p.rest, " \t\r\n"), prefix)
	return ok
}

func (p *parser) token() string {
	p.take("")
	word := token.FindString(p.rest)
	p.rest = p.rest[len(word):]
	return word
}

func (p *parser) expression(depth int) (value any, ok bool) {
	if depth > MaxDepth {
		return nil, false
	}
	if p.take("${") {
		value, ok = p.expression(depth + 1)
		return value, ok && p.take("}")
	}
	switch word := p.token(); {
	case word == "":
		return nil, false
	case word[0] == '\'' || word[0] == '"':
		return escaped.ReplaceAllStringFunc(word[1:len(word)-1], unescape), true
	case '0' <= word[0] && word[0] <= '9':
		number, err := strconv.ParseFloat(word, 64)
		return number, err == nil && strings.Trim(word, "0123456789.") == ""
	case keywords[word] != nil:
		return keywords[word], true
	case p.take("("):
		return p.call(word, depth)
	default:
		return object{"path": word}, true
	}
}

func (p *parser) call(name string, depth int) (call any, ok bool) {
	args := object{}
	for !p.take(")") {
		key := p.token()
		if !p.take(":") {
			return nil, false
		}
		if args[key], ok = p.expression(depth + 1); !ok {
			return nil, false
		}
		p.take(",")
	}
	return object{"call": name, "args": args}, true
}

func unescape(pair string) string {
	if control, ok := controls[pair]; ok {
		return control
	}
	return pair[1:]
}
