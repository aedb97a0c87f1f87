package convert

import (
	"cmp"
	"strconv"
	"strings"
)

// maxStyleChain is how many styles that are based on each other are followed. They may form a ring.
const maxStyleChain = 16

// A wordStyle is what matters of the formatting of a paragraph or a run.
type wordStyle struct {
	id      string
	outline int // the level of a heading, or 0
	list    string
	level   int // in the list, from 1, or 0 if the list decides
	// These are nil unless the style sets them.
	hidden, struck, position *node
}

type wordStyles map[string]wordStyle

func readWordStyles(root *node) wordStyles {
	defined, styles := root.index("style", "styleId"), wordStyles{}
	// Each is looked into once, however many are based on it.
	own, bases := wordStyles{}, map[string]string{}
	for id, n := range defined {
		own[id], bases[id] = ownStyle(id, n), n.child("basedOn").attr("val")
	}
	for id, style := range own {
		base := bases[id]
		for i := 0; i < maxStyleChain && base != ""; i++ {
			style, base = style.over(own[base]), bases[base]
		}
		styles[id] = style
	}
	return styles
}

// ownStyle knows a heading by its name too, which is stored in English whatever Word shows.
func ownStyle(id string, n *node) wordStyle {
	style := wordStyle{id: id}.with(n.child("pPr")).withRun(n.child("rPr"))
	if level := headingLevel(n.child("name").attr("val")); level > 0 {
		style.outline = level
	}
	return style
}

func headingLevel(styleName string) int {
	name := strings.ToLower(styleName)
	if name == "title" {
		return 1
	}
	if digit, ok := strings.CutPrefix(name, "heading"); ok {
		if level, err := strconv.Atoi(strings.TrimSpace(digit)); err == nil && level >= 1 && level <= 9 {
			return level
		}
	}
	return 0
}

// of returns a style. Word knows the built-in ones even if the document does not define them.
func (s wordStyles) of(id string) wordStyle {
	if style, ok := s[id]; ok {
		return style
	}
	return wordStyle{outline: headingLevel(id)}
}

// over fills what s leaves open from the style that it is based on.
func (s wordStyle) over(base wordStyle) wordStyle {
	if s.list == "" && base.list != "" {
		s.id = base.id // by which the list knows the level
	}
	return wordStyle{
		id: s.id, outline: cmp.Or(s.outline, base.outline), list: cmp.Or(s.list, base.list), level: cmp.Or(s.level, base.level),
		hidden: cmp.Or(s.hidden, base.hidden), struck: cmp.Or(s.struck, base.struck), position: cmp.Or(s.position, base.position),
	}
}

// with applies a paragraph's properties.
func (s wordStyle) with(properties *node) wordStyle {
	if n := properties.child("outlineLvl"); n != nil {
		if s.outline = n.number("val", 9) + 1; s.outline > 9 {
			s.outline = -1 // body text, whatever it is based on
		}
	}
	s.list = cmp.Or(properties.child("numPr", "numId").attr("val"), s.list)
	if n := properties.child("numPr", "ilvl"); n != nil {
		s.level = min(n.number("val", 0), maxListLevel) + 1
	}
	return s
}

// withRun applies a run's properties.
func (s wordStyle) withRun(properties *node) wordStyle {
	s.hidden = cmp.Or(properties.child("vanish"), s.hidden)
	s.position = cmp.Or(properties.child("vertAlign"), s.position)
	if double := properties.child("dstrike"); isOn(double) {
		s.struck = double
	} else {
		s.struck = cmp.Or(properties.child("strike"), s.struck)
	}
	return s
}

// look applies the style to the look of what is around it.
func (s wordStyle) look(l look) look {
	if s.hidden != nil {
		l.hidden = isOn(s.hidden)
	}
	if s.struck != nil {
		l.struck = isOn(s.struck)
	}
	if s.position != nil {
		l.raised = s.position.attr("val") == "superscript"
	}
	return l
}

// isOn reads a switch, which is on by being there unless it says otherwise.
func isOn(n *node) bool {
	return n != nil && (n.attr("val") == "" || n.is("val"))
}
