package shellrule

import (
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// words expands braces, and splits at the blanks that are not quoted.
func (b bash) words(list []*syntax.Word) (words []word) {
	for _, written := range list {
		for _, each := range b.braces(written) {
			for _, field := range b.expand(each, true).items() {
				if field.text != "" || len(each.Parts) == 1 && !splits(each.Parts[0]) {
					words = append(words, field)
				}
			}
		}
	}
	return words
}

func (b bash) braces(written *syntax.Word) (expanded []*syntax.Word) {
	opened := 0
	for _, part := range written.Parts {
		if literal, ok := part.(*syntax.Lit); ok {
			opened += strings.Count(literal.Value, "{")
		}
	}
	if opened > maxDepth {
		b.giveUp()
	}
	split := *written
	if opened > maxDepth || !syntax.SplitBraces(&split) {
		return []*syntax.Word{written}
	}
	for each, err := range expand.BracesSeq(&expand.Config{}, &split) {
		if err != nil || len(expanded) == maxBraces || !b.afford(int(written.End().Offset()-written.Pos().Offset())) {
			return append(expanded, &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: unknown}}})
		}
		expanded = append(expanded, each)
	}
	return expanded
}

func splits(part syntax.WordPart) bool {
	switch part.(type) {
	case *syntax.ParamExp, *syntax.CmdSubst:
		return true
	}
	return false
}

func (b bash) value(written *syntax.Word) word { return b.expand(written, false) }

func (b bash) expand(written *syntax.Word, split bool) word {
	parts := make([]word, len(written.Parts))
	for i, part := range written.Parts {
		parts[i] = b.part(part)
		if literal, ok := part.(*syntax.Lit); ok && i == 0 && strings.HasPrefix(literal.Value, "~") {
			parts[i].text = b.tilde(parts[i].text)
		}
		if split && splits(part) {
			parts[i].text = strings.Map(breakAtBlank, parts[i].text)
		}
	}
	return join(parts, "")
}

func breakAtBlank(r rune) rune {
	if strings.ContainsRune(" \t\n", r) {
		return []rune(itemBreak)[0]
	}
	return r
}

func (b bash) tilde(text string) string {
	user, _, _ := strings.Cut(text[1:], "/")
	switch rest := text[1+len(user):]; {
	case user == "":
		return homeMark + rest
	case user == "+":
		return b.folder + rest
	case isLetter(user[0]) && !strings.ContainsAny(user, "*?."):
		return "/home/" + user + rest
	}
	return text
}

func (b bash) part(part syntax.WordPart) word {
	switch part := part.(type) {
	case *syntax.Lit:
		return word{text: dropBackslashes(part.Value, "")}
	case *syntax.SglQuoted:
		if part.Dollar {
			text, _, _ := strings.Cut(unescape(word{text: part.Value}).text, "\x00")
			return word{text: text}
		}
		return word{text: part.Value}
	case *syntax.DblQuoted:
		return b.quoted(part.Parts, "$`\\\"")
	case *syntax.CmdSubst:
		printed := b.subshell(part.Stmts)
		return word{strings.TrimRight(printed.text, "\n"), printed.traits&lasting | guessed}
	case *syntax.ProcSubst:
		return b.subshell(part.Stmts).with(piped)
	case *syntax.ParamExp:
		if part.Param == nil {
			break
		}
		value, within := b.variable(part.Param.Value), b.inside(part)
		if keepsValue(part) {
			return value.with(within.traits)
		}
		return madeFrom(value, within)
	}
	return b.inside(part)
}

// keepsValue reports whether an expansion gives a variable that is set as it is.
func keepsValue(p *syntax.ParamExp) bool {
	if p.Excl || p.Length || p.Index != nil || p.Slice != nil || p.Repl != nil {
		return false
	}
	return p.Exp == nil || among(p.Exp.Op.String(), "- :- ? :? = :=")
}

func (b bash) quoted(list []syntax.WordPart, escapable string) word {
	parts := make([]word, len(list))
	for i, part := range list {
		if literal, ok := part.(*syntax.Lit); ok {
			parts[i].text = dropBackslashes(literal.Value, escapable)
		} else {
			parts[i] = b.part(part)
		}
	}
	return join(parts, "")
}

// dropBackslashes drops those before an escapable character, or before any if none is given.
func dropBackslashes(text, escapable string) string {
	var kept strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escapable == "" || strings.IndexByte(escapable, text[i+1]) >= 0) {
			i++
		}
		kept.WriteByte(text[i])
	}
	return kept.String()
}
