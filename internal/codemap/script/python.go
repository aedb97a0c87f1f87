package script

import (
	"slices"
	"strings"

	"steward/internal/codemap/outline"
)

// python parses statements. Only functions and classes have scopes, so other blocks need no nesting.
type python struct {
	parser
	self string // the name of the current method's first parameter
}

// block parses the lines that are indented by more than outer.
func (p *python) block(outer int32) {
	first := -1 // the line of the next declaration's first decorator
	for p.at < p.end && p.peek(0).indent > outer {
		if first < 0 {
			first = p.at
		}
		keyword := p.peek(1).text
		if keyword == "async" {
			keyword = p.peek(2).text
		}
		switch {
		case keyword == "@":
			p.next() // it is parsed as part of what it decorates
			continue
		case (keyword == "def" || keyword == "class") && p.descend():
			p.declaration(first)
			p.ascend()
		default:
			p.each(p.statement)
		}
		first = -1
	}
}

func (p *python) declaration(first int) {
	line, at := p.at, p.at+1
	if p.token(at).text == "async" {
		at++
	}
	isClass, name := p.token(at).text == "class", p.token(at+1)
	if name.kind != word {
		p.file.Broken = true
		p.next()
		return
	}
	b, kind := p.scope.bind(name.text), outline.Function
	if isClass {
		kind = outline.Class
	} else if p.scope.private {
		kind = outline.Method
	}
	s := p.declare(b, name, kind, first, func() {
		var decorators []string
		for p.at = first; p.at < line; {
			p.inside(func() {
				p.next()
				decorators = append(decorators, p.expression().lastName())
			})
		}
		outer, self, body := p.scope, p.self, p.scope.child()
		p.inside(func() {
			if p.at = at + 2; p.is("[") {
				p.next() // type parameters
			}
			if isClass {
				p.classHead(b, body)
			} else {
				p.functionHead(b, body, decorators)
			}
			b.headEnd = p.tokens[p.at-1].end
			p.file.Broken = !p.accept(":") || p.file.Broken
			p.scope = body
			p.repeat(p.statement)
		})
		p.block(p.tokens[line].indent)
		p.scope, p.self = outer, self
	})
	s.Test = p.file.Test && !isClass && p.scope.returns == nil && strings.HasPrefix(s.Name, "test")
}

func (p *python) classHead(b *binding, body *scope) {
	body.private, body.class = true, b
	if b.members != nil { // declared again, as in the other branch of an if
		b.members.bind("")
		body.names = b.members.names
	}
	b.members, b.isClass, b.value, p.self = body, true, chain{}, ""
	p.file.heirs = append(p.file.heirs, b)
	if !p.is("(") {
		return
	}
	p.each(func() {
		if p.peek(1).text == "=" {
			p.argument()
			return
		}
		base := p.expression()
		if last := len(base.steps) - 1; last > 0 && base.steps[last].op == opElement { // Base[T]
			base.steps = base.steps[:last]
		}
		if !base.spells("object") {
			b.bases = append(b.bases, base)
		}
	})
}

func (p *python) functionHead(b *binding, body *scope, decorators []string) {
	isProperty := slices.ContainsFunc(decorators, func(d string) bool { return strings.HasSuffix(d, "property") || d == "setter" || d == "deleter" })
	wantsSelf := p.scope.private && !slices.Contains(decorators, "staticmethod")
	if p.scope.private {
		p.self = ""
	}
	body.returns = b
	p.each(func() {
		if p.accept("*", "**") || p.peek(0).kind != word {
			wantsSelf = false
		}
		if p.peek(0).kind != word {
			return
		}
		name := p.next().text
		parameter := body.bind(name)
		if wantsSelf {
			p.self, parameter.value, wantsSelf = name, chain{start: p.scope.class}, false
			if name != "cls" && !slices.Contains(decorators, "classmethod") {
				parameter.value = parameter.value.as(opInstance)
			}
		}
		if p.accept(":") {
			parameter.suggest(p.annotation())
		}
		if p.accept("=") {
			p.expression()
		}
	})
	var result chain
	if p.accept("->") {
		result = p.annotation()
	}
	if isProperty {
		b.suggest(result)
	} else {
		b.isFunction, b.result, b.value = true, result, chain{}
	}
}

