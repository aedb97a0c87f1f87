// Package tokenizer turns text into the ids that an encoder reads, as a Hugging Face tokenizer.json
// describes: WordPiece for the BERT family, and Unigram for XLM-RoBERTa's.
//
// A model's vectors are right only for the ids it was trained on, so this package follows
// Hugging Face's tokenizers library even where that is odd, and refuses what it cannot follow.
package tokenizer

import (
	"encoding/json"
	"io"
	"iter"
	"strings"

	"steward/internal/i18n"
)

// A Tokenizer is safe for concurrent use. Its time is linear in the text.
type Tokenizer struct {
	// Added tokens, such as [SEP], are found whole: the raw ones before normalising, the others after.
	raw, normalized addedTokens
	normalize       func(string) string
	split           splitter
	vocabulary      vocabulary
	single, pair    template
}

// A vocabulary appends the ids of one word.
type vocabulary interface {
	encode(ids []int64, word string) []int64
}

// Load reads a tokenizer.json. Its settings for padding and truncation are passed over.
func Load(r io.Reader) (*Tokenizer, error) {
	var file struct {
		Added      []addedToken   `json:"added_tokens"`
		Normalizer normalizerSpec `json:"normalizer"`
		Splitter   splitterSpec   `json:"pre_tokenizer"`
		Model      modelSpec      `json:"model"`
		Template   templateSpec   `json:"post_processor"`
	}
	err := json.NewDecoder(r).Decode(&file)
	if err != nil {
		return nil, damaged(err)
	}
	t := &Tokenizer{}
	if t.vocabulary, err = file.Model.build(); err != nil {
		return nil, err
	}
	if t.normalize, err = file.Normalizer.build(); err != nil {
		return nil, err
	}
	if t.split, err = file.Splitter.build(); err != nil {
		return nil, err
	}
	if t.single, t.pair, err = file.Template.build(); err != nil {
		return nil, err
	}
	for _, token := range file.Added {
		switch {
		case token.SingleWord:
			return nil, unsupported("added_tokens", "single_word")
		case token.Normalized:
			token.Content = t.normalize(token.Content)
			t.normalized.add(token)
		default:
			t.raw.add(token)
		}
	}
	return t, nil
}

type modelSpec struct {
	Type       string          `json:"type"`
	Vocabulary json.RawMessage `json:"vocab"`

	UnknownToken string `json:"unk_token"`
	Prefix       string `json:"continuing_subword_prefix"`
	MaxWord      int    `json:"max_input_chars_per_word"`

	UnknownID    *int64 `json:"unk_id"`
	ByteFallback bool   `json:"byte_fallback"`

	Merges json.RawMessage `json:"merges"`
}

// build knows the model of an early file, which names no type, by its settings.
func (s modelSpec) build() (vocabulary, error) {
	switch {
	case s.Merges != nil:
		return nil, unsupported("model", "BPE")
	case s.Type == "WordPiece", s.Type == "" && s.MaxWord > 0:
		return newWordPiece(s)
	case s.Type == "Unigram", s.Type == "" && s.UnknownID != nil:
		return newUnigram(s)
	}
	return nil, unsupported("model", s.Type)
}

func unsupported(part, kind string) error {
	return i18n.Errorf("tokenizer.json has %s %q, which Steward does not support", part, kind)
}

func damaged(cause error) error { return i18n.Errorf("tokenizer.json is damaged (%w)", cause) }

// Encode returns the ids of a text between the model's special tokens. It drops the end of
// the text to keep to limit ids in all. With a limit of zero it drops nothing.
func (t *Tokenizer) Encode(text string, limit int) []int64 {
	ids, _ := t.single.fill(t.tokens(text), nil, limit)
	return ids
}

// EncodePair is [Tokenizer.Encode] for two texts, of which it shortens the longer first.
// It also returns the segment that each id belongs to.
func (t *Tokenizer) EncodePair(a, b string, limit int) (ids, types []int64) {
	return t.pair.fill(t.tokens(a), t.tokens(b), limit)
}

func (t *Tokenizer) tokens(text string) (ids []int64) {
	for stretch, token := range t.stretches(strings.ToValidUTF8(text, "\uFFFD")) {
		for word := range t.split(stretch) {
			ids = t.vocabulary.encode(ids, word)
		}
		if token != nil {
			ids = append(ids, token.ID)
		}
	}
	return ids
}

// stretches yields normalised text, each stretch with the added token that follows it, if any.
func (t *Tokenizer) stretches(text string) iter.Seq2[string, *addedToken] {
	return func(yield func(string, *addedToken) bool) {
		for raw, outer := range t.raw.cut(text) {
			for stretch, inner := range t.normalized.cut(t.normalize(raw)) {
				if inner == nil {
					inner = outer
				}
				if !yield(stretch, inner) {
					return
				}
			}
		}
	}
}
