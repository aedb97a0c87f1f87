package tokenizer

import (
	"iter"
	"slices"
	"strings"
	"unicode"
)

type addedToken struct {
	ID         int64  `json:"id"`
	Content    string `json:"content"`
	Normalized bool   `json:"normalized"`
	SingleWord bool   `json:"single_word"`
	// These make the token take the white space on one side of it.
	StripLeft  bool `json:"lstrip"`
	StripRight bool `json:"rstrip"`
}

// addedTokens are kept by their first byte, the longest first.
type addedTokens [256][]addedToken

func (a *addedTokens) add(token addedToken) {
	if token.Content == "" {
		return
	}
	rivals := &a[token.Content[0]]
	at, _ := slices.BinarySearchFunc(*rivals, token, func(x, y addedToken) int { return len(y.Content) - len(x.Content) })
	*rivals = slices.Insert(*rivals, at, token)
}

// cut yields each token with the text before it, and then the rest of the text with nil.
func (a *addedTokens) cut(text string) iter.Seq2[string, *addedToken] {
	return func(yield func(string, *addedToken) bool) {
		for {
			before, token, after := a.next(text)
			if !yield(before, token) || token == nil {
				return
			}
			text = after
		}
	}
}

func (a *addedTokens) next(text string) (before string, token *addedToken, after string) {
	for at := range len(text) {
		for i := range a[text[at]] {
			token = &a[text[at]][i]
			after, found := strings.CutPrefix(text[at:], token.Content)
			if !found {
				continue
			}
			if before = text[:at]; token.StripLeft {
				before = strings.TrimRightFunc(before, unicode.IsSpace)
			}
			if token.StripRight {
				after = strings.TrimLeftFunc(after, unicode.IsSpace)
			}
			return before, token, after
		}
	}
	return text, nil, ""
}