func (p *python) statement() {
	switch {
	case p.accept("import"):
		p.imports()
	case p.is("from"):
		p.importsFrom()
	case p.is("global", "nonlocal"):
		p.outerNames()
	case p.accept("return"):
		if value, function := p.expressions(), p.scope.returns; function != nil && function.result.isUnknown() {
			function.result = value
		}
	case p.accept("for"):
		p.loop()
	case p.is("with", "except"):
		p.clauses()
	case p.accept("if", "elif", "while", "assert", "del", "raise"):
		p.file.Program = p.file.Program || p.is("__name__") && unquote(p.peek(2).text) == "__main__"
		p.expressions()
		p.accept("from")
	case p.accept("else", "try", "finally", "async", "pass", "break", "continue", ":"):
	case p.is("match", "case") && p.peek(1).kind != operator && p.token(p.end-1).text == ":":
		p.next()
		p.expressions()
	case p.is("type") && p.peek(1).kind == word:
		first, name := p.at, p.peek(1)
		p.at += 2
		p.declare(p.scope.bind(name.text), name, outline.Type, first, func() {
			p.accept("[")
			p.accept("=")
			p.annotation()
		})
	default:
		p.assignment()
	}
}

// dotted parses a module's name, with the dots that make it relative.
func (p *python) dotted() string {
	var name strings.Builder
	for wanted := true; p.is(".", "...") || wanted && p.peek(0).kind == word && !p.is("import"); {
		wanted = p.peek(0).kind != word
		name.WriteString(p.next().text)
	}
	return name.String()
}

func (p *python) imports() {
	for more := true; more; more = p.accept(",") {
		line, name := p.peek(0).line, p.dotted()
		p.importing(p.module(name, line), 0)
		if p.accept("as") {
			alias(p.scope.bind(p.next().text), p.module(name, line))
		} else {
			top, _, _ := strings.Cut(name, ".")
			alias(p.scope.bind(top), p.module(top, line))
		}
	}
}

func (p *python) importsFrom() {
	line := p.next().line
	from := p.module(p.dotted(), line)
	p.importing(from, 0)
	one := func() {
		name := p.next()
		if name.text == "*" {
			p.file.top.stars = append(p.file.top.stars, from)
			return
		}
		imported := from.then(member(name))
		if p.importing(imported, 1); p.accept("as") {
			name = p.next()
		}
		alias(p.scope.bind(name.text), imported)
	}
	if p.accept("import"); p.is("(") {
		p.each(one)
		return
	}
	for more := true; more && p.peek(0).kind != none; more = p.accept(",") {
		one()
	}
}

func (p *python) outerNames() {
	outer := p.file.top
	if p.next().text == "nonlocal" {
		outer = p.scope.parent
	}
	for more := true; more && p.peek(0).kind == word; more = p.accept(",") {
		if name := p.next(); p.scope != p.file.top {
			alias(p.scope.bind(name.text), chain{scope: outer, steps: p.name(name).steps})
		}
	}
}

// clauses parses the head of a with or an except.
func (p *python) clauses() {
	catches := p.next().text == "except"
	one := func() {
		value := p.expression()
		if catches {
			value = value.as(opInstance)
		}
		if p.accept("as") {
			p.target(value)
		}
	}
	if p.is("(") && p.token(p.after(p.at)).text == ":" {
		p.each(one)
		return
	}
	for more := true; more; more = p.accept(",") {
		one()
	}
}

// loop parses what follows a for, in a statement or a comprehension.
func (p *python) loop() {
	if p.peek(1).text != "in" {
		p.targets()
		p.accept("in")
		p.expression()
		return
	}
	b := p.scope.bind(p.next().text)
	p.next()
	b.suggest(p.expression().as(opElement))
}
