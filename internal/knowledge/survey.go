package knowledge

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"steward/internal/i18n"
	"steward/internal/index"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/protocol"
)

// isOnlineOnly is replaced in tests, since only a cloud service can make a placeholder.
var isOnlineOnly = pathguard.OnlineOnly

// An item is something that should be a document in the index.
type item struct {
	path   string
	source *source
	stamp  string
	size   int64
	// obstacle says why it is not to be opened just now.
	obstacle error
}

// A survey is what a collection's sources hold at one moment. It is made without opening any file.
type survey struct {
	guard    *pathguard.Guard
	withheld withheld
	// enter, unless nil, is given each folder before it is listed.
	enter func(folder string)

	items map[string]item
	// unseen are the places that could not be looked into, whose documents may well be there still.
	unseen reach
	// passed counts the files of other kinds.
	passed int
}

// take also brings the problem and the volume of each source up to date.
func (s *survey) take(ctx context.Context, sources []source) error {
	s.items, s.unseen = map[string]item{}, reach{}
	for i := range sources {
		switch from := &sources[i]; {
		case from.lapsed:
		case from.onDisk() && s.withheld.Holding(from.Address) != "":
			from.Problem = ""
		case from.onDisk():
			from.Problem = ""
			if err := s.top(ctx, from); err != nil {
				from.Problem = sentence(err)
			}
		case from.digest != "":
			s.items[from.Address] = from.stored()
		}
	}
	return ctx.Err()
}

// stored returns the item of a text, or of a web page's copy.
func (s *source) stored() item { return item{path: s.Address, source: s, stamp: s.digest + s.Title} }

func sentence(err error) string { return phrase.Sentence(i18n.Explain(pathguard.Cause(err))) }

func (s *survey) top(ctx context.Context, from *source) error {
	if _, err := s.guard.Classify(from.Address); err != nil {
		return err
	}
	info, err := os.Lstat(from.Address)
	volume := volumeAt(from.Address)
	switch moved := volume != from.volume; {
	case pathguard.IsAbsent(err) && volume != "" && !moved:
		return i18n.New("it has been deleted, moved or renamed")
	case pathguard.IsAbsent(err), moved && from.volume != "" && isEmpty(from.Address): // as is a mount point without its drive
		s.unseen[from.Address] = true
		return i18n.New("it is not there just now; if it is on a drive or a share, connect that")
	case err != nil:
		s.unseen[from.Address] = true
		return err
	}
	from.volume = volume
	switch {
	case from.Kind == protocol.SourceFile && info.Mode().IsRegular():
		s.watch(filepath.Dir(from.Address))
		s.file(from, from.Address, info)
		return nil
	case from.Kind != protocol.SourceFolder || !info.IsDir():
		return i18n.New("something else has taken its place; remove it from the collection, and add it again")
	}
	err = s.folder(ctx, from, from.Address)
	if err == nil && len(s.items) >= maxFiles {
		return i18n.Errorf("a collection is limited to %d files, and the rest were left out; divide it", maxFiles)
	}
	return err
}

// volumeAt names the drive of a path or, if that is missing, of the nearest folder above it.
func volumeAt(path string) string {
	info, err := os.Lstat(path)
	if pathguard.IsAbsent(err) && filepath.Dir(path) != path {
		return volumeAt(filepath.Dir(path))
	} else if err != nil {
		return ""
	}
	identity, _ := pathguard.Identity(path, info) // an unknown drive counts as another
	volume, _, _ := strings.Cut(identity, ":")
	return volume
}

func isEmpty(folder string) bool {
	entries, err := pathguard.ReadDir(folder)
	return err == nil && len(entries) == 0
}

func (s *survey) watch(folder string) {
	if s.enter != nil {
		s.enter(folder)
	}
}

// folder follows no link, and fails only if this folder itself cannot be listed.
func (s *survey) folder(ctx context.Context, from *source, folder string) error {
	s.watch(folder)
	infos, err := pathguard.List(folder)
	if err != nil {
		s.unseen[folder] = true
		return err
	}
	slices.SortFunc(infos, func(a, b fs.FileInfo) int { return strings.Compare(a.Name(), b.Name()) }) // so that the limit leaves out the same each time
	for _, info := range infos {
		if ctx.Err() != nil || len(s.items) >= maxFiles {
			break
		}
		path := filepath.Join(folder, info.Name())
		switch place, refusal := s.guard.Classify(path); {
		case refusal != nil || s.withheld.Holding(path) != "" || isIgnored(info.Name()) || pathguard.Hidden(info):
		case info.IsDir():
			if err := s.folder(ctx, from, path); err != nil && !pathguard.IsAbsent(err) {
				s.add(item{path: path, source: from, obstacle: i18n.Errorf("this folder could not be opened (%w)", pathguard.Cause(err))})
			}
		case place.Secret || !isRead(info):
			s.passed++
		default:
			s.file(from, path, info)
		}
	}
	return nil
}

func (s *survey) file(from *source, path string, info fs.FileInfo) {
	it := item{path: path, source: from, stamp: stampOf(info), size: info.Size()}
	switch {
	case !utf8.ValidString(path):
		it.obstacle = i18n.New("its name is not UTF-8; rename it")
	case isOnlineOnly(info):
		it.obstacle = i18n.New("it is only in the cloud, and was not downloaded; choose to keep it on this device")
	case info.Size() > maxFileBytes:
		it.obstacle = i18n.Errorf("it is larger than the library's limit of %s", phrase.Bytes(maxFileBytes))
	}
	s.add(it)
}

// add lets the first source keep a file that several hold.
func (s *survey) add(it item) {
	it.path = strings.ToValidUTF8(it.path, "\uFFFD")
	if _, held := s.items[it.path]; !held {
		s.items[it.path] = it
	}
}

// settled reports whether the index has an item as it is now, or says why not.
func (it item) settled(doc index.Document) bool {
	return doc.Source == it.source.Address && (doc.Stamp != "" && doc.Stamp == it.stamp || it.obstacle != nil && doc.Fault == sentence(it.obstacle))
}

// gone reports whether a document has nothing that it could stand for.
func (s *survey) gone(path string) bool {
	_, there := s.items[path]
	return !there && !s.unseen.holds(path) || s.withheld.Holding(path) != ""
}
