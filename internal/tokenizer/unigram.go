package tokenizer

import (
	"encoding/json"
	"slices"
	"unicode/utf8"
)

// unknownPenalty makes an unknown character less likely than the rarest piece.
const unknownPenalty = 10

// A unigram cuts a word into the pieces that together are the most likely.
type unigram struct {
	pieces  map[string]piece
	longest int // in bytes
	unknown piece
}

type piece struct {
	id int64
	// score is the logarithm of its probability.
	score float64
}

// An entry is written as [text, score].
type entry struct {
	text  string
	score float64
}

func (e *entry) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[2]any{&e.text, &e.score})
}

func newUnigram(s modelSpec) (vocabulary, error) {
	if s.ByteFallback || s.UnknownID == nil {
		return nil, unsupported("model", "Unigram with byte_fallback or without unk_id")
	}
	var entries []entry
	if err := json.Unmarshal(s.Vocabulary, &entries); err != nil {
		return nil, damaged(err)
	}
	u := unigram{pieces: make(map[string]piece, len(entries)), unknown: piece{id: *s.UnknownID}}
	for id, e := range entries {
		u.pieces[e.text] = piece{int64(id), e.score}
		u.longest = max(u.longest, len(e.text))
		u.unknown.score = min(u.unknown.score, e.score-unknownPenalty)
	}
	return u, nil
}

// A path is the best way to cut a word up to some byte: its score, and its last piece.
type path struct {
	score  float64
	id     int64
	length int
}

func (u unigram) encode(ids []int64, word string) []int64 {
	best := make([]path, len(word)+1)
	offer := func(start, end int, p piece) {
		if score := best[start].score + p.score; best[end].length == 0 || score > best[end].score {
			best[end] = path{score, p.id, end - start}
		}
	}
	for start, r := range word {
		first := start + utf8.RuneLen(r)
		if _, ok := u.pieces[word[start:first]]; !ok {
			offer(start, first, u.unknown)
		}
		for end := first; end <= min(len(word), start+u.longest); end++ {
			if end < len(word) && !utf8.RuneStart(word[end]) {
				continue
			}
			if p, ok := u.pieces[word[start:end]]; ok {
				offer(start, end, p)
			}
		}
	}
	before := len(ids)
	for end := len(word); end > 0; end -= best[end].length {
		// A run of unknown characters is one token.
		if id := best[end].id; id != u.unknown.id || len(ids) == before || ids[len(ids)-1] != id {
			ids = append(ids, id)
		}
	}
	slices.Reverse(ids[before:])
	return ids
}
