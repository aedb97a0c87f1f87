// Package config keeps what the user chose: the settings, the model server and its key.
//
// Its errors are sentences for the user, and never hold a key.
package config

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/adrg/xdg"
)

// SuggestedFolders returns those of the user's Downloads, Documents and Desktop that exist.
func SuggestedFolders() []string {
	reloadFolders.Lock()
	defer reloadFolders.Unlock()
	xdg.Reload()

	// A desktop that lacks one of these folders points it at the home folder.
	var seen []os.FileInfo
	if home, err := os.Stat(xdg.Home); err == nil {
		seen = append(seen, home)
	}
	folders := []string{}
	for _, folder := range []string{xdg.UserDirs.Download, xdg.UserDirs.Documents, xdg.UserDirs.Desktop} {
		info, err := os.Stat(folder)
		if err != nil || !info.IsDir() || slices.ContainsFunc(seen, func(other os.FileInfo) bool { return os.SameFile(info, other) }) {
			continue
		}
		seen = append(seen, info)
		folders = append(folders, filepath.Clean(folder))
	}
	return folders
}

// reloadFolders guards the xdg package's variables.
var reloadFolders sync.Mutex
