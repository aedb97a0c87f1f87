// Command reference rewrites the capability reference from the registry. It is given the
// page's path, and keeps what stands above the page's marker.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"steward/internal/capability"
	"steward/internal/plugins"
)

const marker = "<!-- make generate writes the rest from internal/plugins. -->\n"

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: reference docs/capabilities.md")
	}
	if err := rewrite(os.Args[1], plugins.All()); err != nil {
		log.Fatal(err)
	}
}

func rewrite(path string, all capability.Set) error {
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	introduction, _, found := strings.Cut(string(old), marker)
	if !found {
		return fmt.Errorf("%s lacks the line %q", path, marker)
	}
	groups, err := groupsOf(all)
	if err != nil {
		return err
	}
	var page strings.Builder
	page.WriteString(introduction + marker)
	writeContents(&page, groups)
	for _, g := range groups {
		fmt.Fprintf(&page, "\n## The %s group\n", g.name)
		for _, c := range g.members {
			if err := writeCapability(&page, c); err != nil {
				return fmt.Errorf("%s: %w", c.Name, err)
			}
		}
	}
	return os.WriteFile(path, []byte(page.String()), 0o644)
}

type group struct {
	name    capability.Group
	members capability.Set
}

// groupsOf returns the groups in the order in which a model hears of them.
func groupsOf(all capability.Set) (groups []group, err error) {
	names := []capability.Group{capability.Core}
	for _, loadable := range capability.Loadable {
		names = append(names, loadable.Group)
	}
	if lost := all.Where(func(c *capability.Capability) bool { return !slices.Contains(names, c.Group) }); len(lost) > 0 {
		return nil, fmt.Errorf("no model can load %v: the group is not in capability.Loadable", lost.Names())
	}
	for _, name := range names {
		groups = append(groups, group{name, all.Where(func(c *capability.Capability) bool { return c.Group == name })})
	}
	return groups, nil
}

func writeContents(page *strings.Builder, groups []group) {
	page.WriteString("\n| Group | Capabilities |\n|---|---|\n")
	for _, g := range groups {
		var links []string
		for _, name := range g.members.Names() {
			links = append(links, fmt.Sprintf("[`%s`](#%[1]s)", name))
		}
		fmt.Fprintf(page, "| %s | %s |\n", g.name, strings.Join(links, ", "))
	}
}

func writeCapability(page *strings.Builder, c *capability.Capability) error {
	title := escape(string(c.Title))
	if c.Manual != "" {
		title = fmt.Sprintf("[%s](%s)", title, c.Manual)
	}
	fmt.Fprintf(page, "\n### `%s`\n\n%s. %s\n\n> %s\n", c.Name, title, escape(string(c.About)), escape(c.Description))

	arguments, err := argumentsOf(c.Schema())
	if len(arguments) > 0 {
		page.WriteString("\n| Argument | Type | Notes |\n|---|---|---|\n")
	}
	for _, a := range arguments {
		fmt.Fprintf(page, "| `%s` | %s | %s |\n", a.name, a.kind, escape(a.notes))
	}
	return err
}

// escape keeps text from being read as Markdown. An underscore within a word needs nothing.
var escape = strings.NewReplacer(`\`, `\\`, "*", `\*`, "[", `\[`, "]", `\]`, "<", `\<`, "|", `\|`, "`", "\\`", "$", `\$`).Replace
