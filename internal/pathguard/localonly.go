package pathguard

import (
	"slices"

	"steward/internal/i18n"
)

// RuleLocalOnly refuses a folder that never leaves this PC.
const RuleLocalOnly = Rule(i18n.Message("never leaves this PC"))

// LocalOnly are the folders that never leave this PC, and what a guard does about them.
type LocalOnly struct {
	// Folders are real paths.
	Folders []string
	// Enter is called with a folder before anything in it is named or opened, and its error is a refusal.
	// Without it, the folders are closed: refused, left out of listings, and hidden from commands.
	Enter func(folder string) error
}

// Holding returns the folder that is or holds a path, or "". It ignores case, as the check for private places does.
func (l LocalOnly) Holding(path string) string {
	if len(l.Folders) == 0 {
		return ""
	}
	lower := fold(path)
	return l.find(func(folder string) bool { return within(fold(folder), lower) })
}

// Touching returns a folder that holds a path or lies in it, or "".
func (l LocalOnly) Touching(path string) string {
	return l.find(func(folder string) bool { return Overlap(fold(folder), fold(path)) })
}

func (l LocalOnly) find(fits func(folder string) bool) string {
	if at := slices.IndexFunc(l.Folders, fits); at >= 0 {
		return l.Folders[at]
	}
	return ""
}

// Keeping returns a guard that has these folders in place of those that it had.
func (g *Guard) Keeping(localOnly LocalOnly) *Guard {
	kept := *g
	kept.localOnly = localOnly
	return &kept
}

// Closing returns a guard to which these folders are closed.
func (g *Guard) Closing(folders []string) *Guard { return g.Keeping(LocalOnly{Folders: folders}) }

// LocalOnly returns what [Guard.Keeping] was given.
func (g *Guard) LocalOnly() LocalOnly { return g.localOnly }

// Closed returns the folders that never leave this PC, if the guard refuses them.
func (g *Guard) Closed() []string {
	if g.localOnly.Enter != nil {
		return nil
	}
	return g.localOnly.Folders
}

// OpenFolders is [Guard.Folders] without those that are closed.
func (g *Guard) OpenFolders() []string {
	return slices.DeleteFunc(g.Folders(), func(folder string) bool { return LocalOnly{Folders: g.Closed()}.Holding(folder) != "" })
}

// CheckWhole is asked before a real path is taken with all that it holds, as by a copy.
func (g *Guard) CheckWhole(real string) error {
	for _, folder := range g.localOnly.Folders {
		if !Overlap(fold(folder), fold(real)) {
			continue
		}
		if err := g.enter(folder); err != nil {
			return err
		}
	}
	return nil
}

// checkLocalOnly lets a folder's own name pass without entering it, so that its parent can be listed.
func (g *Guard) checkLocalOnly(path string) error {
	folder := g.localOnly.Holding(path)
	if folder == "" || g.localOnly.Enter != nil && fold(folder) == fold(path) {
		return nil
	}
	return g.enter(folder)
}

// enter refuses by the folder's name alone, since a link or a listing may have supplied the rest of a path.
func (g *Guard) enter(folder string) error {
	if g.localOnly.Enter != nil {
		return g.localOnly.Enter(folder)
	}
	return refuse(RuleLocalOnly, folder, "only a model on this PC may work with it, so switch to a local model%s",
		i18n.ForModel(". Tell the user so, and try no other way"))
}
