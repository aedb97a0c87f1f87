package archive

import (
	"archive/zip"
	"compress/bzip2"
	"compress/flate"
	"context"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
)

const (
	bzip2Method = 12
	// maxUnpacked is what one change set can hold.
	maxUnpacked = 20_000
	// maxPathBytes and maxDepth bound an entry's name, far above what any program makes.
	maxPathBytes = 2000
	maxDepth     = 100
)

// Contents are what unpacking makes. Their paths are slash-separated, distinct, and stay below the folder that gets them.
type Contents struct {
	// Folders come before those that they hold.
	Folders []string
	Files   []File
	// Notes say what is left out or renamed.
	Notes []i18n.Deferred
}

// A File is one that can be unpacked.
type File struct {
	Path     string
	Modified time.Time
	// Write fails unless the content is as long as the archive says, and has its checksum.
	// The files of one archive must be written one at a time.
	Write func(ctx context.Context, w io.Writer) error
}

// Unpack reads the directory of the archive name in fsys. Each of chosen is an entry,
// a folder or a glob, and none stands for all. A folder called top that holds all else is left out.
func Unpack(fsys fs.FS, name string, chosen []string, top string) (Contents, error) {
	source := &reopened{fsys: fsys, name: name}
	entries, guessed, err := source.entries()
	if err != nil {
		return Contents{}, err
	}
	if entries, err = choose(entries, chosen); err != nil {
		return Contents{}, err
	}
	var links []string
	entries = slices.DeleteFunc(entries, func(e Entry) bool {
		if e.Link {
			links = append(links, e.Name)
		}
		return e.Link
	})
	if err := check(entries); err != nil {
		return Contents{}, err
	}
	contents, err := lay(source, entries, top)
	if err != nil {
		return Contents{}, err
	}
	contents.Notes = append(contents.Notes, noteOn(links, linksLeftOut)...)
	if guessed != "" {
		contents.Notes = append(contents.Notes, i18n.Defer("Its names are read as %s, which is a guess.", guessed))
	}
	return contents, nil
}

