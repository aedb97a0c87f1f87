package chunk

import (
	"unicode"
	"unicode/utf8"
)

// A weight estimates tokens without a tokenizer, so that chunks stay as they are when the model changes.
// It errs on the heavy side for English and for scripts that an English model spells out letter by letter.
type weight int

const token weight = 12

// weightOf returns what r adds after the character before it.
func weightOf(before, r rune) weight {
	switch {
	case unicode.IsSpace(r):
		return 1
	case r >= utf8.RuneSelf || !unicode.IsLetter(r) && !unicode.IsDigit(r):
		return token
	case unicode.IsLower(r) && unicode.IsLetter(before):
		return token / 6
	case unicode.IsLetter(r) && unicode.IsLetter(before), unicode.IsDigit(r) && unicode.IsDigit(before):
		return token / 2
	case unicode.IsSpace(before):
		return token * 2 / 3
	}
	return token
}

func weigh(text string) (total weight) {
	var before rune
	for _, r := range text {
		total, before = total+weightOf(before, r), r
	}
	return total
}

// fit returns the length of the longest start of text that fits the room.
func fit(text string, room weight) int {
	var before rune
	for at, r := range text {
		if room, before = room-weightOf(before, r), r; room < 0 {
			return at
		}
	}
	return len(text)
}
