package textedit

import (
	"bytes"
	"errors"
	"fmt"
	"unicode"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// guardDoubleByte refuses an edit that would corrupt a file which is read as
// Windows-1252 but is just as valid in an East Asian encoding. There the second
// byte of a character can look like an ASCII letter, and an accented letter
// would swallow the byte after it. GB18030's byte pairs include those of GBK,
// Big5 and EUC-KR.
func guardDoubleByte(f *folded, spans []span, replacement string) error {
	for _, enc := range []encoding.Encoding{simplifiedchinese.GB18030, japanese.ShiftJIS} {
		text, ok := decodeCleanly(enc, f.text)
		if !ok {
			continue
		}
		if asciiPrefix([]byte(replacement)) < len(replacement) && hasEastAsianWord(text) {
			return errors.New("it may be saved in an East Asian encoding such as GBK or Shift-JIS, " +
				"where only ASCII can be written safely; save it as UTF-8 first")
		}
		done := 0
		for _, s := range spans {
			for _, cut := range []int{s.start, s.end} {
				if _, ok := decodeCleanly(enc, f.text[done:cut]); !ok {
					return fmt.Errorf("the match at line %d would cut a character in two if the file is GBK or "+
						"Shift-JIS; match whole words, or save it as UTF-8 first", f.line(cut))
				}
				done = cut
			}
		}
	}
	return nil
}

func decodeCleanly(enc encoding.Encoding, data []byte) ([]byte, bool) {
	text, err := enc.NewDecoder().Bytes(data)
	return text, err == nil && !bytes.ContainsRune(text, unicode.ReplacementChar)
}

// hasEastAsianWord reports two such characters in a row, which the scattered
// accents of a Western text hardly ever decode to.
func hasEastAsianWord(text []byte) bool {
	previous := false
	for _, r := range string(text) {
		current := unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
		if previous && current {
			return true
		}
		previous = current
	}
	return false
}
