package textedit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// judgedChars is how many characters beyond ASCII decide a guess.
const judgedChars = 500

// A CodePage is what Windows saves text in where its language is Chinese or Japanese.
type CodePage struct {
	Name string
	encoding.Encoding
	// everyday are the codes that its standard sets aside for punctuation and
	// common characters, and lowestTrail the least second byte of those.
	everyday    [][2]int
	lowestTrail byte
}

// EastAsian returns the code page in which most of the sample's characters are everyday ones, if there is one.
//
// The detectors that Go has go by the frequencies of characters, and misread half
// of all files that have only a header or a few names in them.
func EastAsian(sample string) (best CodePage, ok bool) {
	bestShare := 0.5
	for _, page := range []CodePage{
		{"GBK", simplifiedchinese.GB18030, [][2]int{{0xa1a1, 0xa3fe}, {0xb0a1, 0xd7fe}}, 0xa1},
		{"Shift-JIS", japanese.ShiftJIS, [][2]int{{0xa6, 0xdf}, {0x8140, 0x8396}, {0x889f, 0x9872}}, 0x40},
		{"Big5", traditionalchinese.Big5, [][2]int{{0xa140, 0xc67e}}, 0x40},
	} {
		if share := page.Share(sample); share > bestShare {
			best, bestShare, ok = page, share, true
		}
	}
	return best, ok
}

// Share returns how many of the sample's characters beyond ASCII are everyday ones in this code page, as a fraction.
func (p CodePage) Share(sample string) float64 {
	text, _ := p.NewDecoder().String(sample) // what has no meaning is replaced
	chars, encoder := []rune(" "+text+" "), p.NewEncoder()
	var likely, all float64
	for i := 1; i < len(chars)-1 && all < judgedChars; i++ {
		if chars[i] < utf8.RuneSelf {
			continue
		}
		all++
		code, _ := encoder.String(string(chars[i]))
		switch {
		case chars[i] == utf8.RuneError:
			likely -= 10 // only a long file can afford some damage
		case p.isEveryday(code) && !isAccident(chars[i-1], code, chars[i+1]):
			likely++
		}
	}
	return likely / max(all, 1)
}

func (p CodePage) isEveryday(code string) bool {
	number := 0
	for _, b := range []byte(code) {
		number = number<<8 | int(b)
	}
	return byte(number) >= p.lowestTrail && slices.ContainsFunc(p.everyday, func(r [2]int) bool { return r[0] <= number && number <= r[1] })
}

// isAccident reports whether a character is rather a piece of Western text, as "°C" and the "ÇÃ" of "AÇÃO" are.
func isAccident(before rune, code string, after rune) bool {
	isLetter := func(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }
	alone := before < utf8.RuneSelf && after < utf8.RuneSelf
	if len(code) == 1 {
		return alone || isLetter(before) || isLetter(after)
	}
	return alone && (code[1] < utf8.RuneSelf || isLetter(before) && isLetter(after))
}

// guess chooses among the encodings that Windows saves text in.
func guess(sample []byte) format {
	if utf8.Valid(sample) || isMostlyUTF8(string(sample)) {
		return unmarked
	}
	if page, ok := EastAsian(string(sample)); ok {
		return format{name: page.Name, body: page.Encoding, guessed: true}
	}
	// No Western word has four accents in a row, as every Greek or Russian one would seem to.
	run := 0
	doubtful := slices.ContainsFunc(sample, func(b byte) bool {
		run = (run + 1) * int(b>>7)
		return run == 4
	})
	return format{name: "Windows-1252", body: charmap.Windows1252, guessed: true, doubtful: doubtful}
}

// isMostlyUTF8 allows for some damage. Other encodings are valid UTF-8 only here and there, by chance.
func isMostlyUTF8(sample string) bool {
	valid := strings.ToValidUTF8(sample, "")
	return len(valid)-utf8.RuneCountInString(valid) >= 4*(len(sample)-len(valid))
}

// guessWide takes a file for UTF-16 without a byte order mark if every other byte tends to be NUL.
func guessWide(head []byte) (f format, ok bool) {
	var nuls [2]int
	for i, b := range head {
		if b == 0 {
			nuls[i%2]++
		}
	}
	switch most := max(nuls[0], nuls[1]); {
	case most < max(len(head)/4, 4) || min(nuls[0], nuls[1]) > most/20:
		return format{}, false
	case most == nuls[1]:
		return format{name: "UTF-16 LE", body: utf16Little, guessed: true}, true
	}
	return format{name: "UTF-16 BE", body: utf16Big, guessed: true}, true
}
