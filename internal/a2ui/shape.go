package a2ui

import (
	"fmt"
	"slices"
	"strings"
)

// A kind is a way to check a value. See [report.check].
type kind int

const (
	aString kind = iota
	aNumber
	aBoolean
	aChoice
	aList
	anObject
	anID
	aChild
	aChildList
	aComponent
	anAction
	anIcon
	aPattern
	aTemplate
	aRowList
	anyValue // that may be or hold bindings
	anyData  // that is taken as it is
)

// A shape is what a value must look like.
type shape struct {
	kind kind
	// name is what the guide calls it.
	name string
	// dynamic is the type of the functions that may stand for it. With one, a binding may too.
	dynamic string

	options     []string // of a choice
	members     members  // of an object
	item        *shape   // of a list
	least, most int
}

var (
	literal    = shape{kind: aString, name: "str"}
	constant   = shape{kind: aNumber, name: "num"}
	boolean    = shape{kind: aBoolean, name: "bool"}
	literals   = listOf(literal, 0, 1000)
	text       = dynamic("text", "string", literal)
	number     = dynamic("number", "number", constant)
	flag       = dynamic("flag", "boolean", boolean)
	texts      = dynamic("texts", "array", literals)
	anything   = shape{kind: anyValue, dynamic: "any"}
	data       = shape{kind: anyData}
	identifier = shape{kind: anID, name: "id"}
	child      = shape{kind: aChild, name: "id"}
	children   = shape{kind: aChildList, name: "children"}
	component  = shape{kind: aComponent, name: "component"}
	action     = shape{kind: anAction, name: "action"}
	icon       = shape{kind: anIcon, name: "check|info|warning|folder|mail|event|person|star|…"}
	pattern    = shape{kind: aPattern, name: "RE2"}
	template   = shape{kind: aTemplate, name: "str"}
	rows       = shape{kind: aRowList, name: "rows"}
)

func named(name string, s shape) shape {
	s.name = name
	return s
}

func dynamic(name, returns string, s shape) shape {
	s.dynamic = returns
	return named(name, s)
}

func oneOf(words string) shape {
	options := strings.Fields(words)
	return shape{kind: aChoice, name: strings.Join(options, "|"), options: options}
}

func listOf(item shape, least, most int) shape {
	return shape{kind: aList, name: "[" + item.name + "]", item: &item, least: least, most: most}
}

func objectOf(m members) shape {
	return shape{kind: anObject, name: "{" + m.String() + "}", members: m}
}

// A member is a property or an argument. Its name ends in "?" if it is optional.
type member struct {
	name  string
	shape shape
}

func (m member) key() string { return strings.TrimSuffix(m.name, "?") }

type members []member

func (m members) has(key string) bool {
	return slices.ContainsFunc(m, func(one member) bool { return one.key() == key })
}

func (m members) names() (names []string) {
	for _, one := range m {
		names = append(names, one.name)
	}
	return names
}

func (m members) String() string {
	var parts []string
	for _, one := range m {
		if one.key() == one.shape.name {
			parts = append(parts, one.name)
		} else {
			parts = append(parts, fmt.Sprintf("%s:%s", one.name, one.shape.name))
		}
	}
	return strings.Join(parts, ", ")
}
