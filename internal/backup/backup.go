// Package backup writes a data folder to one archive, and puts such an archive in its place.
// It also moves a data folder, and finds one that was moved.
//
// The archive is a tar file, which keeps links and times to the nanosecond, inside gzip, whose
// checksum covers every byte. Its first entry is a manifest, and the rest is the folder as it stands.
package backup

import (
	"archive/tar"
	"context"
	"encoding/json"
	"io"
	"time"

	"steward/protocol"
)

const (
	// format rises when an older release would misread an archive.
	format       = 1
	manifestName = "steward-backup.json"

	maxManifestBytes = 64 << 10
	maxEntries       = 2_000_000
)

// A manifest says what follows it, so that an archive can be refused before it is unpacked.
type manifest struct {
	Format  int       `json:"format"`
	Version string    `json:"version"`
	Made    time.Time `json:"made"`
	Entries int       `json:"entries"`
	Bytes   int64     `json:"bytes"`
}

// Name suggests a name for a backup that is made now.
func Name() string { return time.Now().Format("steward-2006-01-02-150405.tar.gz") }

// readManifest reports whether the archive begins with a manifest.
func readManifest(archive *tar.Reader) (m manifest, ok bool) {
	header, err := archive.Next()
	ok = err == nil && header.Name == manifestName && header.Size <= maxManifestBytes &&
		json.NewDecoder(archive).Decode(&m) == nil && m.Format > 0
	return m, ok
}

// A meter copies files' contents, tells how far it has come, and stops when its context ends.
type meter struct {
	ctx    context.Context
	report func(protocol.Progress)
	protocol.Progress
	told   time.Time
	buffer []byte
}

func newMeter(ctx context.Context, total int64, report func(protocol.Progress)) *meter {
	return &meter{ctx: ctx, report: report, Progress: protocol.Progress{Total: total}, buffer: make([]byte, 256<<10)}
}

func (m *meter) copy(to io.Writer, from io.Reader) error {
	_, err := io.CopyBuffer(io.MultiWriter(to, m), struct{ io.Reader }{from}, m.buffer) // a file's WriteTo would bring its own buffer
	return err
}

func (m *meter) Write(p []byte) (int, error) {
	if m.Done += int64(len(p)); m.report != nil && time.Since(m.told) > 100*time.Millisecond {
		m.told = time.Now()
		m.report(m.Progress)
	}
	return len(p), m.ctx.Err()
}
