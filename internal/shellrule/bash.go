package shellrule

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxBraces is how many words of a brace expansion are spelled out.
const maxBraces = 64

// bash walks a syntax tree. Its methods return what a node prints, or its value.
type bash struct{ *reader }

// script takes the statements one by one, since bash runs those that come before a syntax error.
func (b bash) script(text string) word {
	var statements []*syntax.Stmt
	broken := false
	for statement, err := range syntax.NewParser().StmtsSeq(strings.NewReader(text)) {
		if broken = broken || err != nil; !broken { // StmtsSeq may go on after an error, so a break could panic
			statements = append(statements, statement)
		}
	}
	if broken || misread(text) {
		b.giveUp()
	}
	return b.statements(statements)
}

// misread finds where the parser and bash differ in a way that could hide a command. To bash,
// a carriage return is no blank, and a backslash at the end of a comment does not continue the line.
func misread(text string) (found bool) {
	if strings.Contains(text, "\r") {
		return true
	}
	if !strings.Contains(text, "\\\n") {
		return false
	}
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(strings.NewReader(text), "")
	if err != nil {
		return true
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		comment, ok := node.(*syntax.Comment)
		found = found || ok && strings.HasSuffix(comment.Text, "\\\n")
		return true
	})
	return found
}

func (b bash) statements(list []*syntax.Stmt) word {
	var printed []word
	for _, statement := range list {
		printed = append(printed, b.statement(statement))
	}
	if len(printed) > 1 {
		return madeFrom(printed...)
	}
	return at(printed, 0)
}

func (b bash) subshell(list []*syntax.Stmt) word {
	return b.apart(func() word { return b.statements(list) })
}

func (b bash) statement(statement *syntax.Stmt) word {
	if !b.afford(1) {
		return madeFrom()
	}
	if !statement.Background {
		return b.redirected(statement)
	}
	return b.apart(func() word {
		b.detached = true
		return b.redirected(statement)
	})
}

func (b bash) redirected(statement *syntax.Stmt) word {
	input := b.input
	var readers []*syntax.Stmt
	for _, redirect := range statement.Redirs {
		if process, ok := redirect.Word.Parts[0].(*syntax.ProcSubst); ok && process.Op == syntax.CmdOut {
			readers = append(readers, process.Stmts...)
		} else {
			input = b.redirect(redirect, input)
		}
	}
	output := b.fed(input, func() word { return b.command(statement.Cmd) })
	b.fed(output, func() word { return b.subshell(readers) })
	return output
}

// redirect returns the input as it is after a redirection.
func (b bash) redirect(redirect *syntax.Redirect, input word) word {
	target := b.value(redirect.Word)
	if startsWithAny(target.text, "/dev/tcp/ /dev/udp/") {
		b.connected = b.connected || redirect.Op == syntax.RdrInOut
		return word{unknown, remote}
	}
	switch redirect.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		return b.document(redirect)
	case syntax.WordHdoc:
		return target
	case syntax.DplIn:
		if b.connected {
			return word{unknown, remote}
		}
		return madeFrom(input)
	case syntax.RdrIn:
		if target.is(piped) {
			return target
		} else if isInput(target) {
			return input
		}
		return word{unknown, stored}
	default:
		b.call(">", []word{target})
		return input
	}
}

func (b bash) document(redirect *syntax.Redirect) word {
	if redirect.Hdoc == nil {
		return word{}
	}
	if delimiter := redirect.Word.Lit(); delimiter == "" || strings.Contains(delimiter, `\`) {
		return word{text: redirect.Hdoc.Lit()}
	}
	return b.quoted(redirect.Hdoc.Parts, "$`\\")
}

func (b bash) command(command syntax.Command) word {
	switch command := command.(type) {
	case nil:
		return b.input
	case *syntax.CallExpr:
		return b.simple(command)
	case *syntax.BinaryCmd:
		if command.Op != syntax.Pipe && command.Op != syntax.PipeAll {
			return madeFrom(b.statement(command.X), b.statement(command.Y))
		}
		return b.apart(func() word {
			b.inPipe = true
			b.input = b.subshell([]*syntax.Stmt{command.X})
			return b.statement(command.Y)
		})
	case *syntax.Block:
		return b.statements(command.Stmts)
	case *syntax.Subshell:
		return b.subshell(command.Stmts)
	case *syntax.FuncDecl:
		if command.Name != nil {
			b.define(command.Name.Value, func() word { return b.statement(command.Body) })
			return word{}
		}
	case *syntax.DeclClause:
		for _, assignment := range command.Args {
			b.assignment(assignment)
		}
		return word{}
	case *syntax.WhileClause:
		if len(command.Cond) == 1 && isConstant(command.Cond[0], command.Until) {
			return b.repeated("", func() word { return b.inside(command) })
		}
	case *syntax.ForClause:
		if loop, ok := command.Loop.(*syntax.WordIter); ok {
			b.brake()
			b.assign(loop.Name.Value, madeFrom(b.words(loop.Items)...))
			return madeFrom(b.statements(command.Do))
		} else if loop, ok := command.Loop.(*syntax.CStyleLoop); ok && loop.Cond == nil {
			return b.repeated("", func() word { return b.inside(command) })
		}
	}
	b.brake()
	return b.inside(command)
}

// isConstant reports whether a condition lets its loop go on for ever.
func isConstant(condition *syntax.Stmt, until bool) bool {
	call, ok := condition.Cmd.(*syntax.CallExpr)
	if !ok || len(call.Args) != 1 || condition.Negated {
		return false
	}
	return until && call.Args[0].Lit() == "false" || !until && among(call.Args[0].Lit(), "true :")
}

// inside reads the statements and words within any other node.
func (b bash) inside(outer syntax.Node) word {
	made := madeFrom()
	syntax.Walk(outer, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			made = madeFrom(made, b.statement(node))
		case *syntax.Word:
			value := b.value(node)
			if made = madeFrom(made, value); expandsAgain(outer) && (hasSubstitution(value) || hasSubstitution(b.variables[value.text])) {
				b.obey(madeFrom())
			}
		default:
			return true
		}
		return false
	})
	return made
}

// expandsAgain reports whether quotes may not protect a word within a node, as in arithmetic and subscripts.
func expandsAgain(node syntax.Node) bool {
	switch node.(type) {
	case *syntax.ArithmExp, *syntax.ArithmCmd, *syntax.LetClause, *syntax.ParamExp, *syntax.Assign:
		return true
	}
	return false
}

func hasSubstitution(w word) bool {
	return strings.Contains(w.text, "$(") || strings.Contains(w.text, "`")
}

func (b bash) simple(call *syntax.CallExpr) word {
	words := b.words(call.Args)
	for _, assignment := range call.Assigns {
		b.assignment(assignment)
	}
	return b.run(words)
}

func (b bash) assignment(assignment *syntax.Assign) {
	switch {
	case assignment.Name == nil:
		b.inside(assignment)
	case assignment.Value == nil || assignment.Append || assignment.Index != nil:
		if value := b.inside(assignment); !assignment.Naked {
			b.assign(assignment.Name.Value, value)
		}
	default:
		b.assign(assignment.Name.Value, b.value(assignment.Value))
	}
}
