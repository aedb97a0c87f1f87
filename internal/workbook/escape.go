package workbook

import (
	"bytes"
	"html"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// unescape undoes XML's escapes, and the _x000D_ by which a workbook holds what XML cannot.
func unescape(escaped []byte) string {
	if !bytes.ContainsAny(escaped, "<&_\r") && utf8.Valid(escaped) {
		return string(escaped)
	}
	var text strings.Builder
	for {
		end := bytes.IndexByte(escaped, '<')
		if end < 0 {
			break
		}
		literal, length := aside(escaped[end:])
		text.WriteString(html.UnescapeString(string(escaped[:end])) + string(literal))
		escaped = escaped[end+max(length, 1):]
	}
	text.WriteString(html.UnescapeString(string(escaped)))
	return strings.ReplaceAll(unescapeUnits(strings.ToValidUTF8(text.String(), "\uFFFD")), "\r\n", "\n")
}

func unescapeUnits(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	var units []uint16
	for text != "" {
		if unit, ok := escapedUnit(text); ok {
			units, text = append(units, unit), text[len("_x0000_"):]
			continue
		}
		r, size := utf8.DecodeRuneInString(text)
		units, text = utf16.AppendRune(units, r), text[size:]
	}
	return string(utf16.Decode(units))
}

func escapedUnit(text string) (uint16, bool) {
	if len(text) < len("_x0000_") || text[:2] != "_x" || text[6] != '_' {
		return 0, false
	}
	unit, err := strconv.ParseUint(text[2:6], 16, 16)
	return uint16(unit), err == nil
}

// escape returns text as it is written in an element or between double quotes.
func escape(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r >= 0xFFFD || strings.ContainsRune(`<>&"_`, r) }) {
		return text
	}
	var escaped strings.Builder
	for i, r := range text {
		_, looksEscaped := escapedUnit(text[i:])
		switch {
		case strings.ContainsRune(`<>&"`, r):
			escaped.WriteString(html.EscapeString(string(r)))
		case looksEscaped, r < ' ' && r != '\n' && r != '\t', r == 0xFFFE, r == 0xFFFF:
			escaped.WriteString("_x" + strings.ToUpper(strconv.FormatInt(int64(r)+0x10000, 16)[1:]) + "_")
		default:
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
