package archive

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// A codePage is what Windows writes names in, which depends on its language. An archive does not say which.
type codePage struct {
	name string
	encoding.Encoding
	// common are the ranges of double-byte codes that its standard sets aside for
	// punctuation and everyday characters, and lowestTrail their least second byte.
	common      [][2]uint16
	lowestTrail byte
}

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
	page := guess(sample.String())
	for i, file := range files {
		// Among names in GBK, a short one can be valid UTF-8 by chance.
		if !utf8.ValidString(names[i]) || file.NonUTF8 && names[i] == file.Name && page.score(names[i]) == 1 {
			names[i], _ = page.NewDecoder().String(names[i]) // what has no meaning is replaced
		}
	}
	return names, page.name
}

// guess does not go by the frequencies of characters, as for a text file, since a name or two are too few.
func guess(sample string) codePage {
	best, bestScore := codePage{name: "CP437", Encoding: charmap.CodePage437}, 0.5
	for _, page := range []codePage{
		{"GBK", simplifiedchinese.GB18030, [][2]uint16{{0xa1a1, 0xa3fe}, {0xb0a1, 0xd7fe}}, 0xa1},
		{"Shift-JIS", japanese.ShiftJIS, [][2]uint16{{0x8140, 0x8396}, {0x889f, 0x9872}}, 0x40},
		{"Big5", traditionalchinese.Big5, [][2]uint16{{0xa140, 0xc67e}}, 0x40},
	} {
		if score := page.score(sample); score > bestScore {
			best, bestScore = page, score
		}
	}
	return best
}

// score returns the share of the characters beyond ASCII that are common, and not part of a Western word.
func (p codePage) score(sample string) float64 {
	if text, _ := p.NewDecoder().String(sample); strings.ContainsRune(text, utf8.RuneError) {
		return 0
	}
	isLetter := func(i int) bool { return i < len(sample) && 'a' <= sample[i]|0x20 && sample[i]|0x20 <= 'z' }
	var likely, all float64
	for i, afterLetter := 0, false; i+1 < len(sample); i++ {
		if sample[i] < utf8.RuneSelf {
			afterLetter = isLetter(i)
			continue
		}
		code := uint16(sample[i])<<8 | uint16(sample[i+1])
		common := sample[i+1] >= p.lowestTrail && slices.ContainsFunc(p.common, func(r [2]uint16) bool { return r[0] <= code && code <= r[1] })
		// The "öl" of "Köln" is a kanji too.
		inWord := afterLetter && isLetter(i+2) || isLetter(i+1) && (afterLetter || isLetter(i+2))
		if all++; common && !inWord {
			likely++
		}
		i, afterLetter = i+1, false
	}
	return likely / max(all, 1)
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
