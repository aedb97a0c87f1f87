package archive

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
)

// A layout gives files and folders paths that every system takes, and that differ on every disk.
type layout struct {
	// folders has the spelling of each folder, and files the last number that each file's name was given, by folded path.
	folders map[string]string
	files   map[string]int
	// renamed says which paths had to change, and to what.
	renamed []string
}

func newLayout() *layout { return &layout{folders: map[string]string{}, files: map[string]int{}} }

// folder returns the path of a folder. All folders come before any file, since a file gives way to one.
func (l *layout) folder(wanted string) string {
	folder := ""
	for name := range strings.SplitSeq(wanted, "/") {
		if name == "" || name == "." {
			continue
		}
		folder = path.Join(folder, portable(name))
		key := pathguard.Fold(folder)
		folder = cmp.Or(l.folders[key], folder)
		l.folders[key] = folder
	}
	return folder
}

// file returns a path for a file that no other has.
func (l *layout) file(wanted string) string {
	folder, name := path.Split(wanted)
	plain := path.Join(l.folder(folder), portable(name))
	file, first := plain, pathguard.Fold(plain)
	for key := first; l.files[key] > 0 || l.folders[key] != ""; key = pathguard.Fold(file) {
		l.files[first] = max(l.files[first], 1) + 1
		file = fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(plain, path.Ext(plain)), l.files[first], path.Ext(plain))
	}
	l.files[pathguard.Fold(file)] = 1
	if file != path.Clean(wanted) {
		l.renamed = append(l.renamed, wanted+" → "+file)
	}
	return file
}

// portable also shortens a name, since one of 100 Chinese characters is too long on Linux.
func portable(name string) string {
	const longest, longestExtension = 240, 16 // bytes, which leaves room for a number
	if name = pathguard.Portable(name); len(name) > longest {
		extension := path.Ext(name)
		if len(extension) > longestExtension {
			extension = ""
		}
		name = pathguard.Portable(strings.ToValidUTF8(name[:longest-len(extension)], "") + extension)
	}
	return cmp.Or(name, "_")
}

func (l *layout) notes() []i18n.Deferred {
	return noteOn(l.renamed, func(some i18n.Deferred) i18n.Deferred {
		return i18n.Defer("Renamed, since the name is taken or unsafe on some system: %s.", some)
	})
}

// noteOn returns a sentence about some files, unless there are none.
func noteOn(files []string, sentence func(some i18n.Deferred) i18n.Deferred) []i18n.Deferred {
	if len(files) == 0 {
		return nil
	}
	return []i18n.Deferred{sentence(phrase.Examples(files))}
}

func linksLeftOut(some i18n.Deferred) i18n.Deferred {
	return i18n.Defer("Links and devices are left out: %s.", some)
}
