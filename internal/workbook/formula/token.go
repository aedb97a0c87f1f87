// Package formula reads, moves, vets and computes the formulas of a workbook.
//
// It computes references, operators, conditions, totals, lookups and rounding itself, and has excelize
// compute the other functions of everyday office work. For any other it says that it cannot,
// and never guesses: a spreadsheet program then computes that cell when it opens the file.
package formula

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxLength is the most characters that Excel allows a formula.
const MaxLength = 8192

// A token is a piece of a formula. The sources of a formula's tokens add up to the formula.
type token struct {
	kind   tokenKind
	source string
	sheet  string // what stands before the ! of a reference or a name, without quotes
	body   string // source without the sheet
	span   span
}

type tokenKind uint8

const (
	strayToken tokenKind = iota
	spaceToken
	numberToken
	textToken
	errorToken
	areaToken
	nameToken
	functionToken // a name before a parenthesis
	tableToken    // such as Sales[Amount]
	signToken
)

// tokenize accepts any text: what belongs in no formula becomes a stray token.
func tokenize(text string) []token {
	tokens := make([]token, 0, 8)
	for text != "" {
		sheet, prefix := scanSheet(text)
		t := token{sheet: sheet}
		length := t.scan(text[prefix:])
		t.source, t.body = text[:prefix+length], text[prefix:prefix+length]
		tokens, text = append(tokens, t), text[prefix+length:]
	}
	return tokens
}

// scanSheet returns the sheet that text starts with, and the length of that with its exclamation mark.
// The sheet may be a run of sheets (Jan:Dec), or be in another file ([1]Prices).
func scanSheet(text string) (sheet string, length int) {
	if text[0] == '\'' {
		if length = quoted(text); length > 0 {
			sheet = strings.ReplaceAll(text[1:length-1], "''", "'")
		}
	} else {
		length = bracketed(text)
		length += word(text[length:])
		if _, cell := ParseAddress(text[:length]); !cell && length > 0 && strings.HasPrefix(text[length:], ":") {
			length += 1 + word(text[length+1:])
		}
		sheet = text[:length]
	}
	if sheet == "" || len(text) < length+2 || text[length] != '!' {
		return "", 0
	}
	return sheet, length + 1
}

// scan sets the kind of the token at the start of text, and returns its length.
func (t *token) scan(text string) (length int) {
	if t.span, length = scanSpan(text); length > 0 && word(text[length:]) == 0 && !startsWithAny(text[length:], "([") {
		t.kind = areaToken
		return length
	}
	switch c := text[0]; {
	case startsWithAny(text, " \t\r\n"):
		t.kind, length = spaceToken, len(text)-len(strings.TrimLeft(text, " \t\r\n"))
	case c == '"':
		t.kind, length = textToken, quoted(text)
	case c == '#':
		t.kind, length = errorToken, errorLength(text)
	case c >= '0' && c <= '9' || c == '.':
		t.kind, length = numberToken, numberLength(text)
	case strings.HasPrefix(text, "<=") || strings.HasPrefix(text, ">=") || strings.HasPrefix(text, "<>"):
		t.kind, length = signToken, 2
	case startsWithAny(text, "+-*/^&=<>%(),;:{}"):
		t.kind, length = signToken, 1
	default:
		t.kind, length = nameToken, word(text)
		if startsWithAny(text[length:], "(") {
			t.kind = functionToken
		} else if columns := bracketed(text[length:]); columns > 0 {
			t.kind, length = tableToken, length+columns
		}
	}
	if length == 0 {
		t.kind = strayToken
		if startsWithAny(text, `"'[`) { // is never closed
			return len(text)
		}
		_, length = utf8.DecodeRuneInString(text)
	}
	return length
}

func startsWithAny(text, characters string) bool {
	return text != "" && strings.IndexByte(characters, text[0]) >= 0
}

// word returns the length of the name that text starts with.
func word(text string) int {
	return len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '_' || r == '.' || r == '\\'
	}))
}

// quoted returns the length of the quotation that text starts with, or 0 if that does not end.
func quoted(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] != text[0] {
			continue
		}
		if i++; i == len(text) || text[i] != text[0] {
			return i
		}
	}
	return 0
}

// bracketed returns the length of the nested square brackets that text starts with, or 0.
func bracketed(text string) int {
	for i, depth := 0, 0; i < len(text) && text[0] == '['; i++ {
		switch text[i] {
		case '\'':
			i++
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

func errorLength(text string) int {
	for _, name := range [...]string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"} {
		if len(text) >= len(name) && strings.EqualFold(text[:len(name)], name) {
			return len(name)
		}
	}
	return 0
}

func numberLength(text string) int {
	rest := strings.TrimLeft(text, "0123456789.")
	if startsWithAny(rest, "eE") {
		power := rest[1:]
		if startsWithAny(power, "+-") {
			power = power[1:]
		}
		if startsWithAny(power, "0123456789") {
			rest = strings.TrimLeft(power, "0123456789")
		}
	}
	return len(text) - len(rest)
}

// Move returns a formula as it is after being copied down and to the right.
func Move(text string, rows, columns int) string {
	return rewrite(text, func(t token) string {
		from, fromOK := t.span.from.moved(rows, columns)
		to, toOK := t.span.to.moved(rows, columns)
		if !fromOK || !toOK {
			return "#REF!"
		}
		return span{from, to, t.span.single}.String()
	})
}

// Remap returns a formula with the rows of its references changed. Sheet is empty where none is named.
func Remap(text string, change func(sheet string, area Area, isRange bool) Area) string {
	return rewrite(text, func(t token) string {
		s := t.span
		changed := change(t.sheet, s.area(), !s.single)
		if changed == s.area() || s.from.Row == 0 {
			return t.body
		}
		s.from.Row, s.to.Row = changed.First.Row, changed.Last.Row
		return s.String()
	})
}

func rewrite(text string, reference func(token) string) string {
	var rewritten strings.Builder
	for _, t := range tokenize(text) {
		if t.kind == areaToken {
			t.source = strings.TrimSuffix(t.source, t.body) + reference(t)
		}
		rewritten.WriteString(t.source)
	}
	return rewritten.String()
}
