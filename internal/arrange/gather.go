package arrange

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/photo"
)

const (
	// maxFiles limits the files that are looked at. A change set has a lower limit on those that move.
	maxFiles      = 100_000
	parallelReads = 8
)

type file struct {
	folder, name string
	stem, suffix string
	role         role
	modified     time.Time
	taken        time.Time
	// unread is why taken could not be looked for.
	unread error
}

func (f *file) path() string { return path.Join(f.folder, f.name) }

// A shot is the files that get one name: a photo with its companions, or any other file alone. The first leads.
type shot struct {
	files   []*file
	taken   time.Time
	groups  []string
	sortKey string
	// folder and stem are where the rule would have it.
	folder, stem string
}

// clock returns the time that the name shows, so that shots with and without a zone can be compared.
func (s *shot) clock() time.Time {
	_, offset := s.taken.Zone()
	return s.taken.Add(time.Duration(offset) * time.Second)
}

// gather returns the shots that the rule applies to.
func (a *arranger) gather(ctx context.Context) ([]*shot, error) {
	if info, err := fs.Stat(a.fsys, a.root); err == nil && !info.IsDir() {
		return nil, i18n.New("it is not a folder; give the folder that holds the files, or use fs_move for one")
	}
	var files []*file
	if err := a.walk(ctx, ".", &files); err != nil {
		return nil, err
	}
	namesakes := slices.DeleteFunc(byStem(files), func(files []*file) bool { return a.groupsOf(files) == nil })
	if a.uses(taken) {
		if err := a.readDates(ctx, slices.Concat(namesakes...)); err != nil {
			return nil, err
		}
	}
	var shots []*shot
	for _, files := range namesakes {
		for _, s := range a.shotsOf(files) {
			s.groups, s.sortKey = a.groupsOf(s.files), sortKey(s.files[0].stem)
			if s.groups != nil && (!a.uses(taken) || a.date(s)) {
				shots = append(shots, s)
			}
		}
	}
	return shots, nil
}

func (a *arranger) list(folder string) (entries []fs.DirEntry, err error) {
	entries, known := a.listings[folder]
	if !known {
		entries, err = fs.ReadDir(a.fsys, path.Join(a.root, folder))
		a.listings[folder] = entries
	}
	return entries, err
}

func (a *arranger) walk(ctx context.Context, folder string, files *[]*file) error {
	entries, err := a.list(folder)
	if err != nil && folder == "." {
		return err
	} else if err != nil {
		a.note(unreadable, &file{name: folder})
	}
	for _, entry := range entries {
		f := &file{folder: folder, name: entry.Name(), role: roleOf(entry.Name())}
		switch info, err := entry.Info(); {
		case err != nil:
			a.note(unreadable, f)
		case pathguard.Hidden(info) || !info.IsDir() && (!info.Mode().IsRegular() || hasFormat(f.name, "crdownload part partial")):
			a.note(special, f)
		case !pathguard.Spellable(f.name):
			a.note(unnameable, f)
		case !info.IsDir():
			f.stem, f.suffix = splitName(f.name)
			f.modified = info.ModTime()
			*files = append(*files, f)
		case !a.Recursive:
			a.note(subfolder, f)
		default:
			if err := a.walk(ctx, f.path(), files); err != nil {
				return err
			}
		}
	}
	if len(*files) > maxFiles {
		return i18n.Errorf("it holds more than the limit of %d files; arrange its subfolders one by one", maxFiles)
	}
	return ctx.Err()
}

// byStem puts together the files of a folder whose names differ only in their extensions.
func byStem(files []*file) (namesakes [][]*file) {
	index := map[[2]string]int{}
	for _, f := range files {
		key := [2]string{f.folder, pathguard.Fold(f.stem)}
		if _, known := index[key]; !known {
			index[key], namesakes = len(namesakes), append(namesakes, nil)
		}
		namesakes[index[key]] = append(namesakes[index[key]], f)
	}
	return namesakes
}

// groupsOf returns what the expression finds in the first name that it matches, or nil.
func (a *arranger) groupsOf(files []*file) []string {
	if a.match == nil {
		return []string{}
	}
	for _, f := range files {
		// Which of the two a rule means shows only in whether it matches.
		if groups := a.match.FindStringSubmatchIndex(f.name); groups != nil {
			return cutGroups(f, groups)
		} else if groups := a.match.FindStringSubmatch(f.stem); groups != nil {
			return groups
		}
	}
	return nil
}

