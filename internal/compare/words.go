package compare

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A word is a run of letters, a number, a sign, or one character of a script that has no spaces.
type word struct {
	// spelling is the same for equal words of both texts.
	spelling   rune
	page       int32 // an index
	start, end int32 // in the page's text
	paragraph  int32
	traits     trait
}

type trait uint8

const (
	telling trait = 1 << iota // it is no mere sign
	label                     // it is the number of a clause
	running                   // it is in a header or footer
	note                      // it opens a footnote, which print puts elsewhere
	parted                    // text that is not compared lies before it
)

func (w word) isTelling() bool { return w.traits&(telling|label) == telling }
func (w word) isLabel() bool   { return w.traits&label != 0 }
func (w word) isRunning() bool { return w.traits&running != 0 }
func (w word) isNote() bool    { return w.traits&note != 0 }

// key is what is aligned. All labels have the same, so that they do not pull a clause to its neighbour.
func (w word) key() rune {
	if w.isLabel() {
		return 0
	}
	return w.spelling
}

// spellings number the different words, from 1.
type spellings map[string]rune

func (s spellings) of(word string) rune {
	if s[word] == 0 {
		s[word] = rune(len(s) + 1)
	}
	return s[word]
}

const (
	chineseDigits = "零〇一二三四五六七八九十百千"
	raisedDigits  = "⁰¹²³⁴⁵⁶⁷⁸⁹"
	bullets       = "•◦▪▫■□●○‣⁃➢➤"
	// boxes are the bullets that forms also tick, with those of Wingdings.
	boxes = "■□●○\uF06C\uF06E\uF06F\uF071\uF078\uF0A1\uF0A8\uF0FB\uF0FC\uF0FD\uF0FE"
)

// nextWord returns where the first word of s starts and ends. They are equal if there is none.
func nextWord(s string) (start, end int) {
	start = strings.IndexFunc(s, func(r rune) bool { return !unicode.IsSpace(r) && !isInvisible(r) })
	if start < 0 {
		return len(s), len(s)
	}
	first, size := utf8.DecodeRuneInString(s[start:])
	end = start + size
	switch {
	case first == '第': // as in 第十二条, which is one number
		return start, len(s) - len(strings.TrimLeft(s[end:], chineseDigits))
	case strings.ContainsRune(raisedDigits, first):
		return start, len(s) - len(strings.TrimLeft(s[end:], raisedDigits))
	}
	for last := first; end < len(s); end += size {
		var r rune
		r, size = utf8.DecodeRuneInString(s[end:])
		next, _ := utf8.DecodeRuneInString(s[end+size:])
		inNumber := unicode.IsDigit(last) && unicode.IsDigit(next) && strings.ContainsRune(".,'’", r)
		if !inNumber && !unicode.IsMark(r) && !(joins(first) && (joins(r) || isInvisible(r))) {
			break
		}
		last = r
	}
	return start, end
}

func joins(r rune) bool { return unicode.IsDigit(r) || unicode.IsLetter(r) && !isUnspaced(r) }

func isUnspaced(r rune) bool {
	return r >= 0x0E00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer)
}

// isInvisible is true of the soft hyphen, and of other hints on where to break a line.
func isInvisible(r rune) bool {
	return r == '\u00AD' || r == '\u200B' || r == '\u2060' || r == '\uFEFF'
}

// plain returns a word without what only typesetting decides. It is not NFKC, by which 10⁶ is 106.
func plain(word string) string {
	if utf8.RuneCountInString(word) == len(word) {
		return word
	}
	var b strings.Builder
	for _, r := range word {
		switch {
		case isInvisible(r):
		case strings.ContainsRune("‘’‚", r):
			b.WriteByte('\'')
		case strings.ContainsRune("“”„", r):
			b.WriteByte('"')
		case strings.ContainsRune("‐‑‒–—−", r):
			b.WriteByte('-')
		case 'ﬀ' <= r && r <= 'ﬆ', unicode.Is(unicode.Radical, r):
			b.WriteString(norm.NFKC.String(string(r)))
		default:
			b.WriteRune(r)
		}
	}
	return norm.NFC.String(b.String())
}

// isBullet includes the characters of symbol fonts, which Word's lists use.
func isBullet(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return strings.ContainsRune(bullets, r) || '\uF020' <= r && r <= '\uF0FF'
}
