package local

import (
	"cmp"
	"context"
	"encoding/hex"
	"errors"
	"hash"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"steward/internal/i18n"
	"steward/internal/pathguard"
	"steward/internal/phrase"
	"steward/protocol"
)

const (
	partSuffix = ".part"
	// spareBytes are left free, for Steward's own data above all.
	spareBytes       = 256 << 20
	progressInterval = 100 * time.Millisecond
)

// An opener gets a file, from an offset on if its server can do that.
type opener func(ctx context.Context, b blob, offset int64) (*http.Response, error)

// A download brings the files of one model into a folder. Each has its final name only once it is checked.
type download struct {
	folder string
	open   opener
	report func(protocol.Progress)
	// vet, if set, may refuse the first file once the others are here.
	vet func() error

	progress protocol.Progress
	reported time.Time
}

func (d *download) path(b blob) string { return filepath.Join(d.folder, filepath.FromSlash(b.Path)) }

// run returns the path of the first file.
func (d *download) run(ctx context.Context, blobs []blob) (string, error) {
	first := d.path(blobs[0])
	if err := d.makeFolders(blobs); err != nil {
		return "", err
	}
	lock, err := claim(first)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	return first, d.complete(ctx, blobs)
}

func (d *download) makeFolders(blobs []blob) error {
	for _, b := range blobs {
		if err := os.MkdirAll(filepath.Dir(d.path(b)), 0o777); err != nil {
			return i18n.Errorf("Cannot make the folder for models: %w.", err)
		}
	}
	return nil
}

// measure returns how much of the files is on the disk.
func (d *download) measure(blobs []blob) (p protocol.Progress) {
	for _, b := range blobs {
		p.Total += b.Size
		p.Done += min(cmp.Or(sizeOf(d.path(b)+partSuffix), sizeOf(d.path(b))), b.Size)
	}
	return p
}

// complete gets what is missing of the files. The caller has claimed them.
func (d *download) complete(ctx context.Context, blobs []blob) error {
	first := blobs[0]
	d.progress = d.measure(blobs)
	blobs = slices.DeleteFunc(slices.Clone(blobs), func(b blob) bool { return sizeOf(d.path(b)) == b.Size })
	needed := d.progress.Total - d.progress.Done
	if free, err := pathguard.FreeSpace(d.folder); err == nil && needed > 0 && free-spareBytes < needed {
		return i18n.Errorf("The model needs %s more, and the drive of %s has %s free. Make room, or choose a smaller model.",
			phrase.Bytes(needed+spareBytes), d.folder, phrase.Bytes(free))
	}
	for _, b := range slices.Backward(blobs) { // so that the first file stands for the whole
		if b == first && d.vet != nil {
			if err := d.vet(); err != nil {
				return err
			}
		}
		if err := d.get(ctx, b); err != nil {
			return err
		}
	}
	return nil
}

// claim keeps other downloads and removals away from a model, in every process.
func claim(file string) (io.Closer, error) {
	lock := flock.New(file + ".lock")
	if held, err := lock.TryLock(); err != nil {
		return nil, i18n.Errorf("Cannot write to the folder for models: %w.", err)
	} else if !held {
		return nil, protocol.Errorf(protocol.CodeConflict, "%s is being downloaded already. Wait for that, or stop it.", Title(file))
	}
	return lock, nil
}

func (d *download) get(ctx context.Context, b blob) error {
	part := d.path(b) + partSuffix
	// A broken connection is taken up again, for as long as each one gets further.
	for before := sizeOf(part); before < b.Size; {
		err := d.fetch(ctx, b, part, before)
		after := sizeOf(part)
		if ctx.Err() != nil || after <= before {
			return cmp.Or(err, i18n.New("The hub sent less than the whole model, so try again later."))
		}
		before = after
	}
	d.report(d.progress)
	hash, want := b.checksum()
	sum, err := checksum(ctx, hash, part)
	if err != nil {
		return i18n.Errorf("Cannot check the download: %w.", err)
	}
	if sum != want {
		return errors.Join(i18n.New("The download does not match the hub's checksum, and was discarded. Try again."), os.Remove(part))
	}
	return os.Rename(part, d.path(b))
}

// fetch adds to the part of a file, which has offset bytes.
func (d *download) fetch(ctx context.Context, b blob, part string, offset int64) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(hubPatience, func() { cancel(i18n.New("no data for a minute")) })
	defer watchdog.Stop()
	response, err := d.open(ctx, b, offset)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	flags := os.O_WRONLY | os.O_CREATE | os.O_APPEND
	if response.StatusCode != http.StatusPartialContent {
		d.progress.Done -= offset
		flags, offset = os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0
	}
	file, err := os.OpenFile(part, flags, 0o666)
	if err != nil {
		return i18n.Errorf("Cannot write the model: %w.", err)
	}
	_, err = io.Copy(io.MultiWriter(file, observer(func(n int) error {
		watchdog.Reset(hubPatience)
		d.advance(n)
		return nil
	})), io.LimitReader(response.Body, b.Size-offset))
	if err = cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return i18n.Errorf("The download stopped (%w). Start it again, and it goes on from there.", err)
	}
	return nil
}

func (d *download) advance(bytes int) {
	d.progress.Done += int64(bytes)
	if time.Since(d.reported) >= progressInterval {
		d.reported = time.Now()
		d.report(d.progress)
	}
}

// An observer is told of the length of each write, and may fail it.
type observer func(bytes int) error

func (o observer) Write(p []byte) (int, error) { return len(p), o(len(p)) }

func checksum(ctx context.Context, hash hash.Hash, path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	_, err = io.Copy(io.MultiWriter(hash, observer(func(int) error { return ctx.Err() })), file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// sizeOf returns 0 for what is missing, or no file.
func sizeOf(path string) int64 {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		return info.Size()
	}
	return 0
}
