// Package photo reads what photos and videos say of themselves: when, where and with what they were taken.
//
// It reads headers, never pixels. Metadata that is broken counts as missing.
package photo

import (
	"errors"
	"io"
	"strings"
	"time"
)

// Metadata is zero wherever the file does not say.
type Metadata struct {
	// Format is the usual name of the file's format, such as JPEG.
	Format string
	Video  bool
	// Width and Height are in pixels, as the picture is shown.
	Width, Height int
	Duration      time.Duration
	// Taken shows the clock of the place where it was taken. A video that has only
	// universal time shows the user's. Zoned is false if the file names no zone.
	Taken time.Time
	Zoned bool

	Camera, Lens string
	// Exposure is in seconds, and FocalLength in millimetres.
	Exposure, Aperture, FocalLength float64
	ISO                             int

	Position *Position
	// Place is the position's name, from the nearest to the country.
	Place string

	Title, Caption, Keywords, Author, Copyright string
}

// A Position is in degrees north and east.
type Position struct{ Latitude, Longitude float64 }

// Is reports whether a file that starts with head is one that [Read] knows.
func Is(head []byte) bool { return formatOf(head) != nil }

// Read returns all that a file says. It fails only if the file cannot be read.
func Read(file io.ReaderAt, size int64) (Metadata, error) { return read(file, size, false) }

// Taken is [Read] for [Metadata.Taken] alone, which is quicker.
func Taken(file io.ReaderAt, size int64) (time.Time, error) {
	m, err := read(file, size, true)
	return m.Taken, err
}

func read(file io.ReaderAt, size int64, dateOnly bool) (Metadata, error) {
	rationed := &ration{file: file, reads: maxReads, bytes: maxBytes}
	whole := io.NewSectionReader(rationed, 0, size)
	f := formatOf(bytesAt(whole, 0, headBytes))
	if f == nil {
		return Metadata{}, rationed.failure
	}
	r := reading{Metadata: Metadata{Format: f.name}, dateOnly: dateOnly, tags: map[string]any{}}
	f.read(&r, whole)
	r.interpret()
	return r.Metadata, rationed.failure
}

// A reading gathers a file's metadata.
type reading struct {
	Metadata
	dateOnly bool
	// tags has the first value of each, by a name such as "EXIF Model".
	tags map[string]any
}

const (
	maxReads = 20_000
	maxBytes = 32 << 20
)

// A ration ends the reading of metadata that goes in circles, or that claims to be huge.
type ration struct {
	file         io.ReaderAt
	reads, bytes int
	// failure is the disk's.
	failure error
}

func (r *ration) ReadAt(p []byte, offset int64) (int, error) {
	if r.reads, r.bytes = r.reads-1, r.bytes-len(p); r.reads < 0 || r.bytes < 0 {
		return 0, io.ErrNoProgress
	}
	n, err := r.file.ReadAt(p, offset)
	if err != nil && !errors.Is(err, io.EOF) {
		r.failure = err
	}
	return n, err
}

// bytesAt returns n bytes, with zeros for those that are not there.
func bytesAt(file *io.SectionReader, offset int64, n int) []byte {
	data := make([]byte, n)
	_, _ = file.ReadAt(data, offset) // the ration remembers a failure
	return data
}

// parseTime reads the spellings of EXIF, XMP, IPTC and QuickTime. What a camera
// writes while its clock is not set, such as zeros or spaces, is no time.
func parseTime(text string) (t time.Time, zoned bool) {
	if len(text) < len(time.DateOnly) {
		return time.Time{}, false
	}
	date := strings.NewReplacer(":", "-", "/", "-", ".", "-").Replace(text[:len(time.DateOnly)])
	clock := strings.TrimLeft(text[len(time.DateOnly):], " T:")
	for _, layout := range []string{"15:04:05", "15:04:05Z07:00", "15:04:05Z0700", "15:04", "15:04Z07:00", ""} {
		if t, err := time.Parse(time.DateOnly+" "+layout, date+" "+clock); err == nil && isSet(t) {
			return t, strings.Contains(layout, "Z")
		}
	}
	return time.Time{}, false
}

// isSet is false of the times from which clocks count, and of those before photography.
func isSet(t time.Time) bool {
	return t.Year() > 1825 && t.Unix() != 0 && !t.Equal(quickTimeEpoch)
}
