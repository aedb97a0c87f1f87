package changeset

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"steward/internal/pathguard"
)

// A simulation is a file system in memory that knows what a power cut may lose, which no real one
// can be asked. It promises less than ext4 or NTFS: content and attributes are durable once their
// file is synced, a change to a folder's entries once that folder is, and a rename is whole or absent.
//
// A top folder whose name begins with "drive" is a volume of its own, and one with "cloud" is synced.
type simulation struct {
	inodes []inode // the first is nothing, and the second the root
	// unsynced are the changes to entries, oldest first. The links of each stand or fall together.
	unsynced [][]link
}

type inode struct {
	volume           string
	now, durable     attributes
	entries, journal map[string]int // as they are now, and as they are durably
}

type attributes struct {
	mode       fs.FileMode
	content    string
	modified   time.Time
	acl        string
	onlineOnly bool
}

type link struct {
	folder int
	name   string
	inode  int
}

var (
	simulatedRoot = filepath.VolumeName(os.TempDir()) + string(filepath.Separator)
	simulatedNow  = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
)

// simulate takes content as disktest does. One that begins with "->" is a link.
func simulate(content files) *simulation {
	s := &simulation{inodes: []inode{{}, {now: attributes{mode: fs.ModeDir | 0o755}, entries: map[string]int{}, journal: map[string]int{}}}}
	for _, name := range slices.Sorted(maps.Keys(content)) {
		path, a := filepath.Join(simulatedRoot, name), attributes{mode: 0o640, content: content[name], acl: "of " + name}
		a.modified = simulatedNow.AddDate(-1, 0, len(s.inodes))
		if strings.HasSuffix(name, "/") {
			a.mode = fs.ModeDir | 0o750
		} else if strings.HasPrefix(a.content, "->") {
			a.mode, a.acl = fs.ModeSymlink|0o777, ""
		}
		_ = s.disk().makeFolders(filepath.Dir(path), 0o755)
		_, _ = s.create(path, a)
	}
	s.cutPower(func(int) bool { return true }, func(int) bool { return true })
	return s
}

func (s *simulation) clone() *simulation {
	twin := &simulation{slices.Clone(s.inodes), slices.Clone(s.unsynced)}
	for i, n := range twin.inodes {
		twin.inodes[i].entries, twin.inodes[i].journal = maps.Clone(n.entries), maps.Clone(n.journal)
	}
	return twin
}

// cutPower loses what is not durable, except the changes to entries and the inodes that happen to survive.
func (s *simulation) cutPower(changeSurvives, inodeSurvives func(int) bool) {
	s.flush(changeSurvives)
	s.unsynced = nil
	for i := range s.inodes {
		n := &s.inodes[i]
		if inodeSurvives(i) || n.now.mode&fs.ModeSymlink != 0 {
			n.durable = n.now
		}
		n.now, n.entries = n.durable, maps.Clone(n.journal)
	}
}

// flush makes the chosen changes durable, along with the earlier ones to the same names.
func (s *simulation) flush(chosen func(change int) bool) {
	var flushed, rest [][]link
	names := map[link]bool{}
	for i, change := range slices.Backward(s.unsynced) {
		if !chosen(i) && !slices.ContainsFunc(change, func(l link) bool { return names[link{l.folder, l.name, 0}] }) {
			rest = append(rest, change)
			continue
		}
		flushed = append(flushed, change)
		for _, l := range change {
			names[link{l.folder, l.name, 0}] = true
		}
	}
	for _, change := range slices.Backward(flushed) {
		for _, l := range change {
			l.writeTo(s.inodes[l.folder].journal)
		}
	}
	slices.Reverse(rest)
	s.unsynced = rest
}

func (l link) writeTo(entries map[string]int) {
	if entries[l.name] = l.inode; l.inode == 0 {
		delete(entries, l.name)
	}
}

func (s *simulation) change(links ...link) {
	for _, l := range links {
		l.writeTo(s.inodes[l.folder].entries)
	}
	s.unsynced = append(s.unsynced, links)
}

// entry fails unless the folder that holds path exists.
func (s *simulation) entry(path string) (link, error) {
	at := link{inode: 1}
	for name := range strings.SplitSeq(path[len(simulatedRoot):], string(filepath.Separator)) {
		if name == "" {
			break
		} else if !s.inodes[at.inode].now.mode.IsDir() {
			return link{}, fs.ErrNotExist
		}
		at = link{at.inode, name, s.inodes[at.inode].entries[name]}
	}
	return at, nil
}

func (s *simulation) existing(path string) (link, *inode, error) {
	at, _ := s.entry(path)
	if at.inode == 0 {
		return at, &inode{}, fs.ErrNotExist
	}
	return at, &s.inodes[at.inode], nil
}

func (s *simulation) free(path string) (link, error) {
	at, err := s.entry(path)
	if at.inode != 0 {
		err = fs.ErrExist
	}
	return at, err
}

func (s *simulation) create(path string, a attributes) (int, error) {
	at, err := s.free(path)
	if err != nil {
		return 0, err
	}
	a.modified = cmp.Or(a.modified, simulatedNow)
	n := inode{volume: s.inodes[at.folder].volume, now: a, durable: attributes{mode: a.mode}}
	if at.folder == 1 && strings.HasPrefix(at.name, "drive") {
		n.volume = at.name
	}
	if a.mode.IsDir() {
		n.entries, n.journal = map[string]int{}, map[string]int{}
	}
	s.inodes, at.inode = append(s.inodes, n), len(s.inodes)
	s.change(at)
	return at.inode, nil
}

func (s *simulation) edit(path string, f func(*attributes)) error {
	_, n, err := s.existing(path)
	f(&n.now)
	return err
}

