// Package wiki reads a folder of Markdown pages by their viking:// addresses, in three depths: an
// abstract, an overview and the page itself.
//
// It stores nothing. Each depth is worked out from the page as it is now, and so cannot fall
// behind it. Nor does it write: it says where a page belongs, and a change set puts it there.
package wiki

import (
	"cmp"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/internal/textedit"
)

// The limits.
const (
	MaxPageBytes = 1_000_000
	// MaxEntries counts pages and folders.
	MaxEntries = 10_000

	maxAddressBytes = 1000
)

// ErrNotFound is in the error for an address at which there is nothing.
var ErrNotFound = i18n.New("is not in the wiki")

// A Wiki is the pages in a file system, which must not follow links. A missing one is empty.
type Wiki struct{ Files fs.FS }

// An Entry is a page or a folder.
type Entry struct {
	// Name is its slash-separated path in the wiki, as the disk spells it.
	Name   string
	Folder bool
}

// Top returns the folder that is the wiki itself.
func Top() Entry { return Entry{".", true} }

// Address returns the entry's one true address.
func (e Entry) Address() string { return Address(e.Name, e.Folder) }

// Find returns what is at an address, however that is spelled. Where a page
// and a folder share a name, a closing slash means the folder.
func (w Wiki) Find(address string) (Entry, error) {
	s, err := parse(address)
	if err != nil {
		return Entry{}, err
	}
	candidates := []Entry{{Name: pageName(s.name)}, {Name: s.name, Folder: true}}
	if s.slash || s.name == "." {
		slices.Reverse(candidates)
	}
	for _, candidate := range candidates {
		if entry, missing, err := w.respell(candidate); err != nil || len(missing) == 0 {
			return entry, err
		}
	}
	return Entry{}, i18n.Errorf("%s %w%s", Address(s.name, s.slash), ErrNotFound,
		i18n.ForModel("; to see what is, call viking_read_l1 with "+Root))
}

// Place returns the page that a write to an address makes or replaces.
func (w Wiki) Place(address string) (Entry, error) {
	s, err := parse(address)
	if err != nil {
		return Entry{}, err
	}
	if found, err := w.Find(address); err == nil && !found.Folder {
		return found, nil
	} else if err == nil && (s.slash || s.name == "." || isPage(s.name)) {
		return Entry{}, i18n.Errorf("%s is a folder; name a page in it, such as %s", found.Address(), found.Address()+"index.md")
	}
	if namesOtherFile(s.name) {
		return Entry{}, i18n.Errorf("the wiki holds only Markdown pages; for one of that name, write %s", Address(pageName(s.name), false))
	}
	entry, missing, err := w.respell(Entry{Name: pageName(s.name)})
	for _, name := range missing {
		err = cmp.Or(err, checkNew(name))
	}
	return entry, err
}

// respell gives an entry the disk's spelling, so that no system has two that differ only by case.
// It also returns the names at its end that are not there.
func (w Wiki) respell(wanted Entry) (_ Entry, missing []string, err error) {
	if wanted.Name == "." {
		return wanted, nil, nil
	}
	names := strings.Split(wanted.Name, "/")
	for i, name := range names {
		held, err := w.readDir(path.Join(".", path.Join(names[:i]...)))
		if err != nil {
			return Entry{}, nil, err
		}
		at := slices.IndexFunc(held, func(e fs.DirEntry) bool { return e.Name() == name })
		if folded := pathguard.Fold(name); at < 0 {
			at = slices.IndexFunc(held, func(e fs.DirEntry) bool { return pathguard.Fold(e.Name()) == folded })
		}
		if at >= 0 && !held[at].IsDir() && !held[at].Type().IsRegular() {
			return Entry{}, nil, i18n.Errorf("%s is a link, and the wiki follows none", Address(path.Join(names[:i+1]...), false))
		}
		if at < 0 || held[at].IsDir() != (wanted.Folder || i < len(names)-1) {
			missing = names[i:]
			break
		}
		names[i] = held[at].Name()
	}
	return Entry{path.Join(names...), wanted.Folder}, missing, nil
}

func (w Wiki) readDir(folder string) ([]fs.DirEntry, error) {
	held, err := fs.ReadDir(w.Files, folder)
	if err == nil || pathguard.IsAbsent(err) {
		return held, nil
	}
	return nil, unreadable(Entry{folder, true}, err)
}

// Walk returns all that a folder holds, by name, with each folder before its contents.
// It passes over links, hidden names and files of other kinds.
func (w Wiki) Walk(folder Entry) (entries []Entry, err error) {
	var walk func(folder string) error
	walk = func(folder string) error {
		held, err := w.readDir(folder)
		slices.SortStableFunc(held, func(a, b fs.DirEntry) int {
			return strings.Compare(strings.ToLower(a.Name()), strings.ToLower(b.Name()))
		})
		for _, item := range held {
			entry := Entry{path.Join(folder, item.Name()), item.IsDir()}
			if err != nil || isHidden(item.Name()) || !item.IsDir() && (!item.Type().IsRegular() || !isPage(item.Name())) {
				continue
			}
			if entries = append(entries, entry); len(entries) > MaxEntries {
				return i18n.Errorf("the wiki holds more than %d pages and folders", MaxEntries)
			}
			if entry.Folder {
				err = walk(entry.Name)
			}
		}
		return err
	}
	err = walk(folder.Name)
	return entries, err
}

// Content returns a page's bytes.
func (w Wiki) Content(page Entry) ([]byte, error) {
	file, err := w.Files.Open(page.Name)
	if err != nil {
		return nil, unreadable(page, err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, MaxPageBytes+1))
	if err = cmp.Or(err, CheckSize(content)); err != nil {
		return nil, unreadable(page, err)
	}
	return content, nil
}

// Read returns a page, in whichever encoding it was saved.
func (w Wiki) Read(page Entry) (Page, error) {
	content, err := w.Content(page)
	if err != nil {
		return Page{}, err
	}
	text, err := textedit.Decode(content)
	if err != nil {
		return Page{}, unreadable(page, err)
	}
	return Parse(page.Name, text), nil
}

// CheckSize refuses content that is too long for a page.
func CheckSize(content []byte) error {
	if len(content) > MaxPageBytes {
		return i18n.Errorf("a page holds at most %s, so split it into several", phrase.Bytes(MaxPageBytes))
	}
	return nil
}

func unreadable(entry Entry, cause error) error {
	return i18n.Errorf("cannot read %s: %w", entry.Address(), pathguard.Cause(cause))
}
