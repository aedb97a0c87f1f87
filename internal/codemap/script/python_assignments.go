package script

import (
	"strings"

	"steward/internal/codemap/outline"
)

func (p *python) targets() {
	for more := true; more && !p.is("in"); more = p.accept(",") {
		p.target(chain{})
	}
}

// target parses what is assigned to, other than by a plain assignment.
func (p *python) target(value chain) {
	p.accept("*")
	switch follower := p.token(p.after(p.at)); {
	case p.isAttribute() && p.peek(3).text != "." && p.peek(3).kind != opener:
		p.at += 3
		p.attribute(p.scope.class, p.peek(-1), p.at-3, func(b *binding) { b.suggest(value) })
	case follower.text == "." || follower.kind == opener:
		p.operand()
	case p.is("(", "["):
		p.each(func() { p.target(chain{}) })
	case p.peek(0).kind == word:
		p.variable(func(b *binding) { b.suggest(value) })
	}
}

func (p *python) isAttribute() bool {
	return p.self != "" && p.is(p.self) && p.peek(1).text == "." && p.peek(2).kind == word
}

// variable takes a name that is assigned to, and parses the rest. The first time in a module or class, that is a declaration.
func (p *python) variable(rest func(*binding)) {
	first := p.at
	name := p.next()
	b, kind := p.scope.bind(name.text), outline.Variable
	if b.symbol != nil || b.alias || p.scope != p.file.top && !p.scope.private {
		p.mention(p.name(name), 0)
		rest(b)
		return
	}
	if p.scope.private {
		kind = outline.Field
	} else if name.text == strings.ToUpper(name.text) {
		kind = outline.Constant
	}
	if p.token(first-1).text == logicalLine {
		first-- // which has the comment
	}
	p.declare(b, name, kind, first, func() { rest(b) })
}

// assignment parses a statement of expressions, and returns the value that is assigned.
func (p *python) assignment() (value chain) {
	if !p.descend() {
		return value
	}
	defer p.ascend()
	rest := func(b *binding) {
		if p.accept(":") {
			b.suggest(p.annotation())
		}
		if p.accept("=") {
			value = p.assignment()
			b.suggest(value)
		}
	}
	assigns := func(t token) bool { return t.text == "=" || t.text == ":" }
	switch {
	case p.peek(0).kind == word && !p.is("lambda") && assigns(p.peek(1)):
		p.variable(rest)
	case p.isAttribute() && assigns(p.peek(3)):
		p.at += 3
		p.attribute(p.scope.class, p.peek(-1), p.at-3, rest)
	case p.equalsFollows():
		p.targets()
		rest(&binding{})
	default:
		value = p.expressions()
	}
	return value
}

func (p *python) equalsFollows() bool {
	for i, n := p.at, 0; i < p.end && n < farthest; i, n = p.after(i), n+1 {
		if text := p.tokens[i].text; text == "=" || text == ";" || text == ":" || text == "lambda" {
			return text == "="
		}
	}
	return false
}
