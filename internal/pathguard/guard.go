// Package pathguard decides which paths a task may touch, and reaches them only
// through handles.
//
// A [Guard] turns a path that a model wrote into a [Place]: a real path, free of
// links and aliases, with the facts that decide whether it needs a card. The
// functions that act on a real path ([Open], [Rename] and the like) ask the
// system where their handle really is, so that a folder swapped for a link after
// the decision leads nowhere.
package pathguard

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"steward/internal/config"
	"steward/internal/i18n"
)

const onWindows = runtime.GOOS == "windows"

// WikiName is that of the wiki in the data folder.
const WikiName = "wiki"

// A Guard knows one task's folders. It is immutable.
type Guard struct {
	workspace string
	home      string
	grants    []grant
	minded    []string // as the user spelled them
	lent      []string // keys of real paths
	obeyed    []string // keys of the real folders of skills and of the wiki
	private   []string // real paths of Steward's data and of the user's secret stores
	localOnly LocalOnly

	privateFolded []string
}

// A grant is a folder as the user spelled it, and as it really is.
type grant struct{ spelled, real string }

// A Place is a path that the guard lets through, perhaps only with a card.
type Place struct {
	// Path is absolute, with no link among its folders. It need not exist.
	Path string
	// Grant is the granted folder that holds Path, or "" outside all of them.
	Grant string
	// Lent is true of a file that the user attached, which may be read wherever it is.
	Lent bool
	// Secret is true of key files.
	Secret bool
	// Instructs is true of what other programs will later run or obey.
	Instructs bool
}

// New returns a guard that resolves relative paths against workspace and refuses
// Steward's data folder. Nothing is granted yet, not even the workspace.
func New(workspace, data string) (*Guard, error) {
	g := &Guard{}
	var err error
	if g.workspace, err = Real(workspace); err != nil {
		return nil, err
	}
	if data, err = Real(data); err != nil {
		return nil, err
	}
	g.private = []string{data}
	if anchor, err := config.DefaultHome(); err == nil { // it keeps the keys, and says where moved data is
		if real, err := Real(anchor); err == nil {
			g.private = append(g.private, real)
		}
	}
	if home, err := os.UserHomeDir(); err == nil {
		g.home, _ = Real(home)
		for _, store := range secretStores {
			if real, err := realPath(filepath.Join(home, store)); err == nil {
				g.private = append(g.private, real)
			}
		}
	}
	for _, private := range g.private {
		g.privateFolded = append(g.privateFolded, fold(private))
	}
	g.obeySkills(UserSkillFolders())
	g.obey(filepath.Join(data, WikiName)) // the user may have put it elsewhere, behind a link
	return g, nil
}

// Grant returns a guard in which reading inside folder is free as well.
func (g *Guard) Grant(folder string) (*Guard, error) {
	spelled, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	real, err := realPath(spelled)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, i18n.Errorf("the folder %s does not exist", spelled)
	} else if err != nil {
		return nil, err
	}
	if info, err := os.Stat(real); err != nil || !info.IsDir() {
		return nil, i18n.Errorf("%s is not a folder", spelled)
	}
	if err := cmp.Or(g.checkPrivate(real), CheckRecordable(real)); err != nil {
		return nil, err
	}
	wider := *g
	wider.grants = append(slices.Clone(g.grants), grant{spelled, real})
	wider.obeySkills(SkillFolders(real))
	return &wider, nil
}

// Only returns a guard that has lost each grant but those of these real folders.
func (g *Guard) Only(folders []string) *Guard {
	narrower := *g
	narrower.grants = slices.DeleteFunc(slices.Clone(g.grants), func(grant grant) bool { return !slices.Contains(folders, grant.real) })
	return &narrower
}

// Workspace returns the base of relative paths.
func (g *Guard) Workspace() string { return g.workspace }

// Folders returns the real paths of the granted folders.
func (g *Guard) Folders() []string {
	var folders []string
	for _, grant := range g.grants {
		if !slices.Contains(folders, grant.real) {
			folders = append(folders, grant.real)
		}
	}
	return folders
}

// TooWide reports whether folder is a drive's root or holds the home folder.
// Such a folder is granted only when the user names it.
func (g *Guard) TooWide(folder string) bool {
	return filepath.Dir(folder) == folder || g.home != "" && Within(folder, g.home)
}

// Resolve returns the place that reading or writing path would reach.
// A path that is not allowed gives a [*Refusal].
func (g *Guard) Resolve(path string) (Place, error) { return g.place(path, Real) }

// ResolveEntry is like [Guard.Resolve], but for moving and deleting: when path
// is a link, the place is the link and not what it points to.
func (g *Guard) ResolveEntry(path string) (Place, error) { return g.place(path, resolveEntry) }

