package photo

import (
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"strings"
	"time"
)

var quickTimeEpoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)

// boxes yields the kind and the content of each box of an MP4 or QuickTime file, from offset on.
func boxes(parent *io.SectionReader, offset int64) iter.Seq2[string, *io.SectionReader] {
	return func(yield func(string, *io.SectionReader) bool) {
		for offset+8 <= parent.Size() {
			header := bytesAt(parent, offset, 16)
			size, start, rest := int64(binary.BigEndian.Uint32(header)), int64(8), parent.Size()-offset
			switch size {
			case 0:
				size = rest
			case 1:
				size, start = int64(binary.BigEndian.Uint64(header[8:])), 16
			}
			if size = min(size, rest); size < start || !yield(string(header[4:8]), io.NewSectionReader(parent, offset+start, size-start)) {
				return
			}
			offset += size
		}
	}
}

// child returns the content of the first box of a kind, which is empty if there is none.
func child(parent *io.SectionReader, kind string) *io.SectionReader {
	for found, content := range boxes(parent, 0) {
		if found == kind {
			return content
		}
	}
	return io.NewSectionReader(parent, 0, 0)
}

func textOf(box *io.SectionReader, offset int64) string {
	return strings.TrimRight(string(bytesAt(box, offset, int(min(max(box.Size()-offset, 0), maxTextChars)))), "\x00")
}

func readVideo(r *reading, file *io.SectionReader) {
	r.Video = true
	movie := child(file, "moov")
	r.movieHeader(bytesAt(child(movie, "mvhd"), 0, 32))
	r.appleKeys(child(movie, "meta"))
	for kind, track := range boxes(movie, 0) {
		if kind == "trak" && r.Width == 0 && !r.dateOnly {
			r.trackHeader(child(track, "tkhd"))
		}
	}
	for _, position := range []string{r.text("Video location.ISO6709"), textOf(child(child(movie, "udta"), "\xa9xyz"), 4)} {
		var latitude, longitude float64
		if _, err := fmt.Sscanf(position, "%f%f", &latitude, &longitude); err == nil {
			r.locate(latitude, longitude)
		}
	}
}

func (r *reading) movieHeader(header []byte) {
	be := binary.BigEndian
	created, perSecond, length := uint64(be.Uint32(header[4:])), be.Uint32(header[12:]), uint64(be.Uint32(header[16:]))
	if version := header[0]; version == 1 {
		created, perSecond, length = be.Uint64(header[4:]), be.Uint32(header[20:]), be.Uint64(header[24:])
	}
	if perSecond > 0 {
		r.Duration = time.Duration(min(length/uint64(perSecond), 1<<32)) * time.Second
	}
	// No video is older than 1970, where a clock that was not set often stands.
	if seconds := int64(min(created, 1<<40)) + quickTimeEpoch.Unix(); seconds > 0 && seconds < 1<<33 {
		r.Taken, r.Zoned = time.Unix(seconds, 0), true
	}
}

// trackHeader reads the end of the box: a matrix that turns the picture, and its size in 16.16 bits.
func (r *reading) trackHeader(box *io.SectionReader) {
	const matrixBytes = 36
	end := bytesAt(box, box.Size()-matrixBytes-8, matrixBytes+8)
	r.Width, r.Height = int(binary.BigEndian.Uint16(end[matrixBytes:])), int(binary.BigEndian.Uint16(end[matrixBytes+4:]))
	if sideways := binary.BigEndian.Uint32(end) == 0; sideways {
		r.Width, r.Height = r.Height, r.Width
	}
}

// appleKeys reads the tags of phones, which alone have the local time. One box lists their names, and another their values by number.
func (r *reading) appleKeys(meta *io.SectionReader) {
	if binary.BigEndian.Uint32(bytesAt(meta, 0, 4)) == 0 { // MP4 has a version here, and QuickTime has none
		meta = io.NewSectionReader(meta, 4, max(meta.Size()-4, 0))
	}
	var names []string
	for _, key := range boxes(child(meta, "keys"), 8) {
		names = append(names, strings.TrimPrefix(textOf(key, 0), "com.apple.quicktime."))
	}
	for kind, item := range boxes(child(meta, "ilst"), 0) {
		if number := int64(binary.BigEndian.Uint32([]byte(kind))); number >= 1 && number <= int64(len(names)) {
			r.tags["Video "+names[number-1]] = textOf(child(item, "data"), 8)
		}
	}
}
