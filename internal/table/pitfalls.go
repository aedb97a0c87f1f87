package table

import (
	"regexp"
	"slices"
	"strings"

	"steward/internal/i18n"
)

// pitfalls notes where valid SQL may not mean what its writer does, given the columns that it uses.
func (db *database) pitfalls(sql string) (notes []Note) {
	code, literals := withoutQuotes(sql)
	has := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(code) }
	uses := func(k kind) bool { return db.find(func(c *column) bool { return c.used && c.kind == k }) != nil }

	if has(`/`) && !has(`\.0*\s*[*/]|[*/]\s*\d+\.| as real`) && (uses(wholes) || !uses(reals)) {
		notes = append(notes, warning("Dividing whole numbers drops the remainder: 7/2 is 3.%s", i18n.ForModel(" For 3.5, write 1.0*7/2.")))
	}
	if at := slices.IndexFunc(literals, isOtherDate); at >= 0 && uses(dates) {
		notes = append(notes, warning("Dates compare rightly only if they are written as 2026-03-04, which %q is not.", literals[at]))
	}
	timed := db.find(func(c *column) bool { return c.used && c.kind == dates && c.timed })
	if timed != nil && slices.ContainsFunc(literals, looksISO) && !has(`\b(date|strftime|substr)\s*\(`) && has(`between|\bin\b|[^>]=|>[^=]`) {
		notes = append(notes, warning("Column %q has times of day, which come after their bare date, so a day may be missed.%s",
			timed.name, i18n.ForModel(" Compare date(column) instead.")))
	}
	if has(`(=|<>|\bis|\bnot)\s*(true|false)\b`) && uses(texts) {
		notes = append(notes, warning("TRUE and FALSE in a file are text, and match only in single quotes."))
	}
	mixed := db.find(func(c *column) bool { return !c.used && !c.worded && len(c.currencies) > 1 })
	if mixed != nil && has(`\b(sum|total|avg)\s*\(`) {
		notes = append(notes, warning("Column %q has several currencies, such as %s, which are added as if they were one.%s",
			mixed.name, strings.Join(mixed.currencies, " / "), i18n.ForModel(" Group by it.")))
	}
	return notes
}

// withoutQuotes returns sql in lower case without its comments, quoted names and texts, and those texts.
func withoutQuotes(sql string) (code string, literals []string) {
	code = regexp.MustCompile(`(?s)'[^']*'|"[^"]*"|\[[^]]*]|--[^\n]*|/\*.*?\*/`).ReplaceAllStringFunc(sql, func(quoted string) string {
		if quoted[0] == '\'' {
			literals = append(literals, strings.Trim(quoted, "'"))
		}
		return " "
	})
	return strings.ToLower(code), literals
}

func isOtherDate(text string) bool {
	_, ok := parseDate(text)
	return ok && !looksISO(text[:min(len(text), len("2026-03-04"))])
}

// find returns the first column of any table that is wanted, or nil.
func (db *database) find(wanted func(*column) bool) *column {
	for _, t := range db.tables {
		if at := slices.IndexFunc(t.columns, wanted); at >= 0 {
			return t.columns[at]
		}
	}
	return nil
}
