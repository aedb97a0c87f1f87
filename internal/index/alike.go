package index

import (
	"slices"
	"strings"
	"unicode"

	"github.com/agext/levenshtein"
)

// weighty are plain words that change a fact by being added.
const weighty = " no not never none neither nor without except unless only cannot t non un" +
	" one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty sixty seventy eighty ninety" +
	" half twice hundred thousand million billion "

// Alike reports whether one text says all that the other does, and little more. They may differ in case,
// spacing, punctuation and slips of spelling, and the longer may add a plain word in five.
// Another figure, name or word, or a "not", keeps them apart: that is how two invoices differ.
func Alike(a, b string) bool { return wordingOf(a).alike(wordingOf(b)) }

type wording struct {
	words []string
	// figures are the digits, with their signs, points and currencies.
	figures string
}

func wordingOf(text string) (w wording) {
	var figures []rune
	runes := []rune(text)
	for i, r := range runes {
		leads := i+1 < len(runes) && unicode.IsNumber(runes[i+1]) && strings.ContainsRune("-−.,(", r)
		if leads || r == '%' || unicode.IsNumber(r) || unicode.IsSymbol(r) && !strings.ContainsRune(">|`=", r) { // those are layout
			figures = append(figures, r)
		}
	}
	w.words = strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) })
	w.figures = string(figures)
	return w
}

func (w wording) alike(other wording) bool {
	short, long := w.words, other.words
	if len(short) > len(long) {
		short, long = long, short
	}
	if len(short) == 0 || w.figures != other.figures || 5*len(short) < 4*len(long) {
		return false
	}
	for i, word := range long {
		if len(short) > 0 && (strings.EqualFold(word, short[0]) || misspelt(word, short[0])) {
			short = short[1:]
		} else if len(short) >= len(long)-i || !plain(word) || strings.Contains(weighty, " "+word+" ") {
			return false
		}
	}
	return len(short) == 0
}

// plain is true of a word that is no name, figure or code, and in a script that shows as much.
func plain(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLower(r) })
}

// misspelt is true of two long words that differ by one letter inside them, as "colour" and "color" do.
func misspelt(a, b string) bool {
	return len(a) >= 5 && len(b) >= 5 && a[0] == b[0] && a[len(a)-1] == b[len(b)-1] && plain(a) && plain(b) && levenshtein.Distance(a, b, nil) == 1
}

// merge returns the first hits that differ, each with the documents of those like it.
// Of two that are alike the fuller is shown, in the better one's place.
func merge(hits []*candidate, limit int) (distinct []*candidate) {
	var wordings []wording
	for _, h := range hits {
		w, at := wordingOf(h.Text), -1
		for i, kept := range distinct {
			// Within a document, the same words under another heading are about something else.
			if (kept.Document != h.Document || kept.Context == h.Context) && wordings[i].alike(w) {
				at = i
				break
			}
		}
		if at < 0 {
			if len(distinct) < limit {
				distinct, wordings = append(distinct, h), append(wordings, w)
			}
			continue
		}
		kept := distinct[at]
		if len(w.words) > len(wordings[at].words) && h.exact >= kept.exact {
			kept.Chunk, kept.From, h.From, wordings[at] = h.Chunk, h.From, kept.From, w
		}
		if !slices.Contains(kept.Also, h.From) {
			kept.Also = append(kept.Also, h.From)
		}
		kept.Also = slices.DeleteFunc(kept.Also, func(d Document) bool { return d == kept.From })
	}
	return distinct
}
