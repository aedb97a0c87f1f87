package pathguard

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// reach opens a path in one step, in which the system itself refuses any link on the way. Where it fails, the
// usual way is taken: that has the words for each cause, and also serves kernels before 5.6.
func reach(path string, flag uint64) (fd int, err error) {
	how := unix.OpenHow{Flags: unix.O_RDONLY | unix.O_CLOEXEC | flag, Resolve: unix.RESOLVE_NO_SYMLINKS}
	return unix.Openat2(unix.AT_FDCWD, path, &how)
}

// skim is like [ReadDir], in which [os.Root] has each entry described at once.
func skim(real string) ([]fs.DirEntry, error) {
	fd, err := reach(real+"/.", unix.O_DIRECTORY) // the dot is as in openRoot
	if err != nil {
		return ReadDir(real)
	}
	file := os.NewFile(uintptr(fd), real)
	defer file.Close()
	if err := checkAt(file, real); err != nil {
		return nil, about(real, err)
	}
	entries, err := file.ReadDir(-1)
	all := make([]skimmed, len(entries))
	for i, entry := range entries {
		all[i] = skimmed{real, entry.Name(), entry.Type()}
	}
	slices.SortFunc(all, func(a, b skimmed) int { return strings.Compare(a.name, b.name) })
	for i := range all {
		entries[i] = &all[i]
	}
	return entries, about(real, err)
}

// A skimmed entry is described through a handle, where one of package os would follow a link in its folder's path.
type skimmed struct {
	folder, name string
	kind         fs.FileMode
}

func (s *skimmed) Name() string               { return s.name }
func (s *skimmed) IsDir() bool                { return s.kind.IsDir() }
func (s *skimmed) Type() fs.FileMode          { return s.kind }
func (s *skimmed) Info() (fs.FileInfo, error) { return Lstat(filepath.Join(s.folder, s.name)) }

// openSkimmed leaves key files, and whatever fails, to [tree.Open].
func openSkimmed(entry fs.DirEntry) (io.ReadCloser, bool) {
	s, ok := entry.(*skimmed)
	if !ok || !s.kind.IsRegular() || isKeyFile(s.name) {
		return nil, false
	}
	fd, err := reach(s.folder+"/"+s.name, unix.O_NONBLOCK) // a pipe may have taken its place
	if err != nil {
		return nil, false
	}
	var status unix.Stat_t
	if unix.Fstat(fd, &status) != nil || status.Mode&unix.S_IFMT != unix.S_IFREG {
		_ = unix.Close(fd)
		return nil, false
	}
	return &bareFile{fd: fd, left: status.Size}, true
}

// A bareFile takes four system calls for a small file, where an [os.File] takes seven.
type bareFile struct {
	fd    int
	left  int64 // of the size that it had when it was opened
	ended bool
}

func (f *bareFile) Read(p []byte) (int, error) {
	if f.ended {
		return 0, io.EOF
	}
	n, err := unix.Read(f.fd, p)
	if errors.Is(err, unix.EINTR) {
		return f.Read(p)
	} else if err != nil {
		return 0, err
	}
	f.left -= int64(n)
	if f.ended = n < len(p) && (n == 0 || f.left == 0); f.ended {
		return n, io.EOF
	}
	return n, nil
}

func (f *bareFile) Close() error {
	fd := f.fd
	f.fd = -1 // its number may go to another file
	return unix.Close(fd)
}
