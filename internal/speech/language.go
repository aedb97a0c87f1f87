package speech

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// A language is one that the system's voice is chosen for. It is told by its script, or by its commonest words.
type language struct {
	code string
	// windows is the number of the language, without a region, on Windows.
	windows uint16
	script  *unicode.RangeTable
	words   string
}

var languages = []language{
	{"ja", 0x11, unicode.Hiragana, ""}, {"ja", 0x11, unicode.Katakana, ""}, {"ko", 0x12, unicode.Hangul, ""}, {"zh", 0x04, unicode.Han, ""},
	{"ru", 0x19, unicode.Cyrillic, ""}, {"el", 0x08, unicode.Greek, ""}, {"ar", 0x01, unicode.Arabic, ""}, {"he", 0x0d, unicode.Hebrew, ""},
	{"hi", 0x39, unicode.Devanagari, ""}, {"th", 0x1e, unicode.Thai, ""},
	{"en", 0x09, nil, "the and is are was of to in it that you your i for with this not have has a an on no as"},
	{"de", 0x07, nil, "der die das und ist sind nicht ich ein eine mit für den dem sie auf habe zu von"},
	{"fr", 0x0c, nil, "le la les et est sont des une un pas je vous dans pour que du avec votre de"},
	{"es", 0x0a, nil, "el la los las y es son una un que en para con del por está su de he"},
	{"it", 0x10, nil, "il la gli e è sono una un che non per con della di ho nella"},
	{"pt", 0x16, nil, "o os e é são uma um que não para com do da em você de está"},
	{"nl", 0x13, nil, "de het een en is zijn niet ik van met voor je op dat heb"},
}

// languageOf guesses the language of a sentence, which is that of the one before unless something speaks against it.
func languageOf(sentence, before string) string {
	latin := count(sentence, unicode.Latin)
	words := strings.FieldsFunc(strings.ToLower(sentence), func(r rune) bool { return !unicode.IsLetter(r) })
	best, most := cmp.Or(before, "en"), 0
	for _, l := range languages {
		if l.script == nil {
			common, n := strings.Fields(l.words), 0
			for _, word := range words {
				if slices.Contains(common, word) {
					n++
				}
			}
			if n > most || n == most && l.code == before {
				best, most = l.code, n
			}
		} else if n := count(sentence, l.script); n > latin || n > 0 && isEastAsian(l.code) {
			if l.code == "zh" && before == "ja" { // which has the same characters
				return before
			}
			return l.code
		}
	}
	return best
}

// isEastAsian is true of the languages whose voices also say English words, while an English voice leaves theirs out.
func isEastAsian(code string) bool { return code == "zh" || code == "ja" || code == "ko" }

func count(text string, script *unicode.RangeTable) (n int) {
	for _, r := range text {
		if unicode.Is(script, r) {
			n++
		}
	}
	return n
}
