package search

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/unicode/norm"

	"steward/internal/i18n"
)

// maxAlternatives bounds the work of matching, which tries every combination of {a,b} groups.
const maxAlternatives = 4096

// A glob is a valid pattern in folded form. The empty glob matches every file.
type glob string

func compileGlob(pattern string) (glob, error) {
	// People on Windows write backslashes in paths, so none is taken as an escape.
	folded := foldName(strings.ReplaceAll(pattern, `\`, "/"))
	if !doublestar.ValidatePattern(folded) {
		return "", i18n.Errorf("name %q is not a valid glob; close every [ and {, as in *.{pdf,docx}, "+
			"or write [[] for a plain [", pattern)
	}
	combinations := 1
	for _, group := range strings.Split(folded, "{")[1:] {
		if combinations *= strings.Count(group, ",") + 1; combinations > maxAlternatives {
			return "", i18n.Errorf("name %q has too many {a,b} alternatives; use * for some of them", pattern)
		}
	}
	if strings.HasSuffix(folded, "/") {
		folded += "**"
	}
	if strings.Contains(folded, "/") {
		folded = "/" + strings.TrimPrefix(strings.TrimPrefix(folded, "./"), "/")
	}
	return glob(folded), nil
}

// match takes a slash path below the root.
func (g glob) match(name string) bool {
	if g == "" {
		return true
	}
	if g[0] == '/' {
		return doublestar.MatchUnvalidated(string(g[1:]), foldName(name))
	}
	return doublestar.MatchUnvalidated(string(g), foldName(path.Base(name)))
}

// foldName hides letter case, and the split accents of names made on a Mac.
func foldName(name string) string {
	return strings.ToLower(norm.NFC.String(name))
}
