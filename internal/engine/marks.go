package engine

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"steward/internal/config"
	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/protocol"
)

// seekAgain is how long a marked folder that was not found is left alone, unless a task starts.
const seekAgain = time.Minute

// MarkLocalOnly says whether a folder never leaves this PC. It holds from the next step of any task
// in any process. Only a person's own act may lead here.
func (e *Engine) MarkLocalOnly(folder string, marked bool) (protocol.Setup, error) {
	if folder = pathguard.ExpandHome(folder); !filepath.IsAbs(folder) {
		return protocol.Setup{}, protocol.Errorf(protocol.CodeInvalid, "Give the folder's full path.")
	}
	real, _ := pathguard.Real(folder) // a mark can be taken from what has no real path
	if marked {
		if _, err := e.guardOf([]string{folder}); err != nil {
			return protocol.Setup{}, err
		}
	}
	settings, err := e.markedSettings()
	if err != nil {
		return protocol.Setup{}, err
	}
	same := func(m config.Mark) bool { return sameAs(folder)(m.Path) || sameAs(real)(m.Path) }
	if !marked && !slices.ContainsFunc(settings.LocalOnly, same) {
		return protocol.Setup{}, protocol.Errorf(protocol.CodeNotFound, "%s has no mark of its own to take away.", folder)
	}
	defer e.library.Wake()
	return e.update(func(s *config.Settings) {
		if !marked {
			s.LocalOnly = slices.DeleteFunc(s.LocalOnly, same)
		} else if !slices.ContainsFunc(s.LocalOnly, same) {
			s.LocalOnly = append(s.LocalOnly, config.Mark{Path: real, Since: time.Now(), ID: pathguard.FolderID(real)})
		}
	})
}

// describeMarks returns the marked folders as the user is shown them.
func (e *Engine) describeMarks(settings config.Settings) (folders []protocol.LocalOnlyFolder) {
	for _, mark := range e.followMarks(settings).LocalOnly {
		folder := protocol.LocalOnlyFolder{Path: mark.Path}
		if _, err := os.Stat(mark.Path); err != nil {
			folder.Warning = i18n.Text("It is not there just now. If you have moved it, mark it in its new place.")
		} else if repository := repositoryAbove(mark.Path); repository != "" {
			folder.Warning = i18n.Sprintf("What git has recorded of it in %s is not protected. Mark that folder too, if git tracks these files.", repository)
		} else if mark.Formerly != nil {
			folder.Warning = i18n.Sprintf("It was moved, and its mark also covers where it was: %s.", phrase.List(mark.Formerly))
		}
		folders = append(folders, folder)
	}
	return folders
}

func repositoryAbove(folder string) string {
	for ; filepath.Dir(folder) != folder; folder = filepath.Dir(folder) {
		git := filepath.Join(filepath.Dir(folder), ".git")
		if _, err := os.Lstat(git); err == nil {
			return git
		}
	}
	return ""
}

// markedSettings returns the settings, with each mark where its folder is by now.
func (e *Engine) markedSettings() (config.Settings, error) {
	settings, err := config.Load(e.home)
	return e.followMarks(settings), err
}

// localOnlyFolders returns the real paths that never leave this PC.
func (e *Engine) localOnlyFolders() []string {
	settings, _ := e.markedSettings() // no task starts with damaged settings
	return markedPaths(settings.LocalOnly...)
}

// markedPaths includes the places that the folders have had, and where a link in such a place leads.
func markedPaths(marks ...config.Mark) (paths []string) {
	for _, mark := range marks {
		for _, path := range append([]string{mark.Path}, mark.Formerly...) {
			real, _ := pathguard.Real(path) // what has none is known by its spelling
			for _, spelling := range []string{cmp.Or(real, path), path} {
				if !slices.Contains(paths, spelling) {
					paths = append(paths, spelling)
				}
			}
		}
	}
	return paths
}

// lostMarks has, by a folder's id, when it was last sought in vain.
type lostMarks struct{ sync.Map }

// followMarks moves each mark after a folder that another program has renamed or moved,
// if that is found near its old place or in the granted folders.
func (e *Engine) followMarks(settings config.Settings) config.Settings {
	for i, mark := range settings.LocalOnly {
		value, _ := e.lost.Load(mark.ID)
		if sought, _ := value.(time.Time); mark.ID == "" || time.Since(sought) < seekAgain || pathguard.FolderID(mark.Path) == mark.ID {
			continue
		}
		moved := mark
		if found := pathguard.Seek(mark.ID, e.haunts(settings, mark.Path)); found != "" {
			moved.Path, moved.Formerly = found, append(slices.Clone(mark.Formerly), mark.Path)
		} else if moved.ID = pathguard.FolderID(mark.Path); moved.ID == "" { // or else another has its place, as after a restore
			e.lost.Store(mark.ID, time.Now())
			continue
		}
		settings.LocalOnly[i] = moved
		_, _ = config.Update(e.home, func(s *config.Settings) error { // if that fails, it is sought again
			if at := slices.IndexFunc(s.LocalOnly, func(m config.Mark) bool { return m.Path == mark.Path }); at >= 0 {
				s.LocalOnly[at] = moved
			}
			return nil
		})
	}
	return settings
}

// haunts returns where to seek a folder that was at path: the nearest folder above that is still there, and all that a task may be granted.
func (e *Engine) haunts(settings config.Settings, path string) []string {
	above := filepath.Dir(path)
	for pathguard.FolderID(above) == "" && filepath.Dir(above) != above {
		above = filepath.Dir(above)
	}
	return realPaths(slices.Concat([]string{above, defaultWorkspace(), e.options.Here}, e.options.Folders, settings.Folders))
}

func realPaths(folders []string) (paths []string) {
	for _, folder := range folders {
		if real, err := pathguard.Real(folder); err == nil && folder != "" {
			paths = append(paths, real)
		}
	}
	return paths
}
