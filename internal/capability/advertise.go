package capability

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Loader is the capability that loads groups. What it says of itself depends on the scope.
const Loader = "tools_load"

// Advertise returns a scope as a model is told of it: with no word of the capabilities that are withheld.
func (s Set) Advertise(withheld Set) (told Set) {
	for _, c := range s {
		copied := *c
		copied.Description = withheld.Omit(c.Description)
		if c.Name != Loader || s.tailorLoader(&copied, withheld) {
			told = append(told, &copied)
		}
	}
	return told
}

// tailorLoader has it name only the groups that the scope has tools of, and reports whether there are any.
func (s Set) tailorLoader(loader *Capability, withheld Set) bool {
	var useful []Group
	for _, loadable := range Loadable {
		belongs := func(c *Capability) bool { return c.Group == loadable.Group && !c.Essential }
		members, purpose := s.Where(belongs), loadable.For
		if len(members) == 0 {
			continue
		}
		if slices.ContainsFunc(withheld, belongs) {
			purpose = strings.Join(members.Names(), ", ")
		}
		useful = append(useful, loadable.Group)
		loader.Description += fmt.Sprintf(" %s: %s.", loadable.Group, purpose)
	}
	if loader.servers != nil {
		useful = append(useful, *loader.servers...)
		loader.Description += " " + ServerPrefix + "NAME: the user's MCP server of that name."
	}
	schema := replaceGroups(loader.Schema(), useful)
	loader.arguments = &arguments{schema: func() json.RawMessage { return schema }, validator: loader.arguments.validator}
	return useful != nil
}

// Omit returns text without the sentences that name any of the capabilities.
func (s Set) Omit(text string) string {
	namesOne := func(sentence string) bool {
		return slices.ContainsFunc(s, func(c *Capability) bool { return strings.Contains(sentence, c.Name) })
	}
	var kept []string
	for line := range strings.SplitSeq(text, "\n") {
		if rest := slices.DeleteFunc(strings.SplitAfter(line, ". "), namesOne); len(rest) > 0 {
			kept = append(kept, strings.TrimRight(strings.Join(rest, ""), " "))
		}
	}
	return strings.Join(kept, "\n")
}