func (g *Guard) place(path string, resolve func(string) (string, error)) (Place, error) {
	if err := checkSpelling(path, onWindows); err != nil {
		return Place{}, err
	}
	spelled := g.absolute(path)
	spelledInside := g.spelledInside(spelled)
	switch {
	case !spelledInside && (isShare(spelled) || isDevice(spelled)):
		return Place{}, refuse(RuleDevice, path, "it is a network share or a device that was not granted")
	case !spelledInside && slices.Contains(split(path), ".."):
		return Place{}, refuse(RuleEscape, path, `".." leads out of the granted folders; `+
			"use an absolute path to ask the user for access")
	}
	if err := g.checkPrivate(spelled); err != nil {
		return Place{}, err
	}
	real, err := resolve(spelled)
	if err != nil {
		return Place{}, err
	}
	place, err := g.Classify(real)
	if err != nil {
		return Place{}, err
	}
	if place.Grant == "" && (spelledInside || isShare(real) || isDevice(real)) {
		return Place{}, refuse(RuleLink, path, "a link in it leads out of the granted folders")
	}
	place.Lent = g.isLent(real)
	// A link named .env or AGENTS.md lends its meaning to the file behind it.
	place.Secret = place.Secret || isKeyFile(spelled)
	place.Instructs = place.Instructs || g.instructs(spelled, place.Grant)
	return place, nil
}

// Classify returns the place of a path that is real already, without touching the disk.
func (g *Guard) Classify(real string) (Place, error) {
	place, err := g.classifyForReading(real)
	if err == nil {
		place.Instructs = g.instructs(real, place.Grant) || g.decidesGrant(place)
	}
	return place, err
}

// classifyForReading leaves out [Place.Instructs], which only a change has to know.
func (g *Guard) classifyForReading(real string) (Place, error) {
	if err := g.checkPrivate(real); err != nil {
		return Place{}, err
	}
	place := Place{Path: real, Secret: isKeyFile(real)}
	for _, grant := range g.grants {
		inside := Within(grant.real, real) && (isDevice(grant.real) || !isDevice(real))
		if inside && len(grant.real) > len(place.Grant) {
			place.Grant = grant.real
		}
	}
	return place, nil
}

// CheckRemovable refuses to have a folder moved or deleted when a granted
// folder or a refused place would go with it.
func (g *Guard) CheckRemovable(real string) error {
	holds := func(path string) bool { return Within(real, path) }
	switch {
	case slices.ContainsFunc(g.private, holds):
		return refuse(RulePrivate, real, "it holds Steward's own data or a store of secrets")
	case slices.ContainsFunc(g.localOnly.Folders, func(folder string) bool { return within(fold(real), fold(folder)) && FolderID(folder) != "" }):
		return refuse(RuleLocalOnly, real, "it is or holds a marked folder, which would lose its mark; take the mark away in Settings first")
	case g.TooWide(real) || slices.ContainsFunc(g.Folders(), holds):
		return refuse(RuleEscape, real, "a granted folder itself cannot be moved or deleted; name what is inside it")
	}
	return nil
}

// Show returns a short spelling of a real path that resolves to it again.
func (g *Guard) Show(real string) string {
	if !Within(g.workspace, real) {
		return real
	}
	rel := cmp.Or(strings.TrimLeft(real[len(g.workspace):], string(filepath.Separator)), ".")
	if strings.HasPrefix(rel, "~") {
		return real
	}
	return filepath.ToSlash(rel)
}

// ExpandHome replaces a leading ~ with the home folder.
func ExpandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && split(path)[0] == "~" {
		return filepath.Join(home, path[1:])
	}
	return path
}

func (g *Guard) absolute(path string) string {
	if path = ExpandHome(path); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(g.workspace, path)
}

func (g *Guard) spelledInside(path string) bool {
	return slices.ContainsFunc(g.grants, func(grant grant) bool {
		return (Within(grant.spelled, path) || Within(grant.real, path)) && (isDevice(grant.real) || !isDevice(path))
	})
}

// Real returns the real path of what exists of path, followed by the rest.
func Real(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	real, err := realPath(path)
	if err == nil || !IsAbsent(err) || filepath.Dir(path) == path {
		return real, err
	}
	if _, err := os.Lstat(path); err == nil {
		return "", refuse(RuleLink, path, "it is a link to something that does not exist")
	}
	return resolveParent(path)
}

func resolveEntry(path string) (string, error) {
	if info, err := os.Lstat(path); err == nil && !isLink(info) {
		return realPath(path) // also spells out an 8.3 name
	}
	return resolveParent(path)
}

func resolveParent(path string) (string, error) {
	parent, err := Real(filepath.Dir(path))
	return filepath.Join(parent, filepath.Base(path)), err
}

// isLink includes junctions, which Go reports as irregular.
func isLink(info fs.FileInfo) bool { return info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 }

// IsAbsent reports whether err means that nothing is at a path.
func IsAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Within reports whether path is folder or lies below it. Both are clean and absolute.
func Within(folder, path string) bool { return within(Key(folder), Key(path)) }

// Overlap reports whether either path is [Within] the other.
func Overlap(a, b string) bool { return Within(a, b) || Within(b, a) }

func within(folder, path string) bool {
	rest, ok := strings.CutPrefix(path, folder)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(folder[len(folder)-1]))
}
