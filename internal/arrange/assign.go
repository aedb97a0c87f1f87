package arrange

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"steward/internal/i18n"
	"steward/internal/pathguard"
)

const (
	digits = "0123456789"
	// maxStemBytes leaves room in a name for a number and an extension.
	maxStemBytes = 230
)

// assign gives each shot, in order, a name that is free on any disk, and returns the moves to there.
func (a *arranger) assign(shots []*shot) ([]Move, error) {
	width := max(2, len(strconv.Itoa(len(shots))))
	shots = slices.DeleteFunc(shots, func(s *shot) bool { return !a.aim(s, width) })
	if err := a.findFolders(shots); err != nil {
		return nil, err
	}
	a.claimWhatStays(shots)
	if a.name.has(counter) {
		a.count(shots, width)
	} else {
		a.settle(shots)
	}
	var moves []Move
	for _, s := range shots {
		for _, f := range s.files {
			if to := a.pathOf(s, s.stem, f); to != f.path() {
				moves = append(moves, Move{f.path(), to})
				a.claim(pathguard.Fold(f.path())) // against spare names
			}
		}
	}
	return moves, nil
}

// aim fills in the patterns, and reports whether they give usable names.
func (a *arranger) aim(s *shot, width int) bool {
	s.folder, s.stem = s.files[0].folder, a.stemOf(s, 1, width)
	usable := s.stem != "" && (len(s.stem) <= maxStemBytes || !a.renames())
	if a.into != nil {
		s.folder = "."
		for name := range strings.SplitSeq(a.into.fill(values{shot: s, name: s.files[0].stem}), "/") {
			usable = usable && len(name) <= maxStemBytes
			s.folder = path.Join(s.folder, tidy(name))
		}
	}
	if !usable {
		a.note(unnameable, s.files...)
	}
	return usable
}

// tidy makes a name that every system takes, and that does not hide its file.
func tidy(name string) string { return pathguard.Portable(strings.TrimLeft(name, ".: ")) } // a colon would become a dot

// stemOf keeps a name that has what the pattern puts around {name} already, so that a second run adds nothing.
func (a *arranger) stemOf(s *shot, number, width int) string {
	old := s.files[0].stem
	if !a.renames() {
		return old
	}
	const mark = "\uFFFF"
	before, after, wraps := strings.Cut(tidy(a.name.fill(values{s, mark, number, width})), mark)
	for _, stem := range []string{old, withoutNumber(old)} {
		if wraps && len(stem) > len(before)+len(after) && strings.HasPrefix(stem, before) && strings.HasSuffix(stem, after) {
			return old
		}
	}
	return tidy(a.name.fill(values{s, old, number, width}))
}

func withNumber(stem string, number int) string { return fmt.Sprintf("%s (%d)", stem, number) }

func withoutNumber(stem string) string {
	rest, closed := strings.CutSuffix(stem, ")")
	if plain, opened := strings.CutSuffix(strings.TrimRight(rest, digits), " ("); closed && opened {
		return plain
	}
	return stem
}

// findFolders spells each shot's folder as it is on the disk, or else as the first shot that needs it does.
func (a *arranger) findFolders(shots []*shot) error {
	if a.into == nil {
		return nil
	}
	spellings := map[string]string{} // by folded path
	for _, s := range shots {
		folder := "."
		for name := range strings.SplitSeq(s.folder, "/") {
			key := pathguard.Fold(path.Join(folder, name))
			if spellings[key] == "" {
				spelled, err := a.findFolder(folder, name)
				if err != nil {
					return err
				}
				spellings[key] = spelled
			}
			folder = spellings[key]
		}
		s.folder = folder
	}
	return nil
}

func (a *arranger) findFolder(parent, name string) (string, error) {
	folded, entries := pathguard.Fold(name), a.listings[parent]
	at := slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	if at < 0 {
		at = slices.IndexFunc(entries, func(entry fs.DirEntry) bool { return entry.IsDir() && pathguard.Fold(entry.Name()) == folded })
	}
	if at < 0 {
		return path.Join(parent, name), nil
	}
	folder := path.Join(parent, entries[at].Name())
	if !entries[at].IsDir() {
		return "", i18n.Errorf(`%s is a file or a link, where a folder is needed; move it away, or change "into"`, folder)
	}
	_, err := a.list(folder)
	return folder, err
}

func (a *arranger) pathOf(s *shot, stem string, f *file) string {
	suffix := f.suffix
	if a.spelled != "" && formatOf(a.spelled) == formatOf(suffix) {
		suffix = strings.TrimSuffix(suffix, path.Ext(suffix)) + a.spelled
	}
	if stem == s.files[0].stem {
		stem = f.stem // which may be in another case
	}
	return path.Join(s.folder, stem+suffix)
}

