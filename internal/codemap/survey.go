package codemap

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"steward/internal/codemap/script"
	"steward/internal/i18n"
	"steward/internal/search"
)

const (
	mostEntries   = 200_000 // files and folders of any kind that are looked through
	mostFiles     = 10_000
	mostBytes     = 48 << 20
	mostFileBytes = 1 << 20
)

type digest = [sha256.Size]byte

// A survey is what the host keeps of a project: enough to tell what has changed.
type survey struct {
	place   string
	digests map[string]digest // of sources and manifests, by path
}

// surveyOf reads the files below root, and returns how they differ from those of earlier.
func surveyOf(ctx context.Context, place string, fsys fs.FS, root string, earlier *survey) (*survey, change, error) {
	names, unreadable, err := list(ctx, fsys, root)
	if err != nil {
		return nil, change{}, err
	}
	s, c := &survey{place, map[string]digest{}}, change{Unreadable: unreadable}
	if !slices.Contains(names, "go.mod") {
		if module, below := moduleAbove(fsys, root); module != "" {
			names, c.BelowModule = append(names, module), below
		}
	}
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, name := range names {
		group.Go(func() error {
			if err := context.Cause(ctx); err != nil {
				return err
			}
			file := load(fsys, root, name)
			sum := sha256.Sum256(append(file.Data, file.LeftOut...))
			mu.Lock()
			defer mu.Unlock()
			if s.digests[name] = sum; sum != earlier.digests[name] {
				c.Files = append(c.Files, file)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, change{}, err
	}
	for name := range earlier.digests {
		if !s.has(name) {
			c.Gone = append(c.Gone, name)
		}
	}
	return s, c, nil
}

func (s *survey) has(name string) bool {
	_, found := s.digests[name]
	return found
}

// goDigests returns for each folder a digest of its Go files.
func (s *survey) goDigests() map[string]digest {
	folders := map[string]digest{}
	for _, name := range slices.Sorted(maps.Keys(s.digests)) {
		if folder := path.Dir(name); path.Ext(name) == ".go" {
			folders[folder] = sha256.Sum256(fmt.Append(nil, folders[folder], s.digests[name]))
		}
	}
	return folders
}

// list returns the paths below root of sources and manifests, and how many folders it could not read.
// Past a limit it stops, before anything is read.
func list(ctx context.Context, fsys fs.FS, root string) (names []string, unreadable int, err error) {
	if info, err := fs.Stat(fsys, root); err != nil {
		return nil, 0, err
	} else if !info.IsDir() {
		return nil, 0, i18n.Errorf("it is not a folder%s", i18n.ForModel("; give the project's folder as path, and the file as file"))
	}
	ctx, refuse := context.WithCancelCause(ctx)
	defer refuse(nil)
	tree := &pruned{FS: fsys, root: root, refuse: refuse, sizes: map[string]int64{}}
	found, err := search.Run(ctx, tree, root, search.Query{Limit: mostEntries})
	if ctx.Err() != nil {
		return nil, 0, context.Cause(ctx)
	}
	var files, bytes int64
	for _, match := range found.Matches {
		if !isSource(match.Path) && !isManifest(match.Path) {
			continue
		}
		names = append(names, match.Path)
		if size := tree.sizes[path.Join(root, match.Path)]; size <= mostFileBytes {
			files, bytes = files+1, bytes+size
		}
	}
	if files > mostFiles || bytes > mostBytes {
		return nil, 0, i18n.Errorf("it has more than %d source files or %d MiB of source; map a folder within it", mostFiles, mostBytes>>20)
	}
	return names, found.Unreadable, err
}

const ignoreName = ".gitignore"

// pruned hides from a search all that is not the project's own source. The search sees to .gitignore and links.
type pruned struct {
	fs.FS
	root   string
	refuse context.CancelCauseFunc

	mu      sync.Mutex // folders are listed side by side
	entries int
	sizes   map[string]int64
}

func (p *pruned) Stat(name string) (fs.FileInfo, error) { return fs.Stat(p.FS, name) }

func (p *pruned) ReadDir(folder string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(p.FS, folder)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.entries += len(entries); p.entries > mostEntries {
		p.refuse(i18n.Errorf("it has more than %d files and folders; map a folder within it", mostEntries))
	}
	holds := func(names ...string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return slices.Contains(names, e.Name()) })
	}
	if folder != p.root && holds("pyvenv.cfg", "conda-meta") {
		return nil, err
	}
	foreign := []string{"node_modules", "bower_components", "vendor", "site-packages", "__pycache__", "testdata"}
	if holds("package.json") {
		foreign = append(foreign, "dist")
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool {
		switch name := e.Name(); {
		case name == ".git" || name == ignoreName:
			return false
		case strings.HasPrefix(name, "."):
			return true
		case e.IsDir():
			return slices.Contains(foreign, name)
		case !isSource(name) && !isManifest(name):
			return true
		}
		if info, err := e.Info(); err == nil {
			p.sizes[path.Join(folder, e.Name())] = info.Size()
		}
		return false
	}), err
}

func isSource(name string) bool {
	return path.Ext(name) == ".go" || script.LanguageOf(name) != "" && !strings.Contains(path.Base(name), ".min.")
}

func isManifest(name string) bool {
	name = path.Base(name)
	configures, _ := path.Match("[jt]sconfig*.json", name)
	return configures || name == "go.mod" || name == "go.work" || name == "package.json"
}

// moduleAbove returns the path from root to the nearest go.mod above it, and from that one's folder to root.
func moduleAbove(fsys fs.FS, root string) (module, below string) {
	for folder, up := root, ""; folder != "."; {
		folder, up = path.Dir(folder), up+"../"
		if _, err := read(fsys, path.Join(folder, "go.mod")); err == nil {
			return up + "go.mod", strings.TrimPrefix(root, folder+"/")
		}
	}
	return "", ""
}

var errTooLarge = errors.New("over 1 MiB")

func read(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	} else if info.Size() > mostFileBytes {
		return nil, errTooLarge
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, err
}

func load(fsys fs.FS, root, name string) content {
	switch data, err := read(fsys, path.Join(root, name)); {
	case errors.Is(err, errTooLarge):
		return content{Path: name, LeftOut: err.Error()}
	case err != nil:
		return content{Path: name, LeftOut: "unreadable, or only in the cloud"}
	default:
		return content{Path: name, Data: data}
	}
}
