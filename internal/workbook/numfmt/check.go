package numfmt

import (
	"strings"
	"unicode/utf8"
)

// Valid reports whether Excel would accept a new format. It calls a file damaged that has one which it does not.
func Valid(code string) bool {
	if utf8.RuneCountInString(code) > MaxLength || !wellQuoted(code) {
		return false
	}
	for sections, more := 1, true; more; sections++ {
		var s section
		if code, more = s.parse(code); sections > 4 || !s.valid() {
			return false
		}
	}
	return true
}

// wellQuoted reports whether quotes and brackets end, and hold all letters that mean nothing.
func wellQuoted(code string) bool {
	for code != "" {
		r, size := utf8.DecodeRuneInString(code)
		closed, inside := true, ""
		switch r {
		case '"':
			_, code, closed = strings.Cut(code[1:], `"`)
		case '[':
			inside, code, closed = strings.Cut(code[1:], "]")
			closed = closed && validBracket(strings.ToLower(inside))
		case '\\', '_', '*':
			_, next := utf8.DecodeRuneInString(code[1:])
			code, closed = code[1+next:], next > 0
		default:
			kind, length := classify(code, size)
			// The T of an ISO date is the one bare letter that is common, and accepted.
			code, closed = code[length:], kind != literal || r == 'T' || r >= ' ' && r != ']' && (r|0x20 < 'a' || r|0x20 > 'z')
		}
		if !closed {
			return false
		}
	}
	return true
}

func validBracket(inside string) bool {
	if operand := strings.TrimLeft(inside, "<>="); operand != inside {
		return operand != "" && strings.Trim(operand, "0123456789.-") == ""
	}
	return strings.HasPrefix(inside, "$") || strings.Contains(" h hh m mm s ss black blue cyan green magenta red white yellow ", " "+inside+" ")
}

// valid reports whether the section is for only one of numbers, moments and text.
func (s *section) valid() bool {
	if !s.has(calendar, clock, minute, elapsed) {
		return !s.has(digit) || !s.has(content, general)
	}
	for i, t := range s.tokens {
		isFraction := t.text == "0" && i > 1 && (s.tokens[i-1].kind == digit || s.tokens[i-1].kind == point && s.tokens[i-2].kind > calendar)
		if t.kind == digit && !isFraction || t.kind == content || t.kind == percent {
			return false
		}
	}
	return true
}
