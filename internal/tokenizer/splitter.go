package tokenizer

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A splitter yields the words of a normalised text. None is empty.
type splitter func(text string) iter.Seq[string]

type splitterSpec struct {
	Type  string         `json:"type"`
	Steps []splitterSpec `json:"pretokenizers"`

	// Mark stands for a space. The others are on where they are absent.
	Mark        string `json:"replacement"`
	Prepend     string `json:"prepend_scheme"`
	PrefixSpace *bool  `json:"add_prefix_space"`
	Split       *bool  `json:"split"`
}

func (s splitterSpec) build() (splitter, error) {
	switch s.Type {
	case "BertPreTokenizer":
		return splitter(strings.FieldsSeq).then(aroundPunctuation), nil
	case "WhitespaceSplit":
		return strings.FieldsSeq, nil
	case "Metaspace":
		isOff := func(setting *bool) bool { return setting != nil && !*setting }
		if s.Mark == "" || isOff(s.PrefixSpace) || isOff(s.Split) || s.Prepend != "" && s.Prepend != "always" {
			return nil, unsupported("pre_tokenizer", "Metaspace without prepend_scheme always and split")
		}
		return s.atMarks, nil
	case "Sequence":
		return s.sequence()
	}
	return nil, unsupported("pre_tokenizer", s.Type)
}

func (s splitterSpec) sequence() (splitter, error) {
	if len(s.Steps) == 0 {
		return nil, unsupported("pre_tokenizer", "")
	}
	first, err := s.Steps[0].build()
	if err != nil || len(s.Steps) == 1 {
		return first, err
	}
	rest, err := splitterSpec{Steps: s.Steps[1:]}.sequence()
	return first.then(rest), err
}

func (s splitter) then(next splitter) splitter {
	return func(text string) iter.Seq[string] {
		return func(yield func(string) bool) {
			for word := range s(text) {
				for part := range next(word) {
					if !yield(part) {
						return
					}
				}
			}
		}
	}
}

// aroundPunctuation makes each punctuation mark a word.
func aroundPunctuation(text string) iter.Seq[string] {
	return cutBy(text, func(rest string) int {
		end := strings.IndexFunc(rest, isPunctuation)
		if end == 0 {
			_, end = utf8.DecodeRuneInString(rest)
		}
		return end
	})
}

func isPunctuation(r rune) bool {
	return is(r, unicode.P) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

// atMarks begins each word with the mark.
func (s splitterSpec) atMarks(text string) iter.Seq[string] {
	if text = strings.ReplaceAll(text, " ", s.Mark); text != "" && !strings.HasPrefix(text, s.Mark) {
		text = s.Mark + text
	}
	return cutBy(text, func(rest string) int {
		word, _, _ := strings.Cut(rest[len(s.Mark):], s.Mark)
		return len(s.Mark) + len(word)
	})
}

// cutBy yields the words of a text, given the length of the first. That is negative for all of it.
func cutBy(text string, length func(rest string) int) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := text; rest != ""; {
			end := length(rest)
			if end < 0 {
				end = len(rest)
			}
			if !yield(rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}