func (s *simulation) remove(path string, folder bool) error {
	at, n, err := s.existing(path)
	switch {
	case err != nil:
		return err
	case n.now.mode.IsDir() != folder || len(n.entries) > 0:
		return syscall.ENOTEMPTY
	}
	s.change(link{at.folder, at.name, 0})
	return nil
}

func (s *simulation) rename(from, to string) error {
	source, _, sourceErr := s.existing(from)
	target, targetErr := s.free(to)
	switch {
	case sourceErr == nil && target.folder != 0 && s.inodes[source.folder].volume != s.inodes[target.folder].volume:
		return pathguard.ErrOtherVolume
	case sourceErr != nil || targetErr != nil:
		return cmp.Or(sourceErr, targetErr)
	}
	s.change(link{source.folder, source.name, 0}, link{target.folder, target.name, source.inode})
	return nil
}

func (s *simulation) disk() *disk {
	return &disk{
		Lstat: func(path string) (fs.FileInfo, error) {
			at, n, err := s.existing(path)
			if err != nil {
				return nil, err
			}
			return simulatedInfo{at.name, n.now}, nil
		},
		List: func(folder string) (infos []fs.FileInfo, err error) {
			_, n, err := s.existing(folder)
			for _, name := range slices.Sorted(maps.Keys(n.entries)) {
				infos = append(infos, simulatedInfo{name, s.inodes[n.entries[name]].now})
			}
			return infos, err
		},
		Open: func(path string) (io.ReadCloser, error) {
			_, n, err := s.existing(path)
			if n.now.onlineOnly { // and its service is not running
				return io.NopCloser(strings.NewReader("")), err
			}
			return io.NopCloser(strings.NewReader(n.now.content)), err
		},
		Identity: func(path string, _ fs.FileInfo) (string, error) {
			at, n, err := s.existing(path)
			return fmt.Sprint("volume", n.volume, ":", at.inode), err
		},
		FreeSpace:     func(string) (int64, error) { return 1 << 40, nil },
		CheckWritable: func(string) error { return nil },
		InheritZone:   func(string, string) error { return nil },
		CheckClosed:   func(string) error { return nil },
		OnlineOnly:    func(info fs.FileInfo) bool { return info.(simulatedInfo).onlineOnly },
		SyncRoot: func(folder string) string {
			if top, _, _ := strings.Cut(folder[len(simulatedRoot):], string(filepath.Separator)); strings.HasPrefix(top, "cloud") {
				return top
			}
			return ""
		},
		Create: func(path string, perm fs.FileMode) (draft, error) {
			id, err := s.create(path, attributes{mode: perm})
			return simulatedDraft{s, id}, err
		},
		Mkdir: func(path string, perm fs.FileMode) error {
			_, err := s.create(path, attributes{mode: fs.ModeDir | perm})
			return err
		},
		CopyLink: func(from, to string) error {
			_, n, err := s.existing(from)
			if err == nil {
				_, err = s.create(to, attributes{mode: n.now.mode, content: n.now.content})
			}
			return err
		},
		Inherit: func(from, to string, perm fs.FileMode) error {
			_, n, err := s.existing(from)
			return cmp.Or(err, s.edit(to, func(a *attributes) { a.acl, a.mode = n.now.acl, a.mode.Type()|perm }))
		},
		Chmod: func(path string, perm fs.FileMode) error {
			return s.edit(path, func(a *attributes) { a.mode = a.mode.Type() | perm })
		},
		SetModTime:  func(path string, at time.Time) error { return s.edit(path, func(a *attributes) { a.modified = at }) },
		Rename:      s.rename,
		Remove:      func(path string) error { return s.remove(path, false) },
		RemoveEmpty: func(path string) error { return s.remove(path, true) },
		SyncFolder: func(folder string) error {
			at, n, err := s.existing(folder)
			n.durable = n.now
			s.flush(func(i int) bool {
				return slices.ContainsFunc(s.unsynced[i], func(l link) bool { return l.folder == at.inode })
			})
			return err
		},
	}
}

// snapshot leaves out the times of folders, which only an undo puts back.
func (s *simulation) snapshot() files {
	snapshot := files{}
	var descend func(path string, n inode)
	descend = func(path string, n inode) {
		snapshot[path] = n.now.mode.String() + " " + n.now.acl
		if !n.now.mode.IsDir() {
			snapshot[path] += " " + n.now.modified.Format(time.DateOnly) + " " + n.now.content
		}
		for name, id := range n.entries {
			descend(path+"/"+name, s.inodes[id])
		}
	}
	descend("", s.inodes[1])
	return snapshot
}

type simulatedDraft struct {
	s  *simulation
	id int
}

func (d simulatedDraft) Write(p []byte) (int, error) {
	d.s.inodes[d.id].now.content += string(p)
	return len(p), nil
}

func (d simulatedDraft) SetModTime(at time.Time) error {
	d.s.inodes[d.id].now.modified = at
	return nil
}

func (d simulatedDraft) Sync() error {
	d.s.inodes[d.id].durable = d.s.inodes[d.id].now
	return nil
}

func (simulatedDraft) Close() error { return nil }

type simulatedInfo struct {
	name string
	attributes
}

func (i simulatedInfo) Name() string       { return i.name }
func (i simulatedInfo) Size() int64        { return int64(len(i.content)) }
func (i simulatedInfo) Mode() fs.FileMode  { return i.mode }
func (i simulatedInfo) ModTime() time.Time { return i.modified }
func (i simulatedInfo) IsDir() bool        { return i.mode.IsDir() }
func (simulatedInfo) Sys() any             { return nil }
