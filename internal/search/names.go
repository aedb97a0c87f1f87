package search

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// maxVisited keeps a look for names as quick as typing, however large the folder.
const maxVisited = 30_000

// A Name is a file or folder whose path holds the words that were typed.
type Name struct {
	Path string // below the root, with slashes
	Info fs.FileInfo
	// rank is lower for a better match.
	rank int
}

// Names returns the best matches below the root of fsys for the start of what a person is typing. With no
// words, they are the root's own entries. It looks at shallow folders first, and passes over hidden ones.
func Names(ctx context.Context, fsys fs.FS, typed string, limit int) []Name {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(typed, `\`, "/")))
	var names []Name
	for folders, visited := []string{"."}, 0; len(folders) > 0 && visited < maxVisited && ctx.Err() == nil; folders = folders[1:] {
		entries, _ := fs.ReadDir(fsys, folders[0]) // what cannot be listed is not offered
		visited += len(entries)
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules" {
				continue
			}
			name := path.Join(folders[0], entry.Name())
			if entry.IsDir() && len(words) > 0 {
				folders = append(folders, name)
			}
			if rank, ok := rankName(name, words); ok {
				if info, err := entry.Info(); err == nil && (info.IsDir() || info.Mode().IsRegular()) {
					names = append(names, Name{name, info, rank})
				}
			}
		}
	}
	return BestNames(names, limit)
}

// BestNames sorts names by how well they match, then by age, and keeps the first few.
func BestNames(names []Name, limit int) []Name {
	slices.SortStableFunc(names, func(a, b Name) int {
		return cmp.Or(a.rank-b.rank, b.Info.ModTime().Compare(a.Info.ModTime()))
	})
	return names[:min(limit, len(names))]
}

func rankName(name string, words []string) (rank int, ok bool) {
	name = strings.ToLower(name)
	base := path.Base(name)
	for _, word := range words {
		switch {
		case strings.HasPrefix(base, word):
		case strings.Contains(base, word):
			rank++
		case strings.Contains(name, word):
			rank += 2
		default:
			return 0, false
		}
	}
	return rank, true
}
