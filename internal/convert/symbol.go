package convert

import (
	"cmp"
	"strconv"
	"sync"
)

// symbolFonts holds the characters that forms and prose take from fonts with codes of their own.
var symbolFonts = sync.OnceValue(func() map[string]map[byte]rune {
	symbol := map[byte]rune{
		0x2D: '−', 0xA3: '≤', 0xA5: '∞', 0xAE: '→', 0xB0: '°', 0xB1: '±', 0xB3: '≥',
		0xB4: '×', 0xB7: '•', 0xB9: '≠', 0xBB: '≈', 0xD2: '®', 0xD3: '©', 0xD4: '™',
	}
	for i, letter := range []rune("ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ") {
		symbol[byte('A'+i)] = letter
	}
	return map[string]map[byte]rune{
		"Symbol": symbol,
		"Wingdings": {
			0x4A: '☺', 0x6C: '•', 0x6F: '☐', 0x71: '☐', 0x72: '☐', 0x78: '☒', 0x9F: '•', 0xA7: '•',
			0xA8: '☐', 0xDF: '←', 0xE0: '→', 0xE8: '→', 0xFB: '✗', 0xFC: '✓', 0xFD: '☒', 0xFE: '☑',
		},
		"Wingdings 2": {0x4F: '✗', 0x50: '✓', 0x52: '☑', 0x53: '☒', 0x54: '☒', 0xA3: '☐'},
	}
})

// symbol returns the character that a hexadecimal code stands for in a font, or U+FFFD if that is not known.
func symbol(font, code string) string {
	value, err := strconv.ParseUint(code, 16, 21)
	if err != nil {
		return ""
	}
	known := symbolFonts()[font]
	if known == nil && value>>8 != 0xF0 { // Word puts the codes of symbol fonts after U+F000
		return string(rune(value))
	}
	return string(cmp.Or(known[byte(value)], '\uFFFD'))
}
