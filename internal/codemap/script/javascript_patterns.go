package script

import "slices"

func (p *javascript) parameters(first chain) { p.parametersOf(nil, first) }

func (p *javascript) parametersOf(class *binding, value chain) {
	p.each(func() {
		first, isField := p.at, false
		p.skipDecorators()
		p.decorators(first)
		for p.is("public", "private", "protected", "readonly", "override") && p.peek(1).kind == word {
			p.next()
			isField = class != nil
		}
		p.accept("...")
		parts, whole := p.pattern(nil), &binding{value: value}
		if value = (chain{}); isField && len(parts) == 1 {
			p.attribute(class, parts[0].name, first, func(field *binding) {
				p.initializer(whole)
				field.suggest(whole.value)
			})
		} else {
			p.initializer(whole)
		}
		for _, part := range parts {
			p.bindPart(p.scope.bind(part.name.text), part, whole.value)
		}
	})
}

// A part is a name that a pattern binds, with the steps from the whole to it.
type part struct {
	name  token
	steps []step
}

func (p *javascript) pattern(steps []step) (parts []part) {
	within := func(s step) {
		parts = append(parts, p.pattern(append(slices.Clip(steps), s))...)
		if p.accept("=") {
			p.assignment()
		}
	}
	switch t := p.peek(0); {
	case t.kind == word:
		return []part{{p.next(), steps}}
	case len(steps) > longestChain:
		p.next()
	case p.is("["):
		p.each(func() {
			p.accept("...")
			within(step{op: opElement})
		})
	case p.is("{"):
		p.each(func() {
			key := p.peek(0)
			if p.accept("...") {
				parts = append(parts, p.pattern(steps)...)
				return
			}
			if p.token(p.after(p.at)).text == ":" {
				p.key()
				p.next()
			}
			within(member(key))
		})
	}
	return parts
}

// bindPart gives a name its part of a value. Taken from a module, or from what a function returns, it stands for that.
func (p *javascript) bindPart(b *binding, part part, whole chain) {
	value := whole.then(part.steps...)
	isImport := len(whole.steps) > 0 && whole.steps[0].op == opModule &&
		!slices.ContainsFunc(value.steps[1:], func(s step) bool { return s.op != opMember })
	if isImport {
		alias(b, value)
		p.importing(value, min(len(whole.steps), len(value.steps)))
		return
	}
	p.mention(value, len(whole.steps))
	b.suggest(value)
}
