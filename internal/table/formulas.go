package table

import (
	"strings"

	"steward/internal/i18n"
)

// FormulaWarning says which cells of a CSV or TSV file a spreadsheet would run as formulas, or is nil.
// Numbers with a sign are none. Every delimiter is tried, as Excel takes its own from the system's language.
func FormulaWarning(name, content string) i18n.Deferred {
	if !isDelimited(name) {
		return nil
	}
	content = strings.TrimPrefix(content, "\uFEFF")
	own := declared(content)
	if own == 0 {
		own = sniff(content)
	}
	for _, delimiter := range []byte{own, ',', ';', '\t'} {
		var found tally
		for s := (splitter{rest: content, delimiter: delimiter, line: 1}); s.rest != ""; {
			line := int32(s.line)
			s.record(func(field string) bool {
				field = strings.TrimSpace(field)
				// Under another delimiter, a row that starts with a negative number is one harmless field.
				if startsFormula(field) && sortOf(field) == word && (delimiter == own || calls(field)) {
					found.add(line, field)
				}
				return true
			})
		}
		if found.count > 0 {
			return i18n.Defer("A spreadsheet would run these cells of %s as formulas: %s. To keep one as text, put an apostrophe before it.", name, found)
		}
	}
	return nil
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
