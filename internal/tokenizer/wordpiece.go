package tokenizer

import (
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// A wordPiece takes the longest known piece from the front of a word, again and again.
// A word that cannot be used up that way is unknown as a whole.
type wordPiece struct {
	starts, continuations map[string]int64
	unknown               int64
	maxWord               int // in characters
}

func newWordPiece(s modelSpec) (vocabulary, error) {
	w := wordPiece{continuations: map[string]int64{}, maxWord: s.MaxWord}
	if err := json.Unmarshal(s.Vocabulary, &w.starts); err != nil {
		return nil, damaged(err)
	}
	for text, id := range w.starts {
		if rest, ok := strings.CutPrefix(text, s.Prefix); ok {
			w.continuations[rest] = id
		}
	}
	var ok bool
	if w.unknown, ok = w.starts[s.UnknownToken]; !ok {
		return nil, unsupported("unk_token", s.UnknownToken)
	}
	return w, nil
}

func (w wordPiece) encode(ids []int64, word string) []int64 {
	if utf8.RuneCountInString(word) > w.maxWord {
		return append(ids, w.unknown)
	}
	before := len(ids)
	for pieces := w.starts; word != ""; pieces = w.continuations {
		id, length := longestPrefix(pieces, word)
		if length == 0 {
			return append(ids[:before], w.unknown)
		}
		ids, word = append(ids, id), word[length:]
	}
	return ids
}

func longestPrefix(pieces map[string]int64, word string) (id int64, length int) {
	for length = len(word); length > 0; length-- {
		if id, ok := pieces[word[:length]]; ok {
			return id, length
		}
	}
	return 0, 0
}
