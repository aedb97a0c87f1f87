package search

import (
	"context"
	"errors"
	"io/fs"
	"regexp"
	"regexp/syntax"
	"unicode/utf8"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/textedit"
)

const (
	// A line longer than pieceBytes is searched in pieces that overlap by overlapBytes.
	pieceBytes   = 1 << 20
	overlapBytes = 4 << 10
	// A match shows at most excerptBytes of its line, from leadBytes before it.
	excerptBytes = 300
	leadBytes    = 100
)

// An expression finds matching lines.
type expression struct{ *regexp.Regexp }

// compileContent returns nil for an empty pattern.
func compileContent(pattern string) (*expression, error) {
	if pattern == "" {
		return nil, nil
	}
	re, err := regexp.Compile(pattern)
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, i18n.Errorf("content is not a valid regular expression (%s: %s); put \\ before any of "+
			`()[]{}*+?.|^$\ that is meant literally, and use no look-around or back-reference`, bad.Code, bad.Expr)
	}
	return &expression{re}, err
}

// search sends the matching lines of a job's file, until ctx ends.
func (e *expression) search(ctx context.Context, fsys fs.FS, j *job) outcome {
	if ctx.Err() != nil {
		return searched
	}
	file, err := fsys.Open(j.path)
	if errors.Is(err, pathguard.ErrOnlineOnly) {
		return onlineOnly
	} else if err != nil {
		return unreadableFile
	}
	defer func() { _ = file.Close() }()
	scanner, err := textedit.NewScanner(file, pieceBytes)
	if errors.Is(err, textedit.ErrBinary) {
		return binary
	} else if err != nil {
		return unreadableFile
	}

	var (
		number, reported = 1, 0
		carried          []byte // the end of the previous piece of this line
	)
	look := func(text []byte, continued, ended bool) {
		if reported == number {
			return
		}
		if at, ok := e.find(text, continued, ended); ok {
			reported = number
			send(ctx, j.matches, Match{j.shown, number, excerpt(text, at, continued, ended)})
		}
	}
	for ctx.Err() == nil && scanner.Scan() {
		piece := scanner.Bytes()
		text := textedit.TrimEnding(piece)
		ended := len(text) < len(piece) || len(piece) <= pieceBytes-utf8.UTFMax
		continued := carried != nil
		if continued {
			text = append(carried, text...)
		}
		look(text, continued, ended)
		if ended {
			number, carried = number+1, nil
		} else {
			carried = append([]byte(nil), text[textedit.RuneStart(text, len(text)-overlapBytes):]...)
		}
	}
	if carried != nil { // the file ends exactly where a piece does
		look(carried, true, true)
	}
	if scanner.Err() != nil {
		return unreadableFile
	}
	return searched
}

// find returns where text first matches. The cut edges of a piece are not the
// line's own, so ^, $ and \b must not hold there: a match that only touches a
// cut is left to the neighbouring piece, which sees both sides of it.
func (e *expression) find(text []byte, continued, ended bool) (int, bool) {
	if !e.Match(text) { // far quicker than locating a match, and most lines have none
		return 0, false
	}
	for _, m := range e.FindAllIndex(text, 2) {
		long := m[1]-m[0] >= overlapBytes
		if long || (m[0] > 0 || !continued) && (m[1] < len(text) || ended) {
			return m[0], true
		}
	}
	return 0, false
}

// excerpt returns the text around position at, with an ellipsis where the line goes on.
func excerpt(text []byte, at int, continued, ended bool) string {
	start := textedit.RuneStart(text, max(min(at-leadBytes, len(text)-excerptBytes), 0))
	end := textedit.RuneStart(text, min(start+excerptBytes, len(text)))
	shown := string(text[start:end])
	if start > 0 || continued {
		shown = "…" + shown
	}
	if end < len(text) || !ended {
		shown += "…"
	}
	return shown
}
