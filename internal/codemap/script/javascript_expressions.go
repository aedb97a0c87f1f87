package script

import (
	"slices"

	"steward/internal/codemap/outline"
)

func (p *javascript) expression() chain {
	value := p.assignment()
	for p.accept(",") {
		value = p.assignment()
	}
	return value
}

// assignment parses an expression without commas. It returns the value of a single operand, or of the first of several alternatives.
func (p *javascript) assignment() chain {
	if !p.descend() {
		return chain{}
	}
	defer p.ascend()
	value := p.operand()
	for {
		switch t := p.peek(0); {
		case p.accept("="):
			assigned := p.assignment()
			if value.spells("*") {
				if b := p.scope.lookUp(value.lastName()); b != nil {
					b.suggest(assigned)
				}
			}
			return assigned
		case p.accept("?"):
			if value = p.assignment(); p.accept(":") {
				p.operand()
			}
		case p.accept("||", "??"):
			p.operand()
		case p.is("as", "satisfies") && !t.fresh:
			if p.next(); !p.accept("const") {
				if asserted := p.typeOf(); t.text == "as" {
					value = asserted
				}
			}
		case p.is("in", "instanceof"), t.kind == operator && !p.is(",", ";", ":", "@", "=>"):
			if p.next(); t.text == ">" {
				p.acceptAll(">", "=")
			}
			p.operand()
			value = chain{}
		default:
			return value
		}
	}
}

func (p *javascript) operand() chain {
	p.acceptAll("!", "-", "+", "~", "++", "--", "...", "*", "typeof", "void", "delete", "await", "yield")
	if p.functionAt(p.at) {
		return p.trailers(p.functionValue(), 0, false)
	}
	constructs := p.accept("new")
	var value chain
	switch t := p.peek(0); {
	case p.is("require", "import") && p.peek(1).text == "(" && p.peek(2).kind == quoted && p.peek(3).kind == closer:
		value = p.module(unquote(p.peek(2).text), t.line)
		p.importing(value, 0)
		p.at += 4
	case p.accept("class"):
		b := &binding{}
		if p.peek(0).kind == word && !p.is("extends", "implements") {
			p.next()
		}
		p.class(b)
		value = chain{start: b}
	case p.accept("this"):
		value = chain{start: p.scope.class}.as(opInstance)
	case p.accept("super"):
		if value = (chain{start: p.scope.class}).as(opSuper); p.is("(") {
			value = value.then(step{opMember, t.line, "constructor"})
			return p.trailers(value, 0, false)
		}
	case p.accept("null", "undefined"):
	case t.kind == word:
		return p.trailers(p.name(p.next()), 0, constructs)
	case p.is("("):
		p.inside(func() { p.repeat(func() { value = p.assignment() }) })
	case p.is("{"):
		value = p.object(p.at == p.namedAt)
	case t.kind == opener:
		p.arguments()
		value = builtIn()
	case t.kind == quoted || t.kind == literal:
		p.next()
		value = builtIn()
	case p.is("<") && p.typed && p.descend(): // an assertion in the old style
		defer p.ascend()
		p.typeArguments()
		return p.operand()
	default:
		return value
	}
	return p.trailers(value, len(value.steps), constructs)
}

// trailers parses the members, calls and subscripts after a value, whose first steps are covered already.
func (p *javascript) trailers(value chain, covered int, constructs bool) chain {
	for {
		if len(value.steps) > longestChain {
			p.mention(value, covered)
			value, covered = chain{}, 0
		}
		switch t := p.peek(0); {
		case p.is(".", "?.") && p.peek(1).kind == word:
			p.next()
			value = value.then(member(p.next()))
		case p.is("?."), p.is("!", "++", "--") && !t.fresh:
			p.next()
		case p.is("(", template):
			p.call(value)
			if value = value.then(step{op: opCall}); constructs {
				value, constructs = value.then(step{op: opNew}), false
			}
		case p.is("["):
			p.arguments()
			value = value.then(step{op: opElement})
		case p.is("<") && p.typed && p.typeArgumentsFollow():
			p.typeArguments()
		default:
			if constructs {
				value = value.then(step{op: opCall}, step{op: opNew})
			}
			p.mention(value, covered)
			return value
		}
	}
}

func (p *javascript) arguments() { p.each(func() { p.assignment() }) }

