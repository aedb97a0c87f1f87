package engine

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"steward/internal/config"
	"steward/internal/pathguard"
	"steward/protocol"
)

const workspaceVariable = "STEWARD_WORKSPACE"

// defaultWorkspace is the window's, until the user grants a folder.
func defaultWorkspace() string {
	home, _ := os.UserHomeDir() // without one, it is below the current folder
	path, _ := filepath.Abs(cmp.Or(os.Getenv(workspaceVariable), filepath.Join(home, "Steward")))
	return path
}

// guard returns the folders of a new task.
func (e *Engine) guard(settings config.Settings) (guard *pathguard.Guard, err error) {
	stored := settings.Folders
	if len(e.options.Folders) > 0 {
		guard, err = e.guardOf(e.options.Folders)
		stored = nil
	} else {
		guard, err = e.workspace(settings)
	}
	if err != nil {
		return nil, err
	}
	for _, folder := range stored {
		if wider, err := guard.Grant(folder); err == nil { // such as a drive that is not plugged in
			guard = wider
		}
	}
	return guard.Minding(append([]string{defaultWorkspace()}, settings.Folders...)), nil
}

func (e *Engine) workspace(settings config.Settings) (*pathguard.Guard, error) {
	if e.options.Here != "" && os.Getenv(workspaceVariable) == "" {
		guard, err := pathguard.New(e.options.Here, e.home)
		if err != nil || guard.TooWide(guard.Workspace()) {
			return guard, setupError(err)
		}
		guard, err = guard.Grant(e.options.Here)
		return guard, setupError(err)
	}
	if e.options.Here == "" && len(settings.Folders) > 0 && settings.Folders[0] != defaultWorkspace() {
		return e.guardOf(settings.Folders[:1])
	}
	if err := os.MkdirAll(defaultWorkspace(), 0o777); err != nil {
		return nil, setupError(err)
	}
	return e.guardOf([]string{defaultWorkspace()})
}

// guardOf grants exactly these folders. The first is the workspace.
func (e *Engine) guardOf(folders []string) (*pathguard.Guard, error) {
	guard, err := pathguard.New(folders[0], e.home)
	for _, folder := range folders {
		if err == nil {
			guard, err = guard.Grant(folder)
		}
	}
	return guard, setupError(err)
}

// GrantFolder lets tasks read a folder freely, and propose changes in it.
func (e *Engine) GrantFolder(folder string) (protocol.Setup, error) {
	if folder = pathguard.ExpandHome(folder); !filepath.IsAbs(folder) {
		return protocol.Setup{}, protocol.Errorf(protocol.CodeInvalid, "Give the folder's full path.")
	}
	if _, err := e.guardOf([]string{folder}); err != nil {
		return protocol.Setup{}, err
	}
	defer e.library.Wake() // a source may have lapsed for want of it
	defer e.triggers.Wake()
	return e.update(func(s *config.Settings) { s.Folders = withFolder(s.Folders, folder) })
}

// allowFolder grants a folder from a card, which must not change the workspace.
func (e *Engine) allowFolder(folder string) error {
	_, err := config.Update(e.home, func(s *config.Settings) error {
		if len(s.Folders) == 0 {
			s.Folders = []string{defaultWorkspace()}
		}
		s.Folders = withFolder(s.Folders, folder)
		return nil
	})
	return err
}

// RevokeFolder takes back a grant, for tasks that start from now on and at once for the runs of routines, and takes what it held out of the library.
func (e *Engine) RevokeFolder(folder string) (setup protocol.Setup, err error) {
	real, _ := pathguard.Real(folder) // what has no real path is not trusted either
	defer e.triggers.Wake()
	err = e.library.Revoke(e.ctx, func() error {
		setup, err = e.update(func(s *config.Settings) {
			s.Folders, s.Trusted = slices.DeleteFunc(s.Folders, sameAs(folder)), slices.DeleteFunc(s.Trusted, sameAs(real))
		})
		return cmp.Or(err, e.routines.Disown(func(own string) bool { return real != "" && pathguard.Within(real, own) }))
	})
	return setup, err
}

// ChooseWorkspace puts a granted folder first. It grants none.
func (e *Engine) ChooseWorkspace(folder string) (protocol.Setup, error) {
	return e.update(func(s *config.Settings) {
		if at := slices.IndexFunc(s.Folders, sameAs(folder)); at > 0 {
			s.Folders = slices.Concat(s.Folders[at:at+1], s.Folders[:at], s.Folders[at+1:])
		}
	})
}

func withFolder(folders []string, folder string) []string {
	if slices.ContainsFunc(folders, sameAs(folder)) {
		return folders
	}
	return append(folders, filepath.Clean(folder))
}

func sameAs(folder string) func(string) bool {
	return func(other string) bool { return pathguard.Key(other) == pathguard.Key(filepath.Clean(folder)) }
}