// claims returns what no other file may have if one is at this path. New names keep
// two shots from sharing a stem, or they would be taken for companions from then on.
func (a *arranger) claims(file string) []string {
	claims := []string{pathguard.Fold(file)}
	if folder, name := path.Split(claims[0]); a.renames() && a.pairs() && roleOf(name) != single {
		stem, _ := splitName(name)
		claims = append(claims, folder+stem+"/*")
	}
	return claims
}

func (a *arranger) claim(claims ...string) {
	for _, claim := range claims {
		a.claimed[claim] = true
	}
}

func (a *arranger) claimWhatStays(shots []*shot) {
	a.claimed = map[string]bool{}
	leaving := map[string]bool{}
	for _, s := range shots {
		for _, f := range s.files {
			leaving[f.path()] = true
		}
		for folder := s.folder; folder != "."; folder = path.Dir(folder) {
			a.claim(pathguard.Fold(folder))
		}
	}
	for folder, entries := range a.listings {
		for _, entry := range entries {
			if file := path.Join(folder, entry.Name()); !leaving[file] {
				a.claim(a.claims(file)...)
			}
		}
	}
}

func (a *arranger) claimsOf(s *shot, stem string) (claims []string) {
	for _, f := range s.files {
		claims = append(claims, a.claims(a.pathOf(s, stem, f))...)
	}
	return claims
}

// take gives a shot this stem, if that is free for all its files.
func (a *arranger) take(s *shot, stem string) bool {
	claims := a.claimsOf(s, stem)
	if slices.ContainsFunc(claims, func(claim string) bool { return a.claimed[claim] }) {
		return false
	}
	a.claim(claims...)
	s.stem = stem
	return true
}

// count numbers each series from 1, past the numbers that other files have.
func (a *arranger) count(shots []*shot, width int) {
	last := map[string]int{}
	for _, s := range shots {
		series := s.folder + "/" + a.name.series(values{shot: s})
		for last[series]++; !a.take(s, a.stemOf(s, last[series], width)); {
			last[series]++
		}
	}
}

// settle lets the shots that are in place stay, and numbers those that come to a name second.
func (a *arranger) settle(shots []*shot) {
	waiting := slices.DeleteFunc(slices.Clone(shots), func(s *shot) bool {
		inPlace := !slices.ContainsFunc(s.files, func(f *file) bool { return a.pathOf(s, s.stem, f) != f.path() })
		if inPlace {
			a.claim(a.claimsOf(s, s.stem)...)
		}
		return inPlace
	})
	waiting = slices.DeleteFunc(waiting, func(s *shot) bool {
		lead := s.files[0]
		return lead.folder == s.folder && withoutNumber(lead.stem) == s.stem && (a.take(s, s.stem) || a.take(s, lead.stem))
	})
	// Plain names go first, so that no number takes one that a later shot is meant to have.
	waiting = slices.DeleteFunc(waiting, func(s *shot) bool { return a.take(s, s.stem) })
	last := map[string]int{}
	for _, s := range waiting {
		wanted := pathguard.Fold(a.pathOf(s, s.stem, s.files[0]))
		for last[wanted] = max(last[wanted], 1) + 1; !a.take(s, withNumber(s.stem, last[wanted])); {
			last[wanted]++
		}
		a.note(numbered, s.files...)
	}
}

// spareName returns a free path beside a file, at which it can wait.
func (a *arranger) spareName(file string) string {
	folder, name := path.Split(file)
	_, suffix := splitName(name)
	for number := len(a.claimed); ; number++ {
		spare := folder + withNumber("renaming", number) + suffix
		if key := pathguard.Fold(spare); !a.claimed[key] {
			a.claim(key)
			return spare
		}
	}
}

// sequence puts each move after those that free its destination. One file of each cycle waits at a spare name.
func sequence(moves []Move, spareName func(string) string) (ordered []Move) {
	holders := map[string][]int{}
	for i, move := range moves {
		key := pathguard.Fold(move.From)
		holders[key] = append(holders[key], i)
	}
	started, gone := make([]bool, len(moves)), make([]bool, len(moves))
	var makeWay func(i int)
	makeWay = func(i int) {
		switch move := &moves[i]; {
		case gone[i]:
		case started[i]:
			spare := spareName(move.From)
			ordered, move.From = append(ordered, Move{move.From, spare}), spare
		default:
			started[i] = true
			for _, holder := range holders[pathguard.Fold(move.To)] {
				if holder != i {
					makeWay(holder)
				}
			}
			ordered = append(ordered, *move)
		}
		gone[i] = true
	}
	for i := range moves {
		makeWay(i)
	}
	return ordered
}
