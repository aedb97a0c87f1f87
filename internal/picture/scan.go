package picture

import (
	"encoding/binary"
	"image"
	"io"
	"slices"

	"golang.org/x/image/tiff"

	"steward/internal/i18n"
)

const (
	// scanSide keeps a page of A4 at 300 dots an inch, and the photo of a 12-megapixel camera, as they are.
	scanSide     = 4200
	maxScanPages = 2000
	// exifBytes is how far into a file its orientation is looked for.
	exifBytes = 256 << 10
)

// A Scan is an image file whose text is to be recognised. A TIFF may have many pages.
type Scan struct {
	file  *io.SectionReader
	order binary.ByteOrder // of a TIFF, and otherwise nil
	pages []uint32         // where each of a TIFF's directories begins
}

// OpenScan finds the pages of a file, and decodes none.
func OpenScan(file io.ReaderAt, size int64) Scan {
	s := Scan{file: io.NewSectionReader(file, 0, size)}
	var field [4]byte
	read := func(at int64) bool {
		n, _ := s.file.ReadAt(field[:], at)
		return n == len(field)
	}
	if read(0) {
		s.order = map[string]binary.ByteOrder{"II*\x00": binary.LittleEndian, "MM\x00*": binary.BigEndian}[string(field[:])]
	}
	const firstLink, countBytes, tagBytes = 4, 2, 12
	for link := int64(firstLink); s.order != nil && len(s.pages) < maxScanPages && read(link); {
		directory := s.order.Uint32(field[:])
		if directory == 0 || slices.Contains(s.pages, directory) || !read(int64(directory)) {
			break
		}
		s.pages = append(s.pages, directory)
		link = int64(directory) + countBytes + tagBytes*int64(s.order.Uint16(field[:]))
	}
	return s
}

// PageCount is at least 1.
func (s Scan) PageCount() int { return max(len(s.pages), 1) }

// Page returns a page, counted from 1, upright and on white. Its error is a clause for the user.
func (s Scan) Page(number int) (*image.RGBA, error) {
	open := func() io.Reader { return io.NewSectionReader(s.file, 0, s.file.Size()) }
	measure, decode := image.DecodeConfig, image.Decode
	if s.pages != nil {
		header := make([]byte, 4)
		s.order.PutUint32(header, s.pages[number-1])
		open = func() io.Reader { return io.NewSectionReader(relinked{s.file, header}, 0, s.file.Size()) }
		measure, decode = asTIFF(tiff.DecodeConfig), asTIFF(tiff.Decode)
	}
	size, format, err := measure(open())
	if err == nil && float64(size.Width)*float64(size.Height) > maxPixels {
		return nil, i18n.Errorf("the picture has %d × %d pixels, and the limit is %d million; save a smaller copy",
			size.Width, size.Height, maxPixels/1_000_000)
	}
	var source image.Image
	if err == nil {
		source, _, err = decode(open())
	}
	if err == nil && source.Bounds().Empty() {
		err = i18n.New("no pixels")
	}
	if err != nil {
		return nil, i18n.Errorf("the picture cannot be decoded (%w); save it as a JPEG or PNG", err)
	}
	head, _ := io.ReadAll(io.LimitReader(open(), exifBytes)) // it has just been read
	return fit(source, orientationOf(head, format), scanSide), nil
}

// asTIFF gives a function of package tiff the shape of package image's, which would hold the whole file in memory.
func asTIFF[T any](read func(io.Reader) (T, error)) func(io.Reader) (T, string, error) {
	return func(r io.Reader) (T, string, error) {
		result, err := read(r)
		return result, "tiff", err
	}
}

// A relinked TIFF has a header that leads to another page. The decoder reads only the first.
type relinked struct {
	io.ReaderAt
	link []byte
}

func (r relinked) ReadAt(p []byte, offset int64) (int, error) {
	n, err := r.ReaderAt.ReadAt(p, offset)
	for i, b := range r.link {
		if at := int64(4+i) - offset; 0 <= at && at < int64(n) {
			p[at] = b
		}
	}
	return n, err
}

// ForModel returns a page as a JPEG that model servers take.
func ForModel(page *image.RGBA) []byte { return asJPEG(fit(page, asStored, longestSide)) }
