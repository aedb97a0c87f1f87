package verify

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/changeset"
	"steward/internal/document"
	"steward/internal/i18n"
	"steward/internal/phrase"
	"steward/internal/quote"
	"steward/protocol"
)

// A source is one reading, ready to be searched for quotes.
type source struct {
	// paths are where the file has been since it was read, or the addresses of a web page.
	paths []string
	pages map[int]quote.Folded
	// labels name the pages that are slides, sheets or sections.
	labels map[int]string
}

func checkCitations(e *evidence) (finding, error) {
	f := finding{checked: len(e.claim.Citations), skipped: "The answer cites nothing."}
	if f.checked == 0 {
		return f, nil
	}
	sources := e.sources()
	for i, cited := range e.claim.Citations {
		if found, problem := e.findQuote(sources, cited); problem != "" {
			f.fault("citation %d: %s", i+1, problem)
		} else {
			e.citations = append(e.citations, found)
		}
	}
	f.passed = i18n.Sprintf("Found %s on the cited pages, which this task read.", phrase.Count(f.checked, "quote"))
	return f, nil
}

func (e *evidence) sources() (sources []source) {
	for i, c := range e.job {
		for _, reading := range c.Reading.All() {
			paths := slices.Concat(reading.Aliases, changeset.Follow(reading.Path, effectsOf(e.job[i+1:])))
			s := source{paths: paths, pages: map[int]quote.Folded{}, labels: map[int]string{}}
			for _, page := range reading.Pages {
				s.pages[page.Number], s.labels[page.Number] = quote.Fold(page.Text), labelOf(reading.Path, page)
			}
			sources = append(sources, s)
		}
	}
	return sources
}

// labelOf says where a reader would look for a page whose number no program shows.
func labelOf(path string, page document.Page) string {
	if slices.Contains([]string{".pptx", ".pptm", ".ppsx", ".odp"}, strings.ToLower(filepath.Ext(path))) {
		return i18n.Sprintf("slide %d", page.Number)
	}
	return page.Label
}

// findQuote returns the citation with the path that its file has now, or a clause on what is wrong with it.
func (e *evidence) findQuote(sources []source, cited protocol.Citation) (found protocol.Citation, problem string) {
	isCited, err := e.matcher(cited.Path)
	if err != nil {
		return found, i18n.Explain(err)
	}
	sought := quote.Fold(cited.Quote)
	if sought.Empty() {
		return found, i18n.Text("its quote is empty")
	}
	fileRead, pageRead, foundOn := false, false, 0
	for _, s := range sources {
		if !slices.ContainsFunc(s.paths, isCited) {
			continue
		}
		text, ok := s.pages[cited.Page]
		if text.Contains(sought) {
			return protocol.Citation{Path: s.paths[len(s.paths)-1], Page: cited.Page, Quote: cited.Quote, Label: s.labels[cited.Page]}, ""
		}
		fileRead, pageRead = true, pageRead || ok
		for number, text := range s.pages {
			if text.Contains(sought) {
				foundOn = min(number, cmp.Or(foundOn, number))
			}
		}
	}
	switch {
	case !fileRead:
		problem = i18n.Sprintf("%s was not read in this task", cited.Path)
	case !pageRead:
		problem = i18n.Sprintf("page %d of %s was not read in this task", cited.Page, cited.Path)
	default:
		problem = i18n.Sprintf("“%s” is not on page %d of %s", phrase.Clip(cited.Quote, 80), cited.Page, cited.Path)
	}
	if foundOn > 0 {
		problem += i18n.Sprintf("; the quote is on page %d", foundOn)
	}
	return found, problem
}
