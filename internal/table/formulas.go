package table

import (
	"cmp"
	"iter"
	"strings"
	"unicode/utf8"

	"steward/internal/i18n"
	"steward/internal/textedit"
)

// FormulaWarning says which new cells of a CSV or TSV file a spreadsheet would run as formulas, or is nil.
// Numbers with a sign are none. Every delimiter is tried, as Excel takes its own from the system's language.
func FormulaWarning(name string, before, after []byte) i18n.Deferred {
	if !isDelimited(name) {
		return nil
	}
	old, _ := textedit.Decode(before) // what is no text had no formulas
	content, err := textedit.Decode(after)
	if err != nil {
		content = string(after)
	}
	own := cmp.Or(declared(content), sniff(content))
	for _, delimiter := range []byte{own, ',', ';', '\t'} {
		known := map[string]bool{}
		for _, formula := range formulas(old, delimiter) {
			known[formula] = true
		}
		var found tally
		for line, formula := range formulas(content, delimiter) {
			// Under another delimiter, a row that starts with a negative number is one harmless field.
			if !known[formula] && (delimiter == own || calls(formula)) {
				found.add(line, formula)
			}
		}
		if found.count > 0 {
			return i18n.Defer("A spreadsheet would run these cells of %s as formulas: %s. To keep one as text, put an apostrophe before it.", name, found)
		}
	}
	return nil
}

// formulas yields the fields that start like one, with their lines.
func formulas(content string, delimiter byte) iter.Seq2[int32, string] {
	return func(yield func(int32, string) bool) {
		for s, more := (splitter{rest: content, delimiter: delimiter, line: 1}), true; more && s.rest != ""; {
			line := int32(s.line)
			s.record(func(field string) bool {
				if field = strings.TrimSpace(field); startsFormula(field) && sortOf(field) == word {
					more = yield(line, field)
				}
				return more
			})
		}
	}
}

// startsFormula reports whether a spreadsheet may take text for a formula.
func startsFormula(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text, func(r rune) bool { return r <= ' ' }))
	return strings.ContainsRune("=+-@＝＋－＠", first)
}

// guard puts an apostrophe before text that would run. It also does so within text, where a spreadsheet
// that expects another delimiter would start a cell, and quotation marks would not stop it.
func guard(text string) string {
	var guarded strings.Builder
	done := 0
	for start := 0; start < len(text); {
		cell := text[start:]
		if end := strings.IndexAny(cell, ",;\t\r\n"); end >= 0 {
			cell = cell[:end]
		}
		bare := strings.TrimLeft(cell, `" `)
		if start == 0 && startsFormula(text) || startsFormula(bare) && (bare[0] == '=' || calls(bare)) {
			guarded.WriteString(text[done:start] + "'")
			done = start
		}
		start += len(cell) + 1
	}
	return guarded.String() + text[done:]
}

func isDelimited(name string) bool { return extension(name) == ".csv" || extension(name) == ".tsv" }

// calls reports whether text has a function, as in f(1), or a link to a program, as in cmd|'x'.
func calls(text string) bool {
	for i := 1; i < len(text); i++ {
		if (text[i] == '(' || text[i] == '|') && allLetters(text[i-1:i]) {
			return true
		}
	}
	return false
}
