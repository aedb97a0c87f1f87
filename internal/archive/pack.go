package archive

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
)

// A Source is the file or folder Name of FS, which goes into an archive under its own name.
// If that is ".", what it holds goes to the top.
type Source struct {
	FS   fs.FS
	Name string
}

// A Pack is an archive that can be written. It holds the files that were there when it was planned.
type Pack struct {
	// Notes say what is left out or renamed.
	Notes []i18n.Deferred
	items []item
}

type item struct {
	Source
	as   string
	info fs.FileInfo
}

// NewPack lists what goes into an archive, and reads no content.
func NewPack(ctx context.Context, sources []Source) (*Pack, error) {
	var found inventory
	for _, source := range sources {
		if err := found.add(ctx, source); err != nil {
			return nil, err
		}
	}
	pack, l := &Pack{}, newLayout()
	for _, it := range found.items {
		if it.info.IsDir() {
			known := len(l.folders)
			if it.as = l.folder(it.as) + "/"; len(l.folders) > known {
				pack.items = append(pack.items, it)
			}
		}
	}
	for _, it := range found.items {
		if !it.info.IsDir() {
			it.as = l.file(it.as)
			pack.items = append(pack.items, it)
		}
	}
	slices.SortFunc(pack.items, func(a, b item) int { return strings.Compare(a.as, b.as) })
	pack.Notes = slices.Concat(
		noteOn(found.keys, func(some i18n.Deferred) i18n.Deferred {
			return i18n.Defer("Files that may hold passwords or keys are left out, unless named one by one: %s.", some)
		}),
		noteOn(found.links, linksLeftOut), l.notes())
	if len(pack.items) == 0 {
		return nil, i18n.New("there is nothing to pack but links and key files, which are left out")
	}
	return pack, nil
}

// An inventory is what the sources hold.
type inventory struct {
	items       []item
	bytes       int64
	keys, links []string
}

func (v *inventory) add(ctx context.Context, source Source) error {
	return fs.WalkDir(source.FS, source.Name, func(name string, entry fs.DirEntry, err error) error {
		as := strings.TrimPrefix(name, path.Dir(source.Name)+"/")
		var info fs.FileInfo
		if err == nil && entry.Type().IsRegular() { // NTFS brings a folder's list of sizes up to date late
			info, err = fs.Stat(source.FS, name)
		} else if err == nil {
			info, err = entry.Info()
		}
		switch {
		case err != nil:
			return cannotRead(as, err)
		case !info.IsDir() && !info.Mode().IsRegular():
			v.links = append(v.links, as)
		case !info.IsDir() && pathguard.IsKeyFile(name) && name != source.Name:
			v.keys = append(v.keys, as)
		case pathguard.OnlineOnly(info):
			return cannotRead(as, pathguard.ErrOnlineOnly)
		case len(v.items) == MaxEntries:
			return i18n.Errorf("that is more than the limit of %d files; make several archives", MaxEntries)
		case !info.IsDir() && v.bytes+info.Size() > MaxUnpackedBytes:
			return i18n.Errorf("that is more than the limit of %d GB; make several archives", int(MaxUnpackedBytes/1e9))
		default:
			if v.items = append(v.items, item{Source{source.FS, name}, as, info}); !info.IsDir() {
				v.bytes += info.Size()
			}
		}
		return ctx.Err()
	})
}

// cannotRead refuses the archive, since one that lacks a file may be taken for a backup.
func cannotRead(name string, err error) error {
	if name = phrase.Visible(name); errors.Is(err, pathguard.ErrOnlineOnly) {
		return i18n.Errorf(`%s is only in the cloud; the user can first choose "Always keep on this device" for it`, name)
	}
	return i18n.Errorf("%s cannot be read (%w); name the other files and folders", name, pathguard.Cause(err))
}

// IndexBytes returns how much of the archive's end is enough to list it.
func (p *Pack) IndexBytes() int {
	const perEntry, searched = 100, 66 << 10 // a reader looks for the directory's end in the last 64 KiB
	bytes := searched
	for _, it := range p.items {
		bytes += perEntry + len(it.as)
	}
	return bytes
}

// Write gives the same bytes each time, or fails because a file has changed.
func (p *Pack) Write(ctx context.Context, w io.Writer) error {
	archive := zip.NewWriter(w)
	for _, it := range p.items {
		header := &zip.FileHeader{Name: it.as, Modified: it.info.ModTime()}
		header.SetMode(it.info.Mode().Type() | 0o644 | it.info.Mode()&0o111)
		if it.info.Size() > 0 && !isCompressed(it.as) {
			header.Method = zip.Deflate
		}
		content, err := archive.CreateHeader(header)
		if err == nil && !it.info.IsDir() {
			err = it.copyTo(ctx, content)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func (it item) copyTo(ctx context.Context, w io.Writer) error {
	file, err := it.FS.Open(it.Name)
	if err != nil {
		return cannotRead(it.as, err)
	}
	defer file.Close()
	// In pieces, since much can be read before any of it is written.
	const piece = 4 << 20
	var size int64
	for err == nil && size <= it.info.Size() {
		var n int64
		n, err = io.CopyN(w, file, min(piece, it.info.Size()+1))
		if size += n; ctx.Err() != nil {
			return ctx.Err()
		}
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if now, err := file.Stat(); err != nil || size != it.info.Size() || !now.ModTime().Equal(it.info.ModTime()) {
		return i18n.Errorf("%s has changed since it was listed; call again", phrase.Visible(it.as))
	}
	return nil
}

// isCompressed is true of the formats that Deflate would only be slow on.
func isCompressed(name string) bool {
	const extensions = " .jpg .jpeg .png .gif .webp .heic .avif .mp3 .m4a .mp4 .mov .mkv .webm .zip .7z .rar .gz .xz .docx .xlsx .pptx "
	return strings.Contains(extensions, " "+strings.ToLower(path.Ext(name))+" ")
}
