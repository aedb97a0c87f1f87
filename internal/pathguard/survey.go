package pathguard

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// The limits of a survey. Each place costs a command's start a mount and a descriptor.
const (
	MaxSurveyed  = 300_000
	MaxProtected = 500
)

// Protected are the places that a command must be kept from, although it is given the folders around them.
type Protected struct {
	// Masked are private places, key files, ways to other programs, and folders that could hide any of these.
	Masked []string
	// Fixed are the places of [Guard.Fixed].
	Fixed []string
	// Pinned are the folders of the workspace whose names make something in them masked, fixed or granted.
	Pinned []string
	// Partial is true if a limit ended the survey early.
	Partial bool
}

// A Survey finds what is [Protected]. It lists again only the folders that have changed. The zero value is ready for use.
type Survey struct {
	mu       sync.Mutex
	guard    *Guard
	listings map[string]*listing
}

// A listing is what matters of a folder's entries, as real paths.
type listing struct {
	stamp   stamp
	entries int

	folders, private, keys, channels, fixed []string
}

// Of surveys a guard's workspace, and then its granted folders.
func (s *Survey) Of(ctx context.Context, g *Guard) (Protected, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	marked := g.localOnly.Folders
	g = g.Closing(g.Closed()) // to look for key files is not to enter a folder
	if s.guard == nil || s.guard.workspace != g.workspace || !slices.Equal(s.guard.private, g.private) || !slices.Equal(s.guard.Closed(), g.Closed()) {
		s.listings = nil
	}
	r := &round{guard: g, earlier: s.listings, listings: make(map[string]*listing, len(s.listings))}
	for _, private := range g.private {
		r.Masked = append(r.Masked, private)
		r.pin(g.workspace, private)
	}
	for _, folder := range marked {
		switch {
		case FolderID(folder) == "":
		case g.Closed() != nil:
			r.Masked = append(r.Masked, folder)
			r.pin(g.workspace, folder)
		default:
			r.pin(g.workspace, filepath.Join(folder, "any"))
		}
	}
	for _, top := range append([]string{g.workspace}, g.OpenFolders()...) {
		r.pin(g.workspace, filepath.Join(top, "any")) // a link in its place would be granted instead
		r.visit(ctx, top)
	}
	s.guard, s.listings = g, r.listings
	for _, places := range []*[]string{&r.Masked, &r.Fixed, &r.Pinned} {
		slices.Sort(*places)
		*places = slices.Compact(*places)
	}
	return r.Protected, ctx.Err()
}

// A round is one use of a [Survey].
type round struct {
	Protected
	guard             *Guard
	earlier, listings map[string]*listing
	entries           int
}

func (r *round) visit(ctx context.Context, folder string) {
	if r.Partial || r.listings[folder] != nil || ctx.Err() != nil {
		return
	}
	l, err := r.list(folder)
	if err != nil {
		if !IsAbsent(err) { // a command could have locked it, to open it again unmasked
			r.add(&r.Masked, folder)
		}
		return
	}
	r.listings[folder] = l
	r.protect(l)
	if r.entries += l.entries; r.entries > MaxSurveyed {
		r.Partial = true
	}
	for _, inner := range l.folders {
		r.visit(ctx, inner)
	}
}

func (r *round) list(folder string) (*listing, error) {
	if len(folder) > maxPathBytes-2*maxNameUnits && !onWindows || isDevice(folder) && !r.guard.spelledInside(folder) {
		return nil, fs.ErrInvalid // nothing in it could be masked by its name
	}
	now, err := stampOf(folder)
	if err != nil {
		return nil, err
	}
	if earlier := r.earlier[folder]; earlier != nil && now != (stamp{}) && earlier.stamp == now {
		return earlier, nil
	}
	file, err := os.Open(folder)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	l := &listing{stamp: now}
	for l.entries <= MaxSurveyed {
		entries, err := file.ReadDir(1024)
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			l.note(r.guard, filepath.Join(folder, entry.Name()), entry.Type())
		}
	}
	return l, nil
}

func (l *listing) note(g *Guard, path string, kind fs.FileMode) {
	l.entries++
	inWorkspace, link := Within(g.workspace, path), kind&fs.ModeSymlink != 0
	switch {
	case g.checkPrivate(path) != nil:
		if !link {
			l.private = append(l.private, path)
		}
		return
	case kind.IsDir():
		l.folders = append(l.folders, path)
	case isKeyFile(path):
		l.keys = append(l.keys, path)
	case kind&fs.ModeSocket != 0, kind&fs.ModeNamedPipe != 0 && !inWorkspace: // these work on a read-only mount too
		l.channels = append(l.channels, path)
	}
	if inWorkspace && !link && g.Fixed(path, kind.IsDir()) && !g.Fixed(filepath.Dir(path), true) {
		l.fixed = append(l.fixed, path)
	}
}

func (r *round) protect(l *listing) {
	for _, path := range l.private {
		r.add(&r.Masked, path)
		r.pin(r.guard.workspace, path)
	}
	for _, path := range l.channels {
		r.add(&r.Masked, path)
	}
	for _, path := range l.keys {
		if real, secret := secretBehind(path); secret {
			r.add(&r.Masked, real)
		}
	}
	for _, path := range l.fixed {
		r.add(&r.Fixed, path)
		const git = string(filepath.Separator) + ".git" + string(filepath.Separator)
		if repository, _, inGit := strings.Cut(path, git); inGit {
			r.pin(repository, path)
		}
	}
}

func (r *round) add(places *[]string, path string) {
	switch {
	case slices.Contains(*places, path):
	case len(r.Masked)+len(r.Fixed)+len(r.Pinned) >= MaxProtected:
		r.Partial = true
	default:
		*places = append(*places, path)
	}
}

// pin pins the workspace's folders between top and path.
func (r *round) pin(top, path string) {
	for _, limit := range []string{top, r.guard.workspace} {
		if !Within(limit, path) {
			return
		}
	}
	for folder := filepath.Dir(path); len(folder) > max(len(top), len(r.guard.workspace)); folder = filepath.Dir(folder) {
		r.add(&r.Pinned, folder)
	}
}

// secretBehind returns the file that a key file's name leads to, and whether it must be masked.
func secretBehind(path string) (real string, secret bool) {
	info, err := os.Lstat(path)
	if real = path; err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if real, err = realPath(path); err == nil {
			info, err = os.Lstat(real)
		}
	}
	if err != nil || info.IsDir() || isDevice(real) && !isDevice(path) {
		return "", false
	}
	return real, !strings.EqualFold(filepath.Ext(path), ".pem") || OnlineOnly(info) || !onlyCertificates(real)
}

// onlyCertificates is true of a list of authorities, which every Python environment has and needs.
func onlyCertificates(real string) bool {
	const longest = 1 << 20
	file, err := Open(real)
	if err != nil {
		return false
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, longest))
	certificates := bytes.Count(content, []byte("-----BEGIN CERTIFICATE-----"))
	return err == nil && len(content) < longest && certificates > 0 && certificates == bytes.Count(content, []byte("-----BEGIN"))
}
