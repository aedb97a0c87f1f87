// Package archive opens, packs and unpacks ZIP archives, which is also what office documents are.
//
// Its errors are clauses for the user or the model, and leave out the file's name.
package archive

import (
	"archive/zip"
	"errors"
	"io"

	"steward/internal/i18n"
)

const (
	// MaxBytes is the size from which an archive is refused.
	MaxBytes = 2e9
	// MaxUnpackedBytes is the most that it may hold.
	MaxUnpackedBytes = 4e9
	// MaxEntries limits the files and folders of an archive.
	MaxEntries = 100_000
	// maxDirectoryBytes is room for that many, with paths of 260 bytes.
	maxDirectoryBytes = 360 * MaxEntries
	// MaxRatio is how many times its size an archive may expand to, once that is more than harmlessBytes.
	// Spreadsheets reach about 50, and Deflate's most is about 1,030.
	MaxRatio      = 300
	harmlessBytes = 4 << 20
)

// ErrDamaged reports an archive whose directory or content cannot be read.
var ErrDamaged = i18n.New("it is damaged or cut short, as an unfinished download is; download or copy it again")

// Open reads an archive's directory, and refuses one that is past a limit.
// No entry can then give more bytes than the directory declares.
func Open(file io.ReaderAt, size int64) (*zip.Reader, error) {
	if size >= MaxBytes {
		return nil, i18n.Errorf("it is larger than the limit of %d GB; split it into smaller files", int(MaxBytes/1e9))
	}
	directory := &directoryReader{ReaderAt: file, opening: true}
	opened, err := zip.NewReader(directory, size)
	directory.opening = false
	if directory.read > maxDirectoryBytes || opened != nil && len(opened.File) > MaxEntries {
		return nil, i18n.Errorf("it holds more than the limit of %d files; open it with another program", MaxEntries)
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, ErrDamaged
	}
	var unpacked float64 // since declared sizes can overflow any integer
	for _, entry := range opened.File {
		unpacked += float64(entry.UncompressedSize64)
	}
	switch {
	case unpacked > harmlessBytes && unpacked > MaxRatio*float64(size):
		return nil, i18n.Errorf("it expands to %.0f times its size, and the limit is %d; it may have been made to fill the disk", unpacked/float64(size), MaxRatio)
	case unpacked > MaxUnpackedBytes:
		return nil, i18n.Errorf("it expands to more than the limit of %d GB; open it with another program", int(MaxUnpackedBytes/1e9))
	}
	return opened, nil
}

// A directoryReader stops the reading of a directory that is too large, before it has filled the memory.
type directoryReader struct {
	io.ReaderAt
	opening bool
	read    int
}

func (d *directoryReader) ReadAt(p []byte, offset int64) (int, error) {
	if d.opening {
		if d.read += len(p); d.read > maxDirectoryBytes {
			return 0, io.ErrUnexpectedEOF
		}
	}
	return d.ReaderAt.ReadAt(p, offset)
}
