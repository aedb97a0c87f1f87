// Package skill finds and reads skills in the SKILL.md format, and a workspace's AGENTS.md.
//
// A skill is only text. Whatever it says, its allowed-tools included, grants nothing.
package skill

import (
	"cmp"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/index"
	"steward/internal/pathguard"
	"steward/internal/textedit"
	"steward/protocol"
)

// maxFiles is how many of a skill's files are listed.
const maxFiles = 100

// A Skill is one folder, of which nothing is reached but its own files.
type Skill struct {
	protocol.Skill
	files fs.FS
	// main is SKILL.md, as this folder spells it.
	main string
}

// Read returns lines of one of the skill's files. Without a name, that is its SKILL.md.
func (s Skill) Read(name string, offset, maxBytes int) (textedit.Lines, error) {
	name = path.Clean(strings.ReplaceAll(cmp.Or(name, s.main), `\`, "/"))
	file, err := s.files.Open(name)
	if err != nil {
		return textedit.Lines{}, i18n.Errorf("the skill %s has no file %.200q that can be read", s.Name, name)
	}
	defer file.Close()
	lines, err := textedit.ReadLines(file, offset, 0, maxBytes)
	if err != nil {
		return lines, i18n.Errorf("cannot read %s: %w", name, pathguard.Cause(err))
	}
	return lines, nil
}

// Files returns the names of the files beside SKILL.md, without hidden ones.
func (s Skill) Files() (names []string) {
	_ = fs.WalkDir(s.files, ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be listed is left out
		switch {
		case len(names) == maxFiles:
			return fs.SkipAll
		case err != nil, name == ".", name == s.main:
		case strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules":
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.Type().IsRegular():
			names = append(names, name)
		}
		return nil
	})
	return names
}

// A Set is skills, in the order of their origins.
type Set []Skill

// Usable returns those that a task may use. Of two with one name, it keeps the first.
func (set Set) Usable(trusted bool) (usable Set) {
	for _, s := range set {
		_, taken := usable.Find(s.Name)
		if !taken && !s.Off && s.Problem == "" && (trusted || s.Origin != protocol.SkillOfWorkspace) {
			usable = append(usable, s)
		}
	}
	return usable
}

// HasOwn reports whether any is not built in.
func (set Set) HasOwn() bool { return len(set) > 0 && set[0].Origin != protocol.SkillBuiltIn }

// Find returns the skill of that name, however its words are joined or capitalised.
func (set Set) Find(name string) (Skill, bool) {
	at := slices.IndexFunc(set, func(s Skill) bool { return Same(s.Name, name) })
	if at < 0 {
		return Skill{}, false
	}
	return set[at], true
}

// Same reports whether two spellings name one skill.
func Same(a, b string) bool {
	words := func(name string) []string {
		return strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(" -_/", r) })
	}
	return slices.EqualFunc(words(a), words(b), strings.EqualFold)
}

// Search returns the skills whose name or description has any of the query's words, the best first.
// A word counts for more the fewer skills have it.
func (set Set) Search(query string) Set {
	scores := map[string]float64{}
	terms := make([][]string, len(set))
	for i, s := range set {
		terms[i] = index.Terms(s.Name + " " + s.Description)
	}
	for _, term := range index.QuestionTerms(query) {
		var having []string
		for i, s := range set {
			if slices.Contains(terms[i], term) {
				having = append(having, s.Name)
			}
		}
		for _, name := range having {
			scores[name] += math.Log1p(float64(len(set)) / float64(len(having)))
		}
	}
	found := slices.DeleteFunc(slices.Clone(set), func(s Skill) bool { return scores[s.Name] == 0 })
	slices.SortStableFunc(found, func(a, b Skill) int { return cmp.Compare(scores[b.Name], scores[a.Name]) })
	return found
}

// Described returns what is told of each skill.
func (set Set) Described() []protocol.Skill {
	described := make([]protocol.Skill, len(set))
	for i, s := range set {
		described[i] = s.Skill
	}
	return described
}