// call parses the arguments of callee. A test that it defines becomes a symbol.
func (p *javascript) call(callee chain) {
	visitors := []string{"map", "flatMap", "forEach", "filter", "find", "findLast", "findIndex", "some", "every"}
	if last := len(callee.steps) - 1; last > 0 && slices.Contains(visitors, callee.lastName()) {
		callee.steps = callee.steps[:last]
		p.element, p.elementAt = callee.as(opElement), p.at+1
	} else if title := p.peek(1); p.file.Test && title.kind == quoted && (callee.spells("it") || callee.spells("test")) {
		p.declare(&binding{}, title, outline.Function, p.at-1, p.arguments).Test = true
		return
	}
	p.arguments()
}

// functionAt reports whether a function or an arrow begins at a token.
func (p *javascript) functionAt(i int) bool {
	if p.token(i).text == "async" && p.token(i+1).text != "=>" {
		i++
	}
	if p.token(i).text == "<" {
		i = p.afterAngles(i)
	}
	t, after := p.token(i), p.after(i)
	switch {
	case t.text == "function":
		return true
	case t.kind != word && t.text != "(":
		return false
	case t.text != "(" || p.token(after).text != ":" || !p.typed:
		return p.token(after).text == "=>"
	}
	// What follows the colon is a result's type, or else the last part of a conditional.
	for i, n := after+1, 0; n < farthest; n++ {
		switch t := p.token(i); {
		case t.text == "=>":
			return true
		case t.text == "<":
			i = p.afterAngles(i)
		case t.kind == none || t.kind == operator && t.text != "." && t.text != "|" && t.text != "&", t.kind == word && t.fresh:
			return false
		default:
			i = p.after(i)
		}
	}
	return false
}

// functionValue parses a function or an arrow.
func (p *javascript) functionValue() chain {
	b, element := &binding{}, chain{}
	if p.at == p.elementAt {
		element = p.element
	}
	if p.peek(1).text != "=>" {
		p.accept("async")
	}
	if !p.accept("function") {
		p.functionWith(b, nil, element)
		return chain{start: b}
	}
	p.accept("*")
	p.in(p.scope.child(), func() {
		if p.peek(0).kind == word {
			p.scope.bind(p.next().text)
		}
		p.function(b, nil)
	})
	return chain{start: b}
}

// function parses what follows a function's name. class is set for a constructor, whose parameters may declare fields.
func (p *javascript) function(b, class *binding) { p.functionWith(b, class, chain{}) }

func (p *javascript) functionWith(b, class *binding, element chain) {
	body := p.scope.child()
	body.hoists, body.returns, b.isFunction = true, b, true
	p.in(body, func() {
		if p.typeParameters(); p.peek(0).kind == word {
			body.bind(p.next().text).suggest(element)
		} else if p.is("(") {
			p.parametersOf(class, element)
		}
		if p.accept(":") {
			b.result = p.typeOf()
		}
		arrow := p.accept("=>")
		b.headEnd = p.tokens[p.at-1].end
		if p.is("{") {
			p.each(p.statement)
		} else if arrow {
			if value := p.assignment(); b.result.isUnknown() {
				b.result = value
			}
		}
	})
}

// key parses the name of a property, which is no word if it is computed.
func (p *javascript) key() token {
	name := p.peek(0)
	if p.is("[") {
		p.arguments()
	} else {
		p.next()
	}
	return name
}

func isName(t token) bool { return t.kind == word || t.kind == quoted && unquote(t.text) != "" }

// object parses a literal. If it is named, its properties are symbols.
func (p *javascript) object(named bool) chain {
	object := &binding{members: &scope{}}
	p.each(func() {
		first := p.at
		if p.accept("...") {
			object.bases = append(object.bases, p.assignment())
			return
		}
		p.modifiers("async", "get", "set", "*")
		name := p.key()
		b := object.members.bind(unquote(name.text))
		parse := func(*binding) { p.assignTo(b) }
		switch {
		case p.is("(", "<"):
			inner := p.scope.child()
			inner.class = object
			parse = func(*binding) { p.in(inner, func() { p.function(b, nil) }) }
		case !p.accept(":"):
			alias(b, p.name(name))
			p.mention(p.name(name), 0)
			return
		case p.peek(0).kind == word && (p.peek(1).text == "," || p.peek(1).kind == none) && p.owner == "":
			alias(b, p.assignment()) // as in module.exports = {a: b}
			return
		}
		if named && isName(name) {
			p.valued(b, name, outline.Field, first, parse)
		} else {
			parse(b)
		}
	})
	return chain{start: object}
}

// modifiers passes over those that come before a member's name, and returns them.
func (p *javascript) modifiers(all ...string) (found []string) {
	for next := p.peek(1); p.is(all...) && (isName(next) || next.text == "[" || next.text == "*"); next = p.peek(1) {
		found = append(found, p.next().text)
	}
	return found
}
