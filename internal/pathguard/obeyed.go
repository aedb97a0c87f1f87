package pathguard

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/i18n"
)

// gitControls are the entries of a git folder that make git run a program, or look elsewhere for such entries.
var gitControls = []string{"hooks", "config", "config.worktree", "commondir"}

// GitControls returns the names in a git folder that are obeyed.
func GitControls() []string { return slices.Clone(gitControls) }

// Obeyed reports whether a command may not change the real path in the workspace without a person.
// It is [Place.Instructs] but for what git merely stores, so that a commit needs no one.
//
// A .git itself counts only if it is no folder: it then names the folder to use.
func (g *Guard) Obeyed(real string, isFolder bool) bool {
	if inGit, controls := g.gitPart(real, isFolder); inGit {
		return controls
	}
	return g.instructs(real, g.workspace)
}

// ResolveObeyed returns the real path of a file of the workspace that Steward itself obeys.
func (g *Guard) ResolveObeyed(path string) (string, error) {
	place, err := g.Resolve(path)
	// Behind a link there could be a key, or a file that a task may write unasked.
	if err == nil && (place.Secret || !g.Obeyed(place.Path, false) || !Within(g.workspace, place.Path)) {
		err = i18n.New("it is a link, and not to instructions in the workspace")
	}
	return place.Path, err
}

// OpenObeyed opens the file that [Guard.ResolveObeyed] finds.
func (g *Guard) OpenObeyed(path string) (*os.File, error) {
	real, err := g.ResolveObeyed(path)
	if err != nil {
		return nil, err
	}
	file, err := Open(real)
	if err != nil {
		return nil, Cause(err)
	}
	return file, nil
}

// Fixed reports whether an [Guard.Obeyed] path is one that no project tracks: git's own controls, and the
// hidden entries of the home folder. These can be read-only without getting in the way of a checkout.
func (g *Guard) Fixed(real string, isFolder bool) bool {
	if inGit, controls := g.gitPart(real, isFolder); inGit {
		return controls
	}
	return g.startsPrograms(real, g.workspace)
}

func (g *Guard) gitPart(real string, isFolder bool) (inGit, controls bool) {
	if !Within(g.workspace, real) || g.startsPrograms(real, g.workspace) {
		return false, false
	}
	names := split(fold(real[len(filepath.Dir(g.workspace)):]))
	at := slices.Index(names, ".git")
	switch {
	case at < 0:
		return false, false
	case at == len(names)-1:
		return true, !isFolder
	}
	inside := names[at+1:]
	if inside[0] != "modules" && inside[0] != "worktrees" {
		return true, slices.Contains(gitControls, inside[0])
	}
	// A submodule's name may have slashes, so its git folder can be at any depth. A branch may be called config.
	for _, name := range inside[min(2, len(inside)):] {
		if slices.Contains(gitControls, name) {
			return true, name == "hooks" || !isFolder
		}
		if name == "refs" {
			break
		}
	}
	return true, false
}

// startsPrograms reports whether path is among the home folder's hidden entries, where programs keep their start-up files.
func (g *Guard) startsPrograms(path, grant string) bool {
	if g.home == "" || grant == "" || !Within(grant, g.home) {
		return false
	}
	return Within(filepath.Join(g.home, "AppData"), path) || strings.HasPrefix(Key(path), Key(g.home+string(filepath.Separator)+"."))
}
