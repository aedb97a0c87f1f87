package search

import (
	"context"
	"errors"
	"io/fs"
	"regexp"
	"regexp/syntax"
	"slices"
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
type expression struct {
	*regexp.Regexp
	program *syntax.Prog
	needles []needle
}

// compileContent returns nil for an empty pattern.
func compileContent(pattern string) (*expression, error) {
	if pattern == "" {
		return nil, nil
	}
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, i18n.Errorf("content is not a valid regular expression (%s: %s); put \\ before any of "+
			`()[]{}*+?.|^$\ that is meant literally, and use no look-around or back-reference`, bad.Code, bad.Expr)
	} else if err != nil {
		return nil, err
	}
	parsed = parsed.Simplify()
	program, programErr := syntax.Compile(parsed)
	re, err := regexp.Compile(pattern)
	return &expression{re, program, needlesOf(parsed)}, errors.Join(programErr, err)
}

// A searcher goes through one file after another, and keeps its buffers and its automaton between them.
type searcher struct {
	*expression
	sieve  *sieve
	blocks textedit.Blocks
}

// search sends the matching lines of a job's file, until ctx ends.
func (s *searcher) search(ctx context.Context, fsys fs.FS, j *job) outcome {
	if ctx.Err() != nil {
		return searched
	}
	file, err := pathguard.OpenSkimmed(fsys, j.path, j.entry)
	if errors.Is(err, pathguard.ErrOnlineOnly) {
		return onlineOnly
	} else if err != nil {
		return unreadableFile
	}
	defer func() { _ = file.Close() }()
	scanner, err := s.blocks.Scanner(file, pieceBytes)
	if errors.Is(err, textedit.ErrBinary) {
		return notText
	} else if err != nil {
		return unreadableFile
	}
	c := cursor{searcher: s, line: 1, report: func(line int, text string) { send(ctx, j.matches, &Match{j.shown, line, text}) }}
	for ctx.Err() == nil && scanner.Scan() {
		block := scanner.Bytes()
		if c.carried != nil || isCut(block) {
			piece := textedit.FirstLine(block)
			c.piece(piece)
			block = block[len(piece):]
		}
		c.lines(block)
	}
	if c.carried != nil { // the file ends exactly where a piece does
		c.look(c.carried, true, true)
	}
	if scanner.Err() != nil {
		return unreadableFile
	}
	return searched
}

// isCut reports whether a block is a piece of a line that goes on.
func isCut(block []byte) bool {
	return len(block) > pieceBytes-utf8.UTFMax && len(textedit.TrimEnding(block)) == len(block)
}

// A cursor is how far the search of one file has come.
type cursor struct {
	*searcher
	report         func(line int, text string)
	line, reported int
	carried        []byte // the end of the previous piece of this line
}

// lines goes through whole lines.
func (c *cursor) lines(block []byte) {
	counted := 0
	for at, line := range c.sieve.lines(block) {
		c.line, counted = c.line+textedit.CountEndings(block[counted:at]), at
		c.look(textedit.TrimEnding(line), false, true)
	}
	c.line += textedit.CountEndings(block[counted:])
}

// piece goes through one piece of a long line.
func (c *cursor) piece(piece []byte) {
	text, continued, ended := slices.Concat(c.carried, textedit.TrimEnding(piece)), c.carried != nil, !isCut(piece)
	for range c.sieve.lines(text) {
		c.look(text, continued, ended)
	}
	if ended {
		c.line, c.carried = c.line+1, nil
	} else {
		c.carried = text[textedit.RuneStart(text, len(text)-overlapBytes):]
	}
}

func (c *cursor) look(text []byte, continued, ended bool) {
	if c.reported == c.line {
		return
	}
	if at, ok := c.find(text, continued, ended); ok {
		c.reported = c.line
		c.report(c.line, excerpt(text, at, continued, ended))
	}
}

// find returns where text first matches. The cut edges of a piece are not the
// line's own, so ^, $ and \b must not hold there: a match that only touches a
// cut is left to the neighbouring piece, which sees both sides of it.
func (e *expression) find(text []byte, continued, ended bool) (int, bool) {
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
