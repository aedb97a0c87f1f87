package formula

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"steward/internal/i18n"
)

// A node is a token with its operands: a function's arguments, or what a sign stands between.
// An argument that was left out is a space, and a constant array is a "{" over one "{" for each row.
type node struct {
	token
	args []*node
}

// precedence lists the signs that stand between two operands, from the loosest.
var precedence = [...][]string{{"=", "<>", "<", ">", "<=", ">="}, {"&"}, {"+", "-"}, {"*", "/"}, {"^"}}

type parser struct {
	tokens []token
	err    error
}

func parse(text string) (*node, error) {
	if utf8.RuneCountInString(text) > MaxLength {
		return nil, i18n.Errorf("it is longer than the %d characters that Excel allows", MaxLength)
	}
	p := parser{tokens: slices.DeleteFunc(tokenize(text), func(t token) bool { return t.kind == spaceToken })}
	root := p.binary(0)
	if len(p.tokens) > 0 {
		p.fail()
	}
	return root, p.err
}

// fail records that the next token cannot stand where it does, and ends the parse.
func (p *parser) fail() {
	switch {
	case p.err != nil:
	case len(p.tokens) == 0:
		p.err = i18n.New("it ends too soon; check its parentheses")
	case p.sees(";"):
		p.err = i18n.New("it has a semicolon; put commas between arguments, and a point before decimals")
	default:
		p.err = i18n.Errorf("it cannot be read from %.40q on; write it as in English Excel, with 'single quotes' around a sheet's name that has spaces", p.tokens[0].source)
	}
	p.tokens = nil
}

func (p *parser) sees(signs ...string) bool {
	return len(p.tokens) > 0 && p.tokens[0].kind == signToken && slices.Contains(signs, p.tokens[0].source)
}

func (p *parser) take(args ...*node) *node {
	n := &node{p.tokens[0], args}
	p.tokens = p.tokens[1:]
	return n
}

func (p *parser) skip(sign string) bool {
	seen := p.sees(sign)
	if seen {
		p.take()
	}
	return seen
}

func (p *parser) expect(sign string) {
	if !p.skip(sign) {
		p.fail()
	}
}

func (p *parser) binary(level int) *node {
	if level == len(precedence) {
		return p.unary()
	}
	left := p.binary(level + 1)
	for p.sees(precedence[level]...) {
		left = p.take(left)
		left.args = append(left.args, p.binary(level+1))
	}
	return left
}

// unary binds tighter than ^, so that -2^2 is 4 as in Excel.
func (p *parser) unary() *node {
	if p.sees("+", "-") {
		sign := p.take()
		sign.args = []*node{p.unary()}
		return sign
	}
	n := p.operand()
	for p.sees(":") {
		n = p.take(n)
		n.args = append(n.args, p.operand())
	}
	for p.sees("%") {
		n = p.take(n)
	}
	return n
}

func (p *parser) operand() *node {
	switch {
	case p.skip("("):
		defer p.expect(")")
		return p.binary(0)
	case p.sees("{"):
		return p.array()
	case len(p.tokens) == 0 || !p.tokens[0].isOperand():
		p.fail()
		return new(node)
	}
	n := p.take()
	if n.kind != functionToken {
		return n
	}
	p.expect("(")
	for more := !p.sees(")"); more; more = p.skip(",") {
		if p.sees(",", ")") {
			n.args = append(n.args, &node{token: token{kind: spaceToken}})
		} else {
			n.args = append(n.args, p.binary(0))
		}
	}
	p.expect(")")
	return n
}

func (t token) isOperand() bool {
	if t.kind == numberToken {
		_, err := strconv.ParseFloat(t.source, 64)
		return err == nil
	}
	if t.kind == textToken || t.kind == functionToken {
		return t.sheet == ""
	}
	return t.kind != signToken && t.kind != strayToken && t.kind != spaceToken
}

func (p *parser) array() *node {
	array := p.take()
	for more := true; more; more = p.skip(";") {
		row := &node{token: array.token}
		for more := true; more; more = p.skip(",") {
			negative := p.skip("-")
			if len(p.tokens) == 0 || !p.tokens[0].isConstant() || negative && p.tokens[0].kind != numberToken {
				p.fail()
				return array
			}
			item := p.take()
			if negative {
				item.body = "-" + item.body
			}
			row.args = append(row.args, item)
		}
		if array.args = append(array.args, row); len(row.args) != len(array.args[0].args) {
			p.fail()
		}
	}
	p.expect("}")
	return array
}

func (t token) isConstant() bool {
	return t.isOperand() && (t.kind == numberToken || t.kind == textToken || t.kind == errorToken || t.isTruth())
}

func (t token) isTruth() bool {
	return t.kind == nameToken && (strings.EqualFold(t.source, "TRUE") || strings.EqualFold(t.source, "FALSE"))
}

// functionName returns a function's name as people write it, without the prefix that files give newer ones.
func (t token) functionName() string {
	return strings.TrimPrefix(strings.TrimPrefix(strings.ToUpper(t.body), "_XLFN."), "_XLWS.")
}

func (t token) text() string { return strings.ReplaceAll(t.body[1:len(t.body)-1], `""`, `"`) }
