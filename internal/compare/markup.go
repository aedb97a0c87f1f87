package compare

import (
	"regexp"
	"strings"
	"sync"
)

// withoutMarkup has spaces in place of Markdown's marks, so that the words stay where they are.
// Where both texts have tables it keeps the bars, or a figure could change columns unseen.
func withoutMarkup(line string, ruled bool) string {
	if strings.Contains(line, "---") && strings.Trim(line, "|-: \n") == "" {
		return ""
	}
	if rest := strings.TrimLeft(line, "#"); strings.HasPrefix(rest, " ") {
		line = blank(len(line)-len(rest)) + rest
	}
	if ruled && strings.HasPrefix(strings.TrimSpace(line), "|") {
		return line
	}
	return strings.ReplaceAll(strings.ReplaceAll(line, "|", " "), "｜", blank(len("｜")))
}

// remark finds the kind, the place and the text of what a reader gives in square brackets, as in
// [Footnote 1 after "fee": Without tax.]
var remark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\[(Header|Footer|Footnote|Endnote|Text box|Link|Picture|Comment)\b[^:"]*?((?: on| after)? ".*?")?(?:: (.*))?\]\s*$`)
})

// bareRemark blanks the words by which a remark says where it belongs, which would repeat their
// paragraph's changes. Against a printed text it leaves only what paper shows.
func bareRemark(line, page string, printed bool) (bare, kind string) {
	found := remark().FindStringSubmatchIndex(line)
	if found == nil {
		return line, ""
	}
	switch kind = line[found[2]:found[3]]; {
	case printed && (kind == "Link" || kind == "Picture" || found[6] < 0):
		return "", kind
	case printed && kind != "Comment":
		number := ""
		if isNote(kind) {
			number, _, _ = strings.Cut(strings.TrimLeft(line[found[3]:found[6]], " "), " ")
			number = strings.TrimSuffix(number, ":")
		}
		return blank(found[3]+1) + number + blank(found[6]-found[3]-1-len(number)) + line[found[6]:found[7]], kind
	case found[4] >= 0 && isEcho(line[found[4]:found[5]], page):
		return line[:found[4]] + blank(found[5]-found[4]) + line[found[5]:], kind
	}
	return line, kind
}

// sheetPlace finds what a line of a workbook says of rows' numbers: [81] or [Sheet "Sales", rows 81 to 160 of 500].
var sheetPlace = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\[(?:\d+|row)\]?)|^\[Sheet ".*"(?:, hidden)?(, rows \d+ to \d+ of \d+)\]`)
})

// bareRow blanks the numbers of rows, which one new row changes for all below it, and drops the
// headings that each page of a sheet repeats.
func bareRow(line, sheet string, seen map[string]bool) string {
	found := sheetPlace().FindStringSubmatchIndex(line)
	if found == nil {
		return line
	}
	start, end := max(found[2], found[4]), max(found[3], found[5])
	bare, place := line[:start]+blank(end-start)+line[end:], sheet+"\n"+line[:start]
	if start == 0 {
		place += line
	}
	if seen[place] {
		return ""
	}
	seen[place] = true
	return bare
}

// isEcho reports whether the words that a remark quotes stand elsewhere on its page. They do not
// if it only looks like a remark, and then a change in them must be seen.
func isEcho(place, page string) bool {
	_, quoted, _ := strings.Cut(place, `"`)
	return strings.Count(page, strings.Trim(quoted, `"…`)) > 1
}

func isNote(kind string) bool { return kind == "Footnote" || kind == "Endnote" }

func blank(bytes int) string { return strings.Repeat(" ", bytes) }
