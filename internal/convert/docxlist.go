package convert

import (
	"strconv"
	"strings"
)

// wordLists number paragraphs as Word does, since a document stores only the rules.
type wordLists map[string]*wordList

// A wordList is one use of a definition. All uses of a definition count on from each other,
// except that each may restart a level the first time that it comes to it.
type wordList struct {
	levels   [maxListLevel + 1]wordLevel
	restarts [maxListLevel + 1]bool
	*counters
}

type wordLevel struct {
	start   int
	format  string
	pattern string // in which %1 stands for the number of the first level
	style   string
	legal   bool // all its numbers are in digits
	// restartAfter is the deepest level, from 1, whose items make this one start again.
	restartAfter int
}

func (j *job) readWordLists(root *node, styles wordStyles) wordLists {
	definitions, linked := map[string]wordList{}, map[string]string{}
	for id, n := range root.index("abstractNum", "abstractNumId") {
		if !j.hold(maxListLevel) {
			return nil
		}
		definition := wordList{counters: &counters{}}
		for level := range n.each("lvl") {
			definition.define(level)
		}
		definitions[id], linked[id] = definition, styles[n.child("numStyleLink").attr("val")].list
	}
	uses, defined := root.index("num", "numId"), map[string]string{}
	for id, n := range uses {
		defined[id] = n.child("abstractNumId").attr("val")
	}
	lists := wordLists{}
	for id, n := range uses {
		list, ok := definitions[defined[id]]
		if through := linked[defined[id]]; through != "" {
			list, ok = definitions[defined[through]]
		}
		if !ok || !j.hold(maxListLevel) {
			continue
		}
		for override := range n.each("lvlOverride") {
			if level := override.child("lvl"); level != nil {
				list.define(level)
			}
			if start, at := override.child("startOverride"), override.number("ilvl", 0); start != nil && at <= maxListLevel {
				list.levels[at].start, list.restarts[at] = start.number("val", 1), true
			}
		}
		lists[id] = &list
	}
	return lists
}

func (l *wordList) define(n *node) {
	if at := n.number("ilvl", 0); at <= maxListLevel {
		l.levels[at] = wordLevel{
			start:        n.child("start").number("val", 0),
			format:       n.child("numFmt").attr("val"),
			pattern:      prefix(n.child("lvlText").attr("val"), maxLabelChars),
			style:        n.child("pStyle").attr("val"),
			legal:        isOn(n.child("isLgl")),
			restartAfter: n.child("lvlRestart").number("val", at),
		}
	}
}

// next counts a paragraph, and returns its number or bullet and its level. It returns "" for one in no list.
func (lists wordLists) next(style wordStyle) (marker string, level int) {
	l := lists[style.list]
	if l == nil {
		return "", 0
	}
	level = max(style.level-1, 0)
	for at, candidate := range l.levels {
		if style.level == 0 && style.id != "" && candidate.style == style.id {
			level = at
		}
	}
	if l.restarts[level] {
		l.restarts[level], l.started[level] = false, false
	}
	l.count(level, func(at int) int { return l.levels[at].start })
	for deeper := level + 1; deeper <= maxListLevel; deeper++ {
		if level < l.levels[deeper].restartAfter {
			l.started[deeper] = false
		}
	}
	return l.marker(level), level
}

func (l *wordList) marker(level int) string {
	marker := l.levels[level].pattern
	if l.levels[level].format == "bullet" && strings.ContainsAny(marker, "☐☑☒") {
		return "- " + marker
	} else if l.levels[level].format == "bullet" {
		return "-"
	}
	for at := range level + 1 {
		number := numeral(l.value[at], firstNumber(l.levels[at].format))
		if format := l.levels[at].format; format == "none" || format == "bullet" {
			number = ""
		} else if l.levels[level].legal && format != "decimalZero" {
			number = strconv.Itoa(l.value[at])
		}
		marker = strings.ReplaceAll(marker, "%"+strconv.Itoa(at+1), number)
	}
	return marker
}

// firstNumber translates Word's name of a system of numbers for [numeral].
func firstNumber(format string) string {
	switch format {
	case "decimalZero":
		return "01"
	case "ordinal", "ordinalText":
		return "1st"
	case "lowerLetter":
		return "a"
	case "upperLetter":
		return "A"
	case "lowerRoman":
		return "i"
	case "upperRoman":
		return "I"
	case "russianLower":
		return "а"
	case "russianUpper":
		return "А"
	case "chineseCounting", "chineseCountingThousand", "japaneseCounting", "taiwaneseCounting", "taiwaneseCountingThousand":
		return "一"
	case "chineseLegalSimplified":
		return "壹"
	case "ideographTraditional":
		return "甲"
	case "decimalEnclosedCircle", "decimalEnclosedCircleChinese":
		return "①"
	case "aiueoFullWidth":
		return "ア"
	case "ganada":
		return "가"
	}
	return "1"
}
