package workbook

import (
	"context"
	"slices"
	"strings"

	"steward/internal/workbook/formula"
)

// ownParts returns the parts of a kind that a part links to. One that another part has asked for first
// is left out, since sharing parts would multiply a file past its limits.
func (b *Book) ownParts(ctx context.Context, owner, kind string) (parts []string, err error) {
	links, err := b.linksOf(ctx, owner)
	listed := map[string]bool{}
	for _, l := range links {
		key := partKey(l.target)
		if first, taken := b.owners[key]; l.kind == kind && b.has(l.target) && !listed[key] && (!taken || first == owner) {
			parts, listed[key], b.owners[key] = append(parts, l.target), true, owner
		}
	}
	return parts, err
}

// scanOwn scans each of the sheet's parts of a kind.
func (sh *Sheet) scanOwn(ctx context.Context, kind string, visit func(*scanner)) error {
	parts, err := sh.book.ownParts(ctx, sh.path, kind)
	for i := 0; err == nil && i < len(parts); i++ {
		err = sh.book.scan(ctx, parts[i], maxIndexBytes, visit)
	}
	return err
}

// A Chart is one that a sheet shows.
type Chart struct {
	// Kind is "column", "bar", "line", "pie" or another of Excel's, such as "scatter".
	Kind  string
	Title string
}

// Charts returns the sheet's charts.
func (sh *Sheet) Charts(ctx context.Context) ([]Chart, error) {
	parts, err := sh.chartParts(ctx)
	charts := make([]Chart, len(parts))
	for i := 0; err == nil && i < len(parts); i++ {
		chart, inPlot := &charts[i], false // where titles are those of axes
		err = sh.book.scan(ctx, parts[i], maxIndexBytes, func(s *scanner) {
			switch kind, isKind := strings.CutSuffix(string(s.name), "Chart"); {
			case s.at("title") && !inPlot:
				chart.Title = s.richText()
			case s.at("plotArea"):
				inPlot = true
			case s.at("barDir") && s.attribute("val") == "col" && chart.Kind == "bar":
				chart.Kind = "column"
			case isKind && chart.Kind == "":
				chart.Kind = strings.TrimSuffix(kind, "3D")
			}
		})
	}
	return charts, err
}

func (sh *Sheet) chartParts(ctx context.Context) ([]string, error) {
	drawings, err := sh.book.ownParts(ctx, sh.path, "drawing")
	if len(drawings) == 0 {
		return nil, err
	}
	return sh.book.ownParts(ctx, drawings[0], "chart")
}

// drawn returns a line for each chart, picture and text box of the sheet.
func (sh *Sheet) drawn(ctx context.Context) ([]string, error) {
	charts, err := sh.Charts(ctx)
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, chart := range charts {
		lines = append(lines, bracket("Chart, "+chart.Kind, chart.Title))
	}
	err = sh.scanOwn(ctx, "drawing", func(s *scanner) {
		var texts []string
		switch {
		case s.at("Fallback"): // repeats, for older programs, what came before
			s.skip()
		case s.at("pic"):
			for e := s.inside(); e.next(); {
				if s.at("cNvPr") {
					texts = listed(s, texts, s.attribute("descr"))
				}
			}
			lines = listed(s, lines, bracket("Picture", strings.Join(texts, " ")))
		case s.at("txBody"):
			for e := s.inside(); e.next(); {
				if s.at("p") {
					texts = listed(s, texts, s.richText())
				}
			}
			if text := strings.Join(texts, " "); strings.TrimSpace(text) != "" {
				lines = listed(s, lines, bracket("Text box", text))
			}
		}
	})
	return lines, err
}

type comment struct {
	at           formula.Address
	author, text string
}

// comments returns the sheet's notes and conversations, from the top.
func (sh *Sheet) comments(ctx context.Context) ([]comment, error) {
	var all []comment
	var authors []string
	err := sh.scanOwn(ctx, "comments", func(s *scanner) {
		if s.at("author") {
			authors = listed(s, authors, unescape(s.content()))
		} else if s.at("comment") {
			var c comment
			c.at, _ = formula.ParseAddress(s.attribute("ref"))
			if i := s.integer("authorId"); i >= 0 && i < len(authors) {
				c.author = authors[i]
			}
			c.text = strings.TrimPrefix(s.richText(), c.author+":")
			if !strings.HasPrefix(c.author, "tc=") { // which stands in for a conversation in older programs
				all = listed(s, all, c)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	err = sh.scanOwn(ctx, "threadedComment", func(s *scanner) {
		if s.at("threadedComment") {
			at, _ := formula.ParseAddress(s.attribute("ref"))
			all = listed(s, all, comment{at: at, author: sh.book.people[s.attribute("personId")]})
		} else if s.at("text") && all != nil {
			all[len(all)-1].text = unescape(s.content())
		}
	})
	slices.SortStableFunc(all, func(a, b comment) int { return a.at.Compare(b.at) })
	return all, err
}

func (b *Book) readPeople(ctx context.Context) error {
	name := target(b.links, "person")
	if !b.has(name) {
		return nil
	}
	return b.scan(ctx, name, maxIndexBytes, func(s *scanner) {
		if s.at("person") && len(b.people) < maxListed {
			b.people[s.attribute("id")] = s.attribute("displayName")
		}
	})
}
