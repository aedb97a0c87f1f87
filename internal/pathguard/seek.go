package pathguard

import (
	"fmt"
	"os"
	"path/filepath"
)

// maxSought is how many folders [Seek] looks at.
const maxSought = 20_000

// FolderID returns what a folder is known by under any name on its drive, or "" if there is none at real.
func FolderID(real string) string {
	info, err := os.Lstat(real)
	if err != nil || !info.IsDir() {
		return ""
	}
	identity, err := Identity(real, info)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%s:%x", identity, BirthOf(real))
}

// Seek returns the folder with a [FolderID] among these and below them, the nearest first, or "". It follows no link.
func Seek(id string, folders []string) string {
	seen := map[string]bool{}
	for ; len(folders) > 0 && len(seen) < maxSought; folders = folders[1:] {
		folder := folders[0]
		if seen[folder] {
			continue
		}
		if seen[folder] = true; FolderID(folder) == id {
			return folder
		}
		entries, _ := os.ReadDir(folder) // what cannot be listed is passed over
		for _, entry := range entries {
			if entry.IsDir() && len(folders) < maxSought {
				folders = append(folders, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return ""
}
