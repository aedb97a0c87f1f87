package pathguard

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

var (
	// syncedName matches the folders that sync services make by default.
	syncedName = regexp.MustCompile(`(?i)^(OneDrive( - .+)?|Dropbox( \(.+\))?|Google Drive|My Drive|iCloud ?Drive|Nextcloud|ownCloud)$`)
	// syncMarks are what such services keep at the top of a folder of any name.
	syncMarks = []string{".dropbox.cache", ".stfolder", ".nextcloudsync.log", ".owncloudsync.log"}
)

// IsShared reports whether a real path, which need not exist, shows signs of being synced or on a network.
func IsShared(real string) bool {
	marked := slices.ContainsFunc(syncMarks, func(mark string) bool {
		_, err := os.Lstat(filepath.Join(real, mark))
		return err == nil
	})
	if marked || syncedName.MatchString(filepath.Base(real)) || SyncRoot(real) != "" || onNetwork(real) {
		return true
	}
	parent := filepath.Dir(real)
	return parent != real && IsShared(parent)
}
