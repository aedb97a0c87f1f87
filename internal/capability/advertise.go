package capability

import (
	"encoding/json"
	"slices"
	"strings"
)

// Loader is the capability that loads groups. What it says of itself depends on the scope.
const Loader = "tools_load"

// Advertise returns a scope as a model is told of it: with no word of the capabilities that are withheld.
func (s Set) Advertise(withheld Set) (told Set) {
	told = slices.Grow(told, len(s))
	for _, c := range s {
		description := withheld.Omit(c.Description)
		if description == c.Description && c.Name != Loader {
			told = append(told, c)
			continue
		}
		copied := *c
		copied.Description = description
		if c.Name != Loader || s.tailorLoader(&copied, withheld) {
			told = append(told, &copied)
		}
	}
	return told
}

// tailorLoader has it name only the groups that the scope has tools of, and reports whether there are any.
func (s Set) tailorLoader(loader *Capability, withheld Set) bool {
	var useful []Group
	description := []string{loader.Description}
	for _, loadable := range Loadable {
		belongs := loadable.Group.loads
		if !slices.ContainsFunc(s, belongs) {
			continue
		}
		purpose := loadable.For
		if slices.ContainsFunc(withheld, belongs) {
			purpose = strings.Join(s.Where(belongs).Names(), ", ")
		}
		useful, description = append(useful, loadable.Group), append(description, string(loadable.Group)+": "+purpose+".")
	}
	loader.Description = strings.Join(description, " ")
	if loader.servers != nil {
		useful = append(useful, *loader.servers...)
		loader.Description += " " + ServerPrefix + "NAME: the user's MCP server of that name."
	}
	schema := replaceGroups(loader.Schema(), useful)
	loader.arguments = &arguments{schema: func() json.RawMessage { return schema }, validator: loader.arguments.validator}
	return useful != nil
}

// loads reports whether c is among what loading the group brings.
func (g Group) loads(c *Capability) bool { return c.Group == g && !c.Essential }

// Omit returns text without the sentences that name any of the capabilities.
func (s Set) Omit(text string) string {
	namesOne := func(sentence string) bool {
		return slices.ContainsFunc(s, func(c *Capability) bool { return strings.Contains(sentence, c.Name) })
	}
	if !namesOne(text) {
		return text
	}
	var kept []string
	for line := range strings.SplitSeq(text, "\n") {
		if rest := slices.DeleteFunc(strings.SplitAfter(line, ". "), namesOne); len(rest) > 0 {
			kept = append(kept, strings.TrimRight(strings.Join(rest, ""), " "))
		}
	}
	return strings.Join(kept, "\n")
}
