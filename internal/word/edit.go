package word

import (
	"context"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

const (
	maxReplacements = 200
	maxMatches      = 100_000
	shownMatches    = 5
)

// A Replacement changes the one place that has Old, or with All every such place.
type Replacement struct {
	Old, New string
	All      bool
}

// Edit returns a document with its text replaced. Each replacement is sought in the text as it was,
// and leaves alone what an earlier one took. Only the elements whose text changes are written anew.
func Edit(ctx context.Context, file *io.SectionReader, replacements []Replacement) (Result, error) {
	if len(replacements) == 0 || len(replacements) > maxReplacements {
		return Result{}, i18n.Errorf("give between 1 and %d replacements", maxReplacements)
	}
	c, err := openContainer(ctx, file)
	if err != nil {
		return Result{}, err
	}
	e := editor{room: maxXMLBytes}
	for _, s := range c.stories {
		e.drafts = append(e.drafts, newDraft(s))
	}
	for _, r := range replacements {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		if err := e.replace(r); err != nil {
			return Result{}, err
		}
	}
	changed := map[string][]byte{}
	for _, d := range e.drafts {
		if len(d.changes) == 0 {
			continue
		}
		if changed[d.name], err = d.splice(); err != nil {
			return Result{}, err
		}
	}
	content, err := c.rewrite(changed)
	return Result{content, append(e.warnings, c.cautions()...), e.remarks}, err
}

type editor struct {
	drafts []*draft
	room   int // for new text

	warnings, remarks []i18n.Deferred
}

// A match is a place that has the text that is sought.
type match struct {
	*draft
	span
	// at gives the place in the story of an offset in that text.
	at func(offset int) int
}

func (m match) isCopy() bool { return m.within(m.span)[0].paragraph.fallback }

func (e *editor) replace(r Replacement) error {
	r.Old, r.New = legible(r.Old), legible(r.New)
	quoted := phrase.Clip(r.Old, 60)
	switch {
	case r.Old == "" || !r.All && strings.TrimSpace(r.Old) == "":
		return i18n.New(`"old" is empty; to add text, give the words before it as "old", and those words with the addition as "new"`)
	case r.Old == r.New:
		return i18n.Errorf("“%s” would be replaced by itself", quoted)
	}
	matches := e.find(r)
	if len(matches) == 0 {
		r = withoutListMark(r)
		matches = e.find(r)
	}
	if len(matches) == 0 {
		return i18n.Errorf("“%s” is not in it; read it with read_document, and copy words from one paragraph or cell, without its list number", quoted)
	}
	matches = slices.DeleteFunc(matches, func(m match) bool { return slices.Contains(m.taken[m.start:m.end], true) })
	places := slices.DeleteFunc(slices.Clone(matches), match.isCopy)
	switch e.room -= len(matches) * len(r.New); {
	case len(matches) == 0:
		return i18n.Errorf("“%s” overlaps the text of an earlier replacement; join the two", quoted)
	case len(places) > 1 && !r.All:
		return i18n.Errorf(`“%s” is in it %d times; add words around it, or set "all": %s`, quoted, len(places), surroundings(places))
	case len(matches) > maxMatches || e.room < 0:
		return i18n.Errorf("replacing “%s” would change more than the limit of %d places or %d MB", quoted, maxMatches, maxXMLBytes>>20)
	case len(places) > 1:
		e.remarks = append(e.remarks, i18n.Defer("“%s” is replaced in %d places.", quoted, len(places)))
	}
	if partial := slices.DeleteFunc(places, func(m match) bool { return !m.cutsWord() }); len(partial) > 0 {
		e.warnings = append(e.warnings, i18n.Defer("“%s” is replaced within longer words: %s.", quoted, surroundings(partial)))
	}
	hunks := differences(r.Old, r.New)
	for _, m := range matches {
		for i := m.start; i < m.end; i++ {
			m.taken[i] = true
		}
		for _, h := range hunks {
			m.changes = append(m.changes, change{span: span{m.at(h.start), m.at(h.end)}, text: h.text, leads: h.start == 0, exact: isTypographic(r)})
		}
	}
	return nil
}

// isTypographic is true of a replacement that changes only what matching would otherwise ignore.
func isTypographic(r Replacement) bool {
	return fold(r.Old).text == fold(r.New).text && !strings.Contains(r.Old+r.New, "\n")
}

func (e *editor) find(r Replacement) (matches []match) {
	sought := fold(r.Old)
	for _, d := range e.drafts {
		text := d.folded
		if isTypographic(r) {
			text, sought = folded{text: d.text}, folded{text: r.Old}
		}
		for from := 0; sought.text != "" && len(matches) <= maxMatches; {
			skipped := strings.Index(text.text[from:], sought.text)
			if skipped < 0 {
				break
			}
			start := from + skipped
			m := match{draft: d, at: func(offset int) int { return text.source(start + sought.offset(offset)) }}
			m.span, from = span{m.at(0), m.at(len(r.Old))}, start+1
			crosses := slices.ContainsFunc(d.within(m.span), func(p piece) bool { return p.kind == endPiece })
			if (!crosses || strings.Contains(r.Old, "\n")) && !inNumber(d.text, m.start) && !inNumber(d.text, m.end) {
				matches, from = append(matches, m), start+len(sought.text)
			}
		}
	}
	return matches
}

// cutsWord is true of "Ann" in "Annex".
func (m match) cutsWord() bool { return inWord(m.text, m.start) || inWord(m.text, m.end) }

func inWord(text string, at int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	return spells(before) && spells(after)
}

// inNumber keeps "30" from matching in "2030" or "30.50".
func inNumber(text string, at int) bool {
	digit := func(i int) bool { return 0 <= i && i < len(text) && '0' <= text[i] && text[i] <= '9' }
	point := func(i int) bool { return digit(i-1) && digit(i+1) && (text[i] == '.' || text[i] == ',') }
	return digit(at-1) && digit(at) || point(at) || point(at-1)
}

// withoutListMark drops what read_document puts before a heading or an item, which is not its text.
func withoutListMark(r Replacement) Replacement {
	mark := regexp.MustCompile(`^\s*(#+ )?([-•] |\(?\w{1,4}[.)] |\d+(\.\d+)+\.? )?`).FindString(r.Old)
	if rest, ok := strings.CutPrefix(r.New, mark); ok || r.New == "" {
		r.Old, r.New = r.Old[len(mark):], rest
	}
	return r
}

func surroundings(matches []match) string {
	const around = 40
	var shown []string
	for _, m := range matches[:min(len(matches), shownMatches)] {
		before, after := m.text[max(0, m.start-around):m.start], m.text[m.end:min(len(m.text), m.end+around)]
		after, _, _ = strings.Cut(after, "\n")
		line := before[strings.LastIndexByte(before, '\n')+1:] + phrase.Clip(m.text[m.start:m.end], 2*around) + after
		shown = append(shown, "“"+strings.ToValidUTF8(line, "")+"” ("+strings.TrimRight(path.Base(m.name), "0123456789.xml")+")")
	}
	return strings.Join(shown, "; ")
}
