package slash

import (
	"fmt"

	"steward/internal/codemap"
	"steward/internal/i18n"
	"steward/internal/phrase"
)

// mostNamed limits each part of the map.
const mostNamed = 12

func codeMap(c *call) error {
	workspace, census, err := c.Engine.MapWorkspace(c.ctx)
	if err != nil {
		return err
	}
	if c.say("The code in %s:", workspace); len(census.Languages) == 0 {
		c.say("%s holds no Go, Python, JavaScript or TypeScript.", workspace)
		return nil
	}
	for _, language := range census.Languages {
		c.row(language.Name, extent(language))
	}
	c.names(i18n.Text("Entry points"), census.Entries)
	c.names(i18n.Text("Outside imports"), census.Outside)
	for _, folder := range census.Folders[:min(len(census.Folders), mostNamed)] {
		detail := extent(folder)
		if folder.Importers > 0 {
			detail = i18n.Sprintf("%s, imported by %s", detail, phrase.Count(folder.Importers, "folder"))
		}
		c.row(folder.Name+"/", detail)
	}
	if rest := len(census.Folders) - mostNamed; rest > 0 {
		c.row("…", i18n.Sprintf("%s with less code", phrase.Count(rest, "folder")))
	}
	for _, symbol := range census.Popular[:min(len(census.Popular), mostNamed)] {
		c.row(symbol.Name, i18n.Sprintf("%s, used by %s", fmt.Sprintf("%s:%d", symbol.File, symbol.Line), phrase.Count(symbol.Users, "file")))
	}
	c.Note = i18n.Text("No model was asked or told. Outside Go, uses are approximate.")
	if census.LeftOut > 0 {
		c.Note = paragraph(c.Note, i18n.Sprintf("Not mapped: %s, too large or unreadable.", phrase.Count(census.LeftOut, "item")))
	}
	return nil
}

func extent(share codemap.Share) string {
	return i18n.Sprintf("%s with %s", phrase.Count(share.Files, "file"), phrase.Count(share.Lines, "line"))
}

func (c *call) names(label string, names []string) {
	if len(names) > 0 {
		c.row(label, phrase.List(phrase.Some(names, mostNamed)))
	}
}
