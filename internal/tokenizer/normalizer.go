package tokenizer

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/rangetable"
)

type normalizerSpec struct {
	Type  string           `json:"type"`
	Steps []normalizerSpec `json:"normalizers"`

	Clean        bool  `json:"clean_text"`
	SpaceChinese bool  `json:"handle_chinese_chars"`
	StripAccents *bool `json:"strip_accents"`
	Lowercase    bool  `json:"lowercase"`

	CharacterMap []byte `json:"precompiled_charsmap"`

	Pattern struct{ String, Regex string } `json:"pattern"`
	Content string                         `json:"content"`

	StripLeft  bool `json:"strip_left"`
	StripRight bool `json:"strip_right"`
}

func (s normalizerSpec) build() (func(string) string, error) {
	switch s.Type {
	case "", "Sequence":
		return s.sequence()
	case "BertNormalizer":
		return s.bert, nil
	case "Precompiled":
		characters, err := newCharacterMap(s.CharacterMap)
		return characters.apply, err
	case "Replace":
		return s.replace()
	case "Strip":
		return s.strip, nil
	}
	return nil, unsupported("normalizer", s.Type)
}

func (s normalizerSpec) sequence() (_ func(string) string, err error) {
	steps := make([]func(string) string, len(s.Steps))
	for i, step := range s.Steps {
		if steps[i], err = step.build(); err != nil {
			return nil, err
		}
	}
	return func(text string) string {
		for _, step := range steps {
			text = step(text)
		}
		return text
	}, nil
}

// replace refuses escapes, because \s and its kin take in more for Hugging Face than for Go.
func (s normalizerSpec) replace() (func(string) string, error) {
	pattern, err := regexp.Compile(s.Pattern.Regex + regexp.QuoteMeta(s.Pattern.String))
	if err != nil || strings.Contains(s.Pattern.Regex, `\`) {
		return nil, unsupported("pattern", s.Pattern.Regex)
	}
	return func(text string) string { return pattern.ReplaceAllLiteralString(text, s.Content) }, nil
}

func (s normalizerSpec) strip(text string) string {
	if s.StripLeft {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
	}
	if s.StripRight {
		text = strings.TrimRightFunc(text, unicode.IsSpace)
	}
	return text
}

func (s normalizerSpec) bert(text string) string {
	var spaced strings.Builder
	spaced.Grow(len(text))
	for _, r := range text {
		switch {
		case s.Clean && isNoise(r):
		case s.Clean && unicode.IsSpace(r):
			spaced.WriteByte(' ')
		case s.SpaceChinese && isChinese(r):
			spaced.WriteString(" " + string(r) + " ")
		default:
			spaced.WriteRune(r)
		}
	}
	text = spaced.String()
	if s.StripAccents == nil && s.Lowercase || s.StripAccents != nil && *s.StripAccents {
		text = strings.Map(dropAccent, norm.NFD.String(text))
	}
	if s.Lowercase {
		text = strings.ToLower(strings.ReplaceAll(text, "İ", "i\u0307")) // the one capital that becomes two letters
	}
	return text
}

func dropAccent(r rune) rune {
	if is(r, unicode.Mn) {
		return -1
	}
	return r
}

func isNoise(r rune) bool {
	return r != '\t' && r != '\n' && r != '\r' && (r == unicode.ReplacementChar || is(r, unicode.Cc, unicode.Cf, unicode.Co))
}

// is goes by Unicode 8, as Hugging Face does: a later character is in no category.
func is(r rune, categories ...*unicode.RangeTable) bool {
	switch r { // these have changed category since, and each is judged by one of its old kind
	case 0x166D, 0x111C9:
		r = '.'
	case 0x1734:
		r = '\u0301'
	case 0x1885, 0x1886, 0xA9BD:
		r = 'a'
	}
	return unicode.In(r, categories...) && unicode.Is(rangetable.Assigned("8.0.0"), r)
}

// isChinese has Hugging Face's ranges, which leave out the first 256 characters of Extension E.
func isChinese(r rune) bool {
	return 0x3400 <= r && r <= 0x4DBF || 0x4E00 <= r && r <= 0x9FFF || 0xF900 <= r && r <= 0xFAFF ||
		0x20000 <= r && r <= 0x2A6DF || 0x2A700 <= r && r <= 0x2B81F || 0x2B920 <= r && r <= 0x2CEAF ||
		0x2F800 <= r && r <= 0x2FA1F
}