func choose(entries []Entry, chosen []string) ([]Entry, error) {
	if len(chosen) == 0 {
		return entries, nil
	}
	names, wanted := make([]string, len(entries)), make([]bool, len(entries))
	for i, entry := range entries {
		names[i] = pathguard.Fold(path.Clean(entry.Name))
	}
	for _, choice := range chosen {
		pattern := pathguard.Fold(path.Clean(strings.ReplaceAll(choice, `\`, "/")))
		found := false
		// A name such as "a[1].txt" is a name first, and only failing that a glob or a name in any folder.
		for _, matches := range []func(name string) bool{
			func(name string) bool { return name == pattern || strings.HasPrefix(name, pattern+"/") },
			func(name string) bool { return endMatches(pattern, name) },
		} {
			for i, name := range names {
				if matches(name) {
					wanted[i], found = true, true
				}
			}
			if found {
				break
			}
		}
		if !found {
			return nil, i18n.Errorf("it holds no %s; list it with read_document to find the exact name", choice)
		}
	}
	var kept []Entry
	for i, entry := range entries {
		if wanted[i] {
			kept = append(kept, entry)
		}
	}
	return kept, nil
}

// endMatches reports whether a glob matches as many names, from the end of a path, as it has itself.
func endMatches(glob, name string) bool {
	glob = strings.TrimPrefix(glob, "**/")
	names := strings.Split(name, "/")
	matched, _ := path.Match(glob, path.Join(names[max(0, len(names)-strings.Count(glob, "/")-1):]...)) // a bad glob matches nothing
	return matched
}

func check(entries []Entry) error {
	for _, e := range entries {
		name := phrase.Visible(phrase.Clip(e.Name, 200))
		switch method := e.file.Method; {
		case slices.Contains(strings.Split(e.Name, "/"), ".."):
			return i18n.Errorf(`its entry %s would land outside the folder, as in an archive that is made to attack; `+
				`if you trust the others, name them in "entries"`, name)
		case len(e.Name) > maxPathBytes || strings.Count(e.Name, "/") >= maxDepth:
			return i18n.Errorf("its entry %s is past the limit of %d bytes or %d folders in a path", name, maxPathBytes, maxDepth)
		case e.Folder:
		case e.Encrypted:
			return i18n.Errorf("its entry %s is locked with a password, which Steward cannot open; unpack it with a program such as 7-Zip", name)
		case method != zip.Store && method != zip.Deflate && method != bzip2Method:
			return i18n.Errorf("its entry %s is compressed by a method that Steward does not know (number %d); "+
				"unpack it with a program such as 7-Zip", name, method)
		}
	}
	if len(entries) == 0 {
		return i18n.New("it holds no files")
	}
	return nil
}

func lay(source *reopened, entries []Entry, top string) (contents Contents, _ error) {
	dropTop(entries, top)
	l, files := newLayout(), 0
	for _, e := range entries {
		if e.Folder {
			l.folder(e.Name)
		} else {
			l.folder(path.Dir(e.Name))
			files++
		}
		// One entry can imply a hundred folders.
		if files+len(l.folders) > maxUnpacked {
			return Contents{}, i18n.Errorf(`it holds more than the %d files that can be unpacked at once; name some of its folders in "entries"`, maxUnpacked)
		}
	}
	for _, e := range entries {
		if !e.Folder {
			write := func(_ context.Context, w io.Writer) error { return source.unpack(e, w) }
			contents.Files = append(contents.Files, File{l.file(e.Name), e.Modified, write})
		}
	}
	contents.Folders, contents.Notes = slices.Sorted(maps.Values(l.folders)), l.notes()
	return contents, nil
}

// dropTop keeps Photos.zip from becoming Photos/Photos.
func dropTop(entries []Entry, top string) {
	outside := func(e Entry) bool {
		first, _, nested := strings.Cut(e.Name, "/")
		return pathguard.Fold(first) != pathguard.Fold(top) || !nested && !e.Folder
	}
	if top == "" || slices.ContainsFunc(entries, outside) {
		return
	}
	for i := range entries {
		_, entries[i].Name, _ = strings.Cut(entries[i].Name, "/")
	}
}

// reopened is a file that is open only while it is used, since a card may wait for long and Windows keeps others from an open file.
type reopened struct {
	fsys fs.FS
	name string
	io.ReaderAt
}

func (r *reopened) use(f func(size int64) error) error {
	file, err := r.fsys.Open(r.name)
	switch {
	case errors.Is(err, pathguard.ErrOnlineOnly):
		return i18n.New(`it is only in the cloud; the user can first choose "Always keep on this device" for it`)
	case err != nil:
		return pathguard.Cause(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	var seekable bool
	if r.ReaderAt, seekable = file.(io.ReaderAt); !seekable {
		return pathguard.ErrNotFile
	}
	return f(info.Size())
}

func (r *reopened) entries() (entries []Entry, guessed string, err error) {
	err = r.use(func(size int64) error {
		archive, err := Open(r, size)
		if start := make([]byte, 2); errors.Is(err, ErrDamaged) {
			if _, _ = r.ReadAt(start, 0); string(start) != "PK" {
				return i18n.New("it is not a ZIP archive, the only kind that Steward unpacks; use a program such as 7-Zip")
			}
		}
		if err != nil {
			return err
		}
		archive.RegisterDecompressor(bzip2Method, func(r io.Reader) io.ReadCloser { return io.NopCloser(bzip2.NewReader(r)) })
		entries, guessed = Entries(archive)
		return nil
	})
	return entries, guessed, err
}

func (r *reopened) unpack(e Entry, w io.Writer) error {
	err := r.use(func(int64) error {
		content, err := e.file.Open()
		if err != nil {
			return err
		}
		defer content.Close()
		sum := crc32.NewIEEE() // package zip does not check one that is stated as zero
		if _, err = io.Copy(io.MultiWriter(w, sum), content); err == nil && sum.Sum32() != e.file.CRC32 {
			return zip.ErrChecksum
		}
		return err
	})
	_, badDeflate := errors.AsType[flate.CorruptInputError](err)
	_, badBzip2 := errors.AsType[bzip2.StructuralError](err)
	is := func(target error) bool { return errors.Is(err, target) }
	if badDeflate || badBzip2 || slices.ContainsFunc([]error{zip.ErrChecksum, zip.ErrFormat, io.ErrUnexpectedEOF, io.EOF}, is) {
		return i18n.Errorf(`the entry %s is damaged: it does not have the size or the checksum that the archive states; `+
			`get a new copy, or name the others in "entries"`, phrase.Visible(e.Name))
	}
	return err
}
