package archive

import (
	"archive/zip"
	"io/fs"
	"path"
	"strings"
	"time"
)

// An Entry is a file, folder or link in an archive.
type Entry struct {
	// Name is decoded, with slashes between its folders and none at its end. It may be hostile.
	Name string
	Size int64
	// Modified is zero if the archive does not say.
	Modified                time.Time
	Folder, Link, Encrypted bool

	file *zip.File
}

// Entries returns what an archive holds, without the resource forks and folder settings that a Mac adds.
// If its names do not say how they are encoded, guessed is the encoding that they were read in.
func Entries(archive *zip.Reader) (entries []Entry, guessed string) {
	names, guessed := decodeNames(archive.File)
	for i, file := range archive.File {
		name := strings.ReplaceAll(names[i], `\`, "/") // only now, since half of a kanji can be a backslash
		entry := Entry{
			Name: strings.TrimRight(name, "/"), Size: int64(file.UncompressedSize64), Modified: modified(file), file: file,
			// Some programs mark files with content as folders.
			Folder:    strings.HasSuffix(name, "/") || file.Mode().IsDir() && file.UncompressedSize64 == 0,
			Link:      file.Mode()&fs.ModeSymlink != 0,
			Encrypted: file.Flags&1 != 0,
		}
		if !strings.Contains("/"+entry.Name+"/", "/__MACOSX/") && path.Base(entry.Name) != ".DS_Store" {
			entries = append(entries, entry)
		}
	}
	return entries, guessed
}

// modified takes a time without a zone for the user's, as every other program does.
func modified(file *zip.File) time.Time {
	t := file.Modified
	switch hasDOSDate := file.ModifiedDate != 0; { // only this field tells that Modified is made up
	case !hasDOSDate && t.Year() == 1979:
		return time.Time{}
	case hasDOSDate && t.Location() == time.UTC:
		return time.Date(t.Year(), t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), 0, time.Local)
	}
	return t.Local()
}
