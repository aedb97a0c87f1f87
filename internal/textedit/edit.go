package textedit

import (
	"errors"
	"strings"

	"steward/internal/i18n"
	"steward/protocol"
)

// An absentError explains why old is not in the file exactly.
type absentError struct{ error }

// Edit is [Replace] for a file of this name, with an old that may have been copied badly.
// It tries an exact match, then one that ignores whitespace, then the most similar text.
// Unless the match was exact, it says where the first was.
//
// It refuses to break the syntax of a Go or JSON file that has it right.
func Edit(name string, data []byte, old, replacement string, all bool) (edited []byte, match *protocol.Match, err error) {
	edited, _, err = Replace(data, old, replacement, all)
	if absent, ok := errors.AsType[absentError](err); ok {
		if edited, match, err = replaceLoosely(data, toLF(old), toLF(replacement), all); err == nil && match == nil {
			err = absent
		}
	}
	if err == nil {
		err = keepsSyntax(name, data, edited)
	}
	if err != nil {
		return nil, nil, err
	}
	return edited, match, nil
}

// replaceLoosely returns no match if nothing is close enough.
func replaceLoosely(data []byte, old, replacement string, all bool) ([]byte, *protocol.Match, error) {
	source, err := open(data)
	known := source.known()
	if err != nil || strings.TrimSpace(old) == "" || !known && !isASCII(old) {
		return nil, nil, err
	}
	file, match := fold(source.text), &protocol.Match{}
	spans := findSqueezed(file.text, old, all)
	if len(spans) == 0 && known { // in another encoding, a difference could be a character that the model never saw
		match.Fuzzy = true
		if spans, match.Similarity, err = findSimilar(file.text, old); err != nil {
			return nil, nil, err
		}
	}
	switch {
	case len(spans) == 0:
		return nil, nil, nil
	case len(spans) > 1 && match.Fuzzy:
		return nil, nil, i18n.Errorf("old was not found, and is equally like the text at %s; copy one exactly", file.where(spans))
	case len(spans) > 1 && !all:
		return nil, nil, file.ambiguous(spans)
	case len(spans)*mostIndented(file.text, replacement) > maxGrowth:
		return nil, nil, errGrowth
	}
	match.Line = file.line(spans[0].start)
	edited, err := file.rewrite(source, spans, replacement, refitter(file.text, old, replacement))
	return edited, match, err
}
