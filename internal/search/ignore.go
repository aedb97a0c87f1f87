package search

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"steward/internal/textedit"
)

const (
	ignoreName     = ".gitignore"
	maxIgnoreBytes = 1 << 20
)

// rules are the .gitignore files in force in one folder, outermost first.
type rules struct {
	files   []ignoreFile
	matcher *gitignore.Matcher
}

type ignoreFile struct {
	dir      string // empty for the top of the file system
	patterns []byte
}

// rulesAbove returns the rules that root inherits. If they exclude root itself
// it inherits none: whoever names an ignored folder wants to look inside it.
func rulesAbove(fsys fs.FS, root string) rules {
	var r rules
	if root == "." {
		return r
	}
	dir := "."
	for name := range strings.SplitSeq(root, "/") {
		if entries, err := fs.ReadDir(fsys, dir); err == nil {
			r = r.enter(fsys, dir, entries)
		}
		dir = path.Join(dir, name)
		if r.ignores(dir, true) {
			r = rules{}
		}
	}
	return r
}

// enter returns the rules in force in dir, given those of its parent.
// As in git, a nested repository starts afresh and a linked .gitignore is not followed.
func (r rules) enter(fsys fs.FS, dir string, entries []fs.DirEntry) rules {
	if slices.ContainsFunc(entries, isGitFolder) {
		r = rules{}
	}
	if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ignoreName && e.Type().IsRegular() }) {
		return r
	}
	patterns, err := readPatterns(fsys, path.Join(dir, ignoreName))
	if err != nil {
		return r // searching too much loses nothing
	}
	if dir == "." {
		dir = ""
	}
	next := rules{append(slices.Clip(r.files), ignoreFile{dir, patterns}), gitignore.New("")}
	for _, file := range next.files {
		next.matcher.AddPatterns(file.patterns, file.dir)
	}
	return next
}

func (r rules) ignores(name string, isDir bool) bool {
	return r.matcher != nil && r.matcher.MatchPath(name, isDir)
}

func readPatterns(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	lines, err := textedit.ReadLines(io.LimitReader(file, 2*maxIgnoreBytes), 1, 0, maxIgnoreBytes)
	return []byte(lines.Text), err
}

// isGitFolder also holds for the file that stands in for it in a work tree or submodule.
func isGitFolder(entry fs.DirEntry) bool {
	return strings.EqualFold(entry.Name(), ".git")
}
