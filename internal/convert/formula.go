package convert

import (
	"cmp"
	"strings"
	"unicode"
)

// formula writes one of Office's equations on a line, so that a half does not read as twelve.
func (j *job) formula(n *node) (line string) {
	if n == nil || !j.going() {
		return ""
	}
	defer func() { j.spend(len(line)) }() // each level copies it
	part := func(sign, name string) string {
		text := j.formula(n.child(name))
		if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
			return sign + "(" + text + ")"
		} else if text != "" {
			return sign + text
		}
		return ""
	}
	sign := func(properties, name, usual string) string {
		if set := n.child(properties, name); set != nil {
			return prefix(set.attr("val"), 1)
		}
		return usual
	}
	var parts []string
	switch n.name {
	case "t":
		return n.content()
	case "del":
		return ""
	case "f":
		return part("", "num") + part("/", "den")
	case "sSup", "sSub", "sSubSup":
		return j.formula(n.child("e")) + part("_", "sub") + part("^", "sup") + " "
	case "rad":
		return Raise(j.formula(n.child("deg"))) + cmp.Or(part("√", "e"), "√")
	case "nary":
		return sign("naryPr", "chr", "∫") + part("_", "sub") + part("^", "sup") + " " + j.formula(n.child("e"))
	case "d":
		for e := range n.each("e") {
			parts = append(parts, j.formula(e))
		}
		return sign("dPr", "begChr", "(") + strings.Join(parts, sign("dPr", "sepChr", "|")) + sign("dPr", "endChr", ")")
	}
	for _, kid := range n.kids {
		if text := j.formula(kid); text != "" {
			parts = append(parts, text)
		}
	}
	between := ""
	switch n.name {
	case "m", "eqArr":
		between = "; "
	case "mr", "func", "limLow", "limUpp":
		between = " "
	}
	return strings.TrimSuffix(strings.Join(parts, between), " ")
}