// cutGroups ends a group such as (.*) before the extension, which the file keeps anyway.
func cutGroups(f *file, bounds []int) (groups []string) {
	for pair := range slices.Chunk(bounds, 2) {
		start, end := max(pair[0], 0), max(pair[1], 0)
		if start <= len(f.stem) {
			end = min(end, len(f.stem))
		}
		groups = append(groups, f.name[start:end])
	}
	return groups
}

// pairs is false when the rule is there to part a RAW file from its JPEG, or a clip from its photo.
func (a *arranger) pairs() bool { return !a.uses(extension) && (a.match == nil || a.renames()) }

func (a *arranger) shotsOf(namesakes []*file) (shots []*shot) {
	slices.SortStableFunc(namesakes, func(x, y *file) int { return cmp.Compare(x.role, y.role) })
	for _, f := range namesakes {
		home, best := -1, 0
		for i, s := range shots {
			if bond := a.bond(s, f); bond > best {
				home, best = i, bond
			}
		}
		if home < 0 {
			home, shots = len(shots), append(shots, &shot{})
		}
		shots[home].files = append(shots[home].files, f)
	}
	return shots
}

// bond says how surely f belongs to a shot with its stem. It is 0 if f does not.
func (a *arranger) bond(s *shot, f *file) (strength int) {
	lead := s.files[0]
	holds := func(test func(*file) bool) bool { return slices.ContainsFunc(s.files, test) }
	switch {
	case holds(func(held *file) bool { return strings.EqualFold(held.suffix, f.suffix) }):
		return 0
	case f.role == sidecar && holds(func(held *file) bool { return strings.EqualFold(held.suffix+path.Ext(f.name), f.suffix) }):
		return 3 // as IMG.CR2.xmp names its file
	case f.role == sidecar && lead.role == raw:
		return 2
	case f.role == sidecar && isMedia(lead.name):
		return 1
	case f.role >= single || lead.role >= clip || !a.pairs() || formatOf(f.name) == formatOf(lead.name):
		return 0
	// Cameras use their numbers again. A day allows for a clip that has only universal time.
	case !f.taken.IsZero() && !lead.taken.IsZero() && f.taken.Sub(lead.taken).Abs() > 24*time.Hour:
		return 0
	}
	return 1
}

func (a *arranger) readDates(ctx context.Context, files []*file) error {
	var readers errgroup.Group
	readers.SetLimit(parallelReads)
	for _, f := range files {
		if isMedia(f.name) && ctx.Err() == nil {
			readers.Go(func() error {
				f.taken, f.unread = dateTaken(a.fsys, path.Join(a.root, f.path()))
				return nil
			})
		}
	}
	return cmp.Or(readers.Wait(), ctx.Err())
}

func dateTaken(fsys fs.FS, name string) (time.Time, error) {
	opened, err := fsys.Open(name)
	if err != nil {
		return time.Time{}, err
	}
	defer opened.Close()
	info, err := opened.Stat()
	content, seekable := opened.(io.ReaderAt)
	if err != nil || !seekable {
		return time.Time{}, cmp.Or(err, errors.ErrUnsupported)
	}
	return photo.Taken(content, info.Size())
}

// date gives a shot the date of its first file that has one, or else notes why it is left alone.
func (a *arranger) date(s *shot) (found bool) {
	var unread error
	for _, f := range s.files {
		if s.taken, unread = f.taken, cmp.Or(unread, f.unread); !s.taken.IsZero() {
			return true
		}
	}
	switch lead := s.files[0]; {
	case !isMedia(lead.name):
		a.note(notMedia, s.files...)
	case errors.Is(unread, pathguard.ErrOnlineOnly):
		a.note(onlineOnly, s.files...)
	case unread != nil:
		a.note(unreadable, s.files...)
	case a.OrModified:
		a.note(dateBorrowed, s.files...)
		s.taken = lead.modified
	default:
		a.note(undated, s.files...)
	}
	return !s.taken.IsZero()
}

// sortKey puts "scan 9" before "Scan 10", by leading each number with its length.
func sortKey(stem string) string {
	var key strings.Builder
	for rest := pathguard.Fold(stem); rest != ""; {
		after := strings.TrimLeft(rest, digits)
		if after == rest {
			key.WriteByte(rest[0])
			rest = rest[1:]
			continue
		}
		number := strings.TrimLeft(rest[:len(rest)-len(after)], "0")
		key.WriteString("0" + string(rune(len(number))) + number)
		rest = after
	}
	return key.String()
}
