package compare

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// labelled finds the number that opens a clause, in whichever of its groups matches.
var labelled = sync.OnceValue(func() *regexp.Regexp {
	const (
		number  = `\d{1,3}(?:\.\d{1,2})*`
		ordinal = number + `|[a-zA-Z]|[ivx]{2,6}|[IVX]{2,6}`
	)
	return regexp.MustCompile(`^(?:` +
		`(?i:article|section|clause|chapter|schedule|§|\[footnote|\[endnote)\s*(` + ordinal + `)\b|` +
		`[(（]?(` + ordinal + `)(?:[)）、．]|\.(?:\s|$|\p{Han}))|` +
		`(` + number + `)\s+["“]?(?:\p{Lu}\p{Ll}|\p{Lu}{4}|A |\p{Han}{2})|` +
		`(第[` + chineseDigits + `]+)[条章节條節]|第\s*(\d+)\s*[条章节條節])`)
})

// A clause is a line that opens with what may be its number.
type clause struct {
	number *word
	// parent is "4.2." in "4.2.1". The last part has two values where, like "i", it is a letter and a numeral.
	parent string
	values []int
}

func (c clause) follows(other clause) bool {
	return c.parent == other.parent && slices.ContainsFunc(c.values, func(v int) bool { return slices.Contains(other.values, v-1) })
}

func (c clause) opens(other clause) bool {
	return slices.Contains(c.values, 1) && slices.ContainsFunc(other.values, func(v int) bool { return c.parent == other.parent+strconv.Itoa(v)+"." })
}

// nearClauses is how far back a clause looks for the one before it, past those of deeper levels.
const nearClauses = 100

// markLabels marks the numbers that open lines and count on from one another. A figure
// that happens to open a line does not.
func (t *text) markLabels(lines []line) {
	var clauses []clause
	for _, l := range lines {
		c, ok := t.clause(l)
		if !ok {
			continue
		}
		for _, earlier := range slices.Backward(clauses[max(0, len(clauses)-nearClauses):]) {
			if c.follows(earlier) || c.opens(earlier) {
				c.number.traits |= label
				earlier.number.traits |= label
				break
			}
		}
		clauses = append(clauses, c)
	}
}

func (t *text) clause(l line) (clause, bool) {
	for len(l) > 1 && slices.Contains([]string{"#", "|"}, t.source(l[:1])) {
		l = l[1:]
	}
	found := labelled().FindStringSubmatchIndex(t.source(l[:min(len(l), 8)]))
	for group := 2; group < len(found) && !l[0].isRunning(); group += 2 {
		at := slices.IndexFunc(l, func(w word) bool {
			return int(w.start-l[0].start) == found[group] && int(w.end-l[0].start) == found[group+1]
		})
		if at >= 0 {
			number := t.source(l[at : at+1])
			dot := strings.LastIndexByte(number, '.') + 1
			return clause{&l[at], number[:dot], values(number[dot:])}, true
		}
	}
	return clause{}, false
}

// Letters and Roman numerals count apart from digits, and from each other.
const (
	letterValues = 10_000
	romanValues  = 20_000
)

func values(number string) (all []int) {
	if n, err := strconv.Atoi(number); err == nil {
		return []int{n}
	}
	if digits, ok := strings.CutPrefix(number, "第"); ok {
		return []int{chinese(digits)}
	}
	number = strings.ToLower(number)
	if len(number) == 1 {
		all = append(all, letterValues+int(number[0]))
	}
	units := strings.TrimLeft(number, "x")
	if n := slices.Index([]string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}, units); n >= 0 {
		all = append(all, romanValues+10*(len(number)-len(units))+n)
	}
	return all
}

func chinese(digits string) (total int) {
	digit := 0
	for _, r := range digits {
		if power := slices.Index([]rune("十百千"), r); power >= 0 {
			total, digit = total+max(digit, 1)*[]int{10, 100, 1000}[power], 0
		} else {
			digit = slices.Index([]rune("一二三四五六七八九"), r) + 1
		}
	}
	return total + digit
}
