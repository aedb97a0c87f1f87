package compare

import (
	"regexp"
	"strings"
	"sync"
)

// withoutMarkup has spaces in place of Markdown's marks, so that the words stay where they are.
func withoutMarkup(line string) string {
	if strings.Contains(line, "---") && strings.Trim(line, "|-: \n") == "" {
		return ""
	}
	if rest := strings.TrimLeft(line, "#"); strings.HasPrefix(rest, " ") {
		line = blank(len(line)-len(rest)) + rest
	}
	return strings.ReplaceAll(line, "|", " ")
}

// remark finds the kind and the text of what a reader gives in square brackets, as in
// [Footnote 1 after "fee": Without tax.]
var remark = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\[(Header|Footer|Footnote|Endnote|Text box|Link|Picture)\b(?:[^:"]|"[^"]*")*(?::(.*))?\]\s*$`)
})

// asPrinted blanks the part of a remark that paper does not show, and reports whether it is a header or footer.
func asPrinted(line string) (printed string, header bool) {
	found := remark().FindStringSubmatchIndex(line)
	if found == nil {
		return line, false
	}
	kind := line[found[2]:found[3]]
	if kind == "Link" || kind == "Picture" || found[4] < 0 {
		return "", false
	}
	return blank(found[4]) + line[found[4]:found[5]], kind == "Header" || kind == "Footer"
}

func blank(bytes int) string { return strings.Repeat(" ", bytes) }
