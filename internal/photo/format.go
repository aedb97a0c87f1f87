package photo

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"strings"

	"github.com/bep/imagemeta"
)

const headBytes = 32

type format struct {
	name string
	// starts are the ways in which a file may begin. A ? is any byte.
	starts []string
	read   func(*reading, *io.SectionReader)
}

// formats are tried in order.
var formats = []format{
	{"JPEG", []string{"\xff\xd8\xff"}, as(imagemeta.JPEG)},
	{"PNG", []string{"\x89PNG\r\n"}, as(imagemeta.PNG)},
	{"GIF", []string{"GIF87a", "GIF89a"}, as(imagemeta.GIF)},
	{"WebP", []string{"RIFF????WEBP"}, as(imagemeta.WebP)},
	{"BMP", []string{"BM????\x00\x00\x00\x00??\x00\x00"}, readBMP},
	{"JPEG XL", []string{"\x00\x00\x00\x0cJXL "}, as(imagemeta.JXL)},
	{"Canon RAW", []string{"II*\x00????CR"}, as(imagemeta.CR2)},
	// Most RAW files are TIFFs, and this decoder also finds the picture behind their thumbnail.
	{"TIFF", []string{"II*\x00", "MM\x00*"}, as(imagemeta.DNG)},
	{"Olympus RAW", []string{"IIRO\x08\x00", "IIRS\x08\x00", "MMOR\x00\x00"}, readNearTIFF},
	{"Panasonic RAW", []string{"IIU\x00"}, readNearTIFF},
	{"Fujifilm RAW", []string{"FUJIFILMCCD-RAW"}, readRAF},
	{"Canon RAW", brands("crx "), readCR3},
	{"HEIC", brands("hei?", "hev?", "mif1", "msf1"), as(imagemeta.HEIF)},
	{"AVIF", brands("avi?"), as(imagemeta.AVIF)},
	{"QuickTime", append(brands("qt  "), "\x00???moov", "\x00\x00\x00\x08wide"), readVideo},
	{"MP4", brands("iso?", "mp4?", "avc1", "M4V?", "3g??", "XAVC", "MSNV"), readVideo},
}

func brands(names ...string) (starts []string) {
	for _, name := range names {
		starts = append(starts, "\x00\x00??ftyp"+name)
	}
	return starts
}

func formatOf(head []byte) *format {
	begins := func(start string) bool {
		for i := range len(start) {
			if i >= len(head) || start[i] != '?' && start[i] != head[i] {
				return false
			}
		}
		return true
	}
	for i, f := range formats {
		if slices.ContainsFunc(f.starts, begins) {
			return &formats[i]
		}
	}
	return nil
}

func as(format imagemeta.ImageFormat) func(*reading, *io.SectionReader) {
	return func(r *reading, file *io.SectionReader) { r.decode(file, format) }
}

// decode makes a pass for each kind of metadata, so that a fault in one does not hide the others.
func (r *reading) decode(file *io.SectionReader, format imagemeta.ImageFormat) {
	for _, source := range []imagemeta.Source{imagemeta.EXIF, imagemeta.XMP, imagemeta.IPTC, imagemeta.CONFIG} {
		if r.dateOnly && (source == imagemeta.CONFIG || r.findDate()) {
			return
		}
		result, _ := imagemeta.Decode(imagemeta.Options{ // what came before a fault counts
			R: io.NewSectionReader(file, 0, file.Size()), ImageFormat: format, Sources: source,
			ShouldHandleTag: func(tag imagemeta.TagInfo) bool {
				// IFD1 is the thumbnail's. The decoder gives the tags of the other directory the names of GPS tags.
				if strings.HasPrefix(tag.Namespace, "IFD1") || strings.HasSuffix(tag.Namespace, "InteroperabilityIFD") {
					return false
				}
				return !r.dateOnly || strings.Contains(tag.Tag, "Date") || strings.Contains(tag.Tag, "Time")
			},
			HandleTag: func(tag imagemeta.TagInfo) error {
				if name := tag.Source.String() + " " + tag.Tag; r.tags[name] == nil {
					r.tags[name] = tag.Value
				}
				return nil
			},
		})
		if size := result.ImageConfig; size.Width > 0 && r.Width == 0 {
			r.Width, r.Height = size.Width, size.Height
			const firstSideways = 5
			if turnsItself := format == imagemeta.HEIF || format == imagemeta.AVIF; !turnsItself && r.number("EXIF Orientation") >= firstSideways {
				r.Width, r.Height = r.Height, r.Width
			}
		}
	}
}

func readBMP(r *reading, file *io.SectionReader) {
	size := bytesAt(file, 18, 8)
	height := int(int32(binary.LittleEndian.Uint32(size[4:]))) // negative if the top row comes first
	r.Width, r.Height = int(binary.LittleEndian.Uint32(size)), max(height, -height)
}

// readNearTIFF reads a file that differs from a TIFF in its magic number.
func readNearTIFF(r *reading, file *io.SectionReader) {
	magic := []byte("II*\x00")
	if bytes.HasPrefix(bytesAt(file, 0, 2), []byte("MM")) {
		magic = []byte("MM\x00*")
	}
	r.decode(io.NewSectionReader(patched{file, magic}, 0, file.Size()), imagemeta.DNG)
}

// patched is a file with other bytes at its start.
type patched struct {
	io.ReaderAt
	start []byte
}

func (p patched) ReadAt(data []byte, offset int64) (int, error) {
	n, err := p.ReaderAt.ReadAt(data, offset)
	if offset < int64(len(p.start)) {
		copy(data[:n], p.start[offset:])
	}
	return n, err
}

// readRAF reads the preview, which has the metadata but not the picture's size.
func readRAF(r *reading, file *io.SectionReader) {
	preview := bytesAt(file, 84, 8)
	r.decode(io.NewSectionReader(file, int64(binary.BigEndian.Uint32(preview)), int64(binary.BigEndian.Uint32(preview[4:]))), imagemeta.JPEG)
	r.Width, r.Height = 0, 0
}

// readCR3 reads the boxes in which Canon keeps each directory of EXIF as a TIFF of its own.
func readCR3(r *reading, file *io.SectionReader) {
	const idBytes = 16
	for kind, content := range boxes(child(file, "moov"), 0) {
		if kind != "uuid" {
			continue
		}
		for kind, directory := range boxes(content, idBytes) {
			if kind == "CMT1" || kind == "CMT2" || kind == "CMT4" {
				r.decode(directory, imagemeta.TIFF)
			}
		}
	}
}
