package archive

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"steward/internal/textedit"
)

// decodeNames also returns the name of the code page, if it had to guess one.
func decodeNames(files []*zip.File) (names []string, guessed string) {
	var sample strings.Builder
	for i, file := range files {
		// A Mac writes UTF-8 and does not say so.
		if names = append(names, unicodeName(file)); !utf8.ValidString(names[i]) {
			sample.WriteString(names[i] + "\n")
		}
	}
	if sample.Len() == 0 {
		return names, ""
	}
	page, ok := textedit.EastAsian(sample.String())
	if !ok {
		page = textedit.CodePage{Name: "CP437", Encoding: charmap.CodePage437}
	}
	for i, file := range files {
		// Among names in GBK, a short one can be valid UTF-8 by chance.
		if !utf8.ValidString(names[i]) || file.NonUTF8 && names[i] == file.Name && page.Share(names[i]) == 1 {
			names[i], _ = page.NewDecoder().String(names[i]) // what has no meaning is replaced
		}
	}
	return names, page.Name
}

// unicodeName prefers the second name that Info-ZIP, WinRAR and 7-Zip add to one in a legacy encoding.
func unicodeName(file *zip.File) string {
	const unicodePath, version = 0x7075, 1
	le := binary.LittleEndian
	for extra := file.Extra; len(extra) >= 4; {
		id, field := le.Uint16(extra), extra[4:min(len(extra), 4+int(le.Uint16(extra[2:])))]
		if id == unicodePath && len(field) > 5 && field[0] == version &&
			le.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(file.Name)) && utf8.Valid(field[5:]) {
			return string(field[5:])
		}
		extra = extra[4+len(field):]
	}
	return file.Name
}
