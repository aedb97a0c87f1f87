package capability

import (
	"cmp"
	"slices"

	"steward/internal/i18n"
	"steward/protocol"
)

type category struct {
	group Group
	title i18n.Message
}

// categories are in the order in which people see them. Any other group follows, under its own name.
var categories = []category{
	{Files, "Files"},
	{Sheets, "Spreadsheets"},
	{Documents, "Documents"},
	{Knowledge, "Knowledge"},
	{Wiki, "Wiki"},
	{Web, "The web"},
	{Reminders, "Reminders"},
	{Repeating, "Routines"},
	{Interface, "Answers"},
	{Skills, "Skills"},
	{Planning, "Planning"},
	{History, "History"},
	{Memory, "Memory"},
	{Shell, "Commands"},
	{CodeMap, "Code map"},
	{Browser, "Browser"},
	{Core, "Conversation"},
}

// category differs from the group in that people look for the core's file tools among the other ones.
func (d Descriptor) category() Group {
	if d.Group == Core && len(d.Effects) > 0 {
		return cmp.Or(d.Shelf, Files)
	}
	return cmp.Or(d.Shelf, d.Group)
}

// rank puts what only looks before what changes, and last what has no switch.
func (c *Capability) rank() int {
	switch {
	case c.Essential:
		return 2
	case !c.ReadOnly():
		return 1
	}
	return 0
}

// Catalogue describes the capabilities to people, given the names of those that are switched off.
func (s Set) Catalogue(off []string) []protocol.ToolCategory {
	known := slices.Clone(categories)
	for _, c := range s {
		if !slices.ContainsFunc(known, func(k category) bool { return k.group == c.category() }) {
			known = append(known, category{c.Group, i18n.Message(c.Group)})
		}
	}
	catalogue := []protocol.ToolCategory{}
	for _, k := range known {
		listed := protocol.ToolCategory{ID: string(k.group), Title: k.title.String()}
		members := s.Where(func(c *Capability) bool { return c.category() == k.group })
		slices.SortStableFunc(members, func(a, b *Capability) int { return a.rank() - b.rank() })
		for _, c := range members {
			listed.Tools = append(listed.Tools, protocol.Tool{
				Name: c.Name, Title: cmp.Or(c.Title.String(), c.Name), Description: cmp.Or(c.About.String(), c.Description),
				Abilities: c.abilities(), On: c.Essential || !slices.Contains(off, c.Name), Essential: c.Essential,
			})
		}
		if listed.Tools != nil {
			catalogue = append(catalogue, listed)
		}
	}
	return catalogue
}

func (d Descriptor) abilities() (abilities []protocol.Ability) {
	for _, kind := range d.Effects {
		ability := protocol.AbilityChanges
		switch kind {
		case protocol.EffectRead:
			ability = protocol.AbilityReads
		case protocol.EffectRun:
			ability = protocol.AbilityRuns
		case protocol.EffectSend:
			ability = protocol.AbilitySends
		case protocol.EffectNotify:
			ability = protocol.AbilityNotifies
		}
		if !slices.Contains(abilities, ability) {
			abilities = append(abilities, ability)
		}
	}
	return abilities
}
