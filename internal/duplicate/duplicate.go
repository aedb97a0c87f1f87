// Package duplicate finds files with the same content.
//
// It compares sizes, then first blocks, then the SHA-256 of the whole, so that most files are never opened.
package duplicate

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"steward/internal/i18n"
	"steward/internal/pathguard"
)

const (
	maxFiles      = 500_000
	firstBlock    = 4 << 10
	piece         = 1 << 20 // after which a stop is noticed
	parallelReads = 4
)

// A Root is the folder or file Name of FS. Spell gives the path to show for one below it, or for "".
type Root struct {
	FS    fs.FS
	Name  string
	Spell func(below string) string
}

// A Set is files with the same content, the oldest first.
type Set struct {
	Size   int64
	Copies []Copy
}

// A Copy is one file on the disk.
type Copy struct {
	Path     string
	Modified time.Time
	// Links are its other names, which take no space.
	Links []string
}

// Waste returns the bytes that keeping only one copy would free.
func (s Set) Waste() int64 { return s.Size * int64(len(s.Copies)-1) }

// A Result has the sets with the most waste first.
type Result struct {
	Sets []Set
	// Files counts those that were considered, and the others what was passed over.
	Files, Empty, Hidden, Links int
	// OnlineOnly and Unreadable could not be compared, though each is a folder or has the size of another file.
	OnlineOnly, Unreadable []string
}

type file struct {
	fsys       fs.FS
	name, path string
	size       int64

	// These are from the latest read.
	sum  [sha256.Size]byte
	info fs.FileInfo
	err  error
}

// Find fails only if a root cannot be read, or ctx ends.
func Find(ctx context.Context, roots []Root) (Result, error) {
	s := search{seen: map[string]bool{}}
	for _, root := range roots {
		if err := s.walk(ctx, root); err != nil {
			return Result{}, err
		}
	}
	s.Files = len(s.files)
	alike := sharing(s.files, func(f *file) int64 { return f.size })
	alike = s.compare(ctx, alike, firstBlock)
	small := slices.DeleteFunc(slices.Clone(alike), func(files []*file) bool { return files[0].size > firstBlock })
	large := slices.DeleteFunc(alike, func(files []*file) bool { return files[0].size <= firstBlock || len(copiesOf(files)) < 2 })
	for _, files := range append(small, s.compare(ctx, large, 1<<62)...) {
		if copies := copiesOf(files); len(copies) > 1 {
			s.Sets = append(s.Sets, Set{files[0].size, copies})
		}
	}
	slices.SortFunc(s.Sets, func(a, b Set) int {
		return cmp.Or(cmp.Compare(b.Waste(), a.Waste()), strings.Compare(a.Copies[0].Path, b.Copies[0].Path))
	})
	return s.Result, ctx.Err()
}

type search struct {
	Result
	files []*file
	seen  map[string]bool // by shown path, since roots may overlap
}

func (s *search) walk(ctx context.Context, root Root) error {
	return fs.WalkDir(root.FS, root.Name, func(name string, entry fs.DirEntry, err error) error {
		var info fs.FileInfo
		if err == nil {
			info, err = entry.Info()
		}
		path := root.Spell(strings.TrimPrefix(name+"/", root.Name+"/"))
		switch path = strings.TrimSuffix(path, "/"); {
		case err != nil && name == root.Name:
			return err
		case err != nil:
			s.Unreadable = append(s.Unreadable, path)
		case name != root.Name && pathguard.Hidden(info):
			if s.Hidden++; info.IsDir() {
				return fs.SkipDir
			}
		case info.IsDir() || s.seen[path]:
		case !info.Mode().IsRegular():
			s.Links++
		case info.Size() == 0:
			s.Empty++
		case len(s.files) == maxFiles:
			return i18n.Errorf("that is more than the limit of %d files; name fewer or smaller folders", maxFiles)
		default:
			s.files, s.seen[path] = append(s.files, &file{fsys: root.FS, name: name, path: path, size: info.Size()}), true
		}
		return ctx.Err()
	})
}

// sharing returns the groups of two or more files with one key, in the order of their first files.
func sharing[K comparable](files []*file, key func(*file) K) [][]*file {
	return slices.DeleteFunc(groupBy(files, key), func(group []*file) bool { return len(group) < 2 })
}

func groupBy[K comparable](files []*file, key func(*file) K) (groups [][]*file) {
	index := map[K]int{}
	for _, f := range files {
		at, known := index[key(f)]
		if !known {
			at, index[key(f)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], f)
	}
	return groups
}

// compare parts each group by the first bytes of its files.
func (s *search) compare(ctx context.Context, groups [][]*file, bytes int64) (alike [][]*file) {
	var readers errgroup.Group
	readers.SetLimit(parallelReads)
	for _, f := range slices.Concat(groups...) {
		if ctx.Err() != nil {
			break
		}
		readers.Go(func() error {
			f.err = f.hash(ctx, min(bytes, f.size))
			return nil
		})
	}
	if _ = readers.Wait(); ctx.Err() != nil { // each file keeps its own error
		return nil
	}
	for _, group := range groups {
		group = slices.DeleteFunc(group, func(f *file) bool {
			if errors.Is(f.err, pathguard.ErrOnlineOnly) {
				s.OnlineOnly = append(s.OnlineOnly, f.path)
			} else if f.err != nil {
				s.Unreadable = append(s.Unreadable, f.path)
			}
			return f.err != nil
		})
		alike = append(alike, sharing(group, func(f *file) [sha256.Size]byte { return f.sum })...)
	}
	return alike
}

func (f *file) hash(ctx context.Context, bytes int64) error {
	opened, err := f.fsys.Open(f.name)
	if err != nil {
		return err
	}
	defer opened.Close()
	hash := sha256.New()
	for ; bytes > 0; bytes -= piece {
		if _, err := io.CopyN(hash, opened, min(bytes, piece)); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	hash.Sum(f.sum[:0])
	if f.info, err = opened.Stat(); err == nil && f.info.Size() != f.size {
		return io.ErrUnexpectedEOF // it is being written
	}
	return err
}

// copiesOf takes hard links, and a file that two roots spell differently, for one copy.
func copiesOf(files []*file) (copies []Copy) {
	// Links share their time, which saves asking of every pair.
	for _, files := range groupBy(files, func(f *file) int64 { return f.info.ModTime().UnixNano() }) {
		first := len(copies)
		var distinct []fs.FileInfo
		for _, f := range files {
			if at := slices.IndexFunc(distinct, func(info fs.FileInfo) bool { return os.SameFile(info, f.info) }); at >= 0 {
				copies[first+at].Links = append(copies[first+at].Links, f.path)
			} else {
				distinct, copies = append(distinct, f.info), append(copies, Copy{Path: f.path, Modified: f.info.ModTime()})
			}
		}
	}
	// A copy often keeps its original's time, and has the longer name.
	slices.SortFunc(copies, func(a, b Copy) int {
		return cmp.Or(a.Modified.Compare(b.Modified), cmp.Compare(len(a.Path), len(b.Path)), strings.Compare(a.Path, b.Path))
	})
	return copies
}
