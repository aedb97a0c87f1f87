// Package arrange works out the moves that rename or sort a folder's files by a pattern.
//
// It changes nothing itself. Its errors say how to mend the rule.
package arrange

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/phrase"
)

// A Rule says which files go where. The manual's page on tidying has the fields of its patterns.
type Rule struct {
	// Name is the pattern of the new names, without their extensions. Without one, files keep their names.
	Name string
	// Into is the pattern of the folders, below the one that is arranged. Without one, files stay in theirs.
	Into string
	// Match is a regular expression that chooses files by name, in any letter case.
	Match string
	// Order is what the counter goes by: "name", "taken" or "modified". By default it is the patterns' date, or else the name.
	Order     string
	Recursive bool
	// OrModified has the time of the last change stand in for a missing date taken.
	OrModified bool
}

// A Move has slash-separated paths below the folder that is arranged.
type Move struct{ From, To string }

// A Plan is moves that, made in order, never meet a name that is taken.
type Plan struct {
	Moves []Move
	// Notes say which files were left alone, and why.
	Notes []i18n.Deferred
}

// Folder plans to arrange the folder root of fsys.
func Folder(ctx context.Context, fsys fs.FS, root string, rule Rule) (Plan, error) {
	a := &arranger{Rule: rule, fsys: fsys, root: root, listings: map[string][]fs.DirEntry{}, left: map[reason][]string{}}
	if err := a.parse(); err != nil {
		return Plan{}, err
	}
	shots, err := a.gather(ctx)
	if err != nil {
		return Plan{}, err
	}
	if len(shots) == 0 {
		return Plan{}, a.nothingToArrange()
	}
	slices.SortFunc(shots, a.compare)
	moves, err := a.assign(shots)
	return Plan{sequence(moves, a.spareName), a.notes()}, err
}

type arranger struct {
	Rule
	fsys       fs.FS
	root       string
	name, into pattern
	// spelled is the extension at the end of Name, if any.
	spelled string
	match   *regexp.Regexp
	order   field

	listings map[string][]fs.DirEntry
	// claimed holds the folded paths that are not free.
	claimed map[string]bool
	left    map[reason][]string
}

func (a *arranger) parse() (err error) {
	into := strings.ReplaceAll(a.Into, `\`, "/")
	switch {
	case a.Name == "" && a.Into == "":
		return i18n.New(`give "name" to rename the files, "into" to sort them into folders, or both`)
	case strings.ContainsAny(a.Name, `/\`):
		return i18n.New(`"name" cannot hold a slash; put the folders in "into"`)
	case path.IsAbs(into) || strings.HasPrefix(into+"/", "~/") || strings.Index(into, ":") == 1 || slices.Contains(strings.Split(into, "/"), ".."):
		return i18n.New(`"into" must stay inside the folder, as "{taken:YYYY}" or "Sorted/{type}" does; move the result with fs_move afterwards`)
	}
	if a.Match != "" {
		if a.match, err = regexp.Compile("(?i)" + a.Match); err != nil {
			return i18n.Errorf(`"match" must be a regular expression, such as \.jpe?g$ (%w)`, err)
		}
	}
	name, spelled := cutExtension(a.Name)
	if a.name, err = parsePattern(cmp.Or(name, "{name}"), "YYYY-MM-DD HH.mm.ss", a.match); err != nil {
		return err
	}
	if a.into, err = parsePattern(into, "YYYY-MM-DD", a.match); err != nil {
		return err
	}
	if a.into.has(counter) {
		return i18n.New(`{n} can only be in "name"`)
	}
	a.spelled, a.order = spelled, field(a.Order)
	for _, date := range []field{taken, modified} {
		if a.order == "" && a.uses(date) {
			a.order = date
		}
	}
	return nil
}

func (a *arranger) uses(f field) bool { return a.name.has(f) || a.into.has(f) || a.order == f }

// renames is false if the files keep their names, but for the spelling of an extension.
func (a *arranger) renames() bool { return len(a.name) > 1 || a.name[0].field != oldName }

func (a *arranger) compare(x, y *shot) int {
	byDate := 0
	switch a.order {
	case taken:
		byDate = x.clock().Compare(y.clock())
	case modified:
		byDate = x.files[0].modified.Compare(y.files[0].modified)
	}
	if byDate != 0 {
		return byDate
	}
	return cmp.Or(strings.Compare(x.sortKey, y.sortKey), strings.Compare(x.files[0].path(), y.files[0].path()))
}

// A reason is a sentence about some files. It takes their number, and a few of their names.
type reason int

const (
	undated reason = iota
	dateBorrowed
	onlineOnly
	unreadable
	unnameable
	notMedia
	special
	subfolder
	numbered
)

func (r reason) about(files []string) i18n.Deferred {
	count, some := phrase.Counted(len(files), "file"), phrase.Examples(files)
	switch r {
	case undated:
		return i18n.Defer("Left alone, with no date taken: %s (%s). The date modified can be used instead.", count, some)
	case dateBorrowed:
		return i18n.Defer("Going by the date modified, for lack of a date taken: %s (%s).", count, some)
	case onlineOnly:
		return i18n.Defer("Left alone, since the date taken is only in the cloud: %s (%s).", count, some)
	case unreadable:
		return i18n.Defer("Left alone as unreadable: %s.", some)
	case unnameable:
		return i18n.Defer("Left alone, for lack of a usable name: %s (%s).", count, some)
	case notMedia:
		return i18n.Defer("Left alone as neither photo nor video: %s (%s).", count, some)
	case special:
		return i18n.Defer("Left alone as hidden, a link or an unfinished download: %s.", some)
	case subfolder:
		return i18n.Defer("Subfolders are left as they are: %s.", some)
	default:
		return i18n.Defer("Numbered, since the name was taken: %s (%s).", count, some)
	}
}

func (a *arranger) note(why reason, files ...*file) {
	for _, f := range files {
		a.left[why] = append(a.left[why], f.path())
	}
}

func (a *arranger) notes() (notes []i18n.Deferred) {
	for why := range numbered + 1 {
		if files := a.left[why]; len(files) > 0 {
			slices.Sort(files)
			notes = append(notes, why.about(files))
		}
	}
	return notes
}

func (a *arranger) nothingToArrange() error {
	err := i18n.New("no file there fits the call.")
	for _, note := range a.notes() {
		err = i18n.Errorf("%w %s", err, note)
	}
	return err
}
