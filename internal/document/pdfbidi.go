package document

import (
	"slices"
	"unicode"
)

// expandedLigatures are those that have a character of their own, which PDFium
// spells out in the right order: lam with each alef, and Allah.
var expandedLigatures = []string{"لا", "لأ", "لإ", "لآ", "الله"}

// rightToLeft mends a line of Arabic or Hebrew. PDFium reverses such text
// character by character, and with it the letters within each ligature, which
// were in order already. Glyphs with no meaning of their own are the other
// parts of such a cluster.
func (t *textPage) rightToLeft(start, end int) []rune {
	var chars []rune
	for order := t.turnWords(start, end); len(order) > 0; {
		first := order[0]
		cluster := []rune{t.chars[first]}
		for _, i := range order[1:] {
			if !isRightToLeft(cluster[0]) || !isRightToLeft(t.chars[i]) || t.box(i) != t.box(first) {
				break
			}
			cluster = append(cluster, t.chars[i])
		}
		if !slices.Contains(expandedLigatures, string(cluster)) {
			slices.Reverse(cluster)
		}
		if t.chars[first] <= unicode.MaxLatin1 || !t.unmapped(first) {
			chars = append(chars, cluster...)
		}
		order = order[len(cluster):]
	}
	return chars
}

// turnWords returns the indexes from start to end with each word running to the
// left. PDFium leaves some as they were drawn, such as those that browsers print.
func (t *textPage) turnWords(start, end int) []int {
	var order []int
	word := 0 // where in order the current one starts
	for i := start; i <= end; i++ {
		if i == end || !isRightToLeft(t.chars[i]) {
			if w := order[word:]; len(w) > 1 && t.upright(w[0]) && t.box(w[0]).left < t.box(w[len(w)-1]).left {
				slices.Reverse(w)
			}
			word = len(order) + 1
		}
		order = append(order, i)
	}
	return order[:end-start]
}

// isRightToLeft holds for the letters and marks of Hebrew, Arabic and their neighbours.
func isRightToLeft(r rune) bool {
	return '\u0590' <= r && r <= '\u08FF' && unicode.In(r, unicode.Letter, unicode.Mark)
}
