package table

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// compareCodes compares digits by their value, so that id = 7 finds 007. Other codes come after them.
func compareCodes(a, b string) int {
	switch x, y := allDigits(a), allDigits(b); {
	case x && y:
		a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
		return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
	case x:
		return -1
	case y:
		return 1
	}
	return compareFolded(a, b)
}

// zerosMatter reports whether a column has codes that differ in nothing else, as 1 and 01 do.
func (t *table) zerosMatter(c *column) bool {
	if c.codeWidth > 0 {
		return false
	}
	lengths := map[string]int{}
	return slices.ContainsFunc(t.data, func(r int32) bool {
		text := t.cell(int(r), c.index)
		if !allDigits(text) {
			return false
		}
		value := strings.TrimLeft(text, "0")
		lengths[value] = cmp.Or(lengths[value], len(text))
		return lengths[value] != len(text)
	})
}

// namesCodes reports whether a column's name says that 1.10 and 20-11-45 in it are no number and no date.
func namesCodes(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) })
	return len(words) > 0 && slices.Contains([]string{"code", "version", "ip", "wbs", "clause", "section"}, words[len(words)-1])
}

// restoreZeros lets ids match between tables when one has lost their leading zeros, or holds them as numbers.
func restoreZeros(tables []*table) {
	for _, kept := range tables {
		for _, model := range kept.columns {
			if model.kind != codes || model.pad > 0 {
				continue
			}
			for _, t := range tables {
				if c := t.column(model.name); c != nil && c.kind == wholes && c.notNumbers.count == 0 && c.units == nil {
					c.kind, c.pad = codes, max(model.codeWidth, 1)
					c.remark("it is text, with the leading zeros that it has in %s, so that the two match.", kept.Name)
				}
			}
		}
	}
}
