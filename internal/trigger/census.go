package trigger

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"steward/internal/changeset"
	"steward/internal/i18n"
	"steward/internal/pathguard"
)

// MaxWatchedFiles limits the files in a folder that match a routine's patterns.
const MaxWatchedFiles = 50_000

// unfinished are the endings of files that a browser, a copier or an editor is still at work on.
var unfinished = []string{".crdownload", ".part", ".partial", ".download", ".opdownload", ".filepart", ".aria2", ".!qb", ".!ut", ".tmp", "~"}

// A file is one that matches a routine's patterns.
type file struct {
	name string
	// stamp changes as the file is written, and stays as it is renamed.
	stamp string
	// pending is true while its content has yet to come, as it has if it is empty.
	pending, empty bool
}

// A listing has a folder's files by the [pathguard.Key] of their names.
type listing map[string]file

func list(folder string, patterns []string) (listing, error) {
	infos, err := pathguard.List(folder)
	if err != nil {
		return nil, err
	}
	awaited := map[string]bool{}
	for _, info := range infos {
		if final, ok := finalName(info.Name()); ok && !strings.HasSuffix(info.Name(), "~") {
			awaited[final] = true
		}
	}
	files := listing{}
	for _, info := range infos {
		if name := info.Name(); counts(info) && matches(patterns, name) {
			files[pathguard.Key(name)] = file{
				name: name, stamp: fmt.Sprintf("%x:%x", info.Size(), info.ModTime().UnixNano()),
				pending: info.Size() == 0 || onlineOnly(info) || awaited[pathguard.Fold(name)], empty: info.Size() == 0,
			}
		}
	}
	if len(files) > MaxWatchedFiles {
		return nil, i18n.Errorf("it holds more than %d such files", MaxWatchedFiles)
	}
	return files, nil
}

// Tests replace these, since only a cloud service can make a placeholder, and Wine keeps no time of creation.
var (
	onlineOnly = pathguard.OnlineOnly
	folderID   = pathguard.FolderID
)

// counts leaves out folders, links, hidden and temporary files, and names that no task could use.
func counts(info fs.FileInfo) bool {
	name := info.Name()
	_, temporary := finalName(name)
	return info.Mode().IsRegular() && !temporary && !pathguard.Hidden(info) &&
		pathguard.Spellable(name) && pathguard.CheckRecordable(name) == nil
}

// finalName returns a name, folded and without its unfinished ending, and whether it had one.
func finalName(name string) (string, bool) {
	name = pathguard.Fold(name)
	for _, ending := range unfinished {
		if final, ok := strings.CutSuffix(name, ending); ok {
			return final, true
		}
	}
	return name, false
}

func matches(patterns []string, name string) bool {
	return len(patterns) == 0 || slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pathguard.Fold(pattern), pathguard.Fold(name)) // one that is malformed was refused when it was saved
		return matched
	})
}

// A census knows which of a folder's files are no news. Its JSON form is stored for good.
type census struct {
	// Folder is the folder's [pathguard.FolderID].
	Folder string `json:"folder"`
	// Known has the files' stamps, by the keys of a listing. One is "" until its file is next seen.
	Known map[string]string `json:"known"`
	// Bookmark is how far it has followed the journal.
	Bookmark changeset.Bookmark `json:"bookmark"`
}

// newCensus knows all the files that are there. An empty one may be a download's, and counts once it is filled.
func newCensus(id string, files listing, bookmark changeset.Bookmark) *census {
	c := &census{Folder: id, Known: map[string]string{}, Bookmark: bookmark}
	for key, f := range files {
		if !f.empty {
			c.Known[key] = f.stamp
		}
	}
	return c
}

func keyOf(path string) string { return pathguard.Key(filepath.Base(path)) }

func (c *census) admit(path string) { c.Known[keyOf(path)] = "" }

// follow takes in what Steward did. What is its own, by a run or an undo, is known from then on.
func (c *census) follow(folder string, files listing, p changeset.Passage, own func() bool) {
	inside := func(path string) bool {
		return path != "" && pathguard.Key(filepath.Dir(path)) == pathguard.Key(folder)
	}
	known := false
	if inside(p.From) {
		_, known = c.Known[keyOf(p.From)]
		delete(c.Known, keyOf(p.From)) // so that the next file of that name is new, however soon it comes
	}
	switch {
	case inside(p.To) && (known || own()):
		c.admit(p.To)
	case p.To != "" && pathguard.Within(p.To, folder) && own():
		for _, f := range files {
			c.admit(f.name)
		}
	}
}

// update returns the keys of the files that are new, in order. A file that was only edited or renamed is not.
// One is forgotten when it is missing from the listing before too, since an editor takes a file away for a moment to save it.
func (c *census) update(id string, files, before listing) (news []string) {
	if id != c.Folder && len(files) == 0 {
		return nil // such as the empty folder on which a drive was mounted
	}
	missing := map[string]string{}
	for key, stamp := range c.Known {
		f, present := files[key]
		_, wasPresent := before[key]
		if !present {
			missing[stamp] = key
		}
		// In another folder of the same name, a name alone tells nothing.
		if !present && !wasPresent || present && id != c.Folder && stamp != "" && stamp != f.stamp {
			delete(c.Known, key)
		}
	}
	c.Folder = id
	for _, key := range slices.Sorted(maps.Keys(files)) {
		stamp := files[key].stamp
		if _, known := c.Known[key]; known {
			c.Known[key] = stamp
		} else if old, renamed := missing[stamp]; renamed {
			c.Known[key] = stamp
			delete(c.Known, old)
			delete(missing, stamp)
		} else {
			news = append(news, key)
		}
	}
	return news
}
